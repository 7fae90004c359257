"""The caller's data, as the plain values, lists, dicts and tables that a model computes with."""

from __future__ import annotations

import datetime
import math
import numbers
import sys
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from typing import Any

from ._values import fits, hashable, listed, plain, unboxed

_DEEPEST = 32


@dataclass(frozen=True)
class Token:
    """Stands for an object of the caller's, which an expression tests for equality and truth."""

    id: int
    is_true: bool


@dataclass(frozen=True)
class Table:
    """Rows, each with the number that messages give it. `None` is a missing cell."""

    source: str
    columns: list[str]
    rows: list[tuple[int, list[Any]]]


class Codec:
    """Translates one model's objects for the native module, and remembers the way back.

    Equal objects get equal translations, whether they are values, keys or data. Times are tokens
    or, so that they can be ordered and can match the cells of a file, their ISO text.
    """

    def __init__(self, *, times_are_text: bool) -> None:
        self._times_are_text = times_are_text
        self._tokens: dict[Hashable, Token] = {}
        self._originals: dict[Hashable, Any] = {}
        self.dates: set[datetime.date] = set()
        self.has_tuples = False

    def value(self, given: Any) -> Any:
        """A number or a string for `given`, or else a token."""
        if (simple := plain(given)) is not None:
            if isinstance(simple, str) and type(simple) is not str:
                self._originals.setdefault(simple, given)
            return simple
        coded: Hashable = _time_text(given) if self._times_are_text else None
        if coded is None:
            key = hashable(given, self.dates)
            if key not in self._tokens:
                self._tokens[key] = Token(len(self._tokens), bool(given))
            coded = self._tokens[key]
        self._originals.setdefault(coded, given)
        return coded

    def key(self, given: Any, place: str) -> Any:
        """One value of the data, or a tuple of them."""
        if type(given) is str:
            return given
        if isinstance(given, tuple):
            return self._tuple(self.key(part, place) for part in given)
        try:
            return self.value(number(given))
        except (TypeError, ValueError) as error:
            raise type(error)(f"{place}: {error}") from None

    def original(self, coded: Any) -> Any:
        """The caller's own object for a key or a value."""
        if isinstance(coded, tuple | list):
            return type(coded)(map(self.original, coded))
        if isinstance(coded, dict):
            return {self.original(key): self.original(item) for key, item in coded.items()}
        return self._originals.get(coded, coded) if isinstance(coded, Token | str) else coded

    def data(self, given: Any, place: str, depth: int = 0) -> Any:
        """Any data. `place` is how an expression would reach it, for messages."""
        if not is_collection(given):
            return self.key(given, place)
        if depth == _DEEPEST:
            raise ValueError(f"{place}: data is nested {_DEEPEST} deep at most")
        if isinstance(given, range) and fits(64, given.start, given.stop, given.step):
            return given
        if hasattr(given, "columns") and hasattr(given, "reset_index"):
            return self._table(_frame_columns(given, place), len(given), place)
        if fields := getattr(getattr(given, "dtype", None), "names", None):
            return self._table({name: list(given[name]) for name in fields}, len(given), place)
        if hasattr(type(given), "getA"):  # A row of a `numpy.matrix` is a matrix again.
            given = given.getA()
        given = unlabelled(given, place)
        if isinstance(given, Mapping):
            entries = {
                self.key(key, place): self.data(item, f"{place}[{key!r}]", depth + 1)
                for key, item in given.items()
            }
            if len(entries) < len(given):
                raise ValueError(f"{place}: two of its keys mean the same")
            return entries
        items = listed(given, place)
        if items and all(map(_is_row, items)):
            names = dict.fromkeys(name for row in items for name in row)
            columns = {name: [row.get(name) for row in items] for name in names}
            return self._table(columns, len(items), place)
        coded = [self.data(item, f"{place}[{at}]", depth + 1) for at, item in enumerate(items)]
        return self._tuple(coded) if isinstance(given, tuple) else coded

    def _tuple(self, items: Iterable[Any]) -> tuple[Any, ...]:
        self.has_tuples = True
        return tuple(items)

    def _table(self, columns: dict[str, list[Any]], length: int, place: str) -> Table:
        rows: list[tuple[int, list[Any]]] = [(at + 1, []) for at in range(length)]
        for name, cells in columns.items():
            for (row, coded), cell in zip(rows, cells, strict=True):
                where = f"{place}, row {row}, column {name!r}"
                if is_collection(cell):
                    raise TypeError(f"{where}: a cell holds one value; give the lists as a dict")
                coded.append(None if _is_missing(cell) else self.key(cell, where))
        return Table(place, list(columns), rows)


def is_collection(given: Any) -> bool:
    """Whether it holds values, and is not one itself."""
    is_scalar = isinstance(given, str | bytes) or getattr(given, "shape", None) == ()
    return isinstance(given, Iterable) and not is_scalar and not isinstance(given, Enum)


def number(given: Any) -> Any:
    """A number of any type as an `int` or a `float`, and anything else as it is."""
    if given is not None and _is_missing(given):
        raise ValueError(f"{given} is a missing value, which only a table's cell can be")
    simple = unboxed(given)
    if isinstance(simple, Decimal) and simple.is_finite():
        simple = int(simple) if simple == int(simple) else float(simple)
    is_number = isinstance(simple, numbers.Number) and not hasattr(simple, "dtype")
    if is_number and plain(simple) is None:
        raise ValueError(f"a model computes with finite floats and 128-bit integers, not {given!r}")
    return simple


def unlabelled(given: Any, place: str) -> Any:
    """A Series as a dict if its index has labels, and as a list if that only numbers it."""
    if not (hasattr(given, "reset_index") and hasattr(given, "dtype")):
        return given
    values, index = listed(given, place), given.index
    if any(name is not None for name in index.names) or index.dtype.kind not in "iu":
        if not index.is_unique:
            raise ValueError(f"{place}: the Series repeats a label; give `series.tolist()`")
        return dict(zip(index, values, strict=True))
    if list(index) != list(range(len(values))):
        raise ValueError(
            f"{place}: the Series is not numbered 0, 1, 2, so an index could mean a position or a "
            "label; give `series.tolist()` or `series.to_dict()`"
        )
    return values


def _frame_columns(frame: Any, place: str) -> dict[str, list[Any]]:
    """Its columns, after any level of its index that does more than number the rows."""
    columns: dict[str, list[Any]] = {}
    for level, name in enumerate(frame.index.names):
        labels = frame.index.get_level_values(level)
        if name is None and labels.dtype.kind not in "iu":
            name = "index" if frame.index.nlevels == 1 else f"level_{level}"
        if name is not None and name not in frame.columns:
            columns[str(name)] = _cells(labels, place)
    for name, column in frame.items():
        if str(name) in columns:
            raise ValueError(f"{place}: the column {name!r} is repeated")
        columns[str(name)] = _cells(column, place)
    return columns


def _cells(column: Any, place: str) -> list[Any]:
    """One missing cell makes pandas turn a column's integers into floats. This turns them back."""
    cells = listed(column, place)
    if column.dtype.kind == "f" and column.hasnans:
        present: Sequence[Any] = column.dropna().tolist()
        if all(cell.is_integer() and abs(cell) <= 2**53 for cell in present):
            return [None if _is_missing(cell) else int(cell) for cell in cells]
    return cells


def _is_row(given: Any) -> bool:
    return isinstance(given, Mapping) and all(
        isinstance(name, str) and not is_collection(cell) for name, cell in given.items()
    )


def _is_missing(cell: Any) -> bool:
    if isinstance(cell, float):
        return math.isnan(cell)
    if cell is None or isinstance(cell, int | str):
        return cell is None
    pandas, masked_arrays = sys.modules.get("pandas"), sys.modules.get("numpy.ma")
    if cell is getattr(pandas, "NA", None) or cell is getattr(masked_arrays, "masked", None):
        return True
    return bool(cell != cell)


def _time_text(given: Any) -> str | None:
    """A date or a time in ISO form, which sorts as it does. Midnight is the date alone."""
    time = hashable(given)
    if not isinstance(time, datetime.date | datetime.time) or _is_missing(time):
        return None
    if not isinstance(time, datetime.datetime):
        return time.isoformat()
    if time.tzinfo is not None:
        time = time.astimezone(datetime.timezone.utc)
    return str(time.isoformat(sep=" ")).removesuffix(" 00:00:00")
