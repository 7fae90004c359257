"""Cliques, against igraph, the Glasgow clique solver and cliquer. `common.py` has the usage."""

import os
import re
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import igraph
from common import BACKTRAIL, DATA, graph, output_of, peer, race, report, report_growth

# Each peer's flags, what precedes the size in its output, and the target.
SOLVERS = {
    "glasgow_clique_solver": (["--format", "dimacs"], "omega = ", 1.5),
    "cliquer": (["--unweighted", "-q", "-q"], "size=", 5),
}


def list_cliques(file: Path) -> None:
    line = [BACKTRAIL, "graph", "cliques", str(file), "--threads", "1"]
    subprocess.run(line, stdout=subprocess.DEVNULL, check=True)


def race_listing(file: Path) -> None:
    """Both write every clique as text. igraph's time leaves out reading the graph."""
    lines = [line.split() for line in file.read_text().splitlines() if line.startswith("e ")]
    theirs = igraph.Graph([(int(one) - 1, int(other) - 1) for _, one, other in lines]).simplify()
    times = race(2, partial(theirs.maximal_cliques, file=os.devnull), partial(list_cliques, file))
    report(f"igraph / ours: listing the maximal cliques of {file.name}", *times, least=10)


def our_size(file: Path) -> int:
    return len(graph("cliques", file, "--best", "--format", "jsonl").split(","))


def their_size(line: list[str], label: str, file: Path) -> int:
    return int(re.findall(label + r"(\d+)", output_of(*line, file))[0])


def race_largest(files: list[Path]) -> None:
    for name, (flags, label, target) in SOLVERS.items():
        if program := peer(name):
            theirs = partial(their_size, [program, *flags], label)
            times = [race(3, partial(theirs, file), partial(our_size, file)) for file in files]
            means = [1000 * geometric_mean(side) for side in zip(*times, strict=True)]
            report(f"{name} / ours: a largest clique, geometric mean, in ms", *means, least=target)


if __name__ == "__main__":
    race_listing(DATA / "cliques" / "keller4.clq")
    race_largest(sorted((DATA / "cliques").glob("*.clq")))
    with tempfile.TemporaryDirectory() as folder:
        report_growth("listing maximal cliques", Path(folder), list_cliques)
