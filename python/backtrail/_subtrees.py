"""Walking small subtrees in Python, which calls a method for less than native code can.

The native module chooses the subtrees. The two loops are shaped for speed: they call plain
functions and not bound methods, push nothing for a leaf, and use no helper on their usual path.
"""

from __future__ import annotations

import operator
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from time import monotonic
from types import CodeType, MethodType
from typing import TYPE_CHECKING, Any

from ._fingerprint import in_order

if TYPE_CHECKING:
    from ._walk import Problem

# A walk gives up after so many seconds.
_SECONDS = 0.05

# It reads the clock about once in so many nodes, and as often among one node's choices.
_FEW = 250

# Python compares these exactly. Other costs are left to the engine.
_EXACT = frozenset([int, float, Fraction])

_NO_CHOICES: Any = ()
_NO_MORE: Iterator[Any] = iter(())

Method = Callable[..., Any]

# The last choice made, the later ones of its node, and the rest of the stack.
Stack = tuple[Any, Iterator[Any], "Stack"] | None

# The solutions, or `None` after giving up, and the nodes that were entered below the first.
Walked = tuple[int | None, int]


class _GiveUp(BaseException):
    """Leaves a subtree to the engine."""


def _give_up(*_: object) -> None:
    raise _GiveUp


def _unbound(problem: object, method: Method) -> Method:
    """A function that takes the problem first."""
    if isinstance(method, MethodType) and method.__self__ is problem:
        return method.__func__
    return lambda _, *arguments: method(*arguments)


def _unbound_change(problem: object, method: Method) -> Method:
    """The same for `make` and `undo`, with a frame that `was_changing` knows."""
    if isinstance(method, MethodType) and method.__self__ is problem:
        return method.__func__

    def change(_: object, choice: object) -> None:
        method(choice)

    return change


def was_changing(frames: list[CodeType]) -> bool:
    """Whether an exception with this traceback may have come between a change and its record."""
    if any(code in _unbound_change.__code__.co_consts for code in frames):
        return True
    # Python 3.10 heeds Ctrl-C just after any call, so also after `make` has returned.
    loops = Subtrees.count.__code__, Subtrees.rule_out.__code__
    return sys.version_info < (3, 11) and frames[-1] in loops


class Subtrees:
    """Walks the subtree of a problem's current state, and leaves that state as it was."""

    def __init__(self, problem: Problem[Any], optional: Callable[[str], Method | None]) -> None:
        self._problem, self._cost = problem, optional("cost")
        self._steps = (
            _unbound(problem, problem.choices),
            _unbound_change(problem, problem.make),
            _unbound_change(problem, problem.undo),
            _unbound(problem, problem.is_solution),
        )
        self._pruning = [
            method and _unbound(problem, method) for method in map(optional, ("bound", "cuts_off"))
        ]
        # A function and its first argument. With no `is_valid`, this is the cheapest true one.
        self._validity: tuple[Method, object] = operator.is_not, object()
        if is_valid := optional("is_valid"):
            self._validity = _unbound(problem, is_valid), problem
        self._until, self._counted = 0.0, 0
        # Makes the running walk give up at its next choice.
        self._interrupt: Callable[[], None] | None = None
        self._deadline: float | None = None
        self._timer: threading.Timer | None = None

    def count(self) -> Walked:
        """Counts the solutions."""
        problem, (choices, make, undo, is_solution) = self._problem, self._steps
        (is_valid, judge), few, no_choices = self._validity, _FEW, _NO_CHOICES
        stack: Stack = None
        found, nodes = 1 if is_solution(problem) else 0, 0

        def interrupt() -> None:
            nonlocal is_valid
            is_valid = _give_up

        try:
            rest = self._begin(interrupt)
            while True:
                for choice in rest:
                    if is_valid(judge, choice):
                        make(problem, choice)
                        try:
                            nodes += 1
                            if is_solution(problem):
                                found += 1
                            below = choices(problem)
                            if below is not no_choices:
                                if type(below) is not range or len(below) > few:
                                    if type(below) is list and len(below) <= few:
                                        below = tuple(below)
                                    elif type(below) is not tuple or len(below) > few:
                                        below = self._watched(below)
                                if nodes > few:
                                    nodes = self._look(nodes)
                                if below is not no_choices:  # An empty list has become this.
                                    rest, stack = iter(below), (choice, rest, stack)
                                    break
                        except BaseException:
                            stack = choice, rest, stack
                            raise
                        undo(problem, choice)
                else:
                    if stack is None:
                        return found, self._counted + nodes
                    choice, rest, stack = stack
                    undo(problem, choice)
        except BaseException as error:
            self._back_up(stack, error)
            return None, self._counted + nodes

    def rule_out(self, best: Any) -> Walked:
        """Gives up at the first solution that costs less than `best`, or at any without one."""
        problem, (choices, make, undo, is_solution) = self._problem, self._steps
        (is_valid, judge), few, no_choices = self._validity, _FEW, _NO_CHOICES
        stack: Stack = None
        bound, cuts_off = (None, None) if best is None else self._pruning
        nodes = 0
        if is_solution(problem) and self._may_beat(best):
            return None, 0

        def interrupt() -> None:
            nonlocal is_valid
            is_valid = _give_up

        try:
            rest = self._begin(interrupt)
            while True:
                for choice in rest:
                    if cuts_off is not None and cuts_off(problem, choice, best):
                        rest = _NO_MORE
                        break
                    if is_valid(judge, choice):
                        make(problem, choice)
                        try:
                            nodes += 1
                            least = None if bound is None else bound(problem)
                            if least is not None and type(least) not in _EXACT:
                                raise _GiveUp
                            if least is not None and least >= best:
                                below = no_choices
                            elif is_solution(problem) and self._may_beat(best):
                                raise _GiveUp
                            else:
                                below = choices(problem)
                            if below is not no_choices:
                                if type(below) is not range or len(below) > few:
                                    if type(below) is list and len(below) <= few:
                                        below = tuple(below)
                                    elif type(below) is not tuple or len(below) > few:
                                        below = self._watched(below)
                                if nodes > few:
                                    nodes = self._look(nodes)
                                if below is not no_choices:  # An empty list has become this.
                                    rest, stack = iter(below), (choice, rest, stack)
                                    break
                        except BaseException:
                            stack = choice, rest, stack
                            raise
                        undo(problem, choice)
                else:
                    if stack is None:
                        return 0, self._counted + nodes
                    choice, rest, stack = stack
                    undo(problem, choice)
        except BaseException as error:
            self._back_up(stack, error)
            return None, self._counted + nodes

    def limit_time(self, deadline: float) -> None:
        """Nodes may turn slow, and a look at the clock costs as much as a choice. So a timer
        interrupts the walk. It starts with the first walk, and `close` ends it."""
        self._deadline = deadline

    def close(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _begin(self, interrupt: Callable[[], None]) -> Iterator[Any]:
        """Starts the clock, and gives the first node's choices."""
        now = monotonic()
        self._until, self._counted, self._interrupt = now + _SECONDS, 0, interrupt
        if self._deadline is not None:
            if now >= self._deadline:
                raise _GiveUp
            if self._timer is None:
                wait = min(self._deadline - now, threading.TIMEOUT_MAX)
                self._timer = threading.Timer(wait, self._expire)
                self._timer.daemon = True
                self._timer.start()
        return self._watched(self._problem.choices())

    def _expire(self) -> None:
        if interrupt := self._interrupt:
            interrupt()

    def _back_up(self, stack: Stack, error: BaseException) -> None:
        """Undoes what is made, and raises any `error` that is more than giving up."""
        try:
            while stack is not None:
                choice, _, stack = stack
                self._problem.undo(choice)
        finally:
            # The first exception is the one to hear of.
            if not isinstance(error, _GiveUp):
                raise error

    def _look(self, nodes: int) -> int:
        """Takes over a count of nodes, which stays so small that Python need not allocate it."""
        if monotonic() > self._until:
            raise _GiveUp
        self._counted += nodes
        return 0

    def _watched(self, choices: Iterable[Any]) -> Iterator[Any]:
        """Choices that may be many, with a look at the clock now and then."""
        if type(choices) in (list, set, frozenset):
            choices = tuple(choices) if type(choices) is list else in_order(choices)
        for index, choice in enumerate(choices, 1):
            if index % _FEW == 0:
                self._look(0)
            yield choice

    def _may_beat(self, best: Any) -> bool:
        cost = None if best is None or self._cost is None else self._cost()
        return type(cost) not in _EXACT or not cost >= best
