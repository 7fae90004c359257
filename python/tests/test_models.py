from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from backtrail import Model, NodeLimit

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
