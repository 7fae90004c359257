import copy
import dataclasses
import datetime
import enum
import itertools
import operator
import pickle
import random

import backtrail as bt
import numpy as np
import pandas as pd
import pytest
from backtrail import Model

ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod]
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


def two(values=range(-2, 4)):
    model = Model()
    return model, model.variable("x", values), model.variable("y", values)


def pairs(model):
    return sorted((solution["x"], solution["y"]) for solution in model)


def number(chance, depth):
    """A function that computes alike on integers and on variable objects."""
    if depth == 0:
        constant = chance.randint(-3, 3)
        return chance.choice([lambda x, y: x, lambda x, y: y, lambda x, y: constant])
    a, b = number(chance, depth - 1), number(chance, chance.randrange(depth))
    a, b = chance.sample([a, b], 2)
    others = [lambda p, q: -p * q, lambda p, q: abs(p - q), lambda p, q: -(p**2) + q]
    others += [lambda p, q: sum([p, q])]
    apply = chance.choice(ARITHMETIC * 2 + COMPARISONS[:3] + others)
    return lambda x, y: apply(a(x, y), b(x, y))


@pytest.mark.parametrize("seed", range(4))
def test_operators_mean_what_they_do_on_integers(seed):
    chance = random.Random(seed)
    for _ in range(50):
        left, right, compare = number(chance, 3), number(chance, 2), chance.choice(COMPARISONS)
        model, x, y = two()

        def holds(x, y, left=left, right=right, compare=compare):
            try:
                return compare(left(x, y), right(x, y))
            except ZeroDivisionError:
                return False

        expected = [pair for pair in itertools.product(range(-2, 4), repeat=2) if holds(*pair)]
        assert pairs(model.add(holds(x, y))) == expected, holds(x, y)


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        (lambda x, y: (x > 0) & ((y > 0) | ~(x < y)), "x > 0 and (y > 0 or not x < y)"),
        (lambda x, y: ~((x > 0) & (y > 0)) + x == 2, "(not (x > 0 and y > 0)) + x == 2"),
        (lambda x, y: (x > 0) ^ (y > 0), "(x > 0) != (y > 0)"),
        (lambda x, y: True & (x == y), "x == y"),
        (lambda x, y: (-2) ** abs(x) > -(y**2), "(-2) ** abs(x) > -y ** 2"),
        (lambda x, y: np.int8(100) * x + np.float32(0.1) < y, "100 * x + 0.1 < y"),
        (lambda x, y: np.int64(1) < x - np.True_, "1 < x - 1"),
        (lambda x, y: np.sum([x, y]) == 3, "x + y == 3"),
        (lambda x, y: x.is_in({3, 1}) & ~y.is_in(np.arange(3)), "x in [1, 3] and y not in [0,1,2]"),
        (lambda x, y: bt.minimum(x, y, 1) == bt.maximum([x, 0]), "min(x, y, 1) == max(x, 0)"),
        (lambda x, y: bt.any_of(v > 2 for v in (x, y)), "x > 2 or y > 2"),
        (lambda x, y: bt.all_of(x > 1, y > 1) | bt.any_of([]), "x > 1 and y > 1"),
        (lambda x, y: bt.if_then((x > 0) | (y > 0), x == y), "x == y or (x <= 0 and y <= 0)"),
        (lambda x, y: bt.if_else(x > 0, x, 2) + 1 == y, "(x if x > 0 else 2) + 1 == y"),
        (lambda x, y: bt.all_different(x, y, 0), "x != y and x and y"),
        (lambda x, y: bt.no_overlap([x, y], np.array([2, 3])), "x + 2 <= y or y + 3 <= x"),
        (lambda x, y: bt.cumulative([x, y], [1, 1], [2, 2], 3), "x != y"),
        (lambda x, y: bt.circuit([x, y, 0]), "x == 1 and y == 2"),
        (lambda x, y: bt.in_table([x, y], np.array([[1, 2], [2, 3]])), "0 < x == y - 1"),
        (lambda x, y: bt.element([3, y], x) == 3, "x in [-2, 0] or (x in [-1, 1] and y == 3)"),
        (lambda x, y: bt.element({2: 0, 3: 1}, x) == y, "x > 1 and y == x - 2"),
        (lambda x, y: bt.element(np.eye(4), abs(x), abs(y)) == 1, "abs(x) == abs(y)"),
    ],
)
def test_objects_and_text_have_the_same_solutions(rule, text):
    model, x, y = two()
    assert pairs(model.add(rule(x, y))) == pairs(two()[0].add(text)) != []


def test_objects_resume_the_checkpoint_of_the_same_text():
    model, x, y = two(range(30))
    with pytest.raises(bt.NodeLimit):
        model.add(x * y % 7 == 3).first(checkpoint="saved", max_nodes=1)
    text = Model(dict.fromkeys("xy", range(30)), "x * y % 7 == 3")
    assert text.first(checkpoint="saved") == {"x": 1, "y": 3}


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda x, y: 1 <= x <= 3, "for 1 <= x <= 3"),
        (lambda x, y: x in [1, 2], "is_in"),
        (lambda x, y: x in {1, 2}, "is_in"),
        (lambda x, y: x in range(3), "is_in"),
        (lambda x, y: x in np.arange(3), "is_in"),
        (lambda x, y: x == [1, 2], "is_in"),
        (lambda x, y: max(x, y), "maximum"),
        (lambda x, y: x > 1 and y > 1, "for and"),
        (lambda x, y: any(v > 1 for v in (x, y)), "any_of"),
        (lambda x, y: (x, y) == (1, 2), "neither true nor false"),
        (lambda x, y: [5, 6][x], "element"),
        (lambda x, y: {1: 5}.get(x), "element"),
        (lambda x, y: int(x), "result.values"),
        (lambda x, y: (y > 0) & x <= 3, "brackets"),
        (lambda x, y: ~x, "brackets"),
    ],
)
def test_what_python_cannot_overload_raises_with_advice(misuse, advice):
    with pytest.raises(TypeError, match=advice):
        misuse(*two()[1:])


def test_two_models_do_not_mix():
    (model, x, _), (other, y, _) = two(), two()
    for mix in [
        lambda: x + y,
        lambda: bt.all_different([x, y]),
        lambda: model.add(y > 0),
        lambda: model.minimize(y),
        lambda: model.solve()[y],
        lambda: other.add((lambda a: a, [x])).count(),
    ]:
        with pytest.raises(ValueError, match=r"(two|another) model"):
            mix()


@pytest.mark.parametrize(
    "add", [lambda total, x: total + x, lambda total, x: x + total, lambda total, x: total - -x]
)
def test_a_long_sum_meets_no_nesting_limit(add):
    model = Model()
    x, total = model.variable("x", range(3)), 0
    for _ in range(100_000):
        total = add(total, x)
    assert list(model.add(total == 200_000)) == [{"x": 2}]


def test_text_that_doubles_is_refused():
    _, total, _ = two()
    with pytest.raises(ValueError, match="too long"):
        for _ in range(60):
            total = total * total


def test_any_name_and_any_value_can_be_used():
    shift = enum.Enum("Shift", "DAY NIGHT")
    odd, days = "it's \\ a\n'] or [\"", [datetime.date(2024, 2, n) for n in (9, 10)]
    model = Model()
    a, b = model.variable("x[0]", [odd, "b"]), model.variable(("x", 0), list(shift))
    c, d = model.variable("if", days), model.variable("x 0", [None, (1, 2)])
    model.add(a == odd, b != shift.DAY, c > np.datetime64("2024-02-09"), d == (1, 2))
    assert list(model) == [{"x[0]": odd, ("x", 0): shift.NIGHT, "if": days[1], "x 0": (1, 2)}]


def test_an_array_is_indexed_by_keys_slices_and_variables():
    model = Model()
    grid, at = model.array("g", ["a", "b"], range(3), values=[0, 1]), model.variable("at", range(3))
    model.add(np.array([1, 2, 4]) @ grid["a"] == 2, grid["a", at], ~grid["b"][-1])
    model.add(sum(grid[:, 0]) == 1, bt.all_different(grid["b", :2]))
    (only,) = model
    assert only == {"g": {"a": [0, 1, 0], "b": [1, 0, 0]}, "at": 1}
    assert (only[grid["b"]], only[grid["a", 1]], only[at]) == ([1, 0, 0], 1, 1)
    for error, index in [(KeyError, "c"), (IndexError, ("a", 3)), (IndexError, ("a", 0, 0))]:
        with pytest.raises(error):
            grid[index]
    with pytest.raises(TypeError, match="whole array"):
        model.add(grid["a"] == grid["b"])


def test_tuples_and_objects_are_keys():
    model, thing = Model(), object()
    used = model.array("used", [("a", "b"), ("b", "c"), thing], values=[False, True])
    result = model.add(used["a", "b"], ~used["b", "c"], used[thing]).solve()
    assert result[used] == {("a", "b"): True, ("b", "c"): False, thing: True}


def test_a_circuit_follows_an_array_s_keys():
    model = Model()
    after = model.array("after", ["van"], [1, 2, 3], values=[1, 2, 3])
    model.add(bt.circuit(after["van"]), after["van", 1] == 2)
    assert list(model) == [{"after": {"van": {1: 2, 2: 3, 3: 1}}}]


@pytest.mark.parametrize("lengths", [{"b": 5, "a": 1}, pd.Series({"b": 5, "a": 1}), [1, 5]])
def test_tasks_are_matched_by_their_keys(lengths):
    model = Model()
    start = model.array("start", ["a", "b"], values=range(2))
    assert list(model.add(bt.no_overlap(start, lengths))) == [{"start": {"a": 0, "b": 1}}]


def test_a_labelled_matrix_is_indexed_by_variables():
    model, x, y = two(["p", "q"])
    frame = pd.DataFrame([[4, 1], [2, 3]], index=["p", "q"], columns=["p", "q"])
    assert model.minimize(bt.element(frame, x, y)).best() == {"x": "p", "y": "q"}


def test_a_model_is_changed_and_solved_again():
    model, x, y = two()
    assert model.maximize(x + y).solve().objective == 6
    assert model.add(x < y).solve().objective == 5
    assert model.minimize(y, -x).solve().objective == [-1, 2]
    assert model.minimize(sum([])).add(sum([]) <= 1).solve().status == "optimal"


def test_why_gives_the_loop_values_of_objects():
    model = Model()
    x = model.array("x", ["a", "c"], range(2), values=range(3))
    model.add((x[p, d] >= 2 * d for p in "ac" for d in range(2)), name="least")
    model.add(x["c", 1] < 2, name="most", where={"who": "c"})
    assert model.why() == [("least", {"p": "c", "d": 1}), ("most", {"who": "c"})]


def test_a_result_can_be_copied():
    model, x, _ = two()
    result = model.maximize(x).solve()
    assert pickle.loads(pickle.dumps(result))[x] == copy.deepcopy(result)[x] == 3
    assert dataclasses.asdict(result)["values"] == result.values
