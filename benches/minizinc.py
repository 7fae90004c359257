"""Runs FlatZinc solvers on the instances in minizinc.tsv, with free search on one thread.

Each result is kept in the cache folder, so one solver can be run again alone. The table has every
solver that has results there. It fails if answers conflict, or if MiniZinc rejects a solution.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from processes import run

SEPARATOR = "----------\n"
COMPLETE = "==========\n"
UNSATISFIABLE = "=====UNSATISFIABLE====="


@dataclass
class Result:
    goal: str
    solved: bool
    proven: bool
    objective: int | None
    seconds: float
    fault: str

    def __str__(self) -> str:
        if self.fault:
            return self.fault
        if not self.solved:
            return f"none, {self.seconds:.2f} s" if self.proven else "-"
        answer = "found" if self.objective is None else str(self.objective)
        return f"{answer}, {self.seconds:.2f} s" if self.proven else f"({answer})"

    def refutes(self, other: "Result") -> bool:
        """Whether this has a solution that `other` claims cannot exist."""
        if not (self.solved and other.proven):
            return False
        if self.objective is None or other.objective is None:
            return not other.solved
        sign = 1 if self.goal == "minimize" else -1
        return sign * self.objective < sign * other.objective


def minizinc(*arguments: str | Path, stdin: str = "") -> str:
    command = ["minizinc", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=True).stdout


def command_of(solver: str) -> list[str]:
    configuration = json.loads(minizinc("--solver-json", solver))
    # MiniZinc leaves out the executable's arguments, and its own files need not be strict JSON.
    text = Path(configuration["extraInfo"]["configFile"]).read_text()
    executable = re.search(r'"executable":\s*(\[.*?\])', text, re.DOTALL)
    arguments = json.loads(executable[1])[1:] if executable else []
    threads = ["-p", "1"] if "-p" in configuration["stdFlags"] else []
    return [configuration["extraInfo"]["executable"], *arguments, *threads, "-f"]


def is_rejected(solver: str, files: list[Path], solution: str, flat: Path) -> bool:
    """Compiles the model again with the solution as data, which evaluates its constraints."""
    data = flat.with_suffix(".dzn")
    data.write_text(re.sub(r"_objective = .*|-{10}", "", solution))
    flags = ["--solver", solver, "-G", "std", "--allow-multiple-assignments"]
    compiled = minizinc("-c", *flags, "--output-fzn-to-stdout", "-O-", *files, data)
    return "bool_eq(false,true)" in compiled


def solve(solver: str, files: list[Path], flat: Path, limit: int) -> Result:
    layout = flat.with_suffix(".ozn")
    if not layout.exists():
        flags = ["--solver", solver, "--output-mode", "dzn", "--output-objective"]
        minizinc("-c", *flags, "--fzn", flat, "--ozn", layout, *files)
    goal = re.findall(r"\b(satisfy|minimize|maximize)\b", flat.read_text())[-1]
    # With -a, a solver that is killed has already printed its best solution.
    flags = [] if goal == "satisfy" else ["-a"]
    process = run([*command_of(solver), *flags, flat], limit)
    *solutions, ending = process.output.split(SEPARATOR)
    proven = COMPLETE in ending or UNSATISFIABLE in ending or (goal == "satisfy" and any(solutions))
    result = Result(goal, bool(solutions), proven, None, process.seconds, "")
    if not proven and not process.timed_out:
        print(process.errors, file=sys.stderr)
        result.fault = "failed"
    if solutions:
        solution = minizinc("--ozn-file", layout, stdin=solutions[-1] + SEPARATOR)
        if objective := re.search(r"_objective = (-?\d+)", solution):
            result.objective = int(objective[1])
        if is_rejected(solver, files, solution, flat):
            result.proven, result.fault = False, "wrong"
    return result


def report(cache: Path, names: list[str]) -> bool:
    """Prints the table, with unproven answers in brackets, and says whether all is consistent."""
    solvers = sorted({path.parent for path in cache.glob("*/*.json")})
    proven, finished = dict.fromkeys(solvers, 0), dict.fromkeys(solvers, 0)
    consistent = True
    print(f"{'':24}" + "".join(f"{solver.name:24}" for solver in solvers))
    for name in names:
        paths = {solver: solver / f"{name}.json" for solver in solvers}
        row = {
            s: Result(**json.loads(path.read_text())) for s, path in paths.items() if path.exists()
        }
        wrong = any(a.fault == "wrong" or a.refutes(b) for a in row.values() for b in row.values())
        consistent &= not wrong
        cells = "".join(f"{row.get(solver, '')!s:24}" for solver in solvers)
        print(f"{name:24}{cells}{'CONFLICT' if wrong else ''}")
        for solver, result in row.items():
            proven[solver] += result.proven
            finished[solver] += 1
    print(f"{'Proven':24}" + "".join(f"{f'{proven[s]} of {finished[s]}':24}" for s in solvers))
    return consistent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmarks", type=Path, help="a copy of MiniZinc/minizinc-benchmarks")
    parser.add_argument("cache", type=Path, help="a folder for compiled instances and results")
    parser.add_argument("solvers", nargs="*", help="each is a MiniZinc solver's name or .msc file")
    parser.add_argument("--again", action="store_true", help="first forget these solvers' results")
    parser.add_argument("--list", type=Path, default=Path(__file__).with_suffix(".tsv"))
    parser.add_argument("--seconds", type=int, default=20, help="the limit on processor time")
    arguments = parser.parse_args()
    rows = [line.split("\t") for line in arguments.list.read_text().splitlines()[1:]]
    instances = {Path(row[0]).parts[0]: [arguments.benchmarks / f for f in row] for row in rows}
    for solver in arguments.solvers:
        folder = arguments.cache / Path(solver).stem
        if arguments.again and folder.exists():
            shutil.rmtree(folder)
        folder.mkdir(parents=True, exist_ok=True)
        for name, files in instances.items():
            saved = folder / f"{name}.json"
            if not saved.exists():
                try:
                    result = solve(solver, files, folder / f"{name}.fzn", arguments.seconds)
                except subprocess.CalledProcessError as error:
                    print(f"{solver}, {name}: {error.stderr}", file=sys.stderr)
                    continue
                saved.write_text(json.dumps(asdict(result)))
    if not report(arguments.cache, list(instances)):
        sys.exit("some answers are wrong")


if __name__ == "__main__":
    main()
