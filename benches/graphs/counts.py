"""Counting paths, against Graphillion. `common.py` has the usage."""

import random
import tempfile
from pathlib import Path

from common import graph, race, report
from graphillion import GraphSet, Universe

# The steps from a point of each lattice to its later neighbours, and the length of its side.
LATTICES = {
    "grid": ([(0, 1), (1, 0)], 10),
    "triangular lattice": ([(0, 1), (1, 0), (1, 1)], 7),
}


def shuffled_edges(steps: list[tuple[int, int]], side: int) -> list[tuple[int, int]]:
    edges = [
        (row * side + column, (row + down) * side + column + across)
        for down, across in steps
        for row in range(side - down)
        for column in range(side - across)
    ]
    random.Random(1).shuffle(edges)
    return edges


def race_paths(name: str, file: Path) -> None:
    """Graphillion gets an order that is quicker than its default. Our time includes starting up."""
    steps, side = LATTICES[name]
    edges, last = shuffled_edges(steps, side), side * side - 1
    file.write_text("".join(f"{one} {other}\n" for one, other in edges))

    def theirs() -> int:
        Universe.set_universe(edges, traversal="bfs", source=0)
        return int(GraphSet.paths(0, last).len())

    def ours() -> int:
        return int(graph("paths", file, "--from", "0", "--to", str(last), "--count"))

    work = f"Graphillion / ours: counting the paths across a shuffled {side} by {side} {name}"
    report(work, *race(3, theirs, ours), least=20)


if __name__ == "__main__":
    GraphSet.omp_set_num_threads(1)
    with tempfile.TemporaryDirectory() as folder:
        for lattice in LATTICES:
            race_paths(lattice, Path(folder) / "edges.txt")
