"""Packing puzzles."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from . import _native
from ._cluster import Recipe
from ._inputs import Source, contents, decoded, joined, refuse_file_name
from ._native import Decoder
from ._options import whole
from ._search import Search


class Placement(NamedTuple):
    """A piece on the board. A cell is `(row, column)`, or in a solid `(layer, row, column)`."""

    piece: str
    cells: tuple[tuple[int, ...], ...]


def pack(
    board: Source | Iterable[str],
    pieces: Mapping[str, str | Iterable[str]] | None = None,
    *,
    copies: Mapping[str, int] | None = None,
    flips: bool | None = None,
    distinct: bool = False,
) -> Search[list[Placement]]:
    """The ways to pack a puzzle: its text, a `Path` or an open file, or a board and its `pieces`.

    A drawing is text or its rows, with `#` for a cell, `.` for none and `?` for a cell of the board
    that may stay empty. A piece has one copy unless `copies` names it. Flat pieces may be turned
    over; `flips=False` keeps them face up, and `flips=True` mirrors solid ones too. With
    `distinct`, there is one solution of each set that are rotations or reflections.

    >>> pack(["###", "##."], {"L": ["#.", "##"], "I": "##"}).first()[1]
    Placement(piece='I', cells=((0, 0), (1, 0)))
    >>> pack(["####"] * 4, {"domino": "##"}, copies={"domino": 8}, distinct=True).count()
    9
    """
    if flips not in (None, True, False):
        raise TypeError(f"flips must be True, False or None, not {flips!r}")
    refuse_file_name(board)
    drawn = _pieces(pieces, {} if copies is None else copies)
    arguments = _text(board), drawn, None if flips is None else bool(flips), bool(distinct)
    native, names, positions, numbered = _native.pack(*arguments)
    cells = [tuple(position) for position in positions]
    placements = [
        Placement(names[piece], tuple(cells[at] for at in own)) for piece, own in numbered
    ]
    return Search(Recipe("pack", *arguments), Decoder.lists(placements), native)


def _pieces(
    pieces: Mapping[str, str | Iterable[str]] | None, copies: Mapping[str, int]
) -> list[tuple[str, int, str]] | None:
    if not isinstance(copies, Mapping) or not isinstance(pieces, Mapping | None):
        raise TypeError("pieces and copies are dicts, with the name of a piece as each key")
    for name in copies:
        if name not in (pieces or ()):
            raise ValueError(f"copies has {name!r}, which is not a key of pieces")
    if pieces is None:
        return None
    for name in pieces:
        if not isinstance(name, str):
            raise TypeError(f"the name of a piece must be a string, not {name!r}")
    return [
        (name, whole(copies.get(name, 1), "a number of copies"), _text(drawing))
        for name, drawing in pieces.items()
    ]


def _text(drawing: object) -> str:
    if (text := contents(drawing)) is not None:
        return decoded(text)
    is_ordered = isinstance(drawing, Iterable) and not isinstance(
        drawing, Mapping | set | frozenset
    )
    rows = list(drawing) if isinstance(drawing, Iterable) else []
    if not is_ordered or not all(isinstance(row, str) for row in rows):
        raise TypeError("a drawing is a string, or a list of strings that are its rows")
    if any(len(row.strip().splitlines()) > 1 for row in rows):
        raise ValueError(
            "an item of a drawing's list is one row; layers stand side by side, parted by |"
        )
    return joined(rows)
