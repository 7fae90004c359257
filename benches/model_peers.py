"""Solves a model file with another library, and prints its solutions' number and the seconds taken.

Usage: model_peers.py strings|functions|cp-sat FILE. The first two are python-constraint2's ways to
take a constraint. Importing, and reading the file, are not timed.
"""

import re
import sys
import time

import tomllib


def python_constraint(variables, constraints, as_functions):
    problem = constraint.Problem()
    for name, values in variables.items():
        problem.addVariable(name, list(values))
    for text in constraints:
        names = [name for name in dict.fromkeys(re.findall(r"\w+", text)) if name in variables]
        if text.startswith("all_different"):
            problem.addConstraint(constraint.AllDifferentConstraint(), names)
        elif as_functions:
            problem.addConstraint(eval(f"lambda {', '.join(names)}: {text}"), names)
        else:
            problem.addConstraint([text])
    return len(problem.getSolutions())


def cp_sat(variables, constraints):
    class Counter(cp_model.CpSolverSolutionCallback):
        solutions = 0

        def on_solution_callback(self):
            self.solutions += 1

    model, solver, counter = cp_model.CpModel(), cp_model.CpSolver(), Counter()
    scope = {
        name: model.new_int_var_from_domain(cp_model.Domain.from_values(list(values)), name)
        for name, values in variables.items()
    }
    for text in constraints:
        if text.startswith("all_different"):
            eval(text, {"all_different": model.add_all_different}, scope)
        else:
            model.add(eval(text, {}, scope))
    solver.parameters.num_workers, solver.parameters.enumerate_all_solutions = 1, True
    solver.solve(model, counter)
    return counter.solutions


way, path = sys.argv[1:]
with open(path, "rb") as file:
    document = tomllib.load(file)
domains = {name: eval(v) if isinstance(v, str) else v for name, v in document["variables"].items()}
if way == "cp-sat":
    from ortools.sat.python import cp_model

    started = time.perf_counter()
    count = cp_sat(domains, document["constraints"])
else:
    import constraint

    started = time.perf_counter()
    count = python_constraint(domains, document["constraints"], way == "functions")
print(count, time.perf_counter() - started)
