"""The Python examples in examples/own, run as a user runs them."""

import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples" / "own"


def output_of(name, *arguments):
    line = [sys.executable, EXAMPLES / f"{name}.py", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, check=True).stdout


def test_the_shortest_ruler_of_eight_marks_is_the_published_one():
    assert output_of("golomb").endswith("\n[0, 1, 4, 9, 15, 22, 32, 34]\n")


def test_the_domino_tilings_of_ten_by_ten_are_the_published_number():
    assert output_of("dominoes") == "258584046368\n"  # OEIS A004003
