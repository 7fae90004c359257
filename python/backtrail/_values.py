"""Lists of values as NumPy and pandas hold them, and what each value means in plain Python."""

from __future__ import annotations

import datetime
from collections.abc import Container, Iterable
from typing import Any, TypeVar

from ._fingerprint import in_order

T = TypeVar("T")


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
