"""Variable objects. Their operators write the text that a model file would have.

So one parser gives both their meaning, and a model is as easy to save or ship either way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NoReturn

from ._data import is_collection, number
from ._values import ordered, plain

# Each `total + total` doubles the text.
_LONGEST = 1 << 28

# Half of what the parser accepts.
_DEEP = 50

_ESCAPES = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"})


class Level(IntEnum):
    """Python's precedence, from the loosest up."""

    IF, OR, AND, NOT, COMPARISON, XOR, SHIFT, SUM, PRODUCT, SIGN, POWER, ATOM = range(12)


@dataclass(frozen=True)
class Constant:
    """An object that has no literal. Its model gives it one."""

    value: object


def _arithmetic(symbol: str, level: Level) -> tuple[Operator, Operator]:
    """An operator's method, and the one for an expression on its right."""

    def method(self: Expression, other: Any) -> Expression:
        return NotImplemented if is_collection(other) else _infix(self, symbol, other, level)

    def reflected(self: Expression, other: Any) -> Expression:
        return NotImplemented if is_collection(other) else _infix(other, symbol, self, level)

    return method, reflected


def _comparison(symbol: str) -> Operator:
    def method(self: Expression, other: Any) -> Expression:
        left, right = (term(side, Level.XOR) for side in (self, other))
        return written(Level.COMPARISON, left, f" {symbol} ", right, is_truth=True)

    return method


class Expression:
    """A variable, or a formula of variables, whose value is not known until the model is solved.

    It has Python's arithmetic and comparisons, and `&`, `|` and `~` for `and`, `or` and `not`.

    >>> import backtrail
    >>> x = backtrail.Model().variable("x", range(9))
    >>> (2 * (x + 1) <= 7) | ~(x % 2 == 0)
    2 * (x + 1) <= 7 or not x % 2 == 0
    """

    __slots__ = ("_depth", "_is_truth", "_length", "_level", "_owner", "_parts", "_path")

    # NumPy's scalars then leave an operation to the methods here.
    __array_ufunc__ = None

    def __init__(
        self,
        parts: tuple[str | Constant | Expression, ...],
        level: Level = Level.ATOM,
        *,
        is_truth: bool = False,
        owner: int | None = None,
        path: tuple[Any, ...] | None = None,
    ) -> None:
        """Not for calling: `Model.variable` and `Model.array` make variables.

        The parts are shared and not copied, so a long sum takes linear time. A variable's `path`
        leads to its value in a solution.
        """
        depth = length = 0
        for part in parts:
            if isinstance(part, Expression):
                if owner is None:
                    owner = part._owner
                elif part._owner is not None and part._owner != owner:
                    raise ValueError("an expression cannot mix the variables of two models")
                depth, length = max(depth, part._depth), length + part._length
            else:
                length += len(part) if isinstance(part, str) else 1
        if length > _LONGEST:
            raise ValueError("this expression is too long; give a repeated part its own variable")
        self._parts, self._level, self._is_truth, self._path = parts, level, is_truth, path
        self._owner: int | None = owner
        self._depth: int = depth
        self._length: int = length

    def is_in(self, values: Iterable[Any]) -> Expression:
        """Whether it equals one of `values`. Python's own `in` cannot be given this meaning."""
        items = joined(ordered(values, "the values"))
        return written(Level.COMPARISON, term(self, Level.XOR), " in [", items, "]", is_truth=True)

    def __repr__(self) -> str:
        return text_of(self, repr)

    def __add__(self, other: Any) -> Expression:
        if is_collection(other):
            return NotImplemented
        # A loop of `total = x + total` would nest without end.
        if isinstance(other, Expression) and other._depth > max(_DEEP, self._depth):
            return _sum(other, self)
        if self._parts[0] is _SUM:
            return _sum(self, other)
        return _infix(self, "+", other, Level.SUM)

    def __radd__(self, other: Any) -> Expression:
        if is_collection(other):
            return NotImplemented
        if type(other) is int and other == 0:  # Python's `sum` starts so.
            return _sum(self)
        return _infix(other, "+", self, Level.SUM)

    __sub__, __rsub__ = _arithmetic("-", Level.SUM)
    __mul__, __rmul__ = _arithmetic("*", Level.PRODUCT)
    __truediv__, __rtruediv__ = _arithmetic("/", Level.PRODUCT)
    __floordiv__, __rfloordiv__ = _arithmetic("//", Level.PRODUCT)
    __mod__, __rmod__ = _arithmetic("%", Level.PRODUCT)
    __lshift__, __rlshift__ = _arithmetic("<<", Level.SHIFT)
    __rshift__, __rrshift__ = _arithmetic(">>", Level.SHIFT)

    __eq__, __ne__ = _comparison("=="), _comparison("!=")  # type: ignore[assignment]
    __lt__, __le__ = _comparison("<"), _comparison("<=")
    __gt__, __ge__ = _comparison(">"), _comparison(">=")

    def __pow__(self, other: Any) -> Expression:
        return written(Level.POWER, term(self, Level.ATOM), " ** ", term(other, Level.SIGN))

    def __rpow__(self, other: Any) -> Expression:
        return term(other) ** self

    def __neg__(self) -> Expression:
        return written(Level.SIGN, "-", term(self, Level.SIGN))

    def __pos__(self) -> Expression:
        return self

    def __abs__(self) -> Expression:
        return written(Level.ATOM, "abs(", self, ")")

    def __and__(self, other: Any) -> Expression:
        return _logic(self, " and ", other, Level.AND)

    def __rand__(self, other: Any) -> Expression:
        return _logic(other, " and ", self, Level.AND)

    def __or__(self, other: Any) -> Expression:
        return _logic(self, " or ", other, Level.OR)

    def __ror__(self, other: Any) -> Expression:
        return _logic(other, " or ", self, Level.OR)

    def __xor__(self, other: Any) -> Expression:
        return _truth(self, Level.XOR) != _truth(other, Level.XOR)

    __rxor__ = __xor__

    def __invert__(self) -> Expression:
        return written(Level.NOT, "not ", _truth(self, Level.NOT), is_truth=True)

    def __bool__(self) -> NoReturn:
        raise TypeError(
            f"`{_brief(self)}` is neither true nor false until the model is solved. Write\n"
            "  (a) & (b), (a) | (b), ~(a)    for and, or, not\n"
            "  (1 <= x) & (x <= 3)           for 1 <= x <= 3\n"
            "  x.is_in([1, 2])               for x in [1, 2]\n"
            "  backtrail.minimum, maximum    for min, max\n"
            "  backtrail.any_of, all_of      for any, all\n"
            "  backtrail.if_then, if_else    for if"
        )

    def __hash__(self) -> NoReturn:
        # With a hash, `x in {1, 2}` and `costs.get(x)` would quietly find nothing.
        raise TypeError(
            f"`{_brief(self)}` cannot be looked up in a set or a dict; write x.is_in(values) for "
            "`x in values`, and backtrail.element(costs, x) for `costs[x]`"
        )

    def __index__(self) -> NoReturn:
        raise TypeError(
            f"`{_brief(self)}` is no number until the model is solved; write "
            "backtrail.element(costs, x) for `costs[x]`, and result.values[x] for its value"
        )


Operator = Callable[[Expression, Any], Expression]

_SUM = "sum(["


def written(level: Level, *parts: str | Expression, is_truth: bool = False) -> Expression:
    return Expression(parts, level, is_truth=is_truth)


def term(given: Any, level: int = Level.IF) -> Expression:
    """An expression or a constant, in brackets if it binds less tightly than `level`."""
    inner = given if isinstance(given, Expression) else _constant(given)
    if inner._level >= level:
        return inner
    outer = written(Level.ATOM, "(", inner, ")", is_truth=inner._is_truth)
    outer._depth += 1
    return outer


def joined(items: Iterable[Any]) -> Expression:
    """The items with commas between them."""
    parts: list[str | Expression] = []
    for item in items:
        parts += ", ", term(item)
    return written(Level.ATOM, "", *parts[1:])


def literal(value: bool | int | float | str) -> str:
    """A subclass, such as an enum, is written as its plain value."""
    if isinstance(value, str):
        return f"'{value.translate(_ESCAPES)}'"
    if isinstance(value, bool):
        return repr(value)
    return int.__repr__(value) if isinstance(value, int) else float.__repr__(value)


def text_of(expression: Expression, name: Callable[[object], str]) -> str:
    """Its text, in which `name` writes the constants that have no literal."""
    pieces: list[str] = []
    left: list[str | Constant | Expression] = [expression]
    while left:
        part = left.pop()
        if isinstance(part, Expression):
            left += part._parts[::-1]
        else:
            pieces.append(part if isinstance(part, str) else name(part.value))
    return "".join(pieces)


def _constant(given: Any) -> Expression:
    if type(given) is int and 0 <= given < 1 << 64:  # Most are, and need none of the checks.
        return Expression((str(given),), is_truth=given <= 1)
    if is_collection(given) and not isinstance(given, tuple | frozenset):
        raise TypeError(
            f"expected one value or expression, not a whole {type(given).__name__}; "
            "loop over its items, or write x.is_in(values)"
        )
    value = number(given)
    if plain(value) is None:
        hash(value)  # A tuple of variables is no constant.
        return Expression((Constant(value),))
    text = literal(value)
    level = Level.SIGN if text.startswith("-") else Level.ATOM
    return Expression((text,), level, is_truth=value in (0, 1))


def _infix(left: Any, symbol: str, right: Any, level: Level) -> Expression:
    return written(level, term(left, level), f" {symbol} ", term(right, level + 1))


def _sum(first: Expression, *more: Any) -> Expression:
    """A call of `sum`. If `first` is one, its terms stay in the same list."""
    is_sum = first._parts[0] is _SUM
    terms: Any = first._parts[1] if is_sum else first
    for other in more:
        item = term(other)
        terms = written(Level.ATOM, terms, ", ", item)
        terms._depth = max(terms._depth, item._depth + (item._parts[0] is _SUM))
    return written(Level.ATOM, _SUM, terms, "])")


def _logic(left: Any, word: str, right: Any, level: Level) -> Expression:
    return written(level, _truth(left, level), word, _truth(right, level), is_truth=True)


def _truth(given: Any, level: Level) -> Expression:
    """Refusing numbers catches the missing brackets of `on & x <= 3`."""
    operand = term(given, level)
    if not operand._is_truth:
        raise TypeError(
            f"&, |, ^ and ~ take conditions and 0/1 variables, and `{_brief(operand)}` is neither; "
            "put each comparison in brackets, as in (x == 1) | (y <= 2)"
        )
    return operand


def _brief(expression: Expression) -> str:
    text = repr(expression)
    return text if len(text) <= 60 else f"{text[:60]}…"
