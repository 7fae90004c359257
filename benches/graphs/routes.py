"""Paths and cycles, against igraph. `common.py` has the usage."""

import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import igraph
from common import BACKTRAIL, DATA, graph, race, report, report_growth


def list_all(*arguments: str | Path) -> None:
    line = [BACKTRAIL, "graph", *arguments, "--threads", "1"]
    subprocess.run(line, stdout=subprocess.DEVNULL, check=True)


def race_listing(work: str, theirs: Callable[[], list[object]], *arguments: str | Path) -> None:
    """igraph makes a list from a graph that it has. Ours reads a file and writes text."""

    def run_theirs() -> None:
        theirs()

    assert len(theirs()) == int(graph(*arguments, "--count"))
    times = race(3, run_theirs, partial(list_all, *arguments))
    report(f"igraph / ours: listing {work}", *times, least=10)


def race_grid(folder: Path) -> None:
    grid, file = igraph.Graph.Lattice([6, 6], circular=False), folder / "grid.txt"
    grid.write_edgelist(str(file))
    theirs = partial(grid.get_all_simple_paths, 0, 35)
    race_listing("the paths of a 6x6 grid", theirs, "paths", file, "--from", "0", "--to", "35")


def race_cycles(file: Path) -> None:
    lines = [line.split() for line in file.read_text().splitlines() if not line.startswith("#")]
    theirs = igraph.Graph.TupleList([line[:2] for line in lines if line])
    race_listing(f"the cycles of {file.name}", theirs.simple_cycles, "cycles", file)


def list_short_paths(file: Path) -> None:
    """Its ends are those of the first edge, so there is a path."""
    with file.open() as lines:
        start, end = lines.readline().split()
    list_all("paths", file, "--from", start, "--to", end, "--max-length", "4")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        race_grid(Path(folder))
        race_cycles(DATA / "karate.txt")
        report_growth("listing paths of up to 4 edges", Path(folder), list_short_paths)
