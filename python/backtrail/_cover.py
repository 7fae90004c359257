"""Exact cover, with secondary items, colours and multiplicities."""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Iterable, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _native
from ._boards import bits
from ._cluster import Recipe
from ._fingerprint import in_order
from ._options import nested, pair, whole
from ._search import Search

if TYPE_CHECKING:
    from numpy.typing import NDArray

Option = Iterable[Hashable] | Mapping[Any, Hashable]
Primary = Iterable[Hashable] | Mapping[Any, int | tuple[int, int]]
_Entries = list[tuple[Hashable, Hashable]]


def cover(
    options: str | Iterable[Option] | Mapping[Any, Option] | None = None,
    *,
    primary: Primary | None = None,
    secondary: Iterable[Hashable] = (),
    matrix: Iterable[Iterable[int]] | NDArray[Any] | None = None,
) -> Search[list[Any]]:
    """The sets of options that use each primary item once, and each secondary item once at most.

    An option is a collection of hashable items, or a mapping from items to colours or `None`.
    `primary` defaults to all other items, and may map each to a count or to `(least, most)`.

    A solution lists the options themselves, or their keys if `options` is a mapping. For text in
    Knuth's DLX format, and for a `matrix` of 0 and 1, it lists their numbers.

    >>> cover({"A": [1, 2], "B": [2, 3], "C": [3]}).first()
    ['A', 'C']
    >>> shifts = [{"day": None, "boss": name} for name in ("red", "red", "blue")]
    >>> cover(shifts, primary={"day": (1, 2)}, secondary=["boss"]).count()
    4
    >>> cover(matrix=[[1, 0], [1, 1], [0, 1]]).first()
    [0, 2]
    """
    if isinstance(primary, str) or isinstance(secondary, str):
        raise TypeError("primary and secondary are collections of items, not strings")
    if hasattr(options, "shape") and {*chain(*nested(options))} <= {0, 1}:
        raise TypeError("pass an array of 0 and 1 as matrix=")
    secondary, decoder = in_order(secondary), _native.Decoder.plain()
    if (options is None) == (matrix is None):
        raise TypeError("cover() takes either options or a matrix")
    if options is None or isinstance(options, str):
        if primary is not None or secondary:
            raise TypeError("a text or a matrix has its own items: leave out primary and secondary")
        text = bits(matrix) if matrix is not None else str(options)
        recipe = Recipe("cover_text", text, matrix is not None)
        native, dropped = _native.cover_text(text, matrix is not None)
    else:
        keys = list(options)
        entries = list(map(_entries, options.values() if isinstance(options, Mapping) else keys))
        arguments = _numbered(entries, primary, secondary)
        recipe, decoder = Recipe("cover", *arguments), _native.Decoder.lists(keys)
        native, dropped = _native.cover(*arguments)
    if dropped:
        message = (
            f"{len(dropped)} options have no primary item, and are dropped: first {dropped[0]}"
        )
        warnings.warn(message, stacklevel=2)
    return Search(recipe, decoder, native)


def _entries(option: Option) -> _Entries:
    if isinstance(option, Mapping):
        return list(option.items())
    if isinstance(option, str) and " " in option:
        raise TypeError(f"an option is a collection of items; did you mean {option!r}.split()?")
    return [(item, None) for item in in_order(option)]


def _numbered(
    options: list[_Entries], primary: Primary | None, secondary: list[Hashable]
) -> tuple[list[str], list[tuple[int, int]], list[list[tuple[int, int | None]]]]:
    if primary is None:
        left_out = set(secondary)
        primary = {item: 1 for option in options for item, _ in option if item not in left_out}
    items = in_order(primary)
    bounds = [_bounds(primary[item] if isinstance(primary, Mapping) else 1) for item in items]

    numbers: dict[Hashable, int] = {}
    names: dict[str, None] = {}
    for item in items + secondary:
        if item in numbers:
            raise ValueError(f"item {item!r} is listed twice")
        name = item if isinstance(item, str) else repr(item)
        while name in names:
            name += f" #{len(names)}"
        numbers[item], names[name] = len(names), None

    colours: dict[Hashable, int] = {}

    def entry(number: int, item: Hashable, colour: Hashable) -> tuple[int, int | None]:
        if item not in numbers:
            raise ValueError(f"option {number}: unknown item {item!r}")
        return numbers[item], None if colour is None else colours.setdefault(colour, len(colours))

    numbered = [[entry(number, *each) for each in option] for number, option in enumerate(options)]
    return list(names), bounds, numbered


def _bounds(times: int | tuple[int, int]) -> tuple[int, int]:
    name = "an item's multiplicity"
    return (whole(times, name),) * 2 if isinstance(times, SupportsIndex) else pair(times, name)
