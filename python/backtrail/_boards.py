"""Queens, knight's tours and mazes."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ._cluster import Recipe
from ._native import Decoder
from ._options import nested, pair, settings, whole
from ._search import Search

if TYPE_CHECKING:
    from numpy.typing import NDArray

Square = tuple[int, int]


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
    grid: str | bytes | os.PathLike[str] | Iterable[Iterable[int] | str] | NDArray[Any],
    *,
    start: Square | None = None,
    goal: Square | None = None,
    wall: Literal[0, 1] | None = None,
) -> Maze:
    """The paths through a maze: text or its lines, a PNG's bytes, a `Path`, or rows of 0 and 1.

    1 is a wall unless `wall` is 0. The ends default to the marks, the openings or the corners.

    >>> maze([[0, 0], [1, 0]]).shortest()
    [(0, 0), (0, 1), (1, 1)]
    """
    if wall not in (None, 0, 1):
        raise ValueError(f"wall must be 0 or 1, not {wall!r}")
    if isinstance(grid, os.PathLike):
        grid = Path(grid).read_bytes()
    if isinstance(grid, bytes) and not grid.startswith(b"\x89PNG"):
        grid = grid.decode("utf-8-sig")
    if not isinstance(grid, str | bytes):
        rows = list(nested(grid))
        grid = "\n".join(rows) if all(isinstance(row, str) for row in rows) else bits(rows)
    ends = _square(start, "start"), _square(goal, "goal")
    return Maze(Recipe("maze", grid, *ends, None if wall is None else wall == 1), Decoder.plain())


def bits(rows: Iterable[Iterable[Any]]) -> str:
    """A matrix of 0 and 1, as JSON with a row on each line."""
    lines: list[str] = []
    for number, row in enumerate(nested(rows)):
        cells = list(nested(row))
        if cells.count(0) + cells.count(1) != len(cells):
            other = next(cell for cell in cells if cell not in (0, 1))
            raise ValueError(f"row {number} holds {other!r}, which is not 0 or 1")
        lines.append(json.dumps(list(map(int, cells))))
    return "[" + ",\n".join(lines) + "]"


def _square(square: Square | str | None, name: str) -> Square | str | None:
    return square if square is None or isinstance(square, str) else pair(square, name)
