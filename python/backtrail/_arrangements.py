"""Permutations, combinations and subsets of any objects."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, TypeVar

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
) -> Search[tuple[T, ...]]:
    """The orders of `k` of the items, or of all. `"lex"` is the order of `itertools`.

    With `distinct`, equal items are interchangeable, and the first of them stands for all.

    >>> list(permutations([1, 2, 3]))
    [(1, 2, 3), (1, 3, 2), (2, 1, 3), (2, 3, 1), (3, 2, 1), (3, 1, 2)]
    >>> permutations("mississippi", distinct=True).count()
    34650
    """
    if order not in ("swap", "lex"):
        raise ValueError(f"order must be 'swap' or 'lex', not {order!r}")
    numbers, objects = _numbered(items, distinct)
    length = len(numbers) if k is None else whole(k, "k")
    return _Arranged(
        Recipe("permutations", numbers, length, order == "lex", bool(distinct), []), objects
    )


def combinations(items: Iterable[T], k: int, *, distinct: bool = False) -> Search[tuple[T, ...]]:
    """The ways to pick `k` of the items.

    >>> list(combinations("abc", 2))
    [('a', 'b'), ('a', 'c'), ('b', 'c')]
    """
    numbers, objects = _numbered(items, distinct)
    return _Arranged(Recipe("combinations", numbers, whole(k, "k"), bool(distinct), []), objects)


def subsets(items: Iterable[T], *, distinct: bool = False) -> Search[tuple[T, ...]]:
    """The ways to pick any number of the items.

    >>> subsets(range(100)).count() == 2**100
    True
    """
    numbers, objects = _numbered(items, distinct)
    return _Arranged(Recipe("combinations", numbers, None, bool(distinct), []), objects)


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
