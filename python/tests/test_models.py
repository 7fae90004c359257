import threading
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import backtrail
import numpy as np
import pandas as pd
import pytest
from backtrail import Model, NodeLimit, permutations, subsets

EXAMPLES = Path(__file__).parents[2] / "examples" / "models"


def test_values_come_back_as_they_were_given():
    values = [None, (1, 2), Fraction(1, 3), np.int8(4), 2**200, object(), np.sin]
    model = Model({"a": values, "b": values}, [lambda a, b: a is b])
    assert all(row["a"] is row["b"] is value for row, value in zip(model, values, strict=True))
    assert Model({"a": [None, (), (1,)], "b": [(1,), 0]}, ["a != b", "not a"]).count() == 4


def test_functions_are_bound_by_their_parameters():
    variables = {"x": range(6), "y": "range(1, 4)", "z": np.arange(3)}
    for rule in [
        lambda y, x: x % y == 1,
        lambda x, rest=1, *, y: x % y == rest,
        (lambda *both: both[0] % both[1] == 1, ["x", "y"]),
    ]:
        assert list(Model(variables, [rule])) == list(Model(variables, "x % y == 1"))
    assert Model(variables, lambda x, y: y / x == 1).count() == 9


def test_an_exception_in_a_function_arrives():
    def rule(x, y):
        raise KeyError(x + y)

    with pytest.raises(KeyError) as raised:
        Model({"x": range(2), "y": range(2)}, [rule]).count()
    assert raised.traceback[-1].name == "rule"


def test_columns_match_the_listing():
    variables = {"n": range(300, 0, -1), "f": [0.5, 2.0], "b": [True, False], "m": [1, "a", (2,)]}
    model = Model(variables, ["n % 7 == 0 or b"])
    columns = model.to_numpy()
    assert [str(column.dtype) for column in columns.values()] == [
        "int64",
        "float64",
        "bool",
        "object",
    ]
    assert pd.DataFrame(columns).to_dict("records") == list(model)
    assert len(Model({"x": []}).to_numpy()["x"]) == 0
    with pytest.raises(NodeLimit) as raised:
        Model({name: range(100) for name in "abcd"}).to_numpy(max_nodes=50)
    assert 0 < len(raised.value.partial["d"]) < 100**4


def test_a_file_gives_the_command_line_s_answers():
    model = Model.load(EXAMPLES / "bicycle.toml")
    assert model.best() == {"frame": "road", "tyre": 25, "rings": 3, "cogs": 9, "rack": False}
    sample = model.sample(500, seed=1)
    assert sample == model.sample(500, seed=1) and len(sample) == model.count() == 168


@pytest.mark.parametrize(
    ("cause", "variables", "rule"),
    [
        ("did you mean `size`", {"size": [1]}, "sise > 0"),
        ("did you mean `size`", {"size": [1]}, lambda sise: True),
        ("repeated", {"x": [(1,), (1,)]}, "True"),
        ("a function can", {"x": [Fraction(1), 2]}, "x == 1"),
        ("a function can", {"मूल्य": [Decimal(1)]}, "मूल्य == 1"),
        ("a function can", {"x": [np.datetime64("NaT", "D")]}, "x == x"),
        ("expected a list", {"x": "abc"}, "True"),
        ("cannot order", {"x": [None, 1]}, "x < 2"),
    ],
)
def test_a_bad_model_names_its_fault(cause, variables, rule):
    with pytest.raises(ValueError, match=cause):
        Model(variables, [rule])


def test_a_checkpoint_knows_what_a_function_reads(tmp_path):
    def count(limit, floor):
        rule = eval(
            "lambda x, *, low=F: any(low <= x == n for n in range(L))", {"L": limit, "F": floor}
        )
        return Model({"x": range(9)}, rule).count(checkpoint=tmp_path / "saved")

    assert count(3, 0) == count(3, 0) == 3
    for other in [(7, 0), (3, 1)]:
        with pytest.raises(ValueError, match="another search"):
            count(*other)


def test_the_solver_s_checkpoint_knows_what_a_function_reads(tmp_path):
    def best(total):
        model = Model({"x": range(60), "y": range(60)}, lambda x, y: x + y == total, minimize="x")
        return model.solve(checkpoint=tmp_path / "saved").objective

    assert best(100) == best(100) == 41
    with pytest.raises(ValueError, match="another search"):
        best(90)


@pytest.mark.parametrize("given", [np.array, pd.Series, lambda n: pd.array(n, dtype="Int8"), set])
def test_numpy_integers_compute_as_python_s(given):
    small = {"x": given([0, 1, 2, 3]), "y": given([0, 1, 2, 3])}
    assert Model(small, lambda x, y: x % y == 0).count() == 8
    assert Model(small, "x % y == 0").count() == 8
    assert Model(small, lambda x: x * 2**62 * 4 > 0).count() == 12


@pytest.mark.parametrize("given", [np.array, pd.Series])
@pytest.mark.parametrize(
    ("values", "dtype", "rule", "expected"),
    [
        ([True, False], "bool", "x + y == 2", 1),
        ([0.1, 0.2, 2**30], "float32", "x == 0.1 and y == 2**30", 1),
        ([0.0, 1.0], "float64", "x / y > 0", 1),
        ([100, 3], "int8", "x + y == 200", 1),
    ],
)
def test_a_function_and_an_expression_agree_on_numpy_values(given, values, dtype, rule, expected):
    variables = dict.fromkeys("xy", given(values, dtype=dtype))
    assert Model(variables, rule).count() == expected
    assert Model(variables, eval(f"lambda x, y: {rule}")).count() == expected


def test_equal_times_are_equal_in_any_unit():
    days = np.array(["2024-02-28", "2024-02-29"], dtype="datetime64[D]")
    nanoseconds = days.astype("datetime64[ns]")
    for others in [nanoseconds, pd.Series(nanoseconds), days.tolist(), [*pd.to_datetime(days)]]:
        assert Model({"a": days, "b": others}, "a == b").count() == 2
    assert permutations([days[0], nanoseconds[0]], distinct=True).count() == 1


def test_constraints_may_have_names_or_stand_alone():
    variables = {"x": range(4), "y": range(4)}
    assert Model(variables, {"x": "x < y", "even": lambda y: y % 2 == 0}).count() == 2
    assert Model(variables, (lambda a, b: a < b, ["x", "y"])).count() == 6
    assert Model(variables, (lambda x: x > 1, "y")).count() == 6
    assert Model(variables).add({"x": "x < y"}).count() == 6
    assert Model({"size": range(4)}, [(lambda n: n > 0, "size")]).count() == 3


def test_names_of_constraints_do_not_matter_to_a_checkpoint():
    rules = {"less": "x < y", "even": lambda y: y % 2 == 0}
    for given in (list(rules.values()), rules):
        assert Model(dict.fromkeys("xy", range(4)), given).count(checkpoint="saved") == 2


def test_any_hashable_names_a_variable():
    model = Model({1: range(2), "1": "[5]", (0, 1): range(2)}, [(lambda a, b: a < b, [1, (0, 1)])])
    assert list(model) == [{1: 0, "1": 5, (0, 1): 1}]


def test_a_table_is_not_taken_for_its_headings():
    frame = pd.DataFrame({"a": [1, 2, 3], "b": [4, 5, 6]})
    for make in [lambda: Model({"x": frame}), lambda: permutations(frame), lambda: subsets(frame)]:
        with pytest.raises(TypeError, match="DataFrame"):
            make()
    assert permutations(np.array([[1, 2], [3, 4], [1, 2]]), distinct=True).count() == 3


def test_a_set_is_sorted_unless_its_order_would_matter():
    assert permutations(set("qwerty")).first() == tuple("eqrtwy")
    assert permutations({8, 1}).first() == tuple({8, 1})
    with pytest.raises(TypeError, match="need an order"):
        Model({"x": [1], "y": [2]}, [(lambda a, b: a < b, {"x", "y"})])


def test_too_many_values_are_refused_unread():
    class Huge(list):
        def __len__(self):
            return 10_000_001

    with pytest.raises(ValueError, match="more than 10000000 values"):
        Model({"x": Huge()})


def ruler():
    """A Golomb ruler with 16 marks. One is soon found, and the shortest is far out of reach."""
    gaps = ", ".join(f"m{b} - m{a}" for b in range(16) for a in range(b))
    rules = [f"all_different({gaps})", *(f"m{a} < m{a + 1}" for a in range(15))]
    return Model({f"m{a}": range(900) for a in range(16)}, rules, minimize="m15")


def test_solve_says_how_much_it_has_settled():
    best = Model({"x": range(10**9)}, "3 * x <= 100", maximize="2 * x").solve()
    assert best == backtrail.Result("optimal", {"x": 33}, 66, 66)
    assert Model({"x": range(3)}, "x > 1").solve() == backtrail.Result(
        "optimal", {"x": 2}, None, None
    )
    assert Model({"x": range(3)}, "x > 2", minimize="x").solve().status == "infeasible"
    assert ruler().solve(timeout=0) == backtrail.Result("unknown", None, None, None)


def test_a_stopped_solve_has_its_best_and_its_bound(tmp_path):
    class Found(Exception):
        pass

    def stop_at_a_solution(progress):
        if progress.objective is not None:
            raise Found(progress)

    saving = {"checkpoint": tmp_path / "ruler", "checkpoint_every": 0}
    with pytest.raises(Found) as found:
        ruler().solve(progress=stop_at_a_solution, **saving)
    seen, result = found.value.args[0], ruler().solve(timeout=0, **saving)
    assert (result.status, result.objective, result.bound) == (
        "feasible",
        seen.objective,
        seen.bound,
    )
    assert result.bound <= 177 <= result.objective == result.values["m15"]
    with pytest.raises(backtrail.Timeout) as stopped:
        ruler().best(timeout=0, **saving)
    assert stopped.value.partial == result.values


def test_the_solver_calls_functions_on_the_callers_thread():
    threads = set()

    def is_multiple(a, b, c):
        threads.add(threading.get_ident())
        return (a * b + c) % 101 == 0

    model = Model(dict.fromkeys("abc", range(1, 60)), is_multiple, minimize="a + b + c")
    assert model.solve(threads=4).objective == 21
    assert threads == {threading.get_ident()}


def test_only_the_tree_refuses_a_billion_values():
    model = Model({"x": range(10**9)}, "x > 5")
    assert model.any()["x"] > 5
    for method in (model.count, model.to_numpy, model.first):
        with pytest.raises(ValueError, match="more than 10000000 values"):
            method()
