import datetime
import itertools
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import backtrail
import numpy as np
import pandas as pd
import pytest
from backtrail import Model

KNAPSACK = """
maximize = "sum(i.worth * take[i.name] for i in items)"
[data]
room = 5
[tables]
items = "items.csv"
[variables]
take = { over = ["items.name"], values = [0, 1] }
[constraints]
fits = "sum(i.size * take[i.name] for i in items) <= room"
"""
ITEMS = pd.DataFrame({"name": ["a", "b", "c"], "size": [2, 3, 4], "worth": [3, 4, 6]})
DAYS = [datetime.date(2024, 2, 28), datetime.date(2024, 2, 29)]


@pytest.fixture
def knapsack():
    Path("knapsack.toml").write_text(KNAPSACK)
    return "knapsack.toml"


def holds(text, given):
    return Model({"x": [0]}, text, data={"d": given}).count() == 1


@pytest.mark.parametrize(
    ("given", "text"),
    [
        ("range(3)", "d == 'range(3)'"),
        (["7", "1 + 1"], "d[0] == '7' and d[1] == '1 + 1'"),
        (np.int8(100), "d + d == 200"),
        (np.array([0.1], dtype="float32"), "d[0] == 0.1"),
        (np.arange(6).reshape(2, 3).T, "d[2][1] == 5 and len(d) == 3"),
        (np.arange(4).reshape(2, 2).view(np.matrix), "d[1][0] == 2"),
        (range(1, 10**12, 2), "d[3] == 7"),
        ({3, 1, 2}, "d[0] == 1 and d[-1] == 3"),
        ({("a", 1): Decimal("2.5")}, "d['a', 1] == 2.5"),
        ({"a": {"b": (1, 2)}}, "d['a']['b'][1] == 2"),
        (pd.Series([5, 6]), "sum(d) == 11"),
        (pd.Series({"a": 5}), "d['a'] == 5"),
        (ITEMS.set_index("size").worth, "d[4] == 6"),
        (ITEMS.set_index("name"), "d[1].name == 'b' and sum(d.size) == 9"),
        (ITEMS[ITEMS["size"] > 2], "len(d) == 2 and d[0].name == 'b'"),
        (
            ITEMS.astype({"name": "category", "size": "Int64"}),
            "d[2].name == 'c' and d[2].size == 4",
        ),
        (ITEMS.to_records(index=False), "sum(d.worth) == 13"),
        (ITEMS.to_dict("records"), "sum(d.worth) == 13"),
        (pd.DataFrame({"n": [2, None]}), "len(range(d[0].n)) == 2"),
        (pd.DataFrame({"n": [2]}, index=DAYS[:1]), "d[0].index == '2024-02-28'"),
        (pd.to_datetime(DAYS), "d[0] < d[1] == '2024-02-29'"),
        (np.array(DAYS, dtype="datetime64[ns]"), "d[1] == '2024-02-29'"),
        ([{"steps": [1, 2]}], "sum(d[0]['steps']) == 3"),
    ],
)
def test_data_means_what_it_does_in_python(given, text):
    assert holds(text, given) and not holds(f"not ({text})", given)


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA, pd.NaT])
def test_a_missing_cell_is_named_where_it_is_used(missing):
    rows = [{"n": 1, "m": 2}, {"n": missing, "m": 3}]
    for table in (rows, pd.DataFrame(rows)):
        assert holds("sum(d.m) == 5", table)
        with pytest.raises(ValueError, match="d, row 2, column `n`"):
            holds("sum(d.n) == 1", table)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"a": [1, np.nan]}, r"d\['a'\]\[1\]: nan is a missing value"),
        (np.ma.array([1, 2], mask=[0, 1]), "missing value"),
        ([Fraction(1, 3)], "finite floats"),
        (np.inf, "finite floats"),
        (pd.Series([5, 6], index=[1, 2]), "position or a label"),
        (pd.Series([5, 6], index=["a", "a"]), "repeats a label"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "repeated"),
        ({DAYS[0]: 1, "2024-02-28": 2}, "mean the same"),
    ],
)
def test_unclear_data_is_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        holds("True", given)


def test_a_tuple_as_a_value_is_not_taken_to_differ_from_one_in_the_data():
    with pytest.raises(ValueError, match="make its position the value"):
        Model({"x": [(1, 2), (3, 4)]}, "cost[x] > 0", data={"cost": {(1, 2): 5, (3, 4): 0}})


@pytest.mark.parametrize(
    ("over", "cause"), [(["Ana", "Bo"], "a list of keys"), ([range(10**12)], "too many cells")]
)
def test_a_bad_array_names_its_fault(over, cause):
    with pytest.raises(ValueError, match=cause):
        Model({"x": {"over": over, "values": [0, 1]}})


def test_a_list_that_holds_itself_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(ValueError, match="nested"):
        holds("True", endless)


def test_keys_and_values_are_the_callers_own():
    model = Model(
        {"busy": {"over": ["days", range(2)], "values": [0, 1]}, "last": "days", "due": DAYS},
        {"idle": "not busy[d, n] for d in days for n in range(2)", "": "last > due == days[0]"},
        data={"days": DAYS},
    )
    assert list(model) == [{"busy": {d: [0, 0] for d in DAYS}, "last": DAYS[1], "due": DAYS[0]}]
    model.add(model["busy"][pd.Timestamp(DAYS[1]), 0], name="work")
    assert model.why() == [("idle", {"d": DAYS[1], "n": 0}), ("work", {})]


def test_data_replaces_constants_and_tables_that_have_no_file(knapsack):
    result = Model.load(knapsack, data={"items": ITEMS, "room": np.int64(6)}).solve()
    assert result == backtrail.Result("optimal", {"take": {"a": 1, "b": 0, "c": 1}}, 9, 9)
    ITEMS.to_csv("other.csv", index=False)
    assert Model.load(knapsack, data={"items": Path("other.csv")}).solve().objective == 7
    with pytest.raises(ValueError, match="did you mean `room`"):
        Model.load(knapsack, data={"items": ITEMS, "rooms": 1})
    with pytest.raises(ValueError, match="items"):
        Model.load(knapsack, data={"items": "other.csv"})


def test_a_loaded_model_keeps_its_tables_for_workers_and_changes(knapsack):
    ITEMS.to_csv("items.csv", index=False)
    model = Model.load(knapsack)
    Path("items.csv").unlink()
    with ProcessPoolExecutor(1) as pool:
        assert list(model.solutions(executor=pool)) == list(model)
        assert model.add(~model["take"]["a"]).best(executor=pool)["take"]["c"] == 1


def test_a_checkpoint_knows_the_data(knapsack):
    def count(items):
        return Model.load(knapsack, data={"items": items}).count(checkpoint="saved")

    assert count(ITEMS) == count(ITEMS.to_dict("records")) == 5
    with pytest.raises(ValueError, match="another search"):
        count(ITEMS.assign(size=1))


def test_every_way_to_list_gives_arrays():
    arrays = {"g": {"over": [["a", "b"], range(3)], "values": ["u", "v"]}, "n": range(2)}
    model = Model({**arrays, "none": {"over": [[]], "values": [1]}}, "g['a', n] != g['b', 2]")
    listed, columns, frame = list(model), model.to_numpy(), model.to_pandas()
    assert len(listed) == 64 and sorted(map(str, model.sample(99))) == sorted(map(str, listed))
    assert columns["g"].tolist() == [list(row["g"].values()) for row in listed]
    assert columns["none"].shape == (64, 0)
    assert frame["g['b', 1]"].tolist() == [row["g"]["b"][1] for row in listed]
    assert frame["n"].tolist() == [row["n"] for row in listed]


def test_a_function_takes_an_array_or_its_cells():
    model = Model({"n": [7], "q": {"over": range(3), "values": range(3)}}, lambda q: sorted(q) == q)
    assert model.count(checkpoint="saved") == 10
    assert model.add((lambda a, b: a + 2 == b, [model["q"][0], model["q"][2]])).count() == 3


def test_the_best_few_are_ranked_by_each_objective_in_turn():
    model = Model(dict.fromkeys("xy", range(4)), "x != y", maximize=["x + y", "x"])
    expected = sorted(([x + y, x] for x, y in itertools.permutations(range(4), 2)), reverse=True)
    assert [solution.objective for solution in model.best(limit=5)] == expected[:5]
    assert len(model.best(limit=99)) == 12
    assert model.solve() == backtrail.Result("optimal", {"x": 3, "y": 2}, [5, 3], [5, 3])


def test_why_names_functions_and_unnamed_constraints():
    rules = {"any": lambda x: True, "even": lambda x: x % 2 == 0, "odd": lambda x: x % 2}
    assert str(Model({"x": range(4)}, rules).why()) == "even and odd cannot both hold"
    assert Model({"x": range(4)}, ["x > 0", "x > 5"]).why() == [("x > 5", {})]
    assert Model({"x": range(4)}, "x > 0").why() is None
    assert str(Model({"x": []}).why()) == "x in [] cannot hold"


def test_only_a_schedule_has_a_timetable():
    starts = {"s": {"over": [["<a>", "b"]], "values": range(9)}}
    model = Model(starts, "no_overlap([s['<a>'], s['b']], [2, 3])")
    assert model.svg() == model.solve().svg() and "&lt;a&gt;" in model.svg()
    assert Model({"x": [1]}).solve()._repr_svg_() is None
