"""Hamiltonian cycles, against a second. `common.py` has the usage."""

from functools import partial

from common import DATA, graph, race, report

if __name__ == "__main__":
    for file in sorted((DATA / "hamilton").glob("*.hcp")):
        find = partial(graph, "cycles", file, "--hamiltonian")
        times = race(3, find, partial(find, "--first"), partial(find, "--all", "--limit", "1"))
        report(f"Ours / a second: a Hamiltonian cycle of {file.name}", max(times), 1, most=1)
