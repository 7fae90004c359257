"""Races `backtrail solve` against CP-SAT on planning jobs, in processor seconds on one thread.

Run it with a Python that has OR-Tools. It fails if the two give different answers.
With `--examples` it races the models in `examples/models` against the flat jobs instead.
"""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import geometric_mean

from job_examples import example_arguments
from job_kinds import EVERYDAY, LARGE
from processes import Run, run

UNPROVEN = "unproven"


def generate(folder: Path, seeds: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for kind, make in (EVERYDAY | LARGE).items():
        for seed in range(1, 2 if kind in LARGE else seeds + 1):
            (folder / f"{kind}-{seed}.toml").write_text(make(Random(seed)).toml())


def our_answer(ours: Run) -> str:
    if ours.timed_out:
        return UNPROVEN
    if ours.status == 1:
        return "infeasible"
    if ours.status != 0:
        sys.exit(ours.errors)
    objective = re.search(r"# objective: (-?\d+)", ours.output)
    return objective[1] if objective else "feasible"


def cp_sat(job: Path, limit: int) -> tuple[str, float, float]:
    """The answer, and the seconds of the whole process and of the solve alone."""
    peer = run([sys.executable, Path(__file__).with_name("job_cp_sat.py"), job], limit)
    if peer.timed_out:
        return UNPROVEN, limit, limit
    if peer.status != 0:
        sys.exit(peer.errors)
    answer, seconds = peer.output.split()
    return answer, peer.seconds, float(seconds)


def race(folder: Path, backtrail: Path | None, limit: int) -> None:
    print("job\tanswer\tcp_sat_process\tcp_sat_solve" + ("\tours\tour_mb" if backtrail else ""))
    whole_ratios, solve_ratios, proven = [], [], 0
    for job in sorted(folder.glob("*.toml")):
        answer, whole, solve = cp_sat(job, limit)
        row = f"{job.stem}\t{answer}\t{whole:.3f}\t{solve:.3f}"
        if backtrail:
            ours = run([backtrail, "solve", job, "--threads", "1"], limit)
            found = our_answer(ours)
            if found != answer and UNPROVEN not in (found, answer):
                sys.exit(f"{job}: we answer {found}, and CP-SAT {answer}")
            row += f"\t{ours.seconds:.3f}\t{ours.megabytes:.0f}"
            row += f"\t{UNPROVEN}" if ours.timed_out else ""
            if job.stem.split("-")[0] not in LARGE:
                proven += not ours.timed_out
                whole_ratios.append(whole / ours.seconds)
                solve_ratios.append(solve / ours.seconds)
        print(row, flush=True)
    if whole_ratios:
        print(
            f"\nWe proved {proven} of {len(whole_ratios)} everyday jobs. The geometric means are:"
        )
        print(f"CP-SAT's process / our process: {geometric_mean(whole_ratios):.2f}")
        print(f"CP-SAT's solve alone / our process: {geometric_mean(solve_ratios):.2f}")


def race_examples(folder: Path, backtrail: Path, limit: int) -> None:
    print("job\tanswer\tflat\texample\tratio")
    ratios = []
    for job in sorted(folder.glob("*.toml")):
        with tempfile.TemporaryDirectory() as tables:
            arguments = example_arguments(job, Path(tables))
            if not arguments:
                continue
            flat = best_run([backtrail, "solve", job, "--threads", "1"], limit)
            example = best_run([backtrail, "solve", *arguments, "--threads", "1"], limit)
        answer, found = our_answer(flat), our_answer(example)
        if found != answer and UNPROVEN not in (found, answer):
            sys.exit(f"{job}: the example answers {found}, and the flat form {answer}")
        ratios.append(example.seconds / flat.seconds)
        times = f"{flat.seconds:.3f}\t{example.seconds:.3f}\t{ratios[-1]:.2f}"
        print(f"{job.stem}\t{found}\t{times}", flush=True)
    print(f"\nThe geometric mean of example / flat form is {geometric_mean(ratios):.2f}.")


def best_run(command: list[str | Path], limit: int) -> Run:
    """The quickest of five runs, since many take only milliseconds."""
    return min((run(command, limit) for _ in range(5)), key=lambda it: it.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="of jobs; without it, they are made")
    parser.add_argument("--backtrail", type=Path, help="the command; without it, only CP-SAT runs")
    parser.add_argument("--generate", type=int, metavar="SEEDS", help="write jobs to the folder")
    parser.add_argument("--seconds", type=int, default=20, help="the limit on each run")
    parser.add_argument("--examples", action="store_true", help="race the examples, not CP-SAT")
    arguments = parser.parse_args()
    if arguments.examples and not arguments.backtrail:
        parser.error("--examples needs --backtrail")
    # NumPy, which OR-Tools imports, would otherwise start threads whose time counts against it.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        if arguments.generate or not arguments.folder:
            generate(folder, arguments.generate or 3)
        contest = race_examples if arguments.examples else race
        contest(folder, arguments.backtrail, arguments.seconds)


if __name__ == "__main__":
    main()
