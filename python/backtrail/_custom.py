"""Problems that are written in Python."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from . import _native
from ._cluster import Recipe
from ._cost import placed
from ._errors import Stopped
from ._fingerprint import fingerprint
from ._identity import Identity, explained
from ._listing import relayed
from ._options import Options, Settings, settings, whole
from ._search import FOR_ONE, Search
from ._shipment import OwnProblem
from ._tally import Key, Rows, can_be_sent, key_as_solution
from ._walk import Problem, Walk, optional

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T", covariant=True)

# These aims have no use for a key.
_UNCOUNTED = ("list", "first", "any", "best")


def search(problem: Problem[T], *, name: str | None = None) -> Custom[T]:
    """The solutions of your own problem. It is searched in place, and put back as it was.

    Checkpoints know the problem by its attributes, its code and what that reads, or else by `name`.

    >>> class Bits:
    ...     def __init__(self): self.bits = []
    ...     def choices(self): return (0, 1) if len(self.bits) < 3 else ()
    ...     def is_valid(self, bit): return bit == 0 or self.bits[-1:] != [1]
    ...     def make(self, bit): self.bits.append(bit)
    ...     def undo(self, bit): self.bits.pop()
    ...     def is_solution(self): return len(self.bits) == 3
    ...     def solution(self): return tuple(self.bits)
    >>> list(search(Bits()))
    [(0, 0, 0), (0, 0, 1), (0, 1, 0), (1, 0, 0), (1, 0, 1)]
    """
    return Custom(problem, name)


class Custom(Search[T]):
    def __init__(self, problem: Problem[T], name: str | None) -> None:
        recipe = Recipe(type(problem).__name__)
        super().__init__(recipe, _native.Decoder.plain(), _native.custom(Walk(problem)))
        self._problem, self._name = problem, None if name is None else str(name)

    def any(
        self, *, restarts: bool = False, seed: int | None = None, **options: Unpack[Options]
    ) -> T | None:
        """Some solution, or `None` if there is none.

        With `restarts`, half of the nodes go to short runs with shuffled choices, so that an early
        mistake cannot hold the search for long. One `seed` gives one answer, and the default is 0.
        """
        if seed is not None and not restarts:
            raise TypeError("seed needs restarts=True")
        walk = Walk(self._problem)
        if restarts:
            walk.restart_seed = 0 if seed is None else whole(seed, "seed")
        return cast("T | None", self._answer("any", settings(options, "any", FOR_ONE), walk))

    def best(
        self,
        *,
        first: bool = False,
        better_than: object = None,
        strategy: Literal["discrepancy", "deepening"] | None = None,
        on_improvement: Callable[[T, Any], object] | None = None,
        **options: Unpack[Options],
    ) -> T | None:
        """The solution of least cost, and the first of those that tie, or `None` if there is none.

        With `better_than`, only solutions that cost less count. `on_improvement` is called with
        each solution that beats all before it, and its cost.

        The `strategy` "discrepancy" tries the paths that mostly take the first valid choice before
        the others. "deepening" tries short paths first, and prefers them in a tie. With a `bound`
        method, it ends on an infinite tree too.
        """
        if strategy not in (None, "discrepancy", "deepening"):
            raise ValueError(f"strategy must be 'discrepancy' or 'deepening', not {strategy!r}")
        if better_than is not None:
            placed(better_than)  # It says why this is no cost, which the native module does not.
        walk = Walk(self._problem)
        walk.strategy = strategy
        cost, walk.better_than = walk.cost, better_than
        if cost is None:
            raise TypeError("best() needs a problem with a cost method")
        if on_improvement is not None:
            if not callable(on_improvement):
                raise TypeError("on_improvement must be a function, such as print")
            walk.announce = lambda: on_improvement(walk.solution(), cost())
        return cast("T | None", self._answer("best", settings(options, "best", FOR_ONE), walk))

    def _answer(self, aim: str, chosen: Settings, walk: Walk | None = None) -> Any:
        walk = walk or Walk(self._problem)
        with self._walking(walk, aim, chosen) as native:
            return native.run(aim, chosen, self._decoder)

    def _stream(self, chosen: Settings, walk: Walk | None = None) -> Generator[Any, None, None]:
        walk = walk or Walk(self._problem)
        with self._walking(walk, "list", chosen) as native:
            stream = native.run("list", chosen, self._decoder)
            yield from relayed(stream, chosen.checkpoint, walk)

    def _tally(self, key: Key, chosen: Settings, rows: Rows) -> None:
        if chosen.executor is None or not can_be_sent(key, chosen.executor):
            return super()._tally(key, chosen, rows)
        walk, chosen.shipped_key = Walk(self._problem), key
        key_as_solution(walk, key)
        try:
            with self._walking(walk, "tally", chosen):
                return rows.restore(_native.tally(walk, chosen))
        except Stopped as stop:
            rows.restore(stop.partial or {})
            raise

    @contextmanager
    def _walking(self, walk: Walk, aim: str, chosen: Settings) -> Iterator[_native.Native]:
        identity = None
        try:
            with walk.held():
                if chosen.checkpoint is not None and not self._name:
                    identity = Identity(self._problem, chosen.checkpoint)
                    kind = type(self._problem).__name__
                    chosen.identity = f"{kind} {identity.text[:16]}"
                    chosen.former_identity = f"{kind} {fingerprint(self._problem)[:16]}"
                with self._running(aim, chosen):
                    # An executor does a sample's first count, and this process does the rest.
                    if aim == "sample" or (chosen.executor is None and aim not in _UNCOUNTED):
                        chosen.memory = walk.share_counts(chosen.memory)
                    # A sample would count a subtree again at each level on its way down.
                    if chosen.max_nodes is None and aim != "sample":
                        walk.use_subtrees()
                    if chosen.timeout is not None:
                        walk.limit_time(chosen.timeout)
                    yield _native.custom(walk)
        finally:
            # While an iterator is open, it may be the caller who changes something.
            is_open = aim == "list" and chosen.key_name is None
            if identity is not None and not is_open and not walk.is_half_changed:
                identity.overlook_changes()

    def _has_pictures(self) -> bool:
        return optional(self._problem, "picture") is not None

    def _pictures(self, aim: str, chosen: Settings) -> Iterable[_native.Drawn | None]:
        walk = Walk(self._problem)
        walk.solution = walk.picture
        return self._stream(chosen, walk) if aim == "list" else [self._answer(aim, chosen, walk)]

    def _traced(self) -> Walk:
        walk = Walk(self._problem)
        walk.choices, walk.is_valid = self._problem.choices, optional(self._problem, "is_valid")
        return walk

    @contextmanager
    def _tracing(self) -> Iterator[_native.Native]:
        walk = self._traced()
        with walk.held():
            yield _native.custom(walk)

    def _has_objective(self) -> bool:
        return optional(self._problem, "cost") is not None

    @contextmanager
    def _identified(self, aim: str, chosen: Settings, file: str) -> Iterator[None]:
        choices = f" choices={Walk(self._problem).outline()[:16]}"
        chosen.identity = (self._name or chosen.identity) + choices
        if chosen.former_identity is not None:
            chosen.former_identity += choices
        with explained(
            "delete the file to start afresh; or, if the change cannot affect the answers, give "
            'search() the name= that the file\'s input starts with, up to "choices"'
        ):
            yield

    def _shipped(self, chosen: Settings) -> Recipe:
        return OwnProblem(self._problem, chosen.shipped_key)
