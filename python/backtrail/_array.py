"""Arrays of variable objects."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn

from ._data import Codec
from ._expression import Expression, Level, joined, term, written

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass
class Dimension:
    """The caller's keys for one index of an array. Over `range(n)` it is a list, else a dict."""

    keys: Sequence[Any]
    is_counted: bool
    codec: Codec

    def position(self, key: Any, name: str) -> int:
        coded = self.codec.key(key, name)
        if not self.is_counted:
            if coded not in self._positions:
                raise KeyError(f"{name} has no key {key!r}")
            return self._positions[coded]
        if not isinstance(coded, int) or not -len(self.keys) <= coded < len(self.keys):
            raise IndexError(f"{name} has no index {key!r}; it is over range({len(self.keys)})")
        return coded % len(self.keys)

    @cached_property
    def _positions(self) -> dict[Any, int]:
        return {self.codec.key(key, "a key"): at for at, key in enumerate(self.keys)}


class Array:
    """Variables with the same values, one for each combination of keys.

    An index is a key or a variable. Fewer indices give a smaller array, and a slice gives a list.
    Iteration gives the variables, or the rows if there are more dimensions.

    >>> import backtrail
    >>> shift = backtrail.Model().array("shift", ["Ana", "Bo"], range(3), values=["off", "on"])
    >>> shift["Ana", -1], shift[:, 0]
    (shift['Ana', 2], [shift['Ana', 0], shift['Bo', 0]])
    """

    def __init__(
        self, whole: Expression, dimensions: Sequence[Dimension], chosen: Sequence[Expression] = ()
    ) -> None:
        """Not for calling: `Model.array` makes arrays.

        `whole` has the name and the path so far, and `chosen` the indices before `dimensions`.
        """
        self._whole, self._dimensions, self._chosen = whole, dimensions, chosen

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of keys in each dimension."""
        return tuple(len(dimension.keys) for dimension in self._dimensions)

    def keys(self) -> list[Any]:
        """The keys of the first dimension."""
        return list(self._dimensions[0].keys)

    def items(self) -> list[tuple[Any, Any]]:
        """Each of those keys, with its variable or row."""
        return list(zip(self.keys(), self, strict=True))

    def __len__(self) -> int:
        return len(self._dimensions[0].keys)

    def __iter__(self) -> Iterator[Any]:
        return map(self._at, range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        indices = index if isinstance(index, tuple) else (index,)
        # With one dimension whose keys are tuples, x[a, b] means x[(a, b)], as in a dict.
        if len(indices) > len(self._dimensions) == 1:
            indices = (indices,)
        if not 0 < len(indices) <= len(self._dimensions):
            raise IndexError(f"{self!r} has {len(self._dimensions)} dimensions, not {len(indices)}")
        return _indexed(self, indices)

    def __repr__(self) -> str:
        free = [written(Level.ATOM, ":")] * len(self._dimensions)
        return f"{self._whole!r}[{joined([*self._chosen, *free])!r}]"

    def __array__(self, dtype: object = None, copy: object = None) -> NDArray[Any]:
        """So `weights @ x` and `numpy.dot` work."""
        import numpy as np

        cells = np.empty(self.shape, dtype=object)
        for position, part in enumerate(self):
            cells[position] = part
        return cells

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(f"{self!r} is a whole array; loop over it, and compare each variable")

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __bool__ = __contains__ = _refuse

    def _name(self) -> str:
        return str(self._whole._parts[0])

    def _as_one(self) -> Expression:
        """The text for all of it, which keeps its keys."""
        if not self._chosen:
            return self._whole
        return written(Level.ATOM, self._whole, "[", joined(self._chosen), "]")

    def _at(self, position: int) -> Array | Expression:
        key, path = self._dimensions[0].keys[position], self._whole._path
        return self._with(_literal(key), path and (*path, key))

    def _with(self, index: Expression, path: tuple[Any, ...] | None) -> Array | Expression:
        whole, chosen = self._whole, [*self._chosen, index]
        is_cell = len(self._dimensions) == 1
        parts = (self._name(), "[", joined(chosen), "]") if is_cell else whole._parts
        part = Expression(parts, is_truth=whole._is_truth, owner=whole._owner, path=path)
        return part if is_cell else Array(part, self._dimensions[1:], chosen)


def _indexed(array: Any, indices: tuple[Any, ...]) -> Any:
    if not indices:
        return array
    key, rest, first = indices[0], indices[1:], array._dimensions[0]
    if isinstance(key, slice):
        if not first.is_counted and key != slice(None):
            raise IndexError(f"{array!r} is not over range(n), so its only slice is `:`")
        return [_indexed(array._at(position), rest) for position in range(len(array))[key]]
    if isinstance(key, Expression):
        return _indexed(array._with(key, None), rest)
    return _indexed(array._at(first.position(key, array._name())), rest)


def _literal(key: Any) -> Expression:
    if isinstance(key, tuple):
        return written(Level.ATOM, "(", joined(map(_literal, key)), ",)" if len(key) == 1 else ")")
    return term(key)
