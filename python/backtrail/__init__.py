"""Backtracking searches on every core: classic puzzles, constraint models and your own problems.

Each function gives a `Search`, which iterates lazily and has `first`, `any` and `count`.

>>> import backtrail
>>> backtrail.queens(8).count()
92
>>> backtrail.Model({"x": range(9), "y": [1, 2]}, ["x % y == 0"]).count()
14
"""

from ._arrangements import combinations, permutations, subsets
from ._array import Array
from ._boards import Maze, knight, maze, queens
from ._check import check
from ._cover import cover
from ._custom import search
from ._errors import ContractError, NodeLimit, Stopped, Timeout
from ._expression import Expression
from ._functions import (
    all_different,
    all_of,
    any_of,
    circuit,
    cumulative,
    element,
    if_else,
    if_then,
    in_table,
    maximum,
    minimum,
    no_overlap,
)
from ._graph_inputs import GraphOptions
from ._graphs import Routes, cliques, colourings, cycles, paths
from ._main import main
from ._model import Model
from ._native import VERSION as __version__
from ._options import Options, Progress
from ._pack import Placement, pack
from ._picture import Cell, Label, Picture
from ._results import Conflict, Instance, Result, Solution
from ._search import Search
from ._sudoku import Solved, solve_sudokus, sudoku
from ._walk import Problem

colorings = colourings

__all__ = [
    "Array",
    "Cell",
    "Conflict",
    "ContractError",
    "Expression",
    "GraphOptions",
    "Instance",
    "Label",
    "Maze",
    "Model",
    "NodeLimit",
    "Options",
    "Picture",
    "Placement",
    "Problem",
    "Progress",
    "Result",
    "Routes",
    "Search",
    "Solution",
    "Solved",
    "Stopped",
    "Timeout",
    "__version__",
    "all_different",
    "all_of",
    "any_of",
    "check",
    "circuit",
    "cliques",
    "colorings",
    "colourings",
    "combinations",
    "cover",
    "cumulative",
    "cycles",
    "element",
    "if_else",
    "if_then",
    "in_table",
    "knight",
    "main",
    "maximum",
    "maze",
    "minimum",
    "no_overlap",
    "pack",
    "paths",
    "permutations",
    "queens",
    "search",
    "solve_sudokus",
    "subsets",
    "sudoku",
]
