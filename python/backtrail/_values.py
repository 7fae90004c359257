"""Lists of values as NumPy and pandas hold them, and what each value means in plain Python."""

from __future__ import annotations

import datetime
import math
from collections.abc import Container, Iterable, Sized
from itertools import islice
from typing import Any, TypeVar

from ._fingerprint import in_order

T = TypeVar("T")

MOST_VALUES = 10_000_000


def ordered(values: Iterable[T], what: str) -> Iterable[T]:
    """The values in an order that is the same in every process. `what` names them in an error."""
    given: Any = values
    if hasattr(given, "columns") and hasattr(given, "shape"):
        raise TypeError(
            f"{what} cannot be a DataFrame; give one column, "
            "or its rows as `frame.itertuples(index=False)`"
        )
    if not isinstance(values, Iterable):
        raise TypeError(f"{what} must be a list, not {values!r}")
    if hasattr(given, "to_numpy") and str(getattr(given, "dtype", "")) in ("float16", "float32"):
        return list(given.to_numpy())  # pandas would widen 0.1 to 0.10000000149.
    return in_order(values) if isinstance(values, set | frozenset) else values


def listed(values: Iterable[T], what: str) -> list[T]:
    """The same as a list, unless they are too many for a model."""
    if isinstance(values, range) or not isinstance(values, Sized):
        # One more than the limit, so that an endless iterator is refused too.
        values = list(islice(ordered(values, what), MOST_VALUES + 1))
    if len(values) > MOST_VALUES:
        raise ValueError(f"{what}: it has more than {MOST_VALUES} values, which is the limit")
    return list(ordered(values, what))


def plain(value: Any) -> Any:
    """The number or string that an expression sees, or `None` if it sees only a token."""
    value = unboxed(value)
    if isinstance(value, int):
        return value if fits(128, value) else None
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if isinstance(value, str) else None


def fits(bits: int, *integers: int) -> bool:
    return all(-(1 << bits - 1) <= integer < 1 << bits - 1 for integer in integers)


def unboxed(value: Any) -> Any:
    """A NumPy number, boolean or string as Python's own, and anything else as it is.

    NumPy's integers overflow and divide by zero without an error, and its `True + True` is `True`.
    """
    kind = _kind(value)
    if kind == "f" and value.itemsize < 8 and not float(value).is_integer():
        import numpy as np

        # A short float stands for the decimal that it prints as, which NumPy says it equals.
        return float(np.format_float_scientific(value[()]))
    return value.item() if kind in ("b", "i", "u", "f", "U") else value


def hashable(value: Any, dates: Container[datetime.date] = ()) -> Any:
    """A stand-in that hashes like what `value` equals, as NumPy's times do not always.

    Its midnight equals both a `datetime` and a `date`, and stands for a date that is in `dates`.
    """
    kind = _kind(value)
    if kind not in ("M", "m"):
        return value
    plain = value.astype(f"{kind}8[us]")
    if plain != value or isinstance(plain.item(), int):
        return value
    day = value.astype(f"{kind}8[D]")
    return day.item() if day == value and day.item() in dates else plain.item()


def _kind(value: Any) -> str | None:
    """NumPy's letter for the type of one of its scalars."""
    if getattr(value, "shape", None) != ():
        return None
    return getattr(getattr(value, "dtype", None), "kind", None)
