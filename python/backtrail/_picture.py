"""How a Python problem shows itself."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from ._native import Drawn, svg
from ._options import nested, pair

Tone = Literal["faint", "given", "chosen", "blocked"]
Pattern = Literal["grid", "blank", "chess"]


class Cell(NamedTuple):
    """A cell's text and what it means: a hint, part of the input, a choice, or a solid cell."""

    text: str = ""
    tone: Tone = "chosen"


class Label(NamedTuple):
    """What a trace calls a choice, for a problem's `label` method to return.

    `cell` is the `(row, column)` that the choice is about. If the choice is rejected or is a dead
    end, the page gives the `reason`, and marks the cell of the `culprit`.
    """

    text: object
    cell: tuple[int, int] | None = None
    reason: str | None = None
    culprit: tuple[int, int] | None = None


class Picture:
    """A state as a board, for a problem's `picture` method to return.

    Each of `rows` has a value for each cell: `None` or `""` if it is empty, a `Cell`, or anything
    else to show as chosen. `boxes` draws thick lines, and `path` a line through `(row, column)`s.
    Each of `walls` is between two neighbouring cells.

    >>> Picture([["♛", None], [None, Cell("x", "faint")]], pattern="chess").svg()[:4]
    '<svg'
    """

    def __init__(
        self,
        rows: Iterable[Iterable[object]],
        *,
        pattern: Pattern = "grid",
        boxes: tuple[int, int] | None = None,
        path: Iterable[tuple[int, int]] = (),
        numbered: bool = False,
        walls: Iterable[tuple[tuple[int, int], tuple[int, int]]] = (),
    ) -> None:
        if pattern not in get_args(Pattern):
            raise ValueError(f"pattern must be one of {get_args(Pattern)}, not {pattern!r}")
        cells = [list(map(_cell, row)) for row in nested(rows)]
        boxes = None if boxes is None else pair(boxes, "boxes")
        sides = [(pair(one, "walls"), pair(other, "walls")) for one, other in walls]
        line = [pair(at, "path") for at in path]
        self._drawn = Drawn(cells, pattern, boxes, line, bool(numbered), sides)

    def svg(self) -> str:
        """The picture as an SVG file's text."""
        return svg([self._drawn])

    def _repr_svg_(self) -> str:
        return self.svg()


def _cell(value: object) -> tuple[str, str]:
    if not isinstance(value, Cell):
        return shown(value), "chosen"
    if value.tone not in get_args(Tone):
        raise ValueError(f"a tone must be one of {get_args(Tone)}, not {value.tone!r}")
    return shown(value.text), value.tone


def shown(value: object) -> str:
    return "" if value is None else str(value).encode(errors="replace").decode()
