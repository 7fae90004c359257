"""A graph as numbered vertices and edges, on its way to the native module."""

from __future__ import annotations

import difflib
import math
from array import array
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from ._picture import shown

Packed = tuple[list[str], bytes, bytes, bool]


class Edges:
    """It numbers the caller's objects in the order in which they are first seen."""

    def __init__(self, nodes: Iterable[Hashable] = (), weight: Hashable = "weight") -> None:
        self.numbers = {node: number for number, node in enumerate(nodes)}
        self.ends, self.weights = array("I"), array("d")
        self.weight, self.is_weighted = weight, False
        self.is_directed: bool | None = None
        """`None` unless the input says."""
        self.has_both_ways = False
        """Whether this kind of input gives an undirected edge once in each direction."""
        self.is_from_file = False
        self.doubt: str | None = None
        """Why the weights cannot be trusted. Only the search for the longest needs them."""
        self.notes: list[str] = []

    def add(self, source: Hashable, target: Hashable, value: object = None) -> None:
        """Adds an edge, with its weight, its attributes or neither."""
        numbers = self.numbers
        self.ends.append(numbers.setdefault(source, len(numbers)))
        self.ends.append(numbers.setdefault(target, len(numbers)))
        self.weights.append(1.0 if value is None else self.weigh(value))

    def weigh(self, value: Any) -> float:
        if isinstance(value, dict | Mapping):
            value = value.get(self.weight)
        if value is None or self.weight is None:
            return 1.0
        self.is_weighted = True
        try:
            if math.isfinite(weight := float(value)):
                return weight
        except (TypeError, ValueError, OverflowError):
            pass
        self.doubt = f"the weight {value!r} is no finite number; weight=None counts edges instead"
        return 1.0

    def settle_direction(self, directed: bool | None) -> None:
        """Takes the caller's word, or else what the input shows beyond doubt."""
        if directed and self.is_directed is False:
            self.ends += self.ends[::-1]
            self.weights += self.weights[::-1]
        if directed is None and self.has_both_ways:
            weights = dict(zip(self._pairs(), self.weights, strict=True))
            for (source, target), weight in weights.items():
                if weights.get((target, source)) != weight:
                    nodes = list(self.numbers)
                    raise ValueError(
                        f"the edge from {nodes[source]!r} to {nodes[target]!r} has no equal the "
                        "other way; give directed=True or directed=False"
                    )
        self.is_directed = bool(self.is_directed if directed is None else directed)

    def warn_of_loops(self) -> None:
        if loops := [source for source, target in self._pairs() if source == target]:
            node = list(self.numbers)[loops[0]]
            self.notes.append(f"self-loops are ignored, such as that at {node!r}")

    def number(self, node: Hashable) -> int:
        """The number of a vertex. A file's names are strings, so there 1 stands for '1'."""
        key = str(node) if self.is_from_file else node
        if key in self.numbers:
            return self.numbers[key]
        named = {str(other).lower(): other for other in self.numbers}
        nearest = difflib.get_close_matches(str(node).lower(), named, 1, 0.5)
        advice = f"; the nearest is {named[nearest[0]]!r}" if nearest else ""
        raise ValueError(f"the graph has no vertex {node!r}{advice}")

    def packed(self) -> Packed:
        weights = self.weights.tobytes() if self.is_weighted else b""
        return self._names(), self.ends.tobytes(), weights, bool(self.is_directed)

    def _pairs(self) -> Iterable[tuple[int, int]]:
        return zip(self.ends[::2], self.ends[1::2], strict=True)

    def _names(self) -> list[str]:
        """What pictures and checkpoints call the vertices. No two are the same."""
        for spell in (str, repr):
            names = [shown(spell(node)) for node in self.numbers]
            if len(set(names)) == len(names):
                return names
        return [f"{name} #{number}" for number, name in enumerate(names)]
