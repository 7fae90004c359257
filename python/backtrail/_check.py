"""Testing a Python problem against its contract, with the engine's checker."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from itertools import islice
from typing import Any

from . import _native
from ._errors import ContractError
from ._fingerprint import fingerprint, in_order
from ._keys import Keys, key_method
from ._options import whole
from ._walk import Problem, Walk, optional

# As many choices as the checker looks at in one node.
_WIDTH = 1000


def check(problem: Problem[Any], *, nodes: int = 200) -> None:
    """Raises `ContractError` where what was undone still shows, pruning loses a solution, or two
    states with one `key()` have different counts.

    It compares deep copies of the problem at about so many nodes. Passing is no proof.

    >>> class Forgetful:
    ...     def __init__(self): self.total = 0
    ...     def choices(self): return [1, 2] if self.total < 2 else []
    ...     def make(self, step): self.total += step
    ...     def undo(self, step): self.total -= 1
    ...     def is_solution(self): return self.total == 2
    ...     def solution(self): return self.total
    >>> check(Forgetful())  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    backtrail.ContractError: after choices [1]: `undo(2)` does not restore the state: ...
    """
    has_costs = Walk(problem).cost is not None
    copied = copy.deepcopy(problem)
    checked = _Checked(_Indexed(copied))
    # The checker asks for the keys of its first copy alone.
    if key := key_method(copied):
        checked.key = Keys(key, _native.default_memory()).number
    violation = _native.check(checked, whole(nodes, "nodes", 1), has_costs)
    if violation is not None:
        raise ContractError(violation)


class _Seen:
    """A value as it was when it was seen. It equals the same value in a copy of the problem."""

    def __init__(self, value: object, index: int = 0) -> None:
        self.index, self.text = index, repr(value)
        is_plain = type(value) in (int, str)
        self.contents = self.text if is_plain else fingerprint(value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Seen) and self.contents == other.contents

    def __hash__(self) -> int:
        return hash(self.contents)

    def __repr__(self) -> str:
        return self.text


class _Indexed:
    """Goes by a choice's index, so that each copy of the problem is given its own objects."""

    def __init__(self, problem: Problem[Any]) -> None:
        self.problem = problem
        self.made: list[Any] = []

    def choices(self) -> list[_Seen]:
        return [_Seen(own, at) for at, own in enumerate(islice(self._listed(), _WIDTH))]

    def is_valid(self, choice: _Seen) -> object:
        is_valid = getattr(self.problem, "is_valid", None)
        return is_valid is None or is_valid(self._own(choice))

    def make(self, choice: _Seen) -> None:
        self.made.append(self._own(choice))
        self.problem.make(self.made[-1])

    def undo(self, _: _Seen) -> None:
        self.problem.undo(self.made.pop())

    def is_solution(self) -> object:
        return self.problem.is_solution()

    def solution(self) -> _Seen:
        cost = self.cost()
        solution = self.problem.solution()
        return _Seen(solution if cost is None else {"solution": solution, "cost": cost})

    def cost(self) -> object:
        return self._ask("cost")

    def bound(self) -> object:
        return self._ask("bound")

    def cuts_off(self, choice: _Seen, best: object) -> object:
        cuts_off = optional(self.problem, "cuts_off")
        return cuts_off is not None and cuts_off(self._own(choice), best)

    def _ask(self, name: str) -> object:
        method = optional(self.problem, name)
        return None if method is None else method()

    def _listed(self) -> Iterable[Any]:
        choices = self.problem.choices()
        return in_order(choices) if isinstance(choices, set | frozenset) else choices

    def _own(self, choice: _Seen) -> Any:
        for own in islice(self._listed(), choice.index, None):
            return own
        raise ContractError(f"after choices {self.made}: choices() has lost the choice {choice}")


class _Checked(Walk):
    def fork(self) -> Walk:
        return _Checked(copy.deepcopy(self.problem))
