"""Permutations, combinations and subsets of any objects."""

import operator
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, SupportsIndex, TypeVar

from ._cluster import Recipe
from ._native import Decoder, Native
from ._options import whole
from ._picture import shown
from ._search import Search
from ._values import hashable, ordered

T = TypeVar("T")


def permutations(
    items: Iterable[T],
    k: int | None = None,
    *,
    order: Literal["swap", "lex"] = "swap",
    distinct: bool = False,
    skip: int = 0,
) -> Search[tuple[T, ...]]:
    """The orders of `k` of the items, or of all. `"lex"` is the order of `itertools`.

    With `distinct`, equal items are interchangeable, and the first of them stands for all.
    `skip` leaves out so many solutions, without walking through them. It may be of any size.

    >>> list(permutations([1, 2, 3]))
    [(1, 2, 3), (1, 3, 2), (2, 1, 3), (2, 3, 1), (3, 2, 1), (3, 1, 2)]
    >>> permutations("mississippi", distinct=True).count()
    34650
    >>> permutations(range(4), order="lex", skip=22).first()
    (3, 2, 0, 1)
    """
    if order not in ("swap", "lex"):
        raise ValueError(f"order must be 'swap' or 'lex', not {order!r}")
    numbers, objects = _numbered(items, distinct)
    length = len(numbers) if k is None else whole(k, "k")
    arguments = numbers, length, order == "lex", bool(distinct), _as_bytes(skip), ()
    return _Arranged(Recipe("permutations", *arguments), objects)


def combinations(
    items: Iterable[T], k: int, *, distinct: bool = False, skip: int = 0
) -> Search[tuple[T, ...]]:
    """The ways to pick `k` of the items. The keywords are those of `permutations`.

    >>> list(combinations("abc", 2))
    [('a', 'b'), ('a', 'c'), ('b', 'c')]
    """
    numbers, objects = _numbered(items, distinct)
    return _Arranged(
        Recipe("combinations", numbers, whole(k, "k"), bool(distinct), _as_bytes(skip), ()), objects
    )


def subsets(items: Iterable[T], *, distinct: bool = False, skip: int = 0) -> Search[tuple[T, ...]]:
    """The ways to pick any number of the items. The keywords are those of `permutations`.

    >>> subsets(range(100)).count() == 2**100
    True
    """
    numbers, objects = _numbered(items, distinct)
    return _Arranged(
        Recipe("combinations", numbers, None, bool(distinct), _as_bytes(skip), ()), objects
    )


def _as_bytes(skip: int) -> bytes:
    if not isinstance(skip, SupportsIndex):
        raise TypeError(f"skip must be an integer, not {type(skip).__name__}")
    skip = operator.index(skip)
    if skip < 0:
        raise ValueError("skip must be 0 or more")
    return skip.to_bytes(skip.bit_length() // 8 + 1, "little")


def _numbered(items: Iterable[T], distinct: bool) -> tuple[list[int], list[T]]:
    """Numbers each item by its own place, or by that of the first item that equals it."""
    # A set of numbers has one order in every process, which checkpoints rely on.
    if isinstance(items, set | frozenset) and all(isinstance(n, int | float) for n in items):
        items = list(items)
    objects = list(ordered(items, "the items"))
    if not distinct:
        numbers = list(range(len(objects)))
    else:
        try:
            firsts: dict[T, int] = {}
            numbers = [firsts.setdefault(hashable(item), at) for at, item in enumerate(objects)]
        except TypeError:  # Such as lists and arrays, which can be compared but not hashed.
            lists = [item.tolist() if hasattr(item, "tolist") else item for item in objects]
            numbers = [lists.index(item) for item in lists]
    return numbers, objects


class _Arranged(Search[tuple[T, ...]]):
    def __init__(self, recipe: Recipe, objects: list[T]) -> None:
        super().__init__(recipe, Decoder.tuples(objects))
        self._objects = objects

    @contextmanager
    def _tracing(self) -> Iterator[Native]:
        """Only a trace needs names for the items, which are the recipe's last argument."""
        names = [shown(str(item)) for item in self._objects]
        yield Recipe(self._recipe.kind, *self._recipe.arguments[:-1], names).build()
