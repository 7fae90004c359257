"""Mazes and covers, in the forms that Python users hold them in."""

import io

import numpy as np
import pandas as pd
import pytest
from backtrail import Timeout, cover, maze

TEXT = "S#E\n # \n   \n"
ROWS = [[0, 1, 0], [0, 1, 0], [0, 0, 0]]
PATH = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2)]
MATRIX = [[1, 0, 0], [0, 1, 1], [0, 1, 1]]


def test_a_maze_is_the_same_as_a_file_or_as_lines(tmp_path):
    file = tmp_path / "maze.txt"
    file.write_text(TEXT)
    lines = TEXT.splitlines(keepends=True)
    with file.open() as text, file.open("rb") as binary:
        forms = [file, text, binary, io.StringIO(TEXT), TEXT.encode("utf-16"), lines, iter(lines)]
        forms += [[line.encode() for line in lines], [list(line) for line in lines]]
        forms += [pd.Series(lines), np.array([list(line) for line in TEXT.splitlines()])]
        for form in forms:
            assert list(maze(form)) == [PATH], form


def test_a_maze_is_the_same_in_any_array():
    frame = pd.DataFrame(ROWS)
    forms = [ROWS, np.array(ROWS, bool), np.array(ROWS, "float32"), list(np.array(ROWS)), frame]
    for form in [*forms, frame.to_csv(), frame.to_csv(index=False), frame.to_string()]:
        assert list(maze(form, goal=(0, 2))) == [PATH], form


def test_keywords_name_a_mazes_symbols():
    assert (
        maze("a*b\n-@-\n---", wall=["*", "@"], open="-", start_mark="a", goal_mark="b").first()
        == PATH
    )
    numbers = np.array([[5, -1, 9], [0, -1, 0], [0, 0, 0]])
    assert maze(numbers, wall=np.int8(-1), start_mark=5, goal_mark=9.0).first() == PATH
    assert maze(1 - np.array(ROWS), wall=False, goal=(0, 2)).first() == PATH
    with pytest.raises(ValueError, match=r"line 1, column 2: .* wall=, open="):
        maze("S*E")


def test_what_is_left_out_is_a_warning():
    with pytest.warns(UserWarning, match="line 1: .* left out"):
        assert maze("Level one\n" + TEXT).first() == PATH


def test_a_time_limit_covers_planning(tmp_path):
    # Planned to the end, this maze would be refused as too wide.
    wide = maze(np.zeros((300, 300), int))
    for options in ({}, {"checkpoint": tmp_path / "saved"}):
        with pytest.raises(Timeout):
            wide.count(timeout=0, **options)


def test_a_cover_is_the_same_as_a_file_or_as_a_matrix(tmp_path):
    frame = pd.DataFrame(MATRIX)
    texts = {"a.dlx": "a b c\na\nb c\nb c", "a.csv": frame.to_csv(), "a.json": str(MATRIX)}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
        with (tmp_path / name).open() as file:
            assert list(cover(file)) == list(cover(tmp_path / name)) == [[0, 1], [0, 2]]
    for form in (frame, frame.astype(bool), frame.to_csv(index=False), ["100", "011", "011"]):
        assert list(cover(matrix=form)) == [[0, 1], [0, 2]]
    assert [cover(matrix="0,1\n1,0\n0,1", heading=it).count() for it in (True, False)] == [1, 2]


def test_a_series_is_items_or_their_multiplicities():
    options = [["a"], ["a"], ["a"], ["b"]]
    assert cover(options, primary=pd.Series({"a": 2, "b": 1})).count() == 3
    assert cover(options, primary=pd.Series(["a", "b"], index=[4, 7])).count() == 3
    assert cover(pd.Series(options)).count() == 3
    assert cover(["ab", "a", "b"], primary=["a", "b"]).count() == 2


@pytest.mark.parametrize(
    ("cause", "call"),
    [
        ("matrix=", lambda: cover(pd.DataFrame({"x": ["a", "b"], "y": ["c", "d"]}))),
        ("matrix=", lambda: cover(np.array(MATRIX))),
        ("to_dict", lambda: cover([[1], [2]], primary=pd.Series({1: 2, 2: 1}))),
        ("to_dict", lambda: cover([pd.Series({"a": 1, "b": 0})])),
        ("to_dict", lambda: cover([["a", "x"]], secondary=pd.Series({"x": 1}))),
        ("multiplicities", lambda: cover([["a", "x"]], secondary={"x": 2})),
        ("NaN", lambda: cover([["a", np.nan]])),
        ("split", lambda: cover({"A": "bread", "B": "soup"})),
        ("colour", lambda: cover([["a", "oven:hot"]], secondary=["oven"])),
        ("Path", lambda: cover("jobs.dlx")),
        ("Path", lambda: maze("folder/maze.txt")),
        ("dicts", lambda: cover(matrix={(0, 1): 1, (1, 0): 1})),
        ("dicts", lambda: maze([{0: 1, 1: 0}])),
        ("header=None", lambda: maze(pd.read_csv(io.StringIO("0,0,1\n0,0,0\n1,0,0")))),
    ],
)
def test_what_has_two_meanings_is_refused(cause, call):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()
