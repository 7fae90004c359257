"""Solves a job with CP-SAT on one worker, and prints its answer and the seconds of the solve alone.

Usage: job_cp_sat.py FILE. It is right only for the kinds of job in job_kinds.py, and states them as
an experienced user would: a choice is a Boolean for each value, tasks kept apart are a no-overlap
constraint, a tour is a circuit, and the symmetry of exam slots is broken.
"""

import ast
import operator
import re
import sys
import time
from collections import defaultdict
from itertools import pairwise
from typing import Any

import tomllib
from ortools.sat.python import cp_model

OPERATORS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda value, values: value in values,
    ast.NotIn: lambda value, values: value not in values,
}
APART = re.compile(r"(\w+) \+ (\d+) <= (\w+) or \3 \+ (\d+) <= \1")
NEXT_PLACE = re.compile(r"\w+ != \d+ or \w+ == \w+ \+ 1")
CLASH = re.compile(r"([a-z]\w*) != ([a-z]\w*)")
HUGE = 10**6


def parse(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


class Translator:
    def __init__(self, domains: dict[str, Any]) -> None:
        self.model: Any = cp_model.CpModel()
        self.domains = domains
        # A variable becomes an integer, or a Boolean for each value, or both, as its uses need.
        self.integers: dict[str, Any] = {}
        self.choices: dict[str, dict[Any, Any]] = {}
        self.quotients: dict[str, Any] = {}
        # On one worker, a tour needs the cuts of level 2, and a job shop is faster at level 0.
        self.linearization_level = 1

    def integer(self, name: str) -> Any:
        if name not in self.integers:
            domain = cp_model.Domain.from_values(list(self.domains[name]))
            self.integers[name] = self.model.new_int_var_from_domain(domain, name)
        return self.integers[name]

    def choice(self, name: str) -> dict[Any, Any]:
        if name not in self.choices:
            if list(self.domains[name]) == [0, 1]:
                return {0: ~self.integer(name), 1: self.integer(name)}
            self.choices[name] = {v: self.model.new_bool_var("") for v in self.domains[name]}
            self.model.add_exactly_one(self.choices[name].values())
        return self.choices[name]

    def equals(self, name: str, value: Any) -> Any:
        return self.choice(name).get(value, self.model.new_constant(0))

    def link_choices_to_integers(self) -> None:
        for name, variable in self.integers.items():
            for value, chosen in self.choices.get(name, {}).items():
                self.model.add(variable == value).only_enforce_if(chosen)
                self.model.add(variable != value).only_enforce_if(~chosen)

    def number(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant() | ast.UnaryOp():
                return ast.literal_eval(node)
            case ast.Name(name):
                return self.integer(name)
            case ast.BinOp(left, ast.FloorDiv(), right):
                key = ast.unparse(node)
                if key not in self.quotients:
                    self.quotients[key] = self.model.new_int_var(0, HUGE, "")
                    operands = self.number(left), self.number(right)
                    self.model.add_division_equality(self.quotients[key], *operands)
                return self.quotients[key]
            case ast.BinOp(left, op, right):
                return OPERATORS[type(op)](self.number(left), self.number(right))
            case ast.Call(ast.Name("sum"), [ast.List(terms)]):
                return cp_model.LinearExpr.sum([self.number(term) for term in terms])
            case ast.Call(ast.Name("max"), [ast.Name(), *_] as terms):
                return self.highest_choice([ast.unparse(term) for term in terms])
            case ast.Call(ast.Name("max"), terms):
                largest = self.model.new_int_var(0, HUGE, "")
                self.model.add_max_equality(largest, [self.number(term) for term in terms])
                return largest
            case ast.IfExp(ast.Compare(ast.Name(name))):
                costs = {}
                while isinstance(node, ast.IfExp) and isinstance(node.test, ast.Compare):
                    costs[self.number(node.test.comparators[0])] = self.number(node.body)
                    node = node.orelse
                last = self.number(node)
                return sum(costs.get(v, last) * chosen for v, chosen in self.choice(name).items())
        return self.literal(node)

    def highest_choice(self, names: list[str]) -> Any:
        """The number of slots in use, to be minimised, where slots count from 1."""
        used = [
            self.model.new_bool_var("") for _ in range(max(max(self.domains[n]) for n in names))
        ]
        for earlier, later in pairwise(used):
            self.model.add_implication(later, earlier)
        for name in names:
            for slot, chosen in self.choice(name).items():
                self.model.add_implication(chosen, used[slot - 1])
        return sum(used)

    def literal(self, node: ast.expr) -> Any:
        """A Boolean that is true exactly when `node` is."""
        match node:
            case ast.Compare(ast.Name(name), [ast.Eq() | ast.NotEq() as op], [ast.Constant(value)]):
                chosen = self.equals(name, value)
                return chosen if isinstance(op, ast.Eq) else ~chosen
            case ast.Compare(ast.Name(a), [ast.Eq()], [ast.Name(b)]):
                same = self.model.new_bool_var("")
                for value in self.choice(a) | self.choice(b):
                    x, y = self.equals(a, value), self.equals(b, value)
                    for clause in [[~x, ~y, same], [~same, ~x, y], [~same, x, ~y]]:
                        self.model.add_bool_or(clause)
                return same
            case ast.BoolOp(ast.Or(), parts):
                either = self.model.new_bool_var("")
                self.model.add_max_equality(either, [self.literal(part) for part in parts])
                return either
            case ast.Compare(low, [ast.Lt(), ast.LtE()], [middle, high]):
                inside, number = self.model.new_bool_var(""), self.number(middle)
                domain = cp_model.Domain(self.number(low) + 1, self.number(high))
                for values, condition in [(domain, inside), (domain.complement(), ~inside)]:
                    constraint = self.model.add_linear_expression_in_domain(number, values)
                    constraint.only_enforce_if(condition)
                return inside
        raise ValueError(f"cannot state {ast.unparse(node)}")

    def require(self, node: ast.expr, *conditions: Any) -> None:
        """Makes `node` true wherever all of `conditions` are."""
        match node:
            case ast.BoolOp(ast.And(), parts):
                for part in parts:
                    self.require(part, *conditions)
            case ast.BoolOp(ast.Or(), [*others, last]):
                self.require(last, *conditions, *(~self.literal(part) for part in others))
            case ast.Call(ast.Name("all_different"), arguments):
                self.all_different([ast.unparse(argument) for argument in arguments])
            case ast.Compare(ast.Name(name), [op], [ast.Constant() | ast.List() as constant]):
                holds, other = OPERATORS[type(op)], ast.literal_eval(constant)
                allowed = [value for value in self.domains[name] if holds(value, other)]
                if name in self.integers:
                    domain = cp_model.Domain.from_values(allowed)
                    constraint = self.model.add_linear_expression_in_domain(
                        self.integers[name], domain
                    )
                elif isinstance(op, ast.NotEq):
                    constraint = self.model.add_bool_or([self.literal(node)])
                else:
                    constraint = self.model.add_bool_or(self.choice(name)[v] for v in allowed)
                constraint.only_enforce_if(conditions)
            case ast.Compare(ast.Name(a), [ast.Eq() | ast.NotEq() as op], [ast.Name(b)]):
                for value in self.choice(a):
                    x, y = self.equals(a, value), self.equals(b, value)
                    clause = self.model.add_bool_or(~x, y if isinstance(op, ast.Eq) else ~y)
                    clause.only_enforce_if(conditions)
            case ast.Compare(left, ops, rights):
                numbers = [self.number(side) for side in [left, *rights]]
                for op, (a, b) in zip(ops, pairwise(numbers), strict=True):
                    self.model.add(OPERATORS[type(op)](a, b)).only_enforce_if(conditions)
            case _:
                raise ValueError(f"cannot state {ast.unparse(node)}")

    def all_different(self, names: list[str]) -> None:
        if not all(name in self.choices for name in names):
            self.model.add_all_different([self.integer(name) for name in names])
            return
        takers = defaultdict(list)
        for name in names:
            for value, chosen in self.choice(name).items():
                takers[value].append(chosen)
        add = (
            self.model.add_exactly_one if len(takers) == len(names) else self.model.add_at_most_one
        )
        for literals in takers.values():
            add(literals)

    def machines(self, pairs: list[re.Match[str]]) -> None:
        """A task is on one machine, so it and those that it is kept from are all of that one's."""
        sharing: dict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
        for pair in pairs:
            first, second = (pair[1], pair[2]), (pair[3], pair[4])
            sharing[first] |= {first, second}
            sharing[second] |= {first, second}
        for tasks in sorted({tuple(sorted(tasks)) for tasks in sharing.values()}):
            self.linearization_level = 0
            self.model.add_no_overlap(
                self.model.new_fixed_size_interval_var(self.integer(start), int(length), "")
                for start, length in tasks
            )

    def pin_a_clique(self, clashes: list[re.Match[str]]) -> None:
        """Slots are interchangeable, so exams that all clash may take the first ones in order."""
        neighbours: dict[str, set[str]] = defaultdict(set)
        for clash in clashes:
            neighbours[clash[1]].add(clash[2])
            neighbours[clash[2]].add(clash[1])
        cliques = [[name] for name in neighbours]
        for name in sorted(neighbours, key=lambda name: -len(neighbours[name])):
            for clique in cliques:
                if neighbours[name].issuperset(clique):
                    clique.append(name)
        largest: list[str] = max(cliques, key=len, default=[])
        for slot, name in enumerate(largest, start=1):
            self.model.add_bool_or([self.equals(name, slot)])

    def circuit(self, successors: list[str]) -> None:
        self.linearization_level = 2
        arcs = enumerate(self.choice(name) for name in successors)
        self.model.add_circuit([(a, b, used) for a, row in arcs for b, used in row.items()])


def state(document: dict[str, Any]) -> Translator:
    variables, texts = document["variables"], document["constraints"]
    translator = Translator({k: eval(v) if isinstance(v, str) else v for k, v in variables.items()})
    for goal in document.keys() & {"minimize", "maximize"}:
        getattr(translator.model, goal)(translator.number(parse(document[goal])))
    if texts[1:] and all(NEXT_PLACE.fullmatch(text) for text in texts[1:]):
        translator.circuit(re.findall(r"\w+", texts[0])[1:])
    else:
        translator.machines([pair for text in texts if (pair := APART.fullmatch(text))])
        for text in texts:
            if not APART.fullmatch(text):
                translator.require(parse(text))
    if document.get("minimize", "").startswith("max("):
        translator.pin_a_clique([clash for text in texts if (clash := CLASH.fullmatch(text))])
    translator.link_choices_to_integers()
    return translator


def main() -> None:
    with open(sys.argv[1], "rb") as file:
        translator = state(tomllib.load(file))
    model, solver = translator.model, cp_model.CpSolver()
    solver.parameters.linearization_level = translator.linearization_level
    solver.parameters.num_workers = 1
    started = time.process_time()
    status = solver.solve(model)
    seconds = time.process_time() - started
    if status == cp_model.INFEASIBLE:
        print("infeasible", seconds)
    elif status == cp_model.OPTIMAL:
        print(round(solver.objective_value) if model.has_objective() else "feasible", seconds)
    else:
        sys.exit(solver.status_name(status))


if __name__ == "__main__":
    main()
