"""Exact cover, with secondary items, colours and multiplicities."""

from __future__ import annotations

import math
import os
import warnings
from collections.abc import Hashable, Iterable, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _native
from ._cluster import Recipe
from ._fingerprint import in_order
from ._inputs import Source, array, contents, decoded, joined, refuse_file_name, rows_of, suffix
from ._options import nested, pair, whole
from ._search import Search

if TYPE_CHECKING:
    from numpy.typing import NDArray

Option = Iterable[Hashable] | Mapping[Any, Hashable]
Primary = Iterable[Hashable] | Mapping[Any, int | tuple[int, int]]
_Entries = list[tuple[Hashable, Hashable]]

_FORMATS = {".csv": "table", ".tsv": "table", ".json": "json"}


def cover(
    options: Source | Iterable[Option] | Mapping[Any, Option] | None = None,
    *,
    primary: Primary | None = None,
    secondary: Iterable[Hashable] = (),
    matrix: Source | Iterable[Iterable[int]] | NDArray[Any] | None = None,
    heading: bool | None = None,
    labels: bool | None = None,
) -> Search[list[Any]]:
    """The sets of options that use each primary item once, and each secondary item once at most.

    An option is a collection of hashable items, or a mapping from items to colours or `None`.
    `primary` defaults to all other items, and may map each to a count or to `(least, most)`.

    A solution lists the options themselves, or their keys if `options` is a mapping. For text in
    Knuth's DLX format, and for a `matrix` of 0 and 1, it lists their numbers. A `Path` or an
    open file is read as the command reads it, where `heading` and `labels` say whether a table's
    first row and column are names.

    >>> cover({"A": [1, 2], "B": [2, 3], "C": [3]}).first()
    ['A', 'C']
    >>> shifts = [{"day": None, "boss": name} for name in ("red", "red", "blue")]
    >>> cover(shifts, primary={"day": (1, 2)}, secondary=["boss"]).count()
    4
    >>> cover(matrix=[[1, 0], [1, 1], [0, 1]]).first()
    [0, 2]
    """
    if (options is None) == (matrix is None):
        raise TypeError("cover() takes either options or a matrix")
    secondary, decoder = _secondary(secondary), _native.Decoder.plain()
    text, format = _text(options) if matrix is None else _matrix(matrix)
    if format != "table" and (heading, labels) != (None, None):
        raise TypeError("only the text of a table has a heading or labels")
    if text is not None:
        if primary is not None or secondary:
            raise TypeError("a text or a matrix has its own items: leave out primary and secondary")
        recipe = Recipe("cover_text", text, format, heading, labels)
        native, notes = _native.cover_text(text, format, heading, labels)
    else:
        keys, entries = _options(options, may_be_letters=primary is not None)
        arguments = _numbered(entries, _primary(primary), secondary)
        recipe, decoder = Recipe("cover", *arguments), _native.Decoder.lists(keys)
        native, notes = _native.cover(*arguments)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return Search(recipe, decoder, native)


def _text(options: object) -> tuple[str | None, str]:
    """The text of a problem and its format, if it is a text or a file."""
    refuse_file_name(options)
    text = contents(options)
    if isinstance(options, str) and len(options.splitlines()) == 1 and os.path.exists(options):
        raise TypeError(f"a string is the text itself; for a file, pass Path({options!r})")
    return None if text is None else decoded(text), _FORMATS.get(suffix(options), "dlx")


def _matrix(matrix: object) -> tuple[str, str]:
    text, format = _text(matrix)
    if text is None:
        rows = rows_of(matrix)
        if not rows or not all(isinstance(row, str | bytes) for row in rows):
            return array(rows), "rows"
        text = joined(rows)
    return text, "json" if format == "json" or text.lstrip().startswith("[") else "table"


def _options(options: Any, may_be_letters: bool) -> tuple[list[Any], list[_Entries]]:
    """What a solution calls each option, and its items with their colours."""
    if hasattr(options, "columns"):
        raise TypeError(
            "pass a data frame of 0 and 1 as matrix=, and one of items as frame.values.tolist()"
        )
    if getattr(options, "ndim", 0) == 2 and {*chain(*nested(options))} <= {0, 1}:
        raise TypeError("pass an array of 0 and 1 as matrix=")
    keys = list(options)
    values = options.values() if isinstance(options, Mapping) else keys
    return keys, [_entries(option, may_be_letters) for option in values]


def _entries(option: Option, may_be_letters: bool) -> _Entries:
    if isinstance(option, Mapping):
        return list(option.items())
    # Only a list of the items can show that a word stands for its letters.
    if isinstance(option, str) and (" " in option or (len(option) > 1 and not may_be_letters)):
        raise TypeError(f"an option is a collection of items; did you mean {option!r}.split()?")
    if _has_names(option):
        raise _unclear("an option")
    return [(item, None) for item in _items(option, "an option")]


def _primary(primary: Any) -> Primary | None:
    if primary is None or isinstance(primary, Mapping):
        return primary
    if _has_names(primary) and primary.dtype.kind in "iu" and primary.index.is_unique:
        return dict(primary.to_dict())
    return _listed(primary, "primary")


def _secondary(secondary: Any) -> list[Hashable]:
    if isinstance(secondary, Mapping) and any(n not in (None, 1) for n in secondary.values()):
        raise TypeError("secondary items have no multiplicities or colours: pass a list of them")
    return _listed(secondary, "secondary")


def _listed(items: Any, name: str) -> list[Hashable]:
    if isinstance(items, str):
        raise TypeError("primary and secondary are collections of items, not strings")
    return _items(items, name)


def _items(items: Any, name: str) -> list[Hashable]:
    if isinstance(items, bytes) or hasattr(items, "columns"):
        raise TypeError(f"{name} is a collection of items, not {type(items).__name__}")
    # Numbers may count or flag the items of an index.
    if (
        _is_series(items)
        and items.dtype.kind in "biuf"
        and items.index.tolist() != [*range(len(items))]
    ):
        raise _unclear(name)
    listed = in_order(items)
    if any(isinstance(item, float) and math.isnan(item) for item in listed):
        raise ValueError(f"{name} holds NaN, which is no item")
    return listed


def _is_series(value: object) -> bool:
    return hasattr(value, "to_dict") and getattr(value, "ndim", None) == 1


def _has_names(value: Any) -> bool:
    """Whether it is a series whose index is more than the numbers of its rows."""
    return _is_series(value) and value.index.dtype.kind not in "iu"


def _unclear(name: str) -> TypeError:
    return TypeError(
        f"{name} is a series whose items could be its values or its index: "
        "pass its .tolist() or its .to_dict()"
    )


def _numbered(
    options: list[_Entries], primary: Primary | None, secondary: list[Hashable]
) -> tuple[list[str], list[tuple[int, int]], list[list[tuple[int, int | None]]]]:
    if primary is None:
        left_out = set(secondary)
        primary = {item: 1 for option in options for item, _ in option if item not in left_out}
        for item in primary:
            if isinstance(item, str) and item.partition(":")[0] in left_out:
                name, _, colour = item.partition(":")
                raise ValueError(
                    f"{item!r} would be an item of its own; for a colour, write the option as a "
                    f"mapping with {name!r}: {colour!r}, and otherwise list the primary items"
                )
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
