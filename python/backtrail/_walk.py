"""A Python problem, as one search uses it."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from time import monotonic
from typing import Any, Protocol, TypeVar

from . import _native
from ._errors import Overdue
from ._fingerprint import brief_repr, fingerprint, in_order
from ._keys import Keys, key_method
from ._options import pair
from ._picture import Label, Picture, shown
from ._subtrees import Subtrees, was_changing

T = TypeVar("T", covariant=True)

_REQUIRED = ("choices", "make", "undo", "is_solution", "solution")

# Invalid choices among so few, in one of these, get no index. Checkpoints depend on it.
_FEW = 1000
_SIZED = frozenset([list, tuple, range, str])
_INVALID = object()

# These are copied before they are tried, and sets are sorted.
_CHANGEABLE = frozenset([list, set, frozenset])

_OUTLINED = 50

# The engine's counts get one part in so many of the memory, and Python's keys get the rest.
_SHARE_FOR_COUNTS = 4

# The engine gets so many seconds past a time limit to stop in good order, between two nodes.
_GRACE = 0.4

# By a problem's id: the walk whose choices are made in it, and the problems that Ctrl-C has spoilt.
_holders: dict[int, Walk] = {}
_interrupted: dict[int, object] = {}


class Problem(Protocol[T]):
    """The steps of the textbook algorithm. Any class with these methods will do.

    It may also have `is_valid(choice)`, and for `best` a `cost()` to minimise, a `bound()` that
    no solution at or below the state beats, and `cuts_off(choice, best)`: whether neither this
    choice nor a later one can beat the best cost. All must depend only on the choices made so far.
    A hashable `key()` lets a count walk only one of the states whose keys are equal.
    For traces, it may have `picture()`, and `label(choice)`: a text, or the fields of a `Label`.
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
        self.cost, self.bound = optional(problem, "cost"), optional(problem, "bound")
        self.cuts_off = optional(problem, "cuts_off")
        self.better_than: object = None
        self.strategy: str | None = None
        self.restart_seed: int | None = None
        self.announce: Callable[[], object] | None = None
        self.choices: Callable[[], Iterable[Any]] = problem.choices
        self.is_valid = optional(problem, "is_valid")
        # An invalid choice may cut off the rest, so then the engine must see it.
        if self.is_valid is not None and self.cuts_off is None:
            self.choices, self.is_valid = partial(_valid, problem), None
        self.invalid, self.trail = _INVALID, _native.Trail()
        self.in_order = in_order
        self.is_half_changed = False
        self.key: Callable[[], int | None] | None = None
        self.subtrees: Subtrees | None = None

    def share_counts(self, memory: int | None) -> int | None:
        """Uses the problem's `key`, if it has one. Returns what its keys leave of the `memory`."""
        key = key_method(self.problem)
        if key is None:
            return memory
        memory = _native.default_memory() if memory is None else memory
        for_counts = memory // _SHARE_FOR_COUNTS
        self.key = Keys(key, memory - for_counts).number
        return for_counts

    def use_subtrees(self) -> None:
        """Lets the engine hand over small subtrees, inside which it cannot stop at a given node."""
        self.subtrees = Subtrees(self.problem, partial(optional, self.problem))

    def limit_time(self, seconds: float) -> None:
        """The engine reads the clock only every so many nodes, and those may turn slow."""
        is_valid = None if self.is_valid else optional(self.problem, "is_valid")
        self.choices = partial(_valid_until, monotonic() + seconds + _GRACE, self.problem, is_valid)
        if self.subtrees is not None:
            self.subtrees.limit_time(monotonic() + seconds)

    def label(self, choice: object) -> Label:
        label = (optional(self.problem, "label") or str)(choice)
        text, cell, reason, culprit = Label(*label) if isinstance(label, tuple) else Label(label)
        return Label(
            shown(text),
            None if cell is None else pair(cell, "a label's cell"),
            shown(reason) or None,
            None if culprit is None else pair(culprit, "a label's culprit"),
        )

    def picture(self) -> _native.Drawn | None:
        draw = optional(self.problem, "picture")
        picture = None if draw is None else draw()
        if not isinstance(picture, Picture | None):
            raise TypeError(
                f"picture() must return a backtrail.Picture, not {type(picture).__name__}"
            )
        return None if picture is None else picture._drawn

    def outline(self, at_the_deepest: Callable[[], object] = lambda: None) -> str:
        """A hash of the choices at the first few nodes. It shows up an order that depends on the
        process, as that of a set of strings does."""
        seen: list[list[str]] = []
        path: list[Any] = []
        try:
            while len(path) < _OUTLINED:
                listed = self.choices()
                listed = in_order(listed) if type(listed) in _CHANGEABLE else listed
                choices = [each for each in islice(listed, _OUTLINED) if each is not _INVALID]
                choices = list(filter(self.is_valid, choices)) if self.is_valid else choices
                seen.append(list(map(brief_repr, choices)))
                if not choices:
                    break
                choice = choices[len(path) % len(choices)]
                self.make(choice)
                path.append(choice)
            at_the_deepest()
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
            if id(self.problem) in _interrupted:
                raise RuntimeError(
                    "this problem was interrupted inside make or undo; make a new one"
                )
            if holder is not None:
                holder.leave()
            for choice in self.trail.choices():
                self.make(choice)
            _holders[id(self.problem)] = self

    def is_held(self) -> bool:
        """Whether the choices that are made in the problem are this walk's."""
        return _holders.get(id(self.problem)) is self

    def leave(self) -> None:
        if self.is_held():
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
            frames = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
            self.is_half_changed = not changing.isdisjoint(frames) or was_changing(frames)
            if self.is_half_changed and isinstance(error, KeyboardInterrupt):
                _interrupted[id(self.problem)] = self.problem
            # The first exception is the one to hear of.
            with suppress(Exception):
                self.leave()
            raise
        else:
            self.leave()
        finally:
            if self.subtrees is not None:
                self.subtrees.close()


def _valid(problem: Any) -> Iterator[Any]:
    """Python calls a method for less than native code can, and most choices are invalid."""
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


def _valid_until(deadline: float, problem: Any, is_valid: Any) -> Iterator[Any]:
    """The same choices, with a look at the clock before each."""
    choices = problem.choices()
    if type(choices) in _CHANGEABLE:
        choices = tuple(choices) if type(choices) is list else in_order(choices)
    are_few = type(choices) in _SIZED and len(choices) < _FEW
    for choice in choices:
        if monotonic() > deadline:
            raise Overdue
        if is_valid is None or is_valid(choice):
            yield choice
        elif not are_few:
            yield _INVALID


def is_same_choice(one: object, other: object, was_made: bool) -> bool:
    """Whether two objects that are not `==` may be one choice, which was listed twice."""
    if type(one) is not type(other) or type(one) is object:
        return False
    is_changeable = type(one).__hash__ in (None, object.__hash__)
    # `make` may have written in it, to help `undo`.
    return (was_made and is_changeable) or fingerprint(one) == fingerprint(other)


def optional(problem: object, name: str) -> Callable[..., Any] | None:
    method = getattr(problem, name, None)
    return method if callable(method) else None
