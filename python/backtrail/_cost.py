"""Ordering costs of any kind of number exactly, for an engine that compares integers and text."""

import math
import numbers
import sys
from fractions import Fraction
from functools import lru_cache
from typing import Any

# The native module ranks every float, and every integer below this.
_RANKED = 1 << 100

_REVERSED = str.maketrans("0123456789abcdef", "fedcba9876543210")


def placed(number: Any) -> tuple[int | float, str]:
    """The greatest ranked number that is not above `number`, and a text that sorts the numbers
    from there to the next.

    >>> placed(Fraction(1, 2)), placed(1 / 3) < placed(Fraction(1, 3))
    ((0.5, ''), True)
    """
    if getattr(number, "shape", None) == ():
        number = number.item()
    if number != number:
        raise ValueError("a cost or a bound is NaN")
    try:
        numerator, denominator = _ratio(number)
    except OverflowError:  # It is infinite.
        return float(number), ""
    below = _float_below(numerator, denominator)
    if abs(floor := numerator // denominator) < _RANKED:
        below = max(below, floor)
    if math.isfinite(below) and below.as_integer_ratio() == (numerator, denominator):
        return below, ""
    size = _sortable(abs(numerator), denominator)
    return below, "1" + size if numerator > 0 else "0" + size.translate(_REVERSED)


@lru_cache(maxsize=4)
def from_text(text: str) -> int | Fraction:
    """The number for which `placed` gave this text.

    >>> [from_text(placed(number)[1]) for number in (Fraction(-22, 7), 3**70)]
    [Fraction(-22, 7), 2503155504993241601315571986085849]
    """
    rest, terms = text[1:] if text[0] == "1" else text[1:].translate(_REVERSED), []
    while not rest.startswith("f"):
        end = 8 + int(rest[:8], 16)
        terms.append(int(rest[8:end], 16))
        rest = rest[end:].translate(_REVERSED)
    numerator, denominator = 1, 0
    for term in reversed(terms):
        numerator, denominator = term * numerator + denominator, numerator
    numerator = numerator if text[0] == "1" else -numerator
    return numerator if denominator == 1 else Fraction(numerator, denominator)


def _ratio(number: Any) -> tuple[int, int]:
    if isinstance(number, numbers.Rational):
        return int(number.numerator), int(number.denominator)
    if hasattr(number, "as_integer_ratio"):
        numerator, denominator = number.as_integer_ratio()
        return int(numerator), int(denominator)
    if hasattr(number, "__index__"):
        return number.__index__(), 1
    if hasattr(number, "__float__") and float(number) == number:
        return float(number).as_integer_ratio()
    raise TypeError(
        f"a cost or a bound must be an integer, a float, a Fraction or a Decimal, not {number!r}"
    )


def _float_below(numerator: int, denominator: int) -> float:
    try:
        nearest = numerator / denominator
    except OverflowError:
        return sys.float_info.max if numerator > 0 else -math.inf
    top, bottom = nearest.as_integer_ratio()
    is_above = top * denominator > numerator * bottom
    return math.nextafter(nearest, -math.inf) if is_above else nearest


def _sortable(numerator: int, denominator: int) -> str:
    """The continued fraction of a positive number, in hex digits that sort as the numbers do."""
    terms = []
    while denominator:
        digits = f"{numerator // denominator:x}"
        terms.append(f"{len(digits):08x}{digits}")
        numerator, denominator = denominator, numerator % denominator
    terms.append("f")  # The end is an infinite term.
    # A greater term in an odd place makes a smaller number.
    terms[1::2] = [term.translate(_REVERSED) for term in terms[1::2]]
    return "".join(terms)
