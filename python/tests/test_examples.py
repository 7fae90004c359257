"""The Python examples in examples/own, run as a user runs them."""

import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples" / "own"


def output_of(name, *arguments):
    line = [sys.executable, EXAMPLES / f"{name}.py", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, check=True).stdout


def test_restarts_complete_a_latin_square_on_which_a_plain_search_is_stuck():
    remark, *lines = output_of("quasigroup").splitlines()
    rows = [list(map(int, line.split())) for line in lines]
    assert "stuck" in remark
    assert [sorted(line) for line in [*rows, *zip(*rows, strict=True)]] == [list(range(20))] * 40


def test_discrepancy_finds_a_shorter_tour_in_the_same_nodes():
    plain, discrepancy = (int(line.split()[1]) for line in output_of("salesman").splitlines())
    assert discrepancy < plain


def test_the_classic_jugs_take_seven_pourings():
    levels = output_of("jugs")
    assert levels.count("(") == 8
    assert levels.endswith("(4, 4, 0)]\n")


def test_the_shortest_ruler_of_eight_marks_is_the_published_one():
    assert output_of("golomb").endswith("\n[0, 1, 4, 9, 15, 22, 32, 34]\n")


def test_the_domino_tilings_of_ten_by_ten_are_the_published_number():
    assert output_of("dominoes") == "258584046368\n"  # OEIS A004003


def test_the_numbers_of_walks_are_the_published_ones():
    assert "7: 2172, 8: 5916, 9: 16268}" in output_of("walks")
