"""Packing puzzles, from Python and from the command."""

import json
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import backtrail
import pytest

PATIO = Path(__file__).parents[2] / "examples" / "pack" / "patio.txt"


def command(*arguments):
    line = [sys.executable, "-m", "backtrail", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, check=True).stdout


def test_text_a_path_and_drawings_give_what_the_command_does():
    board = ["?####?", "######", "##..##", "##..##", "######", "?####?"]
    pieces = {"L": "\n  #.\n  ##\n", "bar": "###", "T": ["###", ".#."]}
    drawn = backtrail.pack(board, pieces, copies={"L": 4, "bar": 2, "T": 3}, distinct=True)
    listed = json.loads(command("pack", PATIO, "--all", "--distinct", "--format", "json"))
    expected = [[(it["piece"], tuple(map(tuple, it["cells"]))) for it in each] for each in listed]
    assert len(expected) == drawn.count() > 0
    assert list(drawn) == expected
    assert drawn.first() == expected[0]
    assert drawn.any() in list(backtrail.pack(PATIO))
    assert list(backtrail.pack(PATIO, distinct=True)) == expected
    assert list(backtrail.pack(PATIO.read_text().encode("utf-16"), distinct=True)) == expected


def test_flips_decide_whether_a_mirror_image_fits():
    flat = ["##.", ".##"], {"S": [".##", "##."]}
    solid = ["## | .#", "#. | .."], {"B": ["## | ..", "#. | #."]}
    assert [backtrail.pack(*flat, flips=it).count() for it in (None, True, False)] == [1, 1, 0]
    assert [backtrail.pack(*solid, flips=it).count() for it in (None, True, False)] == [0, 1, 0]
    assert backtrail.pack(*solid).obstacle == 'piece "B" fits nowhere'


def test_shards_and_workers_add_up_to_the_distinct_count(tmp_path):
    search = backtrail.pack(PATIO, distinct=True)
    files = [tmp_path / f"{number}.ckpt" for number in (1, 2, 3)]
    for file in files:
        shard = f"{file.stem}/3"
        command("pack", PATIO, "--count", "--distinct", "--shard", shard, "--checkpoint", file)
    with ProcessPoolExecutor(1) as pool:
        assert int(command("merge", *files)) == search.count(executor=pool) == len(list(search))


def test_a_name_stays_text_in_a_picture():
    svg = ElementTree.fromstring(backtrail.pack("##", {"<b>&": "#", "<b>": "#"}).svg())
    assert {text.text for text in svg.findall(".//{*}text")} == {"<b>&", "<b>"}


@pytest.mark.parametrize(
    ("pieces", "copies", "cause"),
    [
        ({"A": "#\nx"}, None, 'piece "A", line 2'),
        ({"A": "#"}, {"B": 2}, "not a key of pieces"),
        ({"A": [(0, 0)]}, None, "a drawing is a string"),
        ({"A": ["#\n#", "#\n#"]}, None, "layers stand side by side"),
        ({1: "#"}, None, "must be a string"),
        (["#"], None, "are dicts"),
    ],
)
def test_bad_pieces_are_refused_with_the_cause(pieces, copies, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        backtrail.pack("##", pieces, copies=copies)
