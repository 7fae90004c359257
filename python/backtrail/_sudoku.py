"""Sudoku, one puzzle at a time or by the million."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

from . import _native
from ._cluster import Recipe
from ._options import Options, Progress, nested, pair, settings
from ._search import Search

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Grid = Iterable[Iterable[int | None]] | NDArray[Any]

Status = Literal["none", "unique", "multiple"]

_STATUSES: tuple[Status, ...] = ("none", "unique", "multiple")


class Solved(NamedTuple):
    """A solution of one puzzle of a batch, in the form that `sudoku` gives, and how many it has."""

    solution: Any
    status: Status


@overload
def sudoku(
    puzzle: str,
    *,
    box: tuple[int, int] | None = None,
    alphabet: str | None = None,
    heading: bool | None = None,
    labels: bool | None = None,
) -> Search[str]: ...
@overload
def sudoku(puzzle: Grid, *, box: tuple[int, int] | None = None) -> Search[list[list[int]]]: ...
def sudoku(
    puzzle: str | Grid,
    *,
    box: tuple[int, int] | None = None,
    alphabet: str | None = None,
    heading: bool | None = None,
    labels: bool | None = None,
) -> Search[Any]:
    """The solutions of a puzzle from 4x4 to 25x25. `box` is the rows and columns of a box.

    Text in any usual layout gives lines. Rows, with 0 or `None` for a blank, give rows.
    `heading` and `labels` say whether a grid in text has names above it and at its left.

    >>> sudoku("1..4..1..3..4..3").first()
    '1234341223414123'
    >>> sudoku([[1, 0, 0, 4], [0, 0, 1, 0], [0, 3, 0, 0], [4, 0, 0, 3]]).count(limit=2)
    1
    """
    arguments = _given(puzzle), (_box(box), alphabet, heading, labels)
    native, decoder = _native.sudoku(*arguments)
    return Search(Recipe("sudoku", *arguments), decoder, native)


def solve_sudokus(
    puzzles: str | Iterable[str | Grid] | NDArray[Any],
    *,
    box: tuple[int, int] | None = None,
    alphabet: str | None = None,
    heading: bool | None = None,
    labels: bool | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> list[Solved]:
    """Solves many puzzles on all cores, and checks each for uniqueness. One text may hold them all.

    >>> solve_sudokus(["1..4..1..3..4..3", "11.............."])
    [Solved(solution='1234341223414123', status='unique'), Solved(solution=None, status='none')]
    """
    options = Options(threads=threads, timeout=timeout, progress=progress)
    given = puzzles if isinstance(puzzles, str) else _each(nested(puzzles))
    layout = _box(box), alphabet, heading, labels
    answers, stop = _native.solve_sudokus(given, layout, settings(options, "solve"))
    solved = [Solved(solution, _STATUSES[count]) for solution, count in answers]
    if stop is not None:
        stop.partial = solved
        raise stop
    return solved


def _each(puzzles: Iterable[str | Grid]) -> list[str | bytes]:
    given = []
    for number, puzzle in enumerate(puzzles):
        try:
            given.append(_given(puzzle))
        except (TypeError, ValueError) as error:
            raise type(error)(f"puzzle {number}: {error}") from None
    return given


def _given(puzzle: str | Grid) -> str | bytes:
    if isinstance(puzzle, str):
        return puzzle
    if isinstance(puzzle, bytes) or not isinstance(puzzle, Iterable):
        raise TypeError(f"a puzzle is text or rows, not {type(puzzle).__name__}")
    rows = [nested(row) for row in nested(puzzle)]
    if rows and all(isinstance(row, str) for row in rows) and max(map(len, rows)) > 2:
        return "\n".join(rows)
    if not any(isinstance(row, Iterable) and not isinstance(row, str) for row in rows):
        side = max(1, math.isqrt(len(rows)))
        rows = [rows[start : start + side] for start in range(0, len(rows), side)]
    numbers = _numbers(len(rows))
    cells = bytearray()
    for number, row in enumerate(map(list, rows)):
        if len(row) != len(rows):
            raise ValueError(f"row {number} has {len(row)} cells, but there are {len(rows)} rows")
        try:
            cells.extend(map(numbers.__getitem__, row))
        except KeyError as error:
            raise ValueError(f"row {number} holds {error}, not 0 to {len(rows)}") from None
    return bytes(cells)


@functools.lru_cache(maxsize=32)
def _numbers(side: int) -> dict[object, int]:
    """What each cell stands for. Floats and NumPy's numbers find their equals here."""
    values = range(min(side, 255) + 1)
    return {
        **dict.fromkeys([None, ".", ""], 0),
        **{n: n for n in values},
        **{f"{n}": n for n in values},
    }


def _box(box: tuple[int, int] | None) -> tuple[int, int] | None:
    return None if box is None else pair(box, "box")
