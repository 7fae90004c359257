"""Paths, cycles, colourings and cliques of any graph."""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ._cluster import Recipe
from ._edges import Edges
from ._graph_inputs import GraphOptions, read
from ._native import Decoder, Drawn
from ._options import ALL, Options, Settings, settings, whole
from ._search import Search

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T", covariant=True)


class _GraphSearch(Search[T]):
    def __init__(self, kind: str, edges: Edges, *arguments: object) -> None:
        for note in edges.notes:
            warnings.warn(note, stacklevel=3)
        decoder = Decoder.dicts if kind == "colourings" else Decoder.lists
        super().__init__(Recipe(kind, edges.packed(), *arguments), decoder(list(edges.numbers)))
        self._doubt = edges.doubt

    def _has_objective(self) -> bool:
        return True

    def _has_pictures(self) -> bool:
        return True

    def _pictures(self, aim: str, chosen: Settings) -> Iterable[Drawn | None]:
        self._native.check_drawable()
        # The first in order can take far longer to find than the one that the command draws.
        aim = self._native.aim_for_one() if aim == "first" else aim
        self._check(aim)
        return super()._pictures(aim, chosen)

    @contextmanager
    def _running(self, aim: str, chosen: Settings) -> Iterator[None]:
        self._check(aim)
        with super()._running(aim, chosen):
            yield

    def _check(self, aim: str) -> None:
        """Raises if this question has no meaning."""


class Routes(_GraphSearch[list[Any]]):
    """Simple paths or cycles, each as a list of vertices. `best` is the longest."""

    def count_by_length(self, **options: Unpack[Options]) -> dict[int, int]:
        """The number of solutions for each length in edges that has any.

        >>> cycles([(1, 2), (2, 3), (3, 4), (4, 1), (1, 3)]).count_by_length()
        {3: 2, 4: 1}
        """
        chosen = settings(options, "count_by_length", ALL - {"limit"})
        return cast("dict[int, int]", self._answer("count by length", chosen))

    def _check(self, aim: str) -> None:
        if aim.endswith("best") and self._doubt is not None:
            raise ValueError(self._doubt)


class _Colourings(_GraphSearch[dict[Any, int]]):
    def _check(self, aim: str) -> None:
        _, k = self._recipe.arguments
        if k is None and not aim.endswith("best"):
            raise ValueError(
                "give k to find, list or count colourings; best() has the fewest colours"
            )
        if k is not None and aim.endswith("best"):
            raise ValueError("best() has the fewest colours, and takes no k; any() has at most k")


def paths(
    graph: object,
    source: Hashable = None,
    target: Hashable = None,
    *,
    max_length: int | None = None,
    hamiltonian: bool = False,
    **options: Unpack[GraphOptions],
) -> Routes:
    """The simple paths from `source` to `target`, with at most `max_length` edges.

    The graph is a networkx or igraph graph, a list, array or data frame of edges, a dense or sparse
    matrix, a dict of neighbours, or a file's path. `GraphOptions` has the keywords for reading it.
    A `hamiltonian` path visits every vertex, and its ends may be left open; `any` finds one fast.

    >>> roads = [("a", "b", 1), ("b", "c", 1), ("a", "c", 5)]
    >>> sorted(paths(roads, "a", "c"))
    [['a', 'b', 'c'], ['a', 'c']]
    >>> paths(roads, "a", "c").best()
    ['a', 'c']
    """
    if not hamiltonian and (source is None or target is None):
        raise TypeError("a path needs a source and a target, unless it is hamiltonian")
    edges = read(graph, options)
    edges.settle_direction(options.get("directed"))
    edges.warn_of_loops()
    ends = [None if end is None else edges.number(end) for end in (source, target)]
    return Routes("paths", edges, *ends, _bound(max_length, "max_length"), bool(hamiltonian))


def cycles(
    graph: object,
    *,
    max_length: int | None = None,
    hamiltonian: bool = False,
    **options: Unpack[GraphOptions],
) -> Routes:
    """The simple cycles, each once and without its first vertex again. See `paths`.

    >>> sorted(cycles({"a": ["b"], "b": ["a", "b"]}, directed=True))
    [['a', 'b'], ['b']]
    """
    edges = read(graph, options)
    edges.settle_direction(options.get("directed"))
    return Routes("cycles", edges, _bound(max_length, "max_length"), bool(hamiltonian))


def colourings(
    graph: object, k: int | None = None, **options: Unpack[GraphOptions]
) -> Search[dict[Any, int]]:
    """The colourings with at most `k` colours, each a dict from vertex to colour, from 0.

    Without `k`, ask for the `best`, which has the fewest colours. See `paths` for the graph.

    >>> triangle = [("a", "b"), ("b", "c"), ("c", "a")]
    >>> colourings(triangle, 4).count()
    24
    >>> len(set(colourings(triangle).best().values()))
    3
    """
    return _Colourings("colourings", _undirected(graph, options, "colourings"), _bound(k, "k"))


def cliques(graph: object, **options: Unpack[GraphOptions]) -> Search[list[Any]]:
    """The maximal cliques, each as a list of vertices. `best` is a largest. See `paths`.

    >>> sorted(cliques([(1, 2), (2, 3), (3, 1), (3, 4)]).best())
    [1, 2, 3]
    """
    return _GraphSearch("cliques", _undirected(graph, options, "cliques"))


def _undirected(graph: object, options: GraphOptions, answers: str) -> Edges:
    if options.get("directed"):
        raise ValueError(
            f"directed=True does not apply to {answers}, whose edges have no direction"
        )
    edges = read(graph, options)
    if edges.is_directed and options.get("directed") is None:
        edges.notes.append(f"the graph is directed; for {answers}, each edge leads both ways")
    edges.settle_direction(False)
    edges.warn_of_loops()
    return edges


def _bound(value: int | None, name: str) -> int | None:
    return None if value is None else whole(value, name)
