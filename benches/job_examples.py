"""Gives the data of a flat job to the model in `examples/models` that states the same problem."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import tomllib
from job_kinds import Job

EXAMPLES = Path(__file__).parent.parent / "examples" / "models"


@dataclass
class Inputs:
    """The flags that replace an example's data, whose tables are written to `folder`."""

    folder: Path
    flags: list[str] = field(default_factory=list)

    def table(self, name: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
        path = self.folder / f"{name}.csv"
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        self.flags += ["--data", f"{name}={path}"]

    def set(self, **constants: object) -> None:
        for name, value in constants.items():
            self.flags += ["--set", f"{name}={value}"]


def matches(job: Job, pattern: str) -> list[tuple[str, ...]]:
    """The groups of `pattern` in each constraint that it matches whole."""
    found = (re.fullmatch(pattern, constraint) for constraint in job.constraints)
    return [match.groups() for match in found if match]


def rota(job: Job, inputs: Inputs) -> None:
    people = list(dict.fromkeys(name.split("_")[0] for name in job.variables))
    days = len(job.variables) // len(people)
    cells = {name: (name.split("_")[0], at % days) for at, name in enumerate(job.variables)}
    need = {shift: int(n) for shift, n in matches(job, r"sum\(.*'(\w+)'\]\) == (\d+)")}
    shifts, nights, *_ = matches(job, r"(\d+) <= sum.* <= (\d+)")
    wishes = re.findall(r"(\d+) \* \((\w+) != '(\w+)'\)", job.minimize)
    inputs.set(days=f"range({days})", need=need, least=nights[0], most=nights[1])
    inputs.table("people", ["name", "least", "most"], ([name, *shifts] for name in people))
    inputs.table("leave", ["name", "day"], (cells[at] for (at,) in matches(job, r"(\w+) == 'off'")))
    rows = ([*cells[cell], shift, weight] for weight, cell, shift in wishes)
    inputs.table("wishes", ["name", "day", "shift", "weight"], rows)


def exams(job: Job, inputs: Inputs) -> None:
    sizes = re.findall(r"(\d+) \* \((\w+)", job.constraints[-1])
    inputs.table("exams", ["students", "name"], sizes)
    inputs.table("clashes", ["first", "second"], matches(job, r"(\w+) != (\w+)"))


def job_shop(job: Job, inputs: Inputs) -> None:
    minutes, machines = {}, {}
    for a, first, b, second in matches(job, r"(\w+) \+ (\d+) <= (\w+) or \w+ \+ (\d+) <= \w+"):
        minutes |= {a: first, b: second}
        machines[b] = machines.setdefault(a, a)
    rows = ([task, task.split("_")[0], machines[task], minutes[task]] for task in job.variables)
    inputs.table("tasks", ["name", "job", "machine", "minutes"], rows)


def knapsack(job: Job, inputs: Inputs) -> None:
    terms = (re.findall(r"(\d+) \* (\w+)", text) for text in [job.constraints[0], job.maximize])
    rows = ([name, grams, value] for (grams, name), (value, _) in zip(*terms, strict=True))
    inputs.table("items", ["name", "grams", "value"], rows)
    inputs.set(limit=job.constraints[0].split()[-1])


def tour(job: Job, inputs: Inputs) -> None:
    rows = []
    for town, leg in enumerate(job.minimize.split(" + ")):
        distances = re.findall(r"(?:\(|else )(\d+)", leg)
        rows.append([f"t{town}", *distances[:town], 0, *distances[town:]])
    inputs.table("distances", ["town", *(f"t{town}" for town in range(len(rows)))], rows)


def seating(job: Job, inputs: Inputs) -> None:
    friends = re.findall(r"(\d+) \* \((\w+) == (\w+)\)", job.maximize)
    rows: list[list[object]] = [[a, b, "friends", weight] for weight, a, b in friends]
    rows += [[*pair, "couple", 0] for pair in matches(job, r"(\w+) == (\w+)")]
    rows += [[*pair, "rivals", 0] for pair in matches(job, r"(\w+) != (\w+)")]
    sizes = matches(job, r"sum.* == (\d+)")
    inputs.set(numbers=f"range(1, {len(sizes) + 1})", seats=sizes[0][0])
    inputs.table("guests", ["name"], ([name] for name in job.variables))
    inputs.table("pairs", ["first", "second", "kind", "weight"], rows)


def killer(job: Job, inputs: Inputs) -> None:
    cages = matches(job, r"(.*) == (\d+)")
    cage_of = {cell: at for at, (cells, _) in enumerate(cages) for cell in cells.split(" + ")}
    numbers = [cage_of[cell] for cell in job.variables]
    inputs.set(cage=[numbers[at : at + 9] for at in range(0, 81, 9)])
    inputs.set(totals=[int(total) for _, total in cages])


# By the start of the job's name.
TWINS: dict[str, tuple[str, Callable[[Job, Inputs], None]]] = {
    "rota_best": ("rota", rota),
    "exams": ("exams", exams),
    "jobshop": ("jobshop", job_shop),
    "knapsack": ("knapsack", knapsack),
    "tsp": ("tour", tour),
    "seating": ("seating", seating),
    "killer": ("killer", killer),
}


def example_arguments(flat: Path, folder: Path) -> list[str] | None:
    """The arguments of `backtrail solve` for the example, if the job has one."""
    for prefix, (example, convert) in TWINS.items():
        if flat.name.startswith(prefix):
            inputs = Inputs(folder)
            convert(Job(**tomllib.loads(flat.read_text())), inputs)
            return [str(EXAMPLES / f"{example}.toml"), *inputs.flags]
    return None
