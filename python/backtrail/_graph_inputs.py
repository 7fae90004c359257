"""The kinds of graph that callers have. No library is imported: each is known by its methods."""

from __future__ import annotations

import os
from array import array
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any, TypedDict

from . import _native
from ._edges import Edges
from ._graph_tables import from_frame, from_rows, from_sparse, of_neighbours
from ._inputs import contents


class GraphOptions(TypedDict, total=False):
    """How to read a graph."""

    directed: bool | None
    """Whether edges lead one way. By default the graph says, and a list of edges is undirected."""
    weight: Hashable
    """The attribute or column of the weights, "weight" by default. `None` ignores all weights."""
    format: str | None
    """What rows are: "edges", "adjacency" or "matrix". A file may have the command's others."""
    heading: bool | None
    """Whether a file's first row is a heading."""
    labels: bool | None
    """Whether a file's first column is an index."""


def read(graph: Any, options: GraphOptions) -> Edges:
    for name in options.keys() - GraphOptions.__annotations__.keys():
        takes = ", ".join(GraphOptions.__annotations__)
        raise TypeError(f"there is no keyword {name!r} here; a graph is read with {takes}")
    weight, kind = options.get("weight", "weight"), options.get("format")
    if isinstance(graph, str | os.PathLike) or hasattr(graph, "readline"):
        return _from_file(graph, options)
    if options.get("heading") is not None or options.get("labels") is not None:
        raise TypeError("heading and labels apply only to a file")
    if kind not in (None, "edges", "adjacency", "matrix"):
        raise ValueError(f"format must be 'edges', 'adjacency' or 'matrix', not {kind!r}")

    if hasattr(graph, "columns"):
        edges = from_frame(graph, weight, kind)
    elif hasattr(graph, "is_multigraph"):
        edges = _from_networkx(graph, weight)
    elif hasattr(graph, "get_edgelist"):
        edges = _from_igraph(graph, weight)
    elif hasattr(graph, "tocoo"):
        edges = from_sparse(graph, weight)
    # A networkx view of edges is both a mapping and a set.
    elif isinstance(graph, Mapping) and not isinstance(graph, Set):
        edges = _from_dict(graph, weight)
    elif isinstance(graph, Iterable) and not isinstance(graph, bytes):
        edges = from_rows(graph, weight, kind)
    else:
        raise TypeError(
            "a graph is a networkx graph, a list of edges, a matrix, a dict of neighbours or a "
            f"file's path, not {type(graph).__name__}"
        )
    if weight not in ("weight", None) and edges.ends and not edges.is_weighted:
        raise ValueError(f"no edge has the attribute {weight!r}")
    if missing := [node for node in edges.numbers if _is_missing(node)]:
        raise ValueError(f"an end of an edge is missing: {missing[0]!r} is no vertex")
    return edges


def _from_file(file: Any, options: GraphOptions) -> Edges:
    if isinstance(file, str | os.PathLike):
        with open(file, "rb") as opened:
            return _from_file(opened, options)
    text, weight = contents(file) or b"", options.get("weight", "weight")
    names, ends, weights, is_directed, notes = _native.read_graph(
        text.encode() if isinstance(text, str) else text,
        str(getattr(file, "name", "")),
        options.get("format"),
        options.get("directed"),
        None if options.get("weight") is None else str(weight),
        (options.get("heading"), options.get("labels")),
    )
    edges = Edges(names)
    edges.ends, edges.weights = array("I", ends), array("d", weights or ())
    edges.is_weighted = weights is not None and weight is not None
    edges.is_directed, edges.is_from_file, edges.notes = is_directed, True, notes
    return edges


def _from_networkx(graph: Any, weight: Hashable) -> Edges:
    edges = Edges(graph, weight)
    edges.is_directed, is_multigraph = graph.is_directed(), graph.is_multigraph()
    for source, neighbours in graph.adjacency():
        for target, attributes in neighbours.items():
            if edges.is_directed or edges.numbers[source] <= edges.numbers[target]:
                # Of parallel edges, a longest path would take the heaviest.
                chosen = max(attributes.values(), key=edges.weigh) if is_multigraph else attributes
                edges.add(source, target, chosen or None)
    return edges


def _from_igraph(graph: Any, weight: Hashable) -> Edges:
    edges = Edges(range(graph.vcount()), weight)
    edges.is_directed = graph.is_directed()
    values = graph.es[weight] if weight in graph.edge_attributes() else [None] * graph.ecount()
    # A repeated edge keeps its last weight, so the heaviest goes last.
    pairs = zip(map(edges.weigh, values), graph.get_edgelist(), values, strict=True)
    for _, (source, target), value in sorted(pairs, key=lambda edge: edge[0]):
        edges.add(source, target, value)
    return edges


def _from_dict(graph: Mapping[Any, Any], weight: Hashable) -> Edges:
    if "nodes" in graph and ("links" in graph or "edges" in graph):
        raise ValueError("this dict is node-link data; give its file, or a networkx graph of it")

    def is_edge(key: object, value: object) -> bool:
        """Vertices may be pairs too, but then their values are other vertices."""
        if not isinstance(key, tuple) or len(key) != 2:
            return False
        if isinstance(value, Mapping):
            return all(isinstance(name, str) for name in value)
        return not isinstance(value, Iterable)

    if all(is_edge(*item) for item in graph.items()) and any(it != {} for it in graph.values()):
        return from_rows([(*key, value) for key, value in graph.items()], weight, "edges")
    return of_neighbours(graph, weight)


def _is_missing(node: object) -> bool:
    is_nan = isinstance(node, float) and node != node
    return is_nan or node is None or type(node).__name__ in ("NAType", "NaTType")
