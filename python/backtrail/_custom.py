"""Problems that are written in Python."""

from __future__ import annotations

import copy
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from typing import Any, Protocol, TypeVar

from . import _native
from ._cluster import Recipe
from ._errors import ContractError
from ._fingerprint import fingerprint, glance, in_order
from ._options import Settings, pair
from ._picture import Picture, shown
from ._search import Search

T = TypeVar("T", covariant=True)

_REQUIRED = ("choices", "make", "undo", "is_solution", "solution")

# Invalid choices among so few, in one of these, get no index. Checkpoints depend on it.
_FEW = 1000
_SIZED = frozenset([list, tuple, range, str])
_INVALID = object()

# These are copied before they are tried, and sets are sorted.
_CHANGEABLE = frozenset([list, set, frozenset])

_OUTLINED = 50

# By a problem's id: the walk whose choices are made in it, and the problems that Ctrl-C has spoilt.
_holders: dict[int, Walk] = {}
_spoilt: dict[int, object] = {}


class Problem(Protocol[T]):
    """The steps of the textbook algorithm. Any class with these methods will do.

    It may also have `is_valid(choice)`, and for `best` a `cost()` to minimise and a `bound()` that
    no solution at or below the state beats. All must depend only on the choices made so far.
    For traces, it may have `picture()`, and `label(choice)`: a text, or that and a `(row, column)`.
    """

    def choices(self) -> Iterable[Any]:
        """The choices to try from this state, in order. A solution is asked too."""

    def make(self, choice: Any, /) -> object:
        """Applies a valid choice."""

    def undo(self, choice: Any, /) -> object:
        """Takes back the last choice made."""

    def is_solution(self) -> object:
        """Whether this state is a solution."""

    def solution(self) -> T:
        """A copy of the solution."""


def search(problem: Problem[T], *, name: str | None = None) -> Search[T]:
    """The solutions of your own problem. It is searched in place, and put back as it was.

    Checkpoints know the problem by its class and attributes, or else by `name`.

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


class Walk:
    """One search's use of a problem, as the native module reads it.

    Several iterators may be open on one problem. Each takes back the other's choices before it
    goes on, and makes its own again.
    """

    def __init__(self, problem: Problem[Any]) -> None:
        if isinstance(problem, type):
            raise TypeError(f"expected a problem, not its class; write {problem.__name__}(...)")
        missing = [name for name in _REQUIRED if not callable(getattr(problem, name, None))]
        if missing:
            raise TypeError(f"{type(problem).__name__} lacks the methods {', '.join(missing)}")
        self.problem, self.solution = problem, problem.solution
        self.make, self.undo, self.is_solution = problem.make, problem.undo, problem.is_solution
        self.cost, self.bound = _optional(problem, "cost"), _optional(problem, "bound")
        self.choices = self._valid if _optional(problem, "is_valid") else problem.choices
        self.invalid, self.trail = _INVALID, _native.Trail()
        self.in_order = in_order
        self.is_valid: Callable[..., Any] | None = None

    def label(self, choice: object) -> tuple[str, tuple[int, int] | None]:
        label = (_optional(self.problem, "label") or str)(choice)
        text, cell = label if isinstance(label, tuple) else (label, None)
        return shown(text), None if cell is None else pair(cell, "a label's cell")

    def picture(self) -> _native.Drawn | None:
        draw = _optional(self.problem, "picture")
        picture = None if draw is None else draw()
        if not isinstance(picture, Picture | None):
            raise TypeError(
                f"picture() must return a backtrail.Picture, not {type(picture).__name__}"
            )
        return None if picture is None else picture._drawn

    def _valid(self) -> Iterator[Any]:
        """Python calls a method for less than native code can, and most choices are invalid."""
        problem: Any = self.problem
        choices = problem.choices()
        if type(choices) in _CHANGEABLE:
            choices = tuple(choices) if type(choices) is list else in_order(choices)
        if type(choices) in _SIZED and len(choices) < _FEW:
            for choice in choices:
                if problem.is_valid(choice):
                    yield choice
        else:
            # The engine must get a turn between them, to heed its limits.
            for choice in choices:
                yield choice if problem.is_valid(choice) else _INVALID

    def outline(self) -> str:
        """A hash of the choices at the first few nodes. It shows up an order that depends on the
        process, as that of a set of strings does."""
        seen: list[list[str]] = []
        path: list[Any] = []
        try:
            while len(path) < _OUTLINED:
                listed = self.choices()
                listed = in_order(listed) if type(listed) in _CHANGEABLE else listed
                choices = [each for each in islice(listed, _OUTLINED) if each is not _INVALID]
                seen.append(list(map(glance, choices)))
                if not choices:
                    break
                choice = choices[len(path) % len(choices)]
                self.make(choice)
                path.append(choice)
        finally:
            for choice in reversed(path):
                self.undo(choice)
        return fingerprint(seen)

    def fork(self) -> Walk:
        """A search has one thread, so its one clone can be the original."""
        return self

    def resume(self) -> None:
        holder = _holders.get(id(self.problem))
        if holder is not self:
            if id(self.problem) in _spoilt:
                raise RuntimeError(
                    "this problem was interrupted inside make or undo; make a new one"
                )
            if holder is not None:
                holder.leave()
            for choice in self.trail.choices():
                self.make(choice)
            _holders[id(self.problem)] = self

    def leave(self) -> None:
        if _holders.get(id(self.problem)) is self:
            del _holders[id(self.problem)]
            for choice in reversed(self.trail.choices()):
                self.undo(choice)

    @contextmanager
    def held(self) -> Iterator[None]:
        self.resume()
        try:
            yield
        except BaseException as error:
            changing = {getattr(method, "__code__", None) for method in (self.make, self.undo)}
            frames = traceback.walk_tb(error.__traceback__)
            if isinstance(error, KeyboardInterrupt) and any(
                f.f_code in changing for f, _ in frames
            ):
                _spoilt[id(self.problem)] = self.problem
            # The first exception is the one to hear of.
            with suppress(Exception):
                self.leave()
            raise
        self.leave()


class _Copy(Recipe):
    """Workers that are threads would otherwise share one problem."""

    def build(self) -> _native.Native:
        problem: Any = self.arguments[0]
        walk = Walk(copy.deepcopy(problem))
        if walk.outline() != self.arguments[1]:
            raise ContractError(
                "a worker lists the problem's choices in another order than the driver does; "
                "sort any that come from a set"
            )
        return _native.custom(walk)


class Custom(Search[T]):
    def __init__(self, problem: Problem[T], name: str | None) -> None:
        recipe = Recipe(type(problem).__name__)
        super().__init__(recipe, _native.Decoder.plain(), _native.custom(Walk(problem)))
        self._problem, self._name = problem, None if name is None else str(name)

    def _answer(self, aim: str, chosen: Settings) -> Any:
        return self._found(Walk(self._problem), aim, chosen)

    def _found(self, walk: Walk, aim: str, chosen: Settings) -> Any:
        with walk.held(), self._running(aim, chosen):
            return _native.custom(walk).run(aim, chosen, self._decoder)

    def _stream(self, chosen: Settings) -> Generator[T, None, None]:
        return self._listed(Walk(self._problem), chosen)

    def _listed(self, walk: Walk, chosen: Settings) -> Generator[Any, None, None]:
        with walk.held(), self._running("list", chosen):
            stream = _native.custom(walk).run("list", chosen, self._decoder)
            with closing(stream):
                for solution in stream:
                    yield solution
                    walk.resume()

    def _has_pictures(self) -> bool:
        return _optional(self._problem, "picture") is not None

    def _pictures(self, aim: str, chosen: Settings) -> Iterable[_native.Drawn | None]:
        walk = Walk(self._problem)
        walk.solution = walk.picture
        return self._listed(walk, chosen) if aim == "list" else [self._found(walk, aim, chosen)]

    @contextmanager
    def _tracing(self) -> Iterator[_native.Native]:
        walk = Walk(self._problem)
        walk.choices, walk.is_valid = self._problem.choices, _optional(self._problem, "is_valid")
        with walk.held():
            yield _native.custom(walk)

    def _has_objective(self) -> bool:
        return _optional(self._problem, "cost") is not None

    def _identity(self) -> str:
        name = self._name or f"{type(self._problem).__name__} {fingerprint(self._problem)[:16]}"
        return f"{name} choices={Walk(self._problem).outline()[:16]}"

    def _shipped(self) -> Recipe:
        # The driver replays solutions in the original, while an executor may still be reading this.
        return _Copy("custom", copy.deepcopy(self._problem), Walk(self._problem).outline())


def _optional(problem: object, name: str) -> Callable[..., Any] | None:
    method = getattr(problem, name, None)
    return method if callable(method) else None
