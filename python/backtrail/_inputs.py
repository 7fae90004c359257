"""Files, lines and arrays, as the text that the readers take."""

from __future__ import annotations

import codecs
import json
import os
import re
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import IO, Any

from ._options import nested

Source = str | bytes | os.PathLike[str] | IO[str] | IO[bytes]


def contents(source: object) -> str | bytes | None:
    """What a string, some bytes, a path or an open file holds, or `None` for anything else."""
    if isinstance(source, os.PathLike):
        return Path(source).read_bytes()
    if callable(read := getattr(source, "read", None)):
        source = read()
    if isinstance(source, bytes | bytearray):
        return bytes(source)
    return source if isinstance(source, str) else None


def decoded(text: str | bytes) -> str:
    """Bytes are UTF-8, or UTF-16 with a byte order mark."""
    if isinstance(text, str):
        return text
    is_wide = text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return text.decode("utf-16" if is_wide else "utf-8-sig")


def suffix(source: object) -> str:
    """The extension of a path or an open file, in lower case."""
    name = source if isinstance(source, os.PathLike) else getattr(source, "name", "")
    return Path(name).suffix.lower() if isinstance(name, str | os.PathLike) else ""


def refuse_file_name(text: object) -> None:
    if isinstance(text, str) and re.fullmatch(r".*\w\.[A-Za-z]{3,4}", text):
        raise TypeError(f"a string is the text itself; for a file, pass Path({text!r})")


def rows_of(matrix: Any) -> list[Any]:
    """The rows of an array, a data frame or any iterable, in order."""
    names = [str(name) for name in getattr(matrix, "columns", ())]
    # pandas tells equal names apart as 0, 0.1, 0.2.
    if len(names) > 2 and all(re.fullmatch(r"[01SEGF](\.\d+)*", name) for name in names):
        raise ValueError("the frame's column names are a row of values; read it with header=None")
    rows = nested(matrix)
    rows = [rows] if isinstance(rows, Mapping | Set) else [nested(row) for row in rows]
    if any(isinstance(row, Mapping | Set) for row in rows):
        raise TypeError("a matrix and its rows are lists or arrays, not dicts or sets")
    return rows


def joined(lines: Iterable[str | bytes]) -> str:
    """Lines as one text, whether or not they have their line ends."""
    return "".join(decoded(line).rstrip("\r\n") + "\n" for line in lines)


def array(rows: Iterable[Iterable[Any]]) -> str:
    """Rows of numbers or strings, as JSON with a row on each line."""
    lines = []
    for row in rows:
        cells = [int(cell) if cell in (0, 1) else nested(cell) for cell in row]
        lines.append(json.dumps(cells, ensure_ascii=False, default=str))
    return "[" + ",\n".join(lines) + "]"
