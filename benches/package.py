"""The Python package's speed targets, as rows of the benchmark's table.

Usage: package.py COMMAND [HOTSPOT], with the path of the `backtrail` binary and of hotspot.toml.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import backtrail
import networkx
from distributed import Client, LocalCluster

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "python" / "tests"))


def race(rounds, *contenders):
    """The shortest time of each contender. All must give one answer."""
    best = [float("inf")] * len(contenders)
    for _ in range(rounds):
        answers = set()
        for number, contender in enumerate(contenders):
            started = time.perf_counter()
            answers.add(contender())
            best[number] = min(best[number], time.perf_counter() - started)
        assert len(answers) == 1, "the contenders disagree"
    return best


def report(work, above, below, least=None, most=None):
    ratio = above / below
    target, is_met = (f"≥ {least}", ratio >= least) if least else (f"≤ {most}", ratio <= most)
    verdict = "" if is_met else " **missed**"
    print(f"| {work} | {above:.3f} / {below:.3f} | {ratio:.2f} | {target}{verdict} |", flush=True)


def output_of(*line):
    return subprocess.run(line, capture_output=True, text=True, check=True).stdout


class Orders:
    def __init__(self):
        self.order = []

    def choices(self):
        return range(8) if len(self.order) < 8 else ()

    def is_valid(self, item):
        return item not in self.order

    def make(self, item):
        self.order.append(item)

    def undo(self, item):
        self.order.pop()

    def is_solution(self):
        return len(self.order) == 8

    def solution(self):
        return tuple(self.order)


def recurse(problem):
    found = 1 if problem.is_solution() else 0
    for choice in problem.choices():
        if problem.is_valid(choice):
            problem.make(choice)
            found += recurse(problem)
            problem.undo(choice)
    return found


def delay_of_ctrl_c():
    def interrupt():
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    # A process that a shell starts in the background begins with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sent = []
    threading.Timer(0.3, interrupt).start()
    try:
        backtrail.queens(24).count()
    except KeyboardInterrupt:
        return time.perf_counter() - sent[0]


def race_igraph():
    """igraph is optional."""
    try:
        import igraph
    except ImportError:
        return
    grid, karate = networkx.grid_2d_graph(6, 6), networkx.karate_club_graph()
    their_grid, their_karate = map(igraph.Graph.from_networkx, (grid, karate))
    for work, theirs, ours in [
        (
            "the paths of a 6x6 grid",
            lambda: their_grid.get_all_simple_paths(0, 35),
            backtrail.paths(grid, (0, 0), (5, 5)),
        ),
        ("the cycles of the karate club", their_karate.simple_cycles, backtrail.cycles(karate)),
    ]:
        times = race(
            3,
            lambda theirs=theirs: sum(map(len, theirs())),
            lambda ours=ours: sum(map(len, ours.solutions(threads=1))),
        )
        report(f"igraph / ours: iterating over {work}", *times, least=3)


def main(command, hotspot=None):
    from problems import Queens

    for work, search, line in [
        ("18 queens", backtrail.queens(18), ["queens", "18"]),
        ("closed 6x8 tours", backtrail.knight(6, 8, closed=True), ["knight", "6x8", "--closed"]),
    ]:
        times = race(
            7,
            lambda search=search: search.count(threads=1),
            lambda line=line: int(output_of(command, *line, "--count", "-j", "1")),
        )
        report(f"Python / the command: counting {work}", *times, most=1.05)
    report(
        "Ctrl-C in Python, at worst / 0.1 s", max(delay_of_ctrl_c() for _ in range(9)), 0.1, most=1
    )

    race_igraph()

    if hotspot:
        ours = race(30, lambda: len(backtrail.Model.load(hotspot).to_numpy()["steps"]))[0]
        ways = ["strings", "functions"] * 3
        runs = [output_of(sys.executable, HERE / "model_peers.py", way, hotspot) for way in ways]
        theirs = min(float(run.split()[1]) for run in runs)
        report(
            "python-constraint2 / ours, in ms: hotspot into NumPy", theirs * 1e3, ours * 1e3, 100
        )

    times = race(9, backtrail.search(Queens(10)).count, lambda: recurse(Queens(10)))
    report("The engine / recursion: 10 queens as a Python class", *times, most=1.1)

    times = race(9, backtrail.search(Orders()).count, lambda: recurse(Orders()))
    report("The same, for permutations of 8 with one-line methods", *times, most=1.1)

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        search, executor = backtrail.queens(19), client.get_executor()
        times = race(3, lambda: search.count(threads=1), lambda: search.count(executor=executor))
    report("One thread / two Dask workers: counting 19 queens", *times, least=1.7)


if __name__ == "__main__":
    main(*sys.argv[1:])
