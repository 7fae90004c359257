"""How a constraint that is a function gets its arguments."""

from __future__ import annotations

import functools
import inspect
import math
from collections.abc import Container, Hashable, Iterator, Sequence
from typing import Any

from ._array import Array, Dimension
from ._expression import Expression
from ._rules import Function, name_of
from ._values import unboxed
from ._variables import Layout

Call = tuple[Function, list[tuple[Any, Sequence[Any]]]]

# For each dimension, its keys, or its length if it is a list.
Shape = list[Sequence[Any] | int]


class Cells:
    """Finds the native variables behind a function's arguments."""

    def __init__(self, layouts: dict[Hashable, Layout], labels: list[str], owner: int) -> None:
        self._layouts, self._labels, self._owner = layouts, labels, owner
        self._arguments: dict[Hashable, Sequence[Any]] = {}
        self._firsts: dict[Hashable, int] = {}
        first = 0
        for name, layout in self._layouts.items():
            self._firsts[name] = first
            first += _size(layout.dimensions)

    def call(
        self, function: Function, names: Sequence[Any] | None
    ) -> tuple[Call, list[tuple[str, Sequence[Any]]]]:
        """The function and its variables as a checkpoint knows them, and as the model does."""
        function, names = _bound(function, names, self._layouts)
        shapes: list[Shape] = []
        known: list[tuple[Any, Sequence[Any]]] = []
        cells: list[tuple[str, Sequence[Any]]] = []
        for name, *keys in map(self._path, names):
            if name not in self._layouts:  # The native module refuses it, and offers the nearest.
                cells.append((str(name), ()))
                continue
            layout, first = self._layouts[name], self._firsts[name]
            for at, key in enumerate(keys):
                first += layout.dimensions[at].position(key, name) * _size(
                    layout.dimensions[at + 1 :]
                )
            rest = layout.dimensions[len(keys) :]
            shapes.append([len(d.keys) if d.is_counted else d.keys for d in rest])
            if name not in self._arguments:
                self._arguments[name] = _arguments(layout.values)
            known.append((name, layout.values))
            cells += [
                (label, self._arguments[name])
                for label in self._labels[first : first + _size(rest)]
            ]
        return (_taking_cells(function, shapes), known), cells

    def _path(self, given: Any) -> tuple[Any, ...]:
        variable = given._whole if isinstance(given, Array) else given
        if not isinstance(variable, Expression):
            return (given,)
        if variable._path is None:
            raise TypeError(f"a function takes variables, and `{given!r}` is a formula")
        if variable._owner != self._owner:
            raise ValueError(f"`{given!r}` is a variable of another model")
        return variable._path


def _size(dimensions: Sequence[Dimension]) -> int:
    return math.prod(len(dimension.keys) for dimension in dimensions)


def _bound(
    function: Function, names: Sequence[Any] | None, known: Container[Any]
) -> tuple[Function, Sequence[Any]]:
    """A function that takes its variables by position, and those variables."""
    if names is not None:
        return function, [names] if isinstance(names, str) and names in known else names
    parameters = inspect.signature(function).parameters.values()
    if any(p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in parameters):
        raise TypeError(
            f"{name_of(function)} does not name its variables; give (function, [names])"
        )
    wanted = [p for p in parameters if p.name in known or p.default is p.empty]
    names = [parameter.name for parameter in wanted]
    if wanted != list(parameters)[: len(wanted)] or any(p.kind == p.KEYWORD_ONLY for p in wanted):
        return functools.partial(_by_keyword, function, names), names
    return function, names


def _taking_cells(function: Function, shapes: list[Shape]) -> Function:
    """The same function, given every cell in place of each array."""
    return functools.partial(_with_arrays, function, shapes) if any(shapes) else function


def _arguments(values: Sequence[Any]) -> Sequence[Any]:
    """The values as a function gets them, with the meaning that they have in an expression."""
    return values if isinstance(values, range) else list(map(unboxed, values))


def _by_keyword(function: Function, names: Sequence[str], *values: object) -> object:
    return function(**dict(zip(names, values, strict=True)))


def _with_arrays(function: Function, shapes: list[Shape], *values: object) -> object:
    cells = iter(values)
    return function(*[_shaped(cells, shape) for shape in shapes])


def _shaped(cells: Iterator[object], shape: Shape) -> object:
    if not shape:
        return next(cells)
    if isinstance(shape[0], int):
        return [_shaped(cells, shape[1:]) for _ in range(shape[0])]
    return {key: _shaped(cells, shape[1:]) for key in shape[0]}
