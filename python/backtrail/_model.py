"""Constraint models: variables, their values, and expressions or functions that must hold."""

from __future__ import annotations

import datetime
import functools
import importlib
import os
import secrets
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

from . import _native as native
from ._array import Array
from ._cluster import Recipe
from ._columns import by_cell, columns
from ._data import Codec, Table
from ._definition import Definition
from ._errors import Stopped
from ._expression import Expression, term
from ._options import Options, Settings, settings, whole
from ._results import Conflict, Instance, Result, Solution, empty_solution
from ._rules import Constraint, each
from ._search import FOR_ONE, Search
from ._variables import Layout, declared, items

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Unpack

T = TypeVar("T")

Constraints = Constraint | Iterable[Constraint] | Mapping[Any, Constraint | Iterable[Constraint]]
Objective = str | Expression | float

_FOR_THE_SOLVER = {"threads", "timeout", "progress"}
_FOR_COLUMNS = {"threads", "limit", "timeout", "max_nodes", "progress"}

# These are made when a question first needs them, and again after a change.
_BUILT = ("_bound", "_recipe", "_native", "_layouts")


class Model(Search[dict[Any, Any]]):
    """The ways to give each variable one of its values so that every constraint holds.

    Values are any hashable objects, and an array is `{"over": [...], "values": ...}`. A constraint
    is a Python expression in a string, which is compiled and may use the names in `data`, or a
    function whose parameters name variables, or such a function and a list of names.
    The constraints are a list, or a dict from your own names to them.

    >>> model = Model({"x": range(1, 6), "y": range(1, 6)}, ["x + y == 6", lambda x, y: x < y])
    >>> list(model)
    [{'x': 1, 'y': 5}, {'x': 2, 'y': 4}]

    Or start from `Model()`, and use `variable`, `array`, `add`, and `minimize` or `maximize`.
    """

    def __init__(
        self,
        variables: Mapping[Any, Iterable[Hashable]] | None = None,
        constraints: Constraints = (),
        *,
        minimize: str | Sequence[str] | None = None,
        maximize: str | Sequence[str] | None = None,
        data: Mapping[str, Any] | None = None,
    ) -> None:
        if not isinstance(variables, Mapping | None):
            raise TypeError("variables must be a mapping from names to values")
        if minimize is not None and maximize is not None:
            raise ValueError("a model has `minimize` or `maximize`, not both; negate an objective")
        given = {name: declared(name, values) for name, values in (variables or {}).items()}
        # Where no data or keys have to match them, times keep the identity that checkpoints know.
        is_flat = bool(given) and not data and not any(over for over, _ in given.values())
        codec = Codec(times_are_text=not is_flat)
        lists = [values for _, values in given.values() if isinstance(values, list)]
        codec.dates = {
            value for values in lists for value in values if type(value) is datetime.date
        }
        self._begin(Definition(codec, data))
        for name, (over, values) in given.items():
            self._definition.declare(name, over, values)
        # Here a function and a string are two constraints, and not a function and its variable.
        is_several = isinstance(constraints, tuple) and any(isinstance(c, str) for c in constraints)
        self.add(list(cast("Any", constraints)) if is_several else constraints)
        if minimize is not None or maximize is not None:
            self._aim(maximize is not None, [minimize if maximize is None else maximize])
        if variables is not None:
            self._native = self._recipe.build()

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, data: Mapping[str, Any] | None = None) -> Model:
        """Reads a model from a TOML or JSON file, as `backtrail solve` does.

        `data` replaces constants and tables by name. A `Path` there is a table's file.
        """
        model, definition = cls.__new__(cls), Definition(Codec(times_are_text=True), data)
        model._begin(definition)
        try:
            text = definition.text = Path(path).read_text(encoding="utf-8-sig")
            loaded, tables, notes = native.load(os.fspath(path), text, [*definition.data.items()])
        except ValueError as error:
            raise ValueError(f"{os.fspath(path)}: {error}") from None
        for note in notes:
            warnings.warn(note, stacklevel=2)
        # Workers and later changes use the tables as they were read, and need no files.
        definition.data |= {name: Table(*table) for name, table in tables}
        model._has_file_objective = native.has_objective(loaded)
        model._native = loaded
        definition.lay_out(loaded)
        return model

    def variable(self, name: Hashable, values: Iterable[Hashable]) -> Expression:
        """Adds a variable, and returns its object.

        >>> model = Model()
        >>> x, y = model.variable("x", range(9)), model.variable("y", range(9))
        >>> model.add(x * y == 12, x < y).maximize(y - x).solve()[y]
        6
        """
        self._definition.declare(name, [], items(name, values))
        variable: Expression = self._changed()[name]
        return variable

    def array(self, name: Hashable, *over: Iterable[Any], values: Iterable[Hashable]) -> Array:
        """Adds a variable for each combination of keys, with a list of keys for each dimension."""
        if not over:
            raise TypeError("an array needs the keys of each dimension, such as range(7)")
        self._definition.declare(name, [items(name, keys) for keys in over], items(name, values))
        array: Array = self._changed()[name]
        return array

    def __getitem__(self, name: Hashable) -> Any:
        """The object for a variable or an array, however it was declared."""
        self._has_objects = True
        return self._definition.object_for(name)

    def add(
        self, *constraints: Constraints, name: Any = None, where: Mapping[str, Any] | None = None
    ) -> Model:
        """Adds constraints, or lists or dicts of them. `why()` reports their `name` and `where`.

        For a generator expression, `where` gets the values of its loop variables.
        """
        self._definition.rules += [
            self._definition.rule(*found)
            for given in constraints
            for found in each(given, name, dict(where or {}))
        ]
        return self._changed()

    def minimize(self, *objectives: Objective | Sequence[Objective]) -> Model:
        """Sets the objectives to make least, most important first, in place of any others."""
        return self._aim(False, objectives)

    def maximize(self, *objectives: Objective | Sequence[Objective]) -> Model:
        """Sets the objectives to make greatest, most important first, in place of any others."""
        return self._aim(True, objectives)

    def solve(self, **options: Unpack[Options]) -> Result:
        """A solution, and a best one if there is an objective. At a limit it gives what it has.

        >>> Model({"x": range(10**9)}, "3 * x <= 100", maximize="2 * x").solve(timeout=60)
        Result(status='optimal', values={'x': 33}, objective=66, bound=66)
        """
        aim = "best" if self._has_objective() else "one"
        return self._result(aim, settings(options, "solve", FOR_ONE))[0]

    @overload
    def best(self, *, limit: int, **options: Any) -> list[Solution]: ...

    @overload
    def best(self, *, first: bool = False, **options: Any) -> dict[Any, Any] | None: ...

    def best(self, *, first: bool = False, limit: int | None = None, **options: Any) -> Any:
        """A solution with the best objective, or `None`. With `first`, it is the first in order.

        With a `limit`, it is a list of so many, best first, each of which has its `objective`.
        It then takes only `threads`, `timeout` and `progress`.

        >>> [s.objective for s in Model({"x": range(9)}, maximize="x * (6 - x)").best(limit=3)]
        [9, 8, 8]
        """
        if limit is None or not self._has_objective():
            return super().best(first=first, **options)
        if first:
            raise TypeError("best() takes `first` or `limit`, not both")
        chosen = settings(cast("Options", options), "best", _FOR_THE_SOLVER)
        found, stop = native.top(self._native, whole(limit, "limit", 1), chosen)
        return _unless(stop, list(map(self._solution, found)))

    def why(self, **options: Unpack[Options]) -> Conflict | None:
        """Constraints that cannot hold together, or `None` if the model has a solution.

        It takes `threads`, `timeout` and `progress`. A `Timeout` may hold a longer conflict.

        >>> print(Model({"x": range(9)}, {"odd": "x % 2", "big": "x > 7", "any": "x > 0"}).why())
        odd and big cannot both hold
        """
        chosen = settings(options, "why", _FOR_THE_SOLVER)
        found, stop = native.why(self._native, chosen)
        if isinstance(found, str):
            return Conflict([Instance(f"{found} in []", {})])
        conflict = None if found is None else Conflict(self._definition.instances(found))
        return _unless(stop, conflict)

    def svg(
        self, limit: int | None = 1, *, best: bool = False, timeout: float | None = None
    ) -> str | None:
        """The timetable of what `solve()` finds, or `None` if there is no solution."""
        if limit != 1:
            raise TypeError("a timetable shows one solution")
        aim = "best" if best or self._has_objective() else "one"
        result, stop = self._result(aim, settings({"timeout": timeout}, "svg"))
        return _unless(stop, None if result.values is None else result.svg())

    def sample(
        self, k: int, seed: int | None = None, **options: Unpack[Options]
    ) -> list[dict[Any, Any]]:
        """`k` different solutions, drawn uniformly, or all if there are fewer. A seed fixes them.

        >>> Model({"x": range(10**6), "y": range(10**6)}, "x + y == 10**6").sample(1, seed=7)
        [{'x': 638997, 'y': 361003}]
        """
        seed = secrets.randbits(64) if seed is None else whole(seed, "seed")
        chosen = settings(options, "sample", {"timeout"})
        return native.sample(self._native, whole(k, "k"), seed, chosen, self._decoder)

    def to_numpy(self, **options: Unpack[Options]) -> dict[Any, NDArray[Any]]:
        """Every solution, as a NumPy array for each variable, with more axes for an array.

        Integers are `int64`, floats `float64` and booleans `bool`. Other columns hold the objects.
        It takes `threads`, which is 1 by default, `limit`, `timeout`, `max_nodes` and `progress`.

        >>> Model({"x": range(4), "unit": ["m"]}, "x % 2").to_numpy()
        {'x': array([1, 3]), 'unit': array(['m', 'm'], dtype=object)}
        """
        chosen = settings(options, "to_numpy", _FOR_COLUMNS)
        found, stop = columns(self._native, self._layouts, chosen)
        return _unless(stop, found)

    def to_pandas(self, **options: Unpack[Options]) -> Any:
        """The same as a DataFrame, with a row for each solution and a column for each variable."""
        pandas = importlib.import_module("pandas")
        chosen = settings(options, "to_pandas", _FOR_COLUMNS)
        found, stop = columns(self._native, self._layouts, chosen)
        return _unless(stop, pandas.DataFrame(by_cell(found, self._layouts)))

    def _begin(self, definition: Definition) -> None:
        self._definition, self._has_objects, self._has_file_objective = definition, False, False

    def _aim(self, is_maximum: bool, given: Iterable[Any]) -> Model:
        if self._has_file_objective:
            raise ValueError("this model has its objective from its file")
        ranked = [o for one in given for o in (one if isinstance(one, list | tuple) else [one])]
        if any(map(callable, ranked)):
            raise TypeError("minimize and maximize take expressions, not functions")
        texts = [self._definition.text_for(o if isinstance(o, str) else term(o)) for o in ranked]
        self._definition.objectives = [(is_maximum, text) for text in texts]
        return self._changed()

    def _changed(self) -> Model:
        for name in _BUILT:
            vars(self).pop(name, None)
        return self

    @functools.cached_property
    def _bound(self) -> tuple[Recipe, Sequence[object]]:
        if not self._definition.variables and self._definition.text is None:
            raise ValueError("the model has no variables")
        return self._definition.recipe()

    @functools.cached_property
    def _recipe(self) -> Recipe:  # type: ignore[override]
        return self._bound[0]

    @functools.cached_property
    def _native(self) -> native.Native:  # type: ignore[override]
        return self._recipe.build()

    @functools.cached_property
    def _layouts(self) -> dict[Hashable, Layout]:
        return self._definition.lay_out(self._native)

    @property
    def _decoder(self) -> native.Decoder:  # type: ignore[override]
        has_arrays = any(layout.dimensions for layout in self._layouts.values())
        return self._decoder_for(objects=self._has_objects or has_arrays)

    def _decoder_for(self, objects: bool) -> native.Decoder:
        shapes = [
            (name, [(d.keys, d.is_counted) for d in layout.dimensions], layout.values)
            for name, layout in self._layouts.items()
        ]
        empty = functools.partial(empty_solution, self._definition.owner) if objects else None
        return native.Decoder.assignment(shapes, empty)

    def _result(self, aim: str, chosen: Settings) -> tuple[Result, Stopped | None]:
        with self._running(aim, chosen):
            (status, found, objectives, bounds), stop = native.solve(self._native, aim, chosen)
        values = None if found is None else self._solution(found)
        objective = None if found is None else _ranked(objectives)
        result = Result(status, values, objective, _ranked(bounds))
        object.__setattr__(result, "_found", found)
        return result, stop

    def _solution(self, found: native.Found) -> Solution:
        solution: Solution = found.values(self._decoder_for(objects=True))
        solution.objective = _ranked(found.objectives())
        return solution

    def _title(self) -> str:
        return "model"

    def _has_pictures(self) -> bool:
        return False

    def _has_objective(self) -> bool:
        return self._has_file_objective or bool(self._definition.objectives)

    def _callbacks(self) -> Sequence[object]:
        return self._bound[1]


def _ranked(values: list[Any]) -> Any:
    """One objective is a number, and several are a list."""
    return values if len(values) > 1 else next(iter(values), None)


def _unless(stop: Stopped | None, answer: T) -> T:
    if stop is not None:
        stop.partial = answer
        raise stop
    return answer
