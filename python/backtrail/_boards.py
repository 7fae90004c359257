"""Queens, knight's tours and mazes."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._cluster import Recipe
from ._inputs import Source, array, contents, decoded, joined, refuse_file_name, rows_of
from ._native import Decoder
from ._options import nested, pair, settings, whole
from ._search import Search

if TYPE_CHECKING:
    from numpy.typing import NDArray

Square = tuple[int, int]
Symbols = str | float | Iterable[str | float] | None


def queens(
    n: int,
    *,
    fixed: Iterable[Square | str] = (),
    banned: Iterable[Square | str] = (),
    distinct: bool = False,
    by: Literal["rows", "columns"] = "rows",
    as_columns: bool = False,
) -> Search[list[Any]]:
    """The boards of `n` queens, none attacking another. A square is `(row, column)` or `"b4"`.

    With `distinct`, there is one board of each set that are rotations or reflections. A board
    is its rows as strings, or with `as_columns` the column of each row's queen.

    >>> queens(4).first()
    ['.Q..', '...Q', 'Q...', '..Q.']
    >>> queens(8, fixed=["b4", (3, 3)]).count()
    2
    """
    if by not in ("rows", "columns"):
        raise ValueError(f"by must be 'rows' or 'columns', not {by!r}")
    squares = [
        [at if isinstance(at, str) else pair(at, "a square") for at in each]
        for each in (fixed, banned)
    ]
    recipe = Recipe("queens", whole(n, "n"), *squares, bool(distinct), by == "columns")
    return Search(recipe, Decoder.plain() if as_columns else Decoder.board())


def knight(
    rows: int,
    columns: int | None = None,
    *,
    start: Square | str | None = None,
    closed: bool = False,
) -> Search[list[Square]]:
    """The knight's tours of a board, each as its squares in order. A closed one counts once.

    `any` finds a tour of any board at once, where `first` can take very long.

    >>> knight(6, closed=True).count()
    9862
    >>> knight(100, start=(0, 0)).any()[0]
    (0, 0)
    """
    size = whole(rows, "rows"), whole(rows if columns is None else columns, "columns")
    return Search(Recipe("knight", *size, _square(start, "start"), bool(closed)), Decoder.plain())


class Maze(Search[list[Square]]):
    """The simple paths through a maze, each as its squares in order."""

    def shortest(self, *, timeout: float | None = None) -> list[Square] | None:
        """A shortest path, or `None` if there is no path."""
        path: list[Square] | None = self._answer("any", settings({"timeout": timeout}, "shortest"))
        return path


def maze(
    grid: Source | Iterable[Iterable[int | str]] | NDArray[Any],
    *,
    start: Square | None = None,
    goal: Square | None = None,
    wall: Symbols = None,
    open: Symbols = None,
    start_mark: Symbols = None,
    goal_mark: Symbols = None,
    heading: bool | None = None,
    labels: bool | None = None,
) -> Maze:
    """The paths through a maze: text or its lines, a `Path`, an open file, or rows of 0 and 1.

    A wall is `#` or 1. `wall`, `open` and the marks each name another symbol, or a list of them.
    The ends default to the marks, the openings or the corners. `heading` and `labels` say whether
    a table's first row and column are names.

    >>> maze([[0, 0], [1, 0]]).shortest()
    [(0, 0), (0, 1), (1, 1)]
    >>> maze("P*\\n.o", wall="*", start_mark="P", goal_mark="o").count()
    1
    """
    refuse_file_name(grid)
    drawing = contents(grid)
    if drawing is None:
        drawing = _written(rows_of(grid))
    elif isinstance(drawing, bytes) and not drawing.startswith(b"\x89PNG"):
        drawing = decoded(drawing)
    symbols = [_symbols(each) for each in (wall, open, start_mark, goal_mark)]
    arguments = drawing, _square(start, "start"), _square(goal, "goal"), symbols, heading, labels
    native, notes = _native.maze(*arguments)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return Maze(Recipe("maze", *arguments), Decoder.plain(), native)


def _written(rows: list[Any]) -> str:
    if all(isinstance(row, str | bytes) for row in rows):
        return joined(rows)
    rows = [list(row) for row in rows]
    # Such rows often come from `list(line)`, line end and all.
    are_characters = all(isinstance(cell, str) and len(cell) == 1 for row in rows for cell in row)
    if are_characters and not all(cell.isdigit() for row in rows for cell in row):
        return joined(map("".join, rows))
    return array(rows)


def _symbols(symbols: Symbols) -> list[str]:
    symbols = nested(symbols)
    if symbols is None:
        return []
    if isinstance(symbols, str | int | float):
        symbols = [symbols]
    return [each if isinstance(each, str) else f"{each:.15g}" for each in symbols]


def _square(square: Square | str | None, name: str) -> Square | str | None:
    return square if square is None or isinstance(square, str) else pair(square, name)
