"""The one kind of object that every problem is."""

from __future__ import annotations

import atexit
import os
import secrets
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from ._cluster import Cluster, Recipe
from ._errors import Stopped
from ._fingerprint import fingerprint
from ._identity import Identity, explained
from ._listing import Resumable, relayed
from ._native import Decoder, Drawn, Native, stop_searches, svg
from ._options import ALL, Options, Settings, settings, whole
from ._shipment import WithFunctions
from ._tally import Key, Rows, tallying

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T", covariant=True)
K = TypeVar("K")

_DRAWN = ("queens", "sudoku", "knight", "maze", "pack")
_MOST_TRACED = 5_000_000

# A notebook waits so many seconds for a picture.
_PREVIEW_SECONDS = 1.0

FOR_ONE = ALL - {"limit", "memory"}
_FOR_SAMPLES = frozenset(["threads", "timeout", "max_nodes", "progress", "memory", "executor"])

atexit.register(stop_searches)


class Search(Generic[T]):
    """A problem's solutions. Asking for an answer searches afresh, and changes nothing.

    Every method takes the keywords of `Options`: `threads`, `timeout`, `max_nodes`, `progress`,
    `checkpoint`, `checkpoint_every` and `executor`, and where they apply `limit` and `memory`.
    A search that gives up raises `Stopped`, so `None` always means that there is no solution.
    """

    def __init__(self, recipe: Recipe, decoder: Decoder, native: Native | None = None) -> None:
        """Not for calling: the functions of this package make searches."""
        self._recipe, self._decoder, self._native = recipe, decoder, native or recipe.build()

    def __iter__(self) -> Iterator[T]:
        return self.solutions()

    def __repr__(self) -> str:
        return f"<backtrail.{type(self).__name__}: {self._title()}>"

    @property
    def obstacle(self) -> str | None:
        """Why there is no solution, where that shows without a search.

        >>> import backtrail
        >>> backtrail.Model({"x": []}).obstacle
        'the variable `x` has no values'
        """
        return self._native.obstacle()

    def solutions(self, **options: Unpack[Options]) -> Generator[T, None, None]:
        """The solutions in order, found as they are needed. Leaving it saves its checkpoint.

        A resumed iteration starts with the solution that was in hand, unless `close()` was called.

        >>> import backtrail
        >>> list(backtrail.subsets("abc").solutions(limit=3))
        [(), ('a',), ('a', 'b')]
        """
        chosen = settings(options, "solutions", ALL - {"memory"})
        stream = self._stream(chosen)
        return stream if chosen.checkpoint is None else Resumable(stream)

    def first(self, **options: Unpack[Options]) -> T | None:
        """The first solution in order, or `None` if there is none."""
        return cast("T | None", self._answer("first", settings(options, "first", FOR_ONE)))

    def any(self, **options: Unpack[Options]) -> T | None:
        """Some solution, as fast as possible, or `None` if there is none."""
        return cast("T | None", self._answer("any", settings(options, "any", FOR_ONE)))

    def best(self, *, first: bool = False, **options: Unpack[Options]) -> T | None:
        """A solution with the best objective or the least cost, or `None` if there is none.

        It is the same on every run. With `first`, or for a problem of your own, it is the first in
        order of those that are best.

        >>> import backtrail
        >>> backtrail.Model({"x": range(9)}, maximize="x * (6 - x)").best()
        {'x': 3}
        """
        if not self._has_objective():
            raise TypeError(
                "best() needs a model with an objective, or a problem with a cost method"
            )
        aim = "first best" if first else "best"
        return cast("T | None", self._answer(aim, settings(options, "best", FOR_ONE)))

    def count(self, **options: Unpack[Options]) -> int:
        """The number of solutions, exact at any size."""
        return cast("int", self._answer("count", settings(options, "count")))

    def tally(self, key: Callable[[T], K], **options: Unpack[Options]) -> dict[K, int]:
        """The number of solutions for each value of `key(solution)`, sorted if the keys can be.

        >>> import backtrail
        >>> backtrail.subsets("abc").tally(len)
        {0: 1, 1: 3, 2: 3, 3: 1}
        """
        chosen = settings(options, "tally", ALL - {"limit", "memory"})
        with tallying(key, chosen) as rows:
            self._tally(key, chosen, rows)
        return rows.in_order()

    def sample(self, k: int, seed: int | None = None, **options: Unpack[Options]) -> list[T]:
        """`k` different solutions, drawn uniformly, or all if there are fewer. A seed fixes them.

        >>> import backtrail
        >>> [len(order) for order in backtrail.permutations(range(30)).sample(2, seed=1)]
        [30, 30]
        """
        chosen = settings(options, "sample", _FOR_SAMPLES)
        chosen.sample = whole(k, "k"), secrets.randbits(64) if seed is None else whole(seed, "seed")
        return cast("list[T]", self._answer("sample", chosen))

    def svg(
        self, limit: int | None = 1, *, best: bool = False, timeout: float | None = None
    ) -> str | None:
        """The first `limit` solutions, or the `best`, as SVG text, or `None` if there is none.

        >>> import backtrail
        >>> backtrail.queens(4).svg(limit=2).count("♛")
        8
        """
        if not self._has_pictures():
            raise TypeError(
                "only queens, Sudokus, tours, mazes, graphs, packings and problems with a picture "
                "method are drawn"
            )
        if best and not (self._has_objective() and limit == 1):
            raise TypeError("best draws one solution, of a problem with a cost method")
        aim = "best" if best else "first" if limit == 1 else "list"
        return self._sheet(aim, settings({"limit": limit, "timeout": timeout}, "svg"))

    def trace(
        self,
        path: str | os.PathLike[str],
        *,
        nodes: int = 100_000,
        limit: int | None = None,
        best: bool = False,
    ) -> None:
        """Writes a page that plays the search, up to so many `nodes` or `limit` solutions.

        With `best`, it is the search for the best solution, and shows what is pruned.
        """
        if best and not self._has_objective():
            raise TypeError("best needs a model with an objective, or a problem with a cost method")
        if whole(nodes, "nodes", 1) > _MOST_TRACED:
            raise ValueError(f"a trace has {_MOST_TRACED} nodes at most")
        limit = None if limit is None else whole(limit, "limit")
        with self._tracing() as native:
            page = native.trace(self._title(), nodes, limit, "best" if best else "list")
        Path(path).write_text(page, encoding="utf-8")

    def _repr_svg_(self) -> str | None:
        """A notebook shows the first solution, or some solution where the first is slow to find."""
        for aim in ("first", "any") if self._has_pictures() else ():
            with suppress(Stopped, ValueError):
                return self._sheet(aim, settings({"timeout": _PREVIEW_SECONDS}, "svg"))
        return None

    def _title(self) -> str:
        return self._recipe.kind.removesuffix("_text")

    def _has_pictures(self) -> bool:
        return self._recipe.kind in _DRAWN

    def _sheet(self, aim: str, chosen: Settings) -> str | None:
        sheet: list[Drawn] = []
        for picture in filter(None, self._pictures(aim, chosen)):
            if not picture.fits(len(sheet) + 1):
                raise ValueError(f"a sheet holds only {len(sheet)} such pictures; give a limit")
            sheet.append(picture)
        return svg(sheet) if sheet else None

    def _pictures(self, aim: str, chosen: Settings) -> Iterable[Drawn | None]:
        found = self._native.run(aim, chosen, Decoder.pictures())
        return found if aim == "list" else [found]

    @contextmanager
    def _tracing(self) -> Iterator[Native]:
        yield self._native

    def _answer(self, aim: str, chosen: Settings) -> Any:
        with self._running(aim, chosen):
            return self._native.run(aim, chosen, self._decoder)

    def _stream(self, chosen: Settings) -> Generator[T, None, None]:
        with self._running("list", chosen):
            yield from relayed(self._native.run("list", chosen, self._decoder), chosen.checkpoint)

    def _tally(self, key: Key, chosen: Settings, rows: Rows) -> None:
        chosen.kept_tally = rows
        with closing(self._stream(chosen)) as solutions:
            rows.add_all(solutions, key)

    @contextmanager
    def _running(self, aim: str, chosen: Settings) -> Iterator[None]:
        with ExitStack() as stack:
            if chosen.checkpoint is not None:
                stack.enter_context(self._identified(aim, chosen, chosen.checkpoint))
            if chosen.executor is not None:
                cluster = Cluster(chosen.executor, self._shipped(chosen), aim, chosen)
                chosen.cluster = stack.enter_context(cluster)
            if self._callbacks() and (chosen.checkpoint is not None or chosen.executor is not None):
                # It remembers its functions' answers, perhaps from before a global changed.
                self._native = self._recipe.build()
            yield

    def _has_objective(self) -> bool:
        return False

    def _callbacks(self) -> Sequence[object]:
        """The Python functions that the native search calls, each with its arguments' values."""
        return ()

    @contextmanager
    def _identified(self, aim: str, chosen: Settings, file: str) -> Iterator[None]:
        """Tells the checkpoint what the native module does not know of the input."""
        functions = self._callbacks()
        if not functions:
            yield
            return
        identity = Identity(functions, file)
        chosen.identity, chosen.former_identity = f" {identity.text}", f" {fingerprint(functions)}"
        try:
            with explained("delete the file to start afresh"):
                yield
        finally:
            # While an iterator is open, it may be the caller who changes something.
            if aim != "list" or chosen.key_name is not None:
                identity.overlook_changes()

    def _shipped(self, chosen: Settings) -> Recipe:
        """What workers build the problem from."""
        functions = self._callbacks()
        return WithFunctions(self._recipe, functions) if functions else self._recipe
