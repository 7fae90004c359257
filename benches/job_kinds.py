"""Seeded generators of everyday planning jobs, written as a user would write their models."""

import json
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, pairwise, product
from random import Random


@dataclass
class Job:
    variables: dict[str, str | list[int] | list[str]]
    constraints: list[str] = field(default_factory=list)
    minimize: str = ""
    maximize: str = ""

    def toml(self) -> str:
        goals = {"minimize": self.minimize, "maximize": self.maximize}
        lines = [f'{key} = "{goal}"' for key, goal in goals.items() if goal]
        lines += [f"constraints = {json.dumps(self.constraints, indent=2)}", "", "[variables]"]
        lines += [f"{name} = {json.dumps(values)}" for name, values in self.variables.items()]
        return "\n".join(lines) + "\n"


def span(low: int, high: int) -> str:
    return f"range({low}, {high + 1})"


def total(terms: Iterable[str]) -> str:
    return f"sum([{', '.join(terms)}])"


def all_different(names: Iterable[str]) -> str:
    return f"all_different({', '.join(names)})"


def lookup(name: str, costs: dict[int, int]) -> str:
    *first, (_, last) = costs.items()
    return "(" + "".join(f"{cost} if {name} == {key} else " for key, cost in first) + f"{last})"


def rota(random: Random, staff: int = 12, days: int = 14, shifts: int = 10) -> Job:
    """Each person works up to `shifts` shifts a fortnight, and the cover needs 9⅓ of each."""
    grid = [[f"n{person}_d{day}" for day in range(days)] for person in range(staff)]
    job = Job({cell: ["off", "day", "eve", "night"] for row in grid for cell in row})
    add, fortnights = job.constraints.append, days // 14
    for column in zip(*grid, strict=True):
        for shift, cover in [("day", staff // 4), ("eve", staff // 4), ("night", staff // 6)]:
            add(total(f"{cell} == '{shift}'" for cell in column) + f" == {cover}")
    for row in grid:
        for today, tomorrow in pairwise(row):
            add(f"{today} != 'night' or {tomorrow} in ['night', 'off']")
            add(f"{today} != 'eve' or {tomorrow} != 'day'")
        for day in range(days - 5):
            add(" or ".join(f"{cell} == 'off'" for cell in row[day : day + 6]))
        worked = total(f"{cell} != 'off'" for cell in row)
        nights = total(f"{cell} == 'night'" for cell in row)
        weekends = total(f"{cell} != 'off'" for day, cell in enumerate(row) if day % 7 >= 5)
        for count, most in [(worked, shifts), (nights, 3), (weekends, 3)]:
            add(f"{(most - 1) * fortnights} <= {count} <= {most * fortnights}")
        for cell in random.sample(row, fortnights):
            add(f"{cell} == 'off'")
    return job


def rota_best(random: Random) -> Job:
    job = rota(random)
    job.minimize = total(
        f"{random.randint(1, 5)} * (n{person}_d{day} != '{random.choice(['off', shift])}')"
        for person in range(12)
        for day, shift in zip(
            random.sample(range(14), 5), random.choices(["day", "eve"], k=5), strict=True
        )
    )
    return job


def rota_with_too_much_leave(random: Random) -> Job:
    """The two on one night cannot work the next day or evening, and too many others are away."""
    job = rota(random)
    day, people = random.randrange(13), random.sample(range(12), 12)
    job.constraints += [f"n{person}_d{day + 1} == 'off'" for person in people[:4]]
    job.constraints += [f"n{person}_d{day} != 'night'" for person in people[:5]]
    job.constraints += [f"n{people[4]}_d{day + 1} == 'night'"]
    return job


def exams(random: Random) -> Job:
    names = [f"e{exam}" for exam in range(40)]
    # Each student takes three exams of one department, and some take one of any other too.
    students = []
    for _ in range(400):
        first = 10 * random.randrange(4)
        elective = [random.choice(names)] if random.random() < 0.3 else []
        students.append({*random.sample(names[first : first + 10], 3), *elective})
    clashes = {pair for taken in students for pair in combinations(sorted(taken), 2)}
    seats = {name: sum(name in taken for taken in students) for name in names}
    job = Job(dict.fromkeys(names, span(1, 20)), minimize=f"max({', '.join(names)})")
    job.constraints = [f"{a} != {b}" for a, b in sorted(clashes)]
    for slot in range(1, 21):
        job.constraints.append(total(f"{seats[e]} * ({e} == {slot})" for e in names) + " <= 160")
    return job


def school(random: Random) -> Job:
    hours = {"math": 5, "lang": 5, "sci": 4, "hist": 3, "geo": 3, "latin": 3, "art": 2, "gym": 3}
    lessons = {
        (group, subject): [f"c{group}_{subject}{k}" for k in range(count)]
        for group in range(6)
        for subject, count in hours.items()
    }
    job = Job({name: span(0, 29) for names in lessons.values() for name in names})
    add = job.constraints.append
    for names in lessons.values():
        job.constraints += [f"{a} // 6 < {b} // 6" for a, b in pairwise(names)]
    for group in range(6):
        add(all_different(name for subject in hours for name in lessons[group, subject]))
    for subject, count in hours.items():
        groups = random.sample(range(6), 6)
        for taught in [groups[:3], groups[3:]] if count > 3 else [groups]:
            names = [name for group in taught for name in lessons[group, subject]]
            away = sorted(random.sample(range(30), 4))
            add(all_different(names))
            job.constraints += [f"{name} not in {away}" for name in names]
    add(all_different(name for group in range(6) for name in lessons[group, "sci"]))
    return job


def knapsack(random: Random, items: int) -> Job:
    weights = {f"i{item}": random.randint(10, 100) for item in range(items)}
    load = " + ".join(f"{weight} * {name}" for name, weight in weights.items())
    value = " + ".join(f"{w + random.randint(-9, 40)} * {name}" for name, w in weights.items())
    capacity = sum(weights.values()) * 2 // 5
    return Job({name: [0, 1] for name in weights}, [f"{load} <= {capacity}"], maximize=value)


def bin_packing(random: Random) -> Job:
    sizes = sorted((random.randint(20, 100) for _ in range(30)), reverse=True)
    job = Job({f"i{item}": span(1, min(item + 1, 16)) for item in range(30)})
    job.minimize = f"max({', '.join(job.variables)})"
    for box in range(1, 17):
        load = total(f"{sizes[item]} * (i{item} == {box})" for item in range(box - 1, 30))
        job.constraints.append(f"{load} <= 150")
    return job


def job_shop(random: Random, jobs: int, machines: int, longest: int) -> Job:
    routes = [[f"j{job}_{step}" for step in range(machines)] for job in range(jobs)]
    lengths = {task: random.randint(1, longest) for route in routes for task in route}
    end = {task: f"{task} + {length}" for task, length in lengths.items()}
    job = Job(dict.fromkeys(lengths, span(0, sum(lengths.values()))))
    job.minimize = f"max({', '.join(end[route[-1]] for route in routes)})"
    job.constraints = [f"{end[a]} <= {b}" for route in routes for a, b in pairwise(route)]
    for tasks in zip(*(random.sample(route, machines) for route in routes), strict=True):
        job.constraints += [
            f"{end[a]} <= {b} or {end[b]} <= {a}" for a, b in combinations(tasks, 2)
        ]
    return job


def tour(random: Random, size: int) -> Job:
    """`nextK` follows city K, and `posK`, its place in the tour, rules out shorter cycles."""
    places = [(random.randrange(1000), random.randrange(1000)) for _ in range(size)]
    job, legs = Job({}, [all_different(f"next{a}" for a in range(size))]), []
    for a in range(size):
        costs = {b: round(math.dist(places[a], places[b])) for b in range(size) if b != a}
        legs.append(lookup(f"next{a}", costs))
        job.variables[f"next{a}"] = list(costs)
        job.constraints += [f"next{a} != {b} or pos{b} == pos{a} + 1" for b in costs if b]
    job.variables |= {f"pos{a}": span(1, size - 1) if a else [0] for a in range(size)}
    job.minimize = " + ".join(legs)
    return job


def assignment(random: Random) -> Job:
    names = [f"w{worker}" for worker in range(20)]
    costs = (lookup(name, {task: random.randint(10, 99) for task in range(20)}) for name in names)
    return Job(dict.fromkeys(names, span(0, 19)), [all_different(names)], " + ".join(costs))


def seating(random: Random) -> Job:
    guests = [f"g{guest}" for guest in range(48)]
    couples = [(guests[k], guests[k + 1]) for k in range(0, 32, 2)]
    pairs = random.sample([pair for pair in combinations(guests, 2) if pair not in couples], 50)
    job = Job({guest: [1] if guest == "g0" else span(1, 6) for guest in guests})
    for table in range(1, 7):
        job.constraints.append(total(f"{guest} == {table}" for guest in guests) + " == 8")
    job.constraints += [f"{a} == {b}" for a, b in couples] + [f"{a} != {b}" for a, b in pairs[:10]]
    job.maximize = total(f"{random.randint(1, 5)} * ({a} == {b})" for a, b in pairs[10:])
    return job


def league(random: Random) -> Job:
    """`mA_B` is the round of a match, and `hA_R` is 1 if team A is at home in round R."""
    matches = {pair: f"m{pair[0]}_{pair[1]}" for pair in combinations(range(12), 2)}
    home = [[f"h{team}_{week}" for week in range(11)] for team in range(12)]
    job = Job(dict.fromkeys(matches.values(), span(0, 10)))
    job.variables |= {name: [0, 1] for row in home for name in row}
    add = job.constraints.append
    for team, row in enumerate(home):
        add(all_different(name for pair, name in matches.items() if team in pair))
        add(f"5 <= {total(row)} <= 6")
        job.constraints += [f"1 <= {' + '.join(row[week : week + 3])} <= 2" for week in range(9)]
        add(f"{random.choice(row)} == 0")
    for ((a, b), name), week in product(matches.items(), range(11)):
        add(f"{name} != {week} or {home[a][week]} != {home[b][week]}")
    job.constraints += [f"{a} + {b} <= 1" for a, b in zip(*random.sample(home, 2), strict=True)]
    return job


def killer(random: Random) -> Job:
    def shuffled_lines() -> list[int]:
        return [3 * b + k for b in random.sample(range(3), 3) for k in random.sample(range(3), 3)]

    rows, columns, digits = shuffled_lines(), shuffled_lines(), random.sample(range(1, 10), 9)
    names = {(r, c): f"r{r}c{c}" for r in range(9) for c in range(9)}
    grid = {(r, c): digits[(3 * rows[r] + rows[r] // 3 + columns[c]) % 9] for r, c in names}
    job = Job(dict.fromkeys(names.values(), span(1, 9)))
    add = job.constraints.append
    for k in range(9):
        add(all_different(names[k, c] for c in range(9)))
        add(all_different(names[r, k] for r in range(9)))
        add(all_different(names[r, c] for r, c in names if r // 3 * 3 + c // 3 == k))
    free = list(names)
    while free:
        cage = [free.pop(0)]
        for _ in range(random.randint(2, 4)):
            beside = [cell for cell in free if any(math.dist(cell, at) == 1 for at in cage)]
            if unlike := [cell for cell in beside if all(grid[cell] != grid[at] for at in cage)]:
                cage.append(random.choice(unlike))
                free.remove(cage[-1])
        add(" + ".join(names[cell] for cell in cage) + f" == {sum(grid[cell] for cell in cage)}")
        if len(cage) > 1:
            add(all_different(names[cell] for cell in cage))
    return job


def nonogram(random: Random) -> Job:
    """Each block has a start, and a cell is filled if a block covers it."""
    picture = {f"p{r}_{c}": random.choice("##  #") for r in range(15) for c in range(15)}
    lines = {f"r{r}": [f"p{r}_{c}" for c in range(15)] for r in range(15)}
    lines |= {f"c{c}": [f"p{r}_{c}" for r in range(15)] for c in range(15)}
    job = Job({cell: [0, 1] for cell in picture})
    for line, cells in lines.items():
        lengths = [len(block) for block in "".join(picture[cell] for cell in cells).split()]
        slack, start = 16 - sum(lengths) - len(lengths), 0
        covers: list[list[str]] = [[] for _ in cells]
        for k, length in enumerate(lengths):
            job.variables[f"{line}_{k}"] = span(start, start + slack)
            if k:
                job.constraints.append(f"{line}_{k - 1} + {lengths[k - 1]} < {line}_{k}")
            for at in range(start, start + slack + length):
                covers[at].append(f"{at - length} < {line}_{k} <= {at}")
            start += length + 1
        for cell, blocks in zip(cells, covers, strict=True):
            job.constraints.append(f"{cell} == ({' or '.join(blocks) or 0})")
    return job


def versions(random: Random) -> Job:
    """Version 0 is not installed, and 1 is the newest. Five packages are wanted."""
    releases = [random.randint(4, 15) for _ in range(60)]
    job = Job({f"p{package}": span(0, count) for package, count in enumerate(releases)})
    job.minimize = total(job.variables)
    job.constraints = [f"p{package} != 0" for package in range(5)]
    for package in range(55):
        for needed in random.sample(range(package + 1, 60), random.randint(1, 4)):
            for version in range(1, releases[package] + 1):
                age = (version - 1) * releases[needed] // releases[package] + 1
                low, high = max(1, age - random.randint(0, 3)), age + random.randint(0, 4)
                if random.random() < 0.85:
                    job.constraints.append(
                        f"p{package} != {version} or {low} <= p{needed} <= {high}"
                    )
    return job


def long_sum(_: Random) -> Job:
    names = [f"x{k}" for k in range(20_000)]
    return Job(dict.fromkeys(names, span(0, 9)), maximize=total(names))


EVERYDAY: dict[str, Callable[[Random], Job]] = {
    "rota_best": rota_best,
    "rota_feasible": rota,
    "rota_infeasible_leave": rota_with_too_much_leave,
    "rota_infeasible_hours": partial(rota, shifts=9),
    "exams40": exams,
    "school6": school,
    "knapsack50": partial(knapsack, items=50),
    "knapsack200": partial(knapsack, items=200),
    "binpack30": bin_packing,
    "jobshop6x6": partial(job_shop, jobs=6, machines=6, longest=10),
    "jobshop10x5": partial(job_shop, jobs=10, machines=5, longest=99),
    "tsp15": partial(tour, size=15),
    "tsp25": partial(tour, size=25),
    "assign20": assignment,
    "seating48": seating,
    "league12": league,
    "killer": killer,
    "nonogram15": nonogram,
    "versions60": versions,
}
LARGE: dict[str, Callable[[Random], Job]] = {
    "rota60x28": partial(rota, staff=60, days=28),
    "sum20000": long_sum,
}
