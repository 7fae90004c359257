"""Constraint models: variables, their values, and expressions or functions that must hold."""

from __future__ import annotations

import datetime
import functools
import inspect
import math
import numbers
import os
import secrets
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from enum import Enum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._cluster import Recipe
from ._options import Options, settings, whole
from ._search import FOR_ONE, Search
from ._values import hashable, ordered, unboxed

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Unpack

Function = Callable[..., object]
Constraint = str | Function | tuple[Function, Sequence[Any]]

_MOST_VALUES = 10_000_000


@dataclass(frozen=True)
class Result:
    """What `Model.solve` found and proved."""

    status: Literal["optimal", "feasible", "infeasible", "unknown"]
    """A limit leaves it "feasible" or "unknown". With no objective, any solution is "optimal"."""
    values: dict[Any, Any] | None
    """The best solution found."""
    objective: float | None
    """Its objective, unless there is none or it divides by zero."""
    bound: float | None
    """A value of the objective that no solution beats, if one is known."""


class Model(Search[dict[Any, Any]]):
    """The ways to give each variable one of its values so that every constraint holds.

    Values are any hashable objects. A constraint is a Python expression in a string, which is
    compiled, or a function whose parameters name variables, or such a function and a list of names.
    The constraints are a list, or a dict from your own names to them.

    >>> model = Model({"x": range(1, 6), "y": range(1, 6)}, ["x + y == 6", lambda x, y: x < y])
    >>> list(model)
    [{'x': 1, 'y': 5}, {'x': 2, 'y': 4}]
    """

    def __init__(
        self,
        variables: Mapping[Any, Iterable[Hashable]],
        constraints: Constraint | Iterable[Constraint] | Mapping[Any, Constraint] = (),
        *,
        minimize: str | None = None,
        maximize: str | None = None,
    ) -> None:
        if not isinstance(variables, Mapping):
            raise TypeError("variables must be a mapping from names to values")
        if not all(isinstance(objective, str | None) for objective in (minimize, maximize)):
            raise TypeError("minimize and maximize are expressions, in strings")
        if not variables:
            raise ValueError("the model has no variables")
        rules = _rules(constraints)
        domains = {name: _listed(name, values) for name, values in variables.items()}
        given = _given(domains, [t for t in (*rules, minimize, maximize) if isinstance(t, str)])
        for name, text in domains.items():
            if isinstance(text, str):
                domains[name] = _native.variables(
                    _native.model([(_label(name), text)], [], None, None)
                )[0][1]
        bound = [rule if isinstance(rule, str) else _bound(rule, domains) for rule in rules]
        self._functions = [rule[1:] for rule in bound if not isinstance(rule, str)]
        used = {name for rule in self._functions for name, _ in rule[1]}
        arguments = {name: _arguments(domains.get(name, ())) for name in used}
        compiled = [
            rule
            if isinstance(rule, str)
            else (*rule[:2], [(_label(n), arguments[n]) for n, _ in rule[2]])
            for rule in bound
        ]
        self._start(Recipe("model", given, compiled, minimize, maximize), domains)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Model:
        """Reads a model from a TOML or JSON file, as `backtrail solve` does."""
        model = cls.__new__(cls)
        model._functions = []
        try:
            model._start(Recipe("model_text", Path(path).read_text(encoding="utf-8-sig")), None)
        except ValueError as error:
            raise ValueError(f"{os.fspath(path)}: {error}") from None
        return model

    def solve(self, **options: Unpack[Options]) -> Result:
        """A solution, and a best one if there is an objective. At a limit it gives what it has.

        >>> Model({"x": range(10**9)}, "3 * x <= 100", maximize="2 * x").solve(timeout=60)
        Result(status='optimal', values={'x': 33}, objective=66, bound=66)
        """
        chosen = settings(options, "solve", FOR_ONE)
        with self._running("best" if self._has_objective() else "one", chosen):
            status, found = _native.solve(self._native, chosen, self._decoder)
        return Result(status, *found)

    def sample(
        self, k: int, seed: int | None = None, *, timeout: float | None = None
    ) -> list[dict[Any, Any]]:
        """`k` different solutions, drawn uniformly, or all if there are fewer. A seed fixes them.

        >>> Model({"x": range(10**6), "y": range(10**6)}, "x + y == 10**6").sample(1, seed=7)
        [{'x': 638997, 'y': 361003}]
        """
        seed = secrets.randbits(64) if seed is None else whole(seed, "seed")
        chosen = settings({"timeout": timeout}, "sample")
        return _native.sample(self._native, whole(k, "k"), seed, chosen, self._decoder)

    def to_numpy(self, **options: Unpack[Options]) -> dict[Any, NDArray[Any]]:
        """Every solution, as an array for each variable, ready for `pandas.DataFrame`.

        Integers are `int64`, floats `float64` and booleans `bool`. Other columns hold the objects.
        It takes `threads`, which is 1 by default, `limit`, `timeout`, `max_nodes` and `progress`.

        >>> Model({"x": range(4), "unit": ["m"]}, "x % 2").to_numpy()
        {'x': array([1, 3]), 'unit': array(['m', 'm'], dtype=object)}
        """
        import numpy as np

        chosen = settings(
            options, "to_numpy", {"threads", "limit", "timeout", "max_nodes", "progress"}
        )
        chosen.threads = chosen.threads or 1
        if any(len(values) > _MOST_VALUES for values in self._domains.values()):
            _native.plan(self._native)  # It refuses, before so wide a range becomes an array.
        arrays = list(map(_array, self._domains.values()))
        # A column of another type is gathered as positions.
        tables = [a if a.dtype == np.int64 else np.arange(len(a), dtype=np.int64) for a in arrays]
        gathered, stop = _native.columns(self._native, tables, chosen)
        columns = {
            name: column if array.dtype == np.int64 else array[column]
            for name, array, column in zip(self._domains, arrays, gathered, strict=True)
        }
        if stop is not None:
            stop.partial = columns
            raise stop
        return columns

    def _start(self, recipe: Recipe, domains: dict[Any, Sequence[Any]] | None) -> None:
        native = recipe.build()
        self._domains = domains or dict(_native.variables(native))
        super().__init__(recipe, _native.Decoder.assignment(list(self._domains.items())), native)

    def _has_objective(self) -> bool:
        return _native.has_objective(self._native)

    def _callbacks(self) -> Sequence[object]:
        return self._functions


def _rules(constraints: Any) -> list[Any]:
    if isinstance(constraints, str) or callable(constraints):
        return [constraints]
    if isinstance(constraints, Mapping):
        return list(constraints.values())
    match constraints:
        case (function, list() | tuple() as names) if callable(function) and not any(
            map(callable, names)
        ):
            return [(function, names)]
    return list(ordered(constraints, "the constraints"))


def _label(name: Hashable) -> str:
    """What the native module calls a variable. No expression can mention one that is no string."""
    return name if isinstance(name, str) else f"[{unboxed(name)!r}]"


def _listed(name: Hashable, values: Iterable[Hashable]) -> Sequence[Any]:
    if isinstance(values, str) or (
        isinstance(values, range) and _fits(64, values.start, values.stop, values.step)
    ):
        return values
    if isinstance(values, range) or not isinstance(values, Sized):
        # One more than a variable may have, so that an endless iterator is refused too.
        values = list(islice(ordered(values, f"variable {name!r}"), _MOST_VALUES + 1))
    if len(values) > _MOST_VALUES:
        raise ValueError(
            f"variable {name!r}: it has more than {_MOST_VALUES} values, which is the limit"
        )
    return list(ordered(values, f"variable {name!r}"))


def _given(
    domains: dict[Any, Sequence[Any]], expressions: list[str]
) -> list[tuple[str, Sequence[Any]]]:
    """The variables as the native module takes them: what it cannot compute with is a token."""
    text = " ".join(expressions)
    breaks = {ord(mark): " " for mark in set(text) if not f"_{mark}".isidentifier()}
    words = set(text.translate(breaks).split())
    lists = {name: values for name, values in domains.items() if isinstance(values, list)}
    dates = {value for values in lists.values() for value in values if type(value) is datetime.date}
    tokens: dict[Hashable, int] = {}
    given = dict(domains)
    for name, values in lists.items():
        plain, seen = list(map(_plain, values)), set()
        for at, value in enumerate(values):
            if plain[at] is not None:
                continue
            try:
                token = tokens.setdefault(hashable(value, dates), len(tokens))
            except TypeError as error:
                raise TypeError(f"variable {name!r}: {error}; write a row as a tuple") from None
            if token in seen:
                raise ValueError(f"variable {name!r}: the value {value!r} is repeated")
            # A token equals itself alone: a number may equal others, and NaT not even itself.
            if name in words and (isinstance(value, numbers.Number) or value != value):
                raise ValueError(
                    f"variable {name!r}: an expression cannot use {value!r}; a function can"
                )
            seen.add(token)
            plain[at] = token, bool(value)
        given[name] = plain
    return [(_label(name), values) for name, values in given.items()]


def _arguments(values: Sequence[Any]) -> Sequence[Any]:
    """The values as a function gets them, with the meaning that they have in an expression."""
    return values if isinstance(values, range) else list(map(unboxed, values))


def _plain(value: Any) -> Any:
    value = unboxed(value)
    if isinstance(value, int):
        return value if _fits(128, value) else None
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if isinstance(value, str) else None


def _fits(bits: int, *integers: int) -> bool:
    return all(-(1 << bits - 1) <= integer < 1 << bits - 1 for integer in integers)


def _bound(
    rule: Constraint, domains: dict[Any, Sequence[Any]]
) -> tuple[str, Function, list[tuple[Any, Sequence[Any]]]]:
    """A function's name, the function, and the variable and values for each of its arguments."""
    function, names = rule if isinstance(rule, tuple) else (rule, None)
    if not callable(function):
        raise TypeError(f"a constraint is an expression or a function, not {function!r}")
    name = getattr(function, "__name__", "function")
    if isinstance(names, set | frozenset):
        raise TypeError(f"the variables of {name} need an order; give a list, not a set")
    if isinstance(names, str) and names in domains:
        names = [names]
    if names is None:
        parameters = inspect.signature(function).parameters.values()
        if any(p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in parameters):
            raise TypeError(f"{name} does not name its variables; give (function, [names])")
        wanted = [p for p in parameters if p.name in domains or p.default is p.empty]
        names = [parameter.name for parameter in wanted]
        if wanted != list(parameters)[: len(wanted)] or any(
            p.kind == p.KEYWORD_ONLY for p in wanted
        ):
            function = functools.partial(_by_keyword, function, names)
    return name, function, [(variable, domains.get(variable, ())) for variable in names]


def _by_keyword(function: Function, names: Sequence[str], *values: object) -> object:
    return function(**dict(zip(names, values, strict=True)))


def _array(values: Sequence[Any]) -> NDArray[Any]:
    import numpy as np

    if isinstance(values, range):
        return values.start + values.step * np.arange(len(values), dtype=np.int64)
    if all(isinstance(value, float) for value in values):
        return np.array(values)
    plain = [_plain(value) if not isinstance(value, Enum) else None for value in values]
    types = set(map(type, plain))
    if types in ({bool}, {float}) or (types == {int} and _fits(64, *map(int, values))):
        return np.array(plain, dtype=np.int64 if types == {int} else None)
    return np.fromiter(values, dtype=object, count=len(values))
