"""Prints random models, each with what Python's own `eval` makes of it over the full product.

Usage: oracle.py SEED COUNT. A line is a JSON object: `variables`, `constraints` and `objective`,
the positions of the `solutions` and of the `best` ones, and whether something `raises`.
"""

import functools
import itertools
import json
import math
import operator
import random
import sys
from fractions import Fraction


def compensated_sum(items):
    """The `sum` of Python 3.14, for earlier versions. Fractions give what each addition loses."""
    first = next((at for at, item in enumerate(items) if isinstance(item, float)), len(items))
    whole = [*items[:first], *itertools.accumulate(items[:first])]
    if first == len(items) or not all(-(2**63) <= number < 2**63 for number in whole):
        return functools.reduce(operator.add, items, 0)
    total, lost = sum(items[:first]) + items[first], 0.0
    for item in items[first + 1 :]:
        before, total = total, total + item
        if math.isfinite(total):
            lost += float(Fraction(before) + Fraction(float(item)) - Fraction(total))
    return total + lost


FUNCTIONS = {
    "abs": abs,
    "min": min,
    "max": max,
    "sum": sum if sys.version_info >= (3, 14) else compensated_sum,
    "all_different": lambda *items: all(a != b for a, b in itertools.combinations(items, 2)),
    "__builtins__": {},
}
LARGE = [2**31, 2**52 - 1, 2**53, 2**53 + 1, -(2**53) - 1, 2**63 - 1, -(2**63), 10**30, 3**70]
FLOATS = [0.0, 0.1, 0.5, -0.5, 1.0, 2.0, -2.5, 3.0, 1e-3, 2.0**53, 1e19, 1e300]
STRINGS = ["", "a", "b", "ab", "é"]
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
OPERATORS = ["+", "-", "*", "+", "-", "*", "/", "//", "%", "//", "%", "&", "|", "^"]


class Dice(random.Random):
    def style(self):
        self.pool = list(range(-4, 9))
        for extra, chance in ((LARGE, 0.2), (FLOATS, 0.3), (STRINGS, 0.12), ([True, False], 0.2)):
            if self.random() < chance:
                self.pool += extra

    def domain(self, most):
        size = self.randint(1, most)
        if size > 8 or self.random() < 0.4:
            first, step = self.randint(-9, 9), self.choice([1, 1, 2, 7, -1, -3])
            return range(first, first + size * step, step)
        return self.sample(self.pool, size)

    def value(self, names, depth):
        def part():
            return self.value(names, depth - 1)

        def parts(least):
            return ", ".join(part() for _ in range(self.randint(least, 3)))

        def small():
            return self.choice(["0", "1", "2", "3", "70", "-1", "0.5", f"({part()}) % 5"])

        if depth <= 0:
            return self.choice(names) if self.random() < 0.7 else repr(self.choice(self.pool))
        forms = [
            *[lambda: f"{part()} {self.choice(OPERATORS)} {part()}"] * 6,
            *[lambda: f"({part()}) {self.choice(OPERATORS)} ({part()})"] * 3,
            lambda: f"(({part()}) {self.choice(['**', '<<', '>>'])} ({small()}))",
            lambda: f"{self.choice('-+~-')}{self.choice(names)}{self.choice(['', ' ** 2'])}",
            lambda: f"({self.condition(names, depth - 1)})",
            lambda: f"({part()} {self.choice(['and', 'or'])} {part()})",
            lambda: f"({part()} if {self.condition(names, depth - 1)} else {part()})",
            lambda: f"abs({part()})",
            lambda: f"{self.choice(['min', 'max'])}({parts(2)})",
            lambda: f"{self.choice(['min', 'max', 'sum'])}([{parts(1)}])",
            lambda: self.value(names, 0),
        ]
        return self.choice(forms)()

    def linear(self, names):
        forms = ["{1}", "{0} * {1}", "{1} * {0}", "({1} == {0})", "{0} * ({1} - 1)", "{1} % 3"]
        if self.random() < 0.3:
            forms += ["0.1 * {1}", "{1} / 3", "({1} + {0}) * 0.7", "{1} * {1}", "{0} / ({1} * 0.5)"]
        terms = [self.choice(forms).format(self.randint(-3, 5), name) for name in names]
        return "".join(self.choice([" + ", " - "]) + term for term in terms).strip()

    def rounding(self, names):
        """A sum that loses digits, and the same terms joined by `+`."""
        forms = ["0.1 * {}", "{} / 3", "{} * 0.7", "{}", "{} * 0.5", "({} % 2 or 0.3)", "0.1"]
        if self.random() < 0.3:
            forms += ["1e16", "-1e16 * {}", "2**63", "1 / {}"]
        terms = [self.choice(forms).format(self.choice(names)) for _ in range(self.randint(3, 7))]
        return f"sum([{', '.join(terms)}])", " + ".join(terms)

    def condition(self, names, depth):
        def value():
            return self.value(names, self.randint(0, depth))

        def values(least):
            return ", ".join(value() for _ in range(self.randint(least, 4)))

        def part():
            return self.condition(names, depth - 1)

        def compared():
            return f"{self.choice(COMPARISONS)} {value()}"

        def listed():
            return f"{self.choice(['in', 'not in'])} [{values(0)}]"

        forms = [
            *[lambda: f"{value()} {compared()}"] * 4,
            lambda: f"{value()} {compared()} {compared()}",
            lambda: f"{value()} {self.choice(['', compared()])} {listed()}",
            lambda: f"all_different({values(0)})",
            lambda: f"{self.linear(names)} {self.choice(COMPARISONS)} {self.randint(-9, 30)}",
            value,
        ]
        if depth > 0:
            forms += [lambda: f"{part()} {self.choice(['and', 'or', 'or'])} {part()}"] * 3
            forms += [lambda: f"not {part()}"]
        return self.choice(forms)()

    def model(self):
        self.style()
        shapes = [[6], [6, 6], [5] * 3, [4] * 4, [3] * 6, [600], [90, 9], [4, 300], [12] * 3]
        variables = {f"v{n}": self.domain(most) for n, most in enumerate(self.choice(shapes))}
        names = list(variables)

        def some():
            return self.sample(names, self.randint(1, len(names)))

        constraints = [
            self.condition(some(), self.randint(0, 3)) for _ in range(self.randint(1, 3))
        ]
        if self.random() < 0.05:
            terms = [f"{name} + {self.randint(0, 3)}" for name in names]
            constraints[0] = f"all_different({', '.join([*terms, *map(str, range(7, 99, 2))])})"
        objective = self.linear(some()) if self.random() < 0.4 else self.value(some(), 2)
        if self.random() < 0.2:
            total, plain = self.rounding(names)
            other = self.choice([plain, str(self.randint(-9, 30) / 10)])
            constraints = [f"{total} {self.choice(COMPARISONS)} {other}"]
            objective = self.rounding(names)[0]
        return variables, constraints, objective


def run(code, scope):
    """The value, or None for a division by zero."""
    try:
        return eval(code, FUNCTIONS, scope)
    except ZeroDivisionError:
        return None


def solve(variables, constraints, objective):
    codes = [compile(text, "constraint", "eval") for text in constraints]
    cost, solutions, costs = compile(objective, "objective", "eval"), [], []
    for row in itertools.product(*map(enumerate, variables.values())):
        scope = {name: value for name, (_, value) in zip(variables, row, strict=True)}
        values, score = [run(code, scope) for code in codes], run(cost, scope)
        if all(values):
            solutions.append([position for position, _ in row])
            costs.append(None if score is None or math.isnan(score) else score)
    defined = [score for score in costs if score is not None]

    def where(pick):
        best = pick(defined, default=None)
        return [row for row, score in zip(solutions, costs, strict=True) if score == best]

    return {"solutions": solutions, "best": [where(min), where(max)], "raises": False}


def main():
    seed, count = map(int, sys.argv[1:])
    dice = Dice(seed)
    for _ in range(count):
        variables, constraints, objective = dice.model()
        # Python would repeat a string a great many times, which models refuse to do at all.
        if STRINGS[1] in dice.pool and (
            LARGE[0] in dice.pool or "70" in f"{constraints}{objective}"
        ):
            continue
        try:
            answer = solve(variables, constraints, objective)
        except (TypeError, ValueError, OverflowError):
            answer = {"raises": True}
        written = {name: repr(v) if isinstance(v, range) else v for name, v in variables.items()}
        case = {
            "variables": json.dumps(written),
            "constraints": constraints,
            "objective": objective,
        }
        print(json.dumps(case | answer))


if __name__ == "__main__":
    main()
