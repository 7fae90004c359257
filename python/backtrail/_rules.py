"""The forms in which a model takes constraints."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import GeneratorType
from typing import Any

from ._array import Array
from ._data import is_collection
from ._expression import Expression
from ._values import ordered

Function = Callable[..., object]
Constraint = str | Expression | bool | Function | tuple[Function, Sequence[Any]]


@dataclass
class Rule:
    """A constraint's text or function, and what `why()` calls it."""

    test: str | tuple[Function, Sequence[Any] | None]
    name: Any
    where: dict[str, Any]


def each(given: Any, name: Any, where: dict[str, Any]) -> Iterator[tuple[Any, Any, dict[str, Any]]]:
    """The constraints in any lists and dicts, with their names and their loop values."""
    if isinstance(given, Mapping):
        for key, item in given.items():
            yield from each(item, key, where)
    elif is_collection(given) and not _is_function_with_names(given):
        for item in ordered(given, "the constraints"):
            yield from each(item, name, where | _loop_values(given))
    else:
        yield given, name, where


def function_in(constraint: Any) -> tuple[Function, Sequence[Any] | None]:
    """The function, and its variables if they are listed."""
    function, names = constraint if isinstance(constraint, tuple | list) else (constraint, None)
    if not callable(function):
        raise TypeError(f"a constraint is an expression or a function, not {function!r}")
    if isinstance(names, set | frozenset):
        raise TypeError(
            f"the variables of {name_of(function)} need an order; give a list, not a set"
        )
    if isinstance(names, Expression):
        return function, [names]
    return function, names if names is None or isinstance(names, str) else list(names)


def name_of(function: Function) -> str:
    return getattr(function, "__name__", "function")


def _is_function_with_names(given: Iterable[Any]) -> bool:
    match given:
        case (function, Array() | list() | tuple() as names) if callable(function):
            return not any(map(callable, names))
        case tuple((function, names)):
            return callable(function) and not callable(names)
    return False


def _loop_values(constraints: object) -> dict[str, Any]:
    """The variables of a generator expression's `for` clauses, as they are now."""
    if not isinstance(constraints, GeneratorType) or constraints.gi_code.co_name != "<genexpr>":
        return {}
    outer, frame = constraints.gi_code.co_freevars, constraints.gi_frame
    values = frame.f_locals.items() if frame else ()
    return {name: value for name, value in values if name.isidentifier() and name not in outer}
