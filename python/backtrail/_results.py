"""What a model's questions return."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

from ._array import Array
from ._expression import Expression
from ._native import Found


class Solution(dict[Any, Any]):
    """A dict from names to values, which a variable object or an array can index too."""

    objective: Any = None
    """From `solve()` and `best(limit=)`, its objective, or a list if there are several."""

    _owner: int | None = None

    def __getitem__(self, key: Any) -> Any:
        variable = key._whole if isinstance(key, Array) else key
        if not isinstance(variable, Expression):
            return super().__getitem__(key)
        if variable._path is None:
            raise TypeError(f"a solution holds variables, and `{key!r}` is a formula")
        if variable._owner != self._owner:
            raise ValueError(f"`{key!r}` is a variable of another model")
        found = self
        for step in variable._path:
            found = found[step]
        return found


def empty_solution(owner: int) -> Solution:
    solution = Solution()
    solution._owner = owner
    return solution


@dataclass(frozen=True)
class Result:
    """What `Model.solve` found and proved."""

    status: Literal["optimal", "feasible", "infeasible", "unknown"]
    """A limit leaves it "feasible" or "unknown". With no objective, any solution is "optimal"."""
    values: dict[Any, Any] | None
    """The best solution found."""
    objective: Any
    """Its objective, unless there is none or it divides by zero. Several are a list."""
    bound: Any
    """A value of the objective that no solution beats, if one is known. Several are a list."""

    _found: ClassVar[Found | None] = None

    def __getitem__(self, variable: Any) -> Any:
        """Short for `values[variable]`."""
        if self.values is None:
            raise ValueError(f"there are no values, as the status is {self.status!r}")
        return self.values[variable]

    __iter__ = None

    def svg(self) -> str:
        """The timetable of the model's `no_overlap` and `cumulative` constraints, as SVG text."""
        if self.values is None:
            raise ValueError(f"there is nothing to draw, as the status is {self.status!r}")
        if self._found is None:
            raise ValueError("a copy of a result cannot be drawn; call svg() on the original")
        return self._found.timetable()

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            return None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_found"}


class Instance(NamedTuple):
    """A constraint, or one item of a constraint that is a loop."""

    name: Any
    """Its name, or else its text."""
    where: dict[str, Any]
    """The values of its loop variables."""

    def __str__(self) -> str:
        values = ", ".join(f"{name} = {value!r}" for name, value in self.where.items())
        return f"{self.name} ({values})" if values else str(self.name)


class Conflict(list[Instance]):
    """Constraints that cannot hold together, though they can without any one of them."""

    def __str__(self) -> str:
        *others, last = map(str, self)
        if not others:
            return f"{last} cannot hold"
        return f"{', '.join(others)} and {last} cannot {'all' if others[1:] else 'both'} hold"
