"""The fewest colours, against CaDiCaL. `common.py` has the usage."""

import json
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import igraph
from common import DATA, graph, peer, race, report

SATISFIABLE = 10
MOST_SECONDS = 30


def our_colours(file: Path) -> int:
    return len(set(json.loads(graph("colour", file, "--format", "jsonl")).values()))


def write_formulas(file: Path, fewest: int, folder: Path) -> dict[int, Path]:
    """The direct encoding with a largest clique fixed, for the fewest colours and for one less.

    The second is left out where the clique is proof enough.
    """
    lines = [line.split() for line in file.read_text().splitlines() if line.startswith("e ")]
    theirs = igraph.Graph([(int(one) - 1, int(other) - 1) for _, one, other in lines]).simplify()
    clique = max(theirs.maximal_cliques(), key=len)
    formulas = {}
    for k in range(max(fewest - 1, len(clique)), fewest + 1):
        takes = [range(vertex * k + 1, vertex * k + k + 1) for vertex in range(theirs.vcount())]
        clauses = [list(own) for own in takes]
        for one, other in theirs.get_edgelist():
            clauses += [[-a, -b] for a, b in zip(takes[one], takes[other], strict=True)]
        clauses += [[takes[vertex][colour]] for colour, vertex in enumerate(clique)]
        text = "".join(" ".join(map(str, clause)) + " 0\n" for clause in clauses)
        formulas[k] = folder / f"{k}.cnf"
        formulas[k].write_text(f"p cnf {len(takes) * k} {len(clauses)}\n{text}")
    return formulas


def their_colours(cadical: str, formulas: dict[int, Path]) -> int:
    """Only the solving is timed: the clique, the encoding and the values to try come free."""
    run = partial(subprocess.run, stdout=subprocess.DEVNULL, check=False)
    codes = {k: run([cadical, "-q", file]).returncode for k, file in formulas.items()}
    return min(k for k, code in codes.items() if code == SATISFIABLE)


if __name__ == "__main__" and (cadical := peer("cadical")):
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for file in sorted((DATA / "colour").glob("*.col")):
            formulas = write_formulas(file, our_colours(file), Path(folder))
            contenders = partial(their_colours, cadical, formulas), partial(our_colours, file)
            first = race(1, *contenders)
            times.append(race(5, *contenders) if max(first) < 0.1 else first)
    means = [1000 * geometric_mean(side) for side in zip(*times, strict=True)]
    report("CaDiCaL / ours: the fewest colours, geometric mean, in ms", *means, least=2)
    slowest = max(ours for _, ours in times)
    report("The slowest of those colourings / 30 s", slowest, MOST_SECONDS, most=1)
