"""A model's variables and arrays, as the caller declared them."""

from __future__ import annotations

import math
import numbers
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ._array import Dimension
from ._data import Codec, Token, is_collection
from ._values import MOST_VALUES, fits, listed, unboxed

# A string is an expression.
Items = str | Sequence[Any]


@dataclass
class Layout:
    """The caller's own keys and values of a variable or an array."""

    dimensions: list[Dimension]
    values: Sequence[Any]


@dataclass
class Variable:
    """A single variable, or an array if it is over anything."""

    name: Hashable
    over: list[Items]
    values: Items
    codec: Codec
    label: str = field(init=False)
    """What the native module calls it. No expression can mention one that is no identifier."""

    def __post_init__(self) -> None:
        self.label = self.name if isinstance(self.name, str) else f"[{unboxed(self.name)!r}]"
        what = f"variable {self.name!r}"
        self.over = [
            list(map(unboxed, keys)) if isinstance(keys, list) else keys for keys in self.over
        ]
        if math.prod(len(keys) for keys in self.over if not isinstance(keys, str)) > MOST_VALUES:
            raise ValueError(f"{what}: it has too many cells")
        self.coded_over = [
            [self.codec.key(key, what) for key in keys] if isinstance(keys, list) else keys
            for keys in self.over
        ]
        is_list = isinstance(self.values, list)
        self.coded_values = self._coded(what) if is_list else self.values

    def layout(self) -> Layout | None:
        """`None` if it has an expression, which only the native module can work out."""
        if any(isinstance(items, str) for items in (*self.over, self.values)):
            return None
        return Layout([self.dimension(keys) for keys in self.over], self.values)

    def dimension(self, keys: Sequence[Any]) -> Dimension:
        is_counted = isinstance(keys, range) and (keys.start, keys.step) == (0, 1)
        return Dimension(keys, is_counted, self.codec)

    def misread_values(self) -> list[Any]:
        """A token equals itself alone, which is wrong for some values.

        A number may equal others, NaT not even itself, and a tuple one in the data or the keys.
        """
        kinds = numbers.Number | tuple if self.codec.has_tuples else numbers.Number
        if not isinstance(self.values, list):
            return []
        return [
            value
            for value, coded in zip(self.values, self.coded_values, strict=True)
            if isinstance(coded, Token) and (isinstance(value, kinds) or value != value)
        ]

    def _coded(self, what: str) -> list[Any]:
        try:
            coded = list(map(self.codec.value, self.values))
        except TypeError as error:
            raise TypeError(f"{what}: {error}; write a row as a tuple") from None
        seen: set[Token] = set()
        for value, token in zip(self.values, coded, strict=True):
            if isinstance(token, Token):
                if token in seen:
                    raise ValueError(f"{what}: the value {value!r} is repeated")
                seen.add(token)
        return coded


def items(name: Hashable, given: Iterable[Any]) -> Items:
    """Keys or values as an expression, a range or a list."""
    if isinstance(given, str) or (
        isinstance(given, range) and fits(64, given.start, given.stop, given.step)
    ):
        return given
    return listed(given, f"variable {name!r}")


def declared(name: Hashable, given: Any) -> tuple[list[Items], Items]:
    """The dimensions and the values, from a variable's values or an array's `over` and `values`."""
    is_array = (
        isinstance(given, Mapping)
        and "over" in given
        and ("values" in given or is_collection(given["over"]))
    )
    if not is_array:
        return [], items(name, given)
    if set(given) != {"over", "values"}:
        raise ValueError(f"array {name!r}: its keys must be 'over' and 'values', not {list(given)}")
    over = given["over"]
    dimensions = over if isinstance(over, list | tuple) else [over]
    if not all(isinstance(keys, str) or is_collection(keys) for keys in dimensions):
        raise TypeError(
            f"array {name!r}: 'over' is a list of dimensions, such as [names, range(7)]"
        )
    return [items(name, keys) for keys in dimensions], items(name, given["values"])
