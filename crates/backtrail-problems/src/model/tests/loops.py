"""Prints random models with data, arrays and loops, each with what Python's `eval` makes of it.

Usage: loops.py SEED COUNT. A line is a JSON object: the `model`, its constraint's `text`, and the
positions of its `solutions`. An index outside its list fails a constraint.
"""

import itertools
import json
import random
import sys

DATA = {
    "n": "3",
    "w": [4, -1, 2],
    "m": [[0, 5, 1], [2, 2, 7], [3, 0, -4]],
    "price": {"a": 1, "b": 3, "c": 2},
    "pairs": "[(0, 1), (2, 2), (1, 0)]",
    "near": "{(i, j): i - 2 * j for i in range(-1, 3) for j in range(3)}",
    "ragged": [[1], [], [0, 2, 2]],
}
VARIABLES = {
    "x": {"over": ["range(n)"], "values": "range(3)"},
    "y": "range(-1, 3)",
    "s": {"over": [["p", "q"]], "values": ["a", "b", "c"]},
}
FUNCTIONS = {
    "count": lambda items, *value: list(items).count(*value) if value else sum(map(bool, items)),
    "all_different": lambda items: len(items := list(items)) == len(set(items)),
}

# Each kind of expression, with the forms that it can take. {i} is a new loop variable, and what is
# in capitals may use it.
FORMS = {
    "const": [
        "{const} + {const}", "{const} % 3", "w[{const} % 3]", "len({consts})", "sum({consts})",
        "max({consts}, default=0)", "m[-1][{const} % 2]", "({const} in {consts})", "price['b']",
        "w.index(2)", "price.get('z', {const})", "sorted(price.values())[1]",
    ],
    "consts": [
        "range({const} % 4)", "range(2, -2, -1)[{end}:{end}]", "w[{end}:{end}:{step}]",
        "m[{const} % 3]",
        "[{CONST} for {i} in {consts}]", "[{i} for {i} in {consts} if {CONST} > 0]", "[1, 0] * 2",
        "sorted({consts}, reverse=True)", "sorted(set({consts}) - {{1}})",
        "list(reversed({consts}))",
        "[v for k, v in price.items() if k != 'a']", "range(-70, 70, 3)[22:25]",
    ],
    "int": [
        "{const}", "{int} + {int}", "({int}) * ({int})", "6 // ({int})", "x[{const} % 3]",
        "x[({int}) % 3]",
        "w[{int}]", "x[y]", "m[x[0]][y]", "m[{const} % 3][{int}]", "near[y, x[1]]", "near[1, x[2]]",
        "price[{text}]", "price.get({text}, 9)", "sum({ints})", "len({ints})",
        "count({ints}, {int})",
        "min({ints}, default={int})", "max({ints}, default=-5)", "({int} if {test} else {int})",
        "count({TEST} for {i} in {ints})", "sum({INT} for {i} in {consts} if {TEST})", "({test})",
        "len(set({ints}))", "[{int}, {int}][{test}]", "sum(a * b for a, b in zip(w, x))",
        "sum(k * v for k, v in enumerate(x, 1))", "sum(ragged[x[0]])", "max(m[y])", "abs({int})",
        "{{0: {int}, 1: 5, 2: y}}[x[1]]", "(w if {test} else x)[1]", "list({ints}).count(1)",
    ],
    "ints": [
        "{consts}", "x", "x[{end}:{end}:{step}]", "[{int}, {int}]", "[{INT} for {i} in {ints}]",
        "[{INT} for {i} in {consts} if {TEST}]", "[{i} for {i} in {ints} if {TEST}]", "m[x[2]]",
        "[*x, y]", "list({ints}) + [y]", "[{i} + j for {i} in {consts} for j in x[1:] if j != {i}]",
    ],
    "test": [
        "{int} {order} {int}", "{int} {order} {int} {order} {int}", "({test} and {test})",
        "({test} or {test})",
        "(not {test})", "any({TEST} for {i} in {ints})",
        "all({TEST} for {i} in {consts} if {TEST})",
        "any([{TEST} for {i} in {consts}])", "all({ints})", "{int} in {ints}",
        "{int} not in {ints}",
        "({int}, {int}) {order} ({int}, {int})", "({int}, {int}) in pairs", "(y, x[0]) not in near",
        "list(x) {order} [{int}, 1, y, 0][:{end}]", "{text} == {text}", "{text} in ('a', 'c')",
        "all_different({ints})", "{int} in range(-100, 100, 3)", "0 <= {int} in {consts}",
        "all(i + 1 >= n or x[i] <= x[i + 1] for i in range(n))",
        "({text}, y) in [('a', 1), ('b', x[0])]",
        "any(i == 1 or w[2 * i] == y for i in range(9))",
    ],
    "text": ["s['p']", "s['q']", "'b'", "s[['p', 'q'][{test}]]", "'abc'[x[0]]"],
    "order": ["==", "!=", "<", "<=", ">", ">="],
    "end": ["", "", "1", "2", "-1", "-5", "7"],
    "step": ["", "2", "-1", "-2"],
}  # fmt: skip
LEAVES = {
    "const": ["0", "1", "2", "n", "-1"],
    "consts": ["w", "range(n)"],
    "int": ["y", "x[0]", "x[1]", "x[-1]", "1"],
    "ints": ["x", "w"],
    "test": ["y > 0", "x[0] == x[1]", "s['p'] != 'a'"],
    "text": ["s['p']", "s['q']"],
}


class Parts:
    """Fills in one form."""

    def __init__(self, dice, depth, names, form):
        self.dice, self.depth, self.names = dice, depth, names
        self.new = f"i{depth}"
        self.new_kind = "int" if "{i} in {ints}" in form else "const"

    def __getitem__(self, kind):
        if kind == "i":
            return self.new
        names = [*self.names, (self.new, self.new_kind)] if kind.isupper() else self.names
        return make(self.dice, kind.lower(), self.depth - 1, names)


def make(dice, kind, depth, names):
    usable = [name for name, own in names if kind in (own, "int")]
    if usable and dice.random() < 0.4:
        return dice.choice(usable)
    form = dice.choice(LEAVES[kind] if depth <= 0 and kind in LEAVES else FORMS[kind])
    text = form.format_map(Parts(dice, depth, names, form))
    return f"({text})" if kind in ("int", "const") and " " in text else text


def solve(text, is_generator):
    data = {}
    for name, value in DATA.items():
        data[name] = eval(value) if isinstance(value, str) else value
    code, solutions = compile(f"all({text})" if is_generator else text, "constraint", "eval"), []
    for row in itertools.product(*map(range, [3, 3, 3, 4, 3, 3])):
        strings = {"p": "abc"[row[4]], "q": "abc"[row[5]]}
        try:
            if eval(code, FUNCTIONS | data | {"x": list(row[:3]), "y": row[3] - 1, "s": strings}):
                solutions.append(row)
        except (ZeroDivisionError, IndexError):
            pass
    return solutions


def main():
    seed, count = map(int, sys.argv[1:])
    dice = random.Random(seed)
    for number in range(count):
        is_generator, depth = number % 4 == 0, dice.randint(1, 3)
        text = make(dice, "test", depth, [("k", "const")] if is_generator else [])
        if is_generator:
            text += f" for k in range(n) if {make(dice, 'test', 1, [('k', 'const')])}"
        model = json.dumps({"data": DATA, "variables": VARIABLES, "constraints": [text]})
        print(json.dumps({"model": model, "text": text, "solutions": solve(text, is_generator)}))


if __name__ == "__main__":
    main()
