from collections.abc import Callable, Sequence
from typing import Any, NoReturn, final

from ._edges import Packed
from ._errors import Stopped
from ._options import Settings

__all__ = [
    "VERSION",
    "Decoder",
    "Drawn",
    "Found",
    "Invocation",
    "Native",
    "Stream",
    "Trail",
    "Worker",
    "check",
    "cliques",
    "colourings",
    "columns",
    "combinations",
    "cover",
    "cover_text",
    "custom",
    "cycles",
    "declarations",
    "default_memory",
    "has_objective",
    "knight",
    "load",
    "main",
    "maze",
    "model",
    "names",
    "pack",
    "paths",
    "permutations",
    "plan",
    "queens",
    "read_graph",
    "sample",
    "solve",
    "solve_sudokus",
    "stop_searches",
    "sudoku",
    "svg",
    "table",
    "tally",
    "tally_worker",
    "top",
    "why",
]

VERSION: str

@final
class Decoder:
    @staticmethod
    def plain() -> Decoder: ...
    @staticmethod
    def board() -> Decoder: ...
    @staticmethod
    def pictures() -> Decoder: ...
    @staticmethod
    def tuples(items: Sequence[object]) -> Decoder: ...
    @staticmethod
    def lists(items: Sequence[object]) -> Decoder: ...
    @staticmethod
    def dicts(keys: Sequence[object]) -> Decoder: ...
    @staticmethod
    def assignment(
        variables: Sequence[
            tuple[object, Sequence[tuple[Sequence[object], bool]], Sequence[object]]
        ],
        empty: Callable[[], dict[Any, Any]] | None,
    ) -> Decoder: ...

@final
class Found:
    def values(self, decoder: Decoder) -> Any: ...
    def objectives(self) -> list[Any]: ...
    def timetable(self) -> str: ...

@final
class Native:
    def run(self, aim: str, settings: Settings, decoder: Decoder) -> Any: ...
    def worker(self, aim: str, limit: int | None, memory: int) -> Worker: ...
    def check_drawable(self) -> None: ...
    def aim_for_one(self) -> str: ...
    def obstacle(self) -> str | None: ...
    def trace(self, title: str, nodes: int, limit: int | None, aim: str) -> str: ...

@final
class Drawn:
    def __new__(
        cls,
        cells: Sequence[Sequence[tuple[str, str]]],
        pattern: str,
        boxes: tuple[int, int] | None,
        path: Sequence[tuple[int, int]],
        is_path_numbered: bool,
        walls: Sequence[tuple[tuple[int, int], tuple[int, int]]],
    ) -> Drawn: ...
    def fits(self, pictures: int) -> bool: ...

@final
class Stream:
    def __iter__(self) -> Stream: ...
    def __next__(self) -> Any: ...
    def finished_earlier(self) -> int | None: ...
    def acknowledge(self) -> None: ...
    def close(self, is_in_place: bool) -> None: ...

@final
class Trail:
    def __new__(cls) -> Trail: ...
    def choices(self) -> list[Any]: ...

@final
class Worker:
    def work(self, job: str) -> str: ...

@final
class Invocation:
    def __new__(cls, command: object, arguments: Sequence[str]) -> Invocation: ...
    def values(self) -> list[tuple[str, list[str]] | None]: ...
    def options(self) -> tuple[str, dict[str, Any], int | None]: ...
    def is_estimate(self) -> bool: ...
    def refuse(self, why: str) -> NoReturn: ...
    def run(self, problem: object, traced: object, settings: object, has_costs: bool) -> int: ...

def default_memory() -> int: ...
def stop_searches() -> None: ...
def svg(pictures: Sequence[Drawn]) -> str: ...
def main(arguments: Sequence[str], launcher: Sequence[str]) -> None: ...
def queens(
    size: int,
    fixed: Sequence[tuple[int, int] | str],
    banned: Sequence[tuple[int, int] | str],
    distinct: bool,
    by_columns: bool,
) -> Native: ...
def permutations(
    items: Sequence[int],
    length: int,
    is_lexical: bool,
    distinct: bool,
    skip: bytes,
    names: Sequence[str],
) -> Native: ...
def combinations(
    items: Sequence[int], size: int | None, distinct: bool, skip: bytes, names: Sequence[str]
) -> Native: ...
def knight(
    rows: int, columns: int, start: tuple[int, int] | str | None, closed: bool
) -> Native: ...
def maze(
    drawing: str | bytes,
    start: tuple[int, int] | str | None,
    goal: tuple[int, int] | str | None,
    symbols: Sequence[Sequence[str]],
    heading: bool | None,
    labels: bool | None,
) -> tuple[Native, list[str]]: ...
def paths(
    graph: Packed,
    source: int | None,
    target: int | None,
    max_length: int | None,
    is_hamiltonian: bool,
) -> Native: ...
def cycles(graph: Packed, max_length: int | None, is_hamiltonian: bool) -> Native: ...
def colourings(graph: Packed, k: int | None) -> Native: ...
def cliques(graph: Packed) -> Native: ...
def read_graph(
    bytes: bytes,
    name: str,
    format: str | None,
    is_directed: bool | None,
    weight: str | None,
    table: tuple[bool | None, bool | None],
) -> tuple[list[str], list[int], list[float] | None, bool, list[str]]: ...

_Layout = tuple[tuple[int, int] | None, str | None, bool | None, bool | None]

def sudoku(given: str | bytes, layout: _Layout) -> tuple[Native, Decoder]: ...
def solve_sudokus(
    puzzles: str | Sequence[str | bytes],
    layout: _Layout,
    settings: Settings,
) -> tuple[list[tuple[Any, int]], Stopped | None]: ...
def cover(
    names: Sequence[str],
    bounds: Sequence[tuple[int, int]],
    options: Sequence[Sequence[tuple[int, int | None]]],
) -> tuple[Native, list[str]]: ...
def pack(
    text: str, pieces: list[tuple[str, int, str]] | None, flips: bool | None, distinct: bool
) -> tuple[Native, list[str], list[list[int]], list[tuple[int, list[int]]]]: ...
def cover_text(
    text: str, format: str, heading: bool | None, labels: bool | None
) -> tuple[Native, list[str]]: ...

_Data = Sequence[tuple[str, object]]
_Table = tuple[str, list[str], list[tuple[int, list[Any]]]]

def model(
    file: tuple[str, _Data] | None,
    constants: _Data,
    variables: Sequence[tuple[str, Sequence[object], object]],
    constraints: Sequence[tuple[str | None, object]],
    objectives: Sequence[tuple[bool, str]],
) -> Native: ...
def load(
    path: str, text: str, replaced: _Data
) -> tuple[Native, list[tuple[str, _Table]], list[str]]: ...
def table(path: str) -> tuple[_Table, list[str]]: ...
def plan(native: Native) -> None: ...
def solve(
    native: Native, aim: str, settings: Settings
) -> tuple[tuple[Any, Found | None, list[Any], list[Any]], Stopped | None]: ...
def top(native: Native, size: int, settings: Settings) -> tuple[list[Found], Stopped | None]: ...
def why(
    native: Native, settings: Settings
) -> tuple[list[tuple[str, list[tuple[str, Any]]]] | str | None, Stopped | None]: ...
def has_objective(native: Native) -> bool: ...
def tally(walk: object, settings: Settings) -> dict[str, int]: ...
def tally_worker(walk: object) -> Worker: ...
def sample(
    native: Native, size: int, seed: int, settings: Settings, decoder: Decoder
) -> list[Any]: ...
def declarations(
    native: Native,
) -> list[tuple[str, list[tuple[list[Any], bool]], Sequence[Any]]]: ...
def names(native: Native) -> list[str]: ...
def columns(
    native: Native, tables: Sequence[Any], settings: Settings
) -> tuple[Any, Stopped | None]: ...
def custom(walk: object) -> Native: ...
def check(walk: object, nodes: int, has_costs: bool) -> str | None: ...
