"""Graphs in rows and columns: lists of edges or neighbours, matrices and data frames."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

from ._edges import Edges
from ._options import nested

_END_COLUMNS = [("source", "target"), ("from", "to"), ("src", "dst"), ("u", "v"), ("tail", "head")]


def from_rows(table: Any, weight: Hashable, kind: str | None) -> Edges:
    # The third item in this view of networkx is a key, and no weight.
    rows = _in_order(table() if type(table).__name__.endswith("MultiEdgeView") else table)
    for number, row in enumerate(rows):
        if type(row) not in (tuple, list):
            if isinstance(row, str | bytes | Mapping) or not isinstance(row, Iterable):
                raise TypeError(f"an edge is a pair, or a triple with a weight, not {row!r}")
            rows[number] = _in_order(row)
    is_array = hasattr(table, "dtype")
    kind = kind or _kind_of(rows, is_array)
    if kind == "matrix":
        return _of_matrix(rows, range(len(rows)), weight)
    if kind == "adjacency":
        return of_neighbours(dict(enumerate(rows)), weight)
    edges = Edges(weight=weight)
    for row in rows:
        if len(row) not in (2, 3):
            raise ValueError(f"an edge is a pair, or a triple with a weight, not {row!r}")
        if is_array:
            # Weights make a whole array floats.
            row[:2] = [int(end) if _is_whole_float(end) else end for end in row[:2]]
        edges.add(*row)
    for row in rows if edges.doubt is not None else ():
        if len(row) == 3 and isinstance(row[2], str) and row[2] in edges.numbers:
            raise ValueError(f"{row!r} has three vertices; give edges, or a dict of neighbours")
    return edges


def of_neighbours(graph: Mapping[Any, Any], weight: Hashable) -> Edges:
    edges = Edges(graph, weight)
    edges.has_both_ways = True
    for source, neighbours in graph.items():
        if isinstance(neighbours, Mapping):
            for target, value in neighbours.items():
                edges.add(source, target, value)
            continue
        if isinstance(neighbours, str | bytes) or not isinstance(neighbours, Iterable):
            raise TypeError(f"the neighbours of {source!r} must be a list, a set or a dict")
        for target in _in_order(neighbours):
            is_pair = isinstance(target, tuple) and len(target) == 2
            if is_pair and target not in graph and any(part in graph for part in target):
                raise ValueError(
                    f"{target!r} could be a vertex, or one with a weight; make it a key of the "
                    "graph, or give the weights as {vertex: {neighbour: weight}}"
                )
            edges.add(source, target)
    return edges


def from_sparse(matrix: Any, weight: Hashable) -> Edges:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"an adjacency matrix is square, and this one has shape {matrix.shape}")
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    edges, has_zeros = Edges(range(matrix.shape[0]), weight), False
    edges.has_both_ways = True
    triples = zip(entries.row.tolist(), entries.col.tolist(), entries.data.tolist(), strict=True)
    for source, target, value in triples:
        if value:
            edges.add(source, target, value)
        else:
            has_zeros |= source != target
    # Blocks are padded with zeros.
    if has_zeros and matrix.format != "bsr":
        edges.notes.append("stored zeros are no edges; give edges of weight 0 in a list of edges")
    return _plain_if_all_ones(edges)


def from_frame(frame: Any, weight: Hashable, kind: str | None) -> Edges:
    columns = list(frame.columns)
    if columns in ([0, 1], [0, 1, 2]):
        lists = [frame[column].to_list() for column in columns]
        return from_rows(list(zip(*lists, strict=True)), weight, kind)
    is_square = set(columns) == set(getattr(frame, "index", ()))
    if kind == "matrix" or (kind is None and is_square):
        rows = nested(frame.loc[columns] if is_square else frame)
        return _of_matrix(rows, columns, weight)

    named = {str(it).strip().lower(): it for it in columns if not str(it).startswith("Unnamed: ")}
    weights = weight if weight in columns else named.get(str(weight).lower())
    if weights is None and weight not in ("weight", None):
        raise ValueError(f"the frame has no column {weight!r}")
    others = [column for column in named.values() if column != weights]
    known = [[named[end] for end in ends] for ends in _END_COLUMNS if set(ends) <= named.keys()]
    types = [frame[column].dtype for column in others]
    if not known and (len(others) < 2 or types[0] in types[2:] or types[1] in types[2:]):
        raise ValueError(
            f"which of the columns {columns} are the ends of the edges? Name them 'source' and "
            "'target', or give only those and the weights"
        )
    ends = known[0] if known else others[:2]
    edges = Edges(weight=weight)
    chosen = ends if weights is None else [*ends, weights]
    for row in zip(*(frame[column].to_list() for column in chosen), strict=True):
        edges.add(*row)
    spare = [it for it in others if it not in ends and _are_numbers(frame[it].to_list()[:1])]
    if spare and weights is None and weight is not None:
        edges.doubt = (
            f"give weight={spare[0]!r} if that column has the weights, or else weight=None"
        )
    return edges


def _kind_of(rows: list[Sequence[Any]], is_array: bool) -> str:
    """What rows are, unless they make sense as two things."""
    size, widths = len(rows), set(map(len, rows))
    if widths == {size} and all(map(_are_numbers, rows)):
        if size not in (2, 3):
            return "matrix"
        if _is_like_a_matrix(rows) and not (size == 2 and isinstance(rows[0], tuple)):
            raise ValueError(
                "these rows could be edges or a matrix; give format='edges' or 'matrix'"
            )
    if size == 2 and is_array and min(widths) > 3:
        raise ValueError("an array has a row for each edge; transpose this one")
    is_listed = size > 0 and not is_array and not isinstance(rows[0], tuple)
    if is_listed and _are_neighbours(rows, widths):
        raise ValueError(
            "these rows could be edges, or the neighbours of vertices 0, 1 and so on; give "
            "format='edges' or 'adjacency'"
        )
    return "edges"


def _is_like_a_matrix(rows: list[Sequence[Any]]) -> bool:
    is_symmetric = list(map(tuple, rows)) == list(zip(*rows, strict=True))
    return (
        not any(row[at] for at, row in enumerate(rows))
        or all(cell in (0, 1) for row in rows for cell in row)
        or (is_symmetric and len(rows) > 2)
    )


def _are_neighbours(rows: list[Sequence[Any]], widths: set[int]) -> bool:
    if not all(isinstance(cell, int) and 0 <= cell < len(rows) for row in rows for cell in row):
        return False
    is_mutual = (cell != at and at in rows[cell] for at, row in enumerate(rows) for cell in row)
    return widths not in ({2}, {3}) or all(is_mutual)


def _of_matrix(rows: list[Sequence[Any]], nodes: Sequence[Hashable], weight: Hashable) -> Edges:
    is_square = len(set(nodes)) == len(rows) and all(len(row) == len(rows) for row in rows)
    if not is_square or not all(map(_are_numbers, rows)):
        raise ValueError("an adjacency matrix is a square of numbers, with a row for each vertex")
    edges = Edges(nodes, weight)
    edges.has_both_ways = True
    for source, row in zip(nodes, rows, strict=True):
        for target, value in zip(nodes, row, strict=True):
            if value:
                edges.add(source, target, value)
    if edges.doubt is not None:
        raise ValueError("a matrix has finite numbers, with 0 where there is no edge")
    return _plain_if_all_ones(edges)


def _plain_if_all_ones(edges: Edges) -> Edges:
    edges.is_weighted = any(weight != 1 for weight in edges.weights)
    return edges


def _in_order(items: Iterable[Any]) -> list[Any]:
    """A set of strings has another order in each process, and so would the answers."""
    return sorted(items, key=repr) if isinstance(items, set | frozenset) else list(nested(items))


def _are_numbers(cells: Iterable[object]) -> bool:
    return all(isinstance(cell, int | float | Real) for cell in cells)


def _is_whole_float(value: object) -> bool:
    return isinstance(value, float) and value.is_integer()
