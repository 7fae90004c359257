"""Every solution of a model, as NumPy arrays."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from enum import Enum
from itertools import product
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import Stopped
from ._options import Settings
from ._values import MOST_VALUES, fits, plain
from ._variables import Layout

if TYPE_CHECKING:
    from numpy.typing import NDArray


def columns(
    native: _native.Native, layouts: dict[Hashable, Layout], chosen: Settings
) -> tuple[dict[Any, NDArray[Any]], Stopped | None]:
    """For each variable or array, its values with the solutions along the first axis."""
    import numpy as np

    chosen.threads = chosen.threads or 1
    if any(len(layout.values) > MOST_VALUES for layout in layouts.values()):
        _native.plan(native)  # It refuses, before so wide a range becomes an array.
    arrays = [_array(layout.values) for layout in layouts.values()]
    shapes = [[len(d.keys) for d in layout.dimensions] for layout in layouts.values()]
    tables = []
    for array, shape in zip(arrays, shapes, strict=True):
        # A column of another type is gathered as positions.
        table = array if array.dtype == np.int64 else np.arange(len(array), dtype=np.int64)
        tables += [table] * math.prod(shape)
    gathered, stop = _native.columns(native, tables, chosen)
    found, first = {}, 0
    for name, array, shape in zip(layouts, arrays, shapes, strict=True):
        cells = gathered[first : first + math.prod(shape)]
        first += len(cells)
        column = cells.T.reshape(gathered.shape[1], *shape)
        found[name] = column if array.dtype == np.int64 else array[column]
    return found, stop


def by_cell(found: dict[Any, Any], layouts: dict[Hashable, Layout]) -> dict[Any, Any]:
    """The same with a column for each variable of an array, headed as in `shift['Ana', 3]`."""
    cells = {}
    for name, layout in layouts.items():
        for cell in product(*(enumerate(dimension.keys) for dimension in layout.dimensions)):
            keys = ", ".join(_heading(key) for _, key in cell)
            cells[f"{name}[{keys}]" if cell else name] = found[name][(..., *(at for at, _ in cell))]
    return cells


def _heading(key: Any) -> str:
    return repr(plain(key)) if isinstance(key, str) else str(key)


def _array(values: Sequence[Any]) -> NDArray[Any]:
    import numpy as np

    if isinstance(values, range):
        return values.start + values.step * np.arange(len(values), dtype=np.int64)
    if all(isinstance(value, float) for value in values):
        return np.array(values)
    simple = [plain(value) if not isinstance(value, Enum) else None for value in values]
    types = set(map(type, simple))
    if types in ({bool}, {float}) or (types == {int} and fits(64, *map(int, values))):
        return np.array(simple, dtype=np.int64 if types == {int} else None)
    return np.fromiter(values, dtype=object, count=len(values))
