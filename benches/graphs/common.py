"""What the benchmarks of graphs share. Each prints rows of the benchmark's table.

Usage: SCRIPT COMMAND DATA [PEERS], with the path of the `backtrail` binary, the folder of graphs,
and a folder with the peers that are not on the PATH.
"""

import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

BACKTRAIL, DATA = sys.argv[1], Path(sys.argv[2])


def peer(name: str) -> str | None:
    """Finds a peer's program, or prints that its rows are skipped."""
    found = shutil.which(name, path=os.pathsep.join([*sys.argv[3:], os.environ["PATH"]]))
    if found is None:
        print(f"| {name} | skipped: it needs a binary | | |", flush=True)
    return found


def output_of(*line: str | Path) -> str:
    return subprocess.run(line, capture_output=True, text=True, check=True).stdout


def graph(*arguments: str | Path) -> str:
    """The output of `backtrail graph` on one thread."""
    return output_of(BACKTRAIL, "graph", *arguments, "--threads", "1")


def race(rounds: int, *contenders: Callable[[], object]) -> list[float]:
    """The shortest time of each contender, in seconds. All must give one answer."""
    best = [float("inf")] * len(contenders)
    for _ in range(rounds):
        answers = set()
        for number, contender in enumerate(contenders):
            started = time.perf_counter()
            answers.add(contender())
            best[number] = min(best[number], time.perf_counter() - started)
        assert len(answers) == 1, f"the contenders disagree: {answers}"
    return best


def report(
    work: str, above: float, below: float, *, least: float = 0, most: float | None = None
) -> None:
    """Prints a row for the ratio of two figures, which should be at `least` or at `most`."""
    ratio = above / below
    target, is_met = (f"≤ {most}", ratio <= most) if most else (f"≥ {least}", ratio >= least)
    verdict = "" if is_met else " **missed**"
    print(f"| {work} | {above:.3f} / {below:.3f} | {ratio:.2f} | {target}{verdict} |", flush=True)


def write_sparse_graph(file: Path, edges: int, *, has_hubs: bool = False) -> None:
    """Writes a seeded edge list whose vertices, named from 0, have a mean degree of 10."""
    rng, vertices = random.Random(edges), edges // 5
    with file.open("w") as out:
        for _ in range(edges):
            one = int(vertices * rng.random() ** (6 if has_hubs else 1))
            print(one, (one + rng.randrange(1, vertices)) % vertices, file=out)


def report_growth(work: str, folder: Path, run: Callable[[Path], object]) -> None:
    """Reports what ten times the edges of a sparse graph cost `run`, without hubs and with."""
    for has_hubs in (False, True):
        times = []
        for edges in (1_000_000, 100_000):
            file = folder / "sparse.txt"
            write_sparse_graph(file, edges, has_hubs=has_hubs)
            times += race(5, partial(run, file))
        kind = "with hubs" if has_hubs else "sparse"
        report(f"A million edges / 100,000, {kind}: {work}", *times, most=15)
