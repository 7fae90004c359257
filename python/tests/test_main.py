"""The command of a user's own problem, as a process, from Python and from Rust."""

import base64
import csv
import gzip
import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PYTHON = [sys.executable, ROOT / "examples" / "own" / "kings.py"]
RUST = ROOT / "target" / "debug" / "examples" / ("kings.exe" if os.name == "nt" else "kings")

posix = pytest.mark.skipif(os.name != "posix", reason="it sends signals")

ITEMS = """
import backtrail

class Items:
    def __init__(self, items): self.items, self.chosen = items, []
    def choices(self): return () if self.chosen else range(len(self.items))
    def make(self, at): self.chosen.append(self.items[at])
    def undo(self, at): self.chosen.pop()
    def is_solution(self): return self.chosen
    def solution(self): return self.chosen[0]
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["python", "rust"])
def kings(request):
    if request.param == "rust" and not RUST.exists():
        pytest.skip("`cargo test --workspace` builds the example")
    return [RUST] if request.param == "rust" else PYTHON


def script(ending):
    Path("items.py").write_text(ITEMS + ending, encoding="utf-8")
    return [sys.executable, "items.py"]


def ended(program, line, status=0, says=""):
    result = subprocess.run([*program, *line.split()], capture_output=True, encoding="utf-8")
    assert result.returncode == status, result.stderr
    assert says in result.stderr
    return result


def run(program, line, status=0, says=""):
    return ended(program, line, status, says).stdout


def started(program, line):
    """The process, once it has saved some work in `c.ckpt`."""
    line += " --checkpoint c.ckpt --checkpoint-every 5ms"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen(
        [*program, *line.split()], text=True, start_new_session=True, **pipes
    )
    file = Path("c.ckpt")
    while process.poll() is None:
        if file.exists() and json.loads(file.read_text().partition("\n")[2])["tally"]["nodes"]:
            break
        time.sleep(0.002)
    return process


def test_a_count_is_the_published_one_on_any_number_of_cores(kings):
    # OEIS A063443.
    assert run(kings, "5 --count") == run(kings, "5 --count -j 2") == "6427\n"


def test_a_node_limit_is_exact(kings):
    run(kings, "8 --count --max-nodes 5000 --stats", 3, "nodes: 5000\n")


def test_each_format_holds_the_solutions(kings):
    assert run(kings, "2 --limit 2") == "[]\n[(0, 0)]\n"
    listed = json.loads(run(kings, "3 --format json -j 2"))
    assert (len(listed), listed[3]) == (35, [[0, 0], [0, 2], [2, 0]])
    rows = csv.reader(io.StringIO(run(kings, "3 --format csv")))
    assert [[json.loads(field) for field in row if field] for row in rows] == listed
    assert run(kings, "3 --best --format svg").count("♚") == 4


def test_the_best_comes_with_each_improvement(kings):
    result = ended(kings, "3 --best -j 1")
    assert result.stdout.endswith("4\n[(0, 0), (0, 2), (2, 0), (2, 2)]\n")
    assert [line.count("(") for line in result.stderr.splitlines()] == [0, 1, 2, 3, 4]
    cost = result.stdout.split()[2]
    run(kings, f"3 --best --better-than {cost}", 1, f"none is better than {cost}")
    assert run(kings, "9 --best --max-nodes 99", 3, "the best so far").startswith("# cost: ")


def test_a_tally_is_the_published_row(kings):
    # OEIS A193580.
    rows = json.loads(run(kings, "4 --tally --format json"))
    assert rows == {"0": 1, "1": 16, "2": 78, "3": 140, "4": 79}


def test_a_tallys_keys_stay_text_in_csv(tmp_path):
    script = tmp_path / "formulas.py"
    script.write_text(
        "import backtrail, problems\n"
        "keys = ['', '=1+1', '-5', 'a,b', '']\n"
        "backtrail.main(problems.Queens(5), tally=lambda columns: keys[columns[0]])\n"
    )
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    line = [sys.executable, script, "--tally", "--format", "csv"]
    rows = subprocess.check_output(line, env=environment, text=True).splitlines()
    assert rows[1:] == ['"",4', "-5,2", '"\'=1+1",2', '"a,b",2']


def test_a_seed_fixes_a_sample_and_restarts(kings):
    sample = run(kings, "4 --sample 3 --seed 7")
    assert len(set(sample.splitlines())) == 3
    assert run(kings, "4 --sample 3 --seed 7 -j 2") == sample != run(kings, "4 --sample 3 --seed 8")
    run(kings, "4 --any --restarts --seed 1 --checkpoint c.ckpt")
    run(kings, "4 --any --restarts --seed 2 --checkpoint c.ckpt", 2, "another search")
    run(kings, "4 --restarts", 2, "--restarts needs --any")


def test_a_strategy_finds_the_same_best_in_a_search_of_its_own(kings):
    best = run(kings, "3 --best --strategy deepening --checkpoint c.ckpt")
    assert best == run(kings, "3 --best --strategy discrepancy -j 2") == run(kings, "3 --best")
    run(kings, "3 --best --checkpoint c.ckpt", 2, "another search")


def test_help_and_usage_errors_have_the_programs_name(kings):
    assert "backtrail" not in run(kings, "--help")
    run(kings, "", 2, "Usage: kings")
    run(kings, "x", 2, "for '<SIZE>'")
    run(kings, "0", 2, "the size must be from 1 to 100")
    run(kings, "3 --better-than 2", 2, "needs --best")
    run(kings, "3 --best --better-than x", 2, "is not a cost")
    run(kings, "3 --best --strategy deepening --estimate", 2, "cannot be used with")
    run(kings, "3 --any --restarts --estimate", 2, "cannot be used with")
    run(kings, "3 --best --count", 2, "cannot be used with")
    assert ended(kings, "9 --count --timeout 0", 3).stderr.startswith("kings")


@posix
def test_a_killed_listing_resumes_to_the_same_bytes(kings):
    line = "5 -j 1 -o "
    run(kings, line + "whole.csv")
    process = started(kings, line + "resumed.csv")
    process.kill()
    process.communicate()
    run(kings, line + "resumed.csv --checkpoint c.ckpt")
    assert Path("resumed.csv").read_bytes() == Path("whole.csv").read_bytes()
    run(kings, "4 -o resumed.csv --checkpoint c.ckpt", 2, "delete the file to start afresh")


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_to_every_process_saves_the_search(kings, number):
    process = started(kings, "9 --count -j 2")
    os.killpg(process.pid, number)
    output, said = process.communicate()
    assert (process.returncode, output) == (130, "")
    assert said.partition(": ")[2] == "interrupted; run the same command to resume from c.ckpt\n"


@posix
def test_workers_end_with_a_killed_command():
    process = started(PYTHON, "9 --count -j 2")
    process.kill()
    # The pipes close when the last worker has ended.
    process.communicate(timeout=60)
    run(PYTHON, "9 --count --checkpoint c.ckpt --max-nodes 1", 3, "resume")


@pytest.mark.parametrize("question", ["--count", "--best", "--tally"])
def test_shards_merge_to_the_whole_answer(kings, question):
    for shard in (1, 2):
        run(kings, f"4 {question} --shard {shard}/2 --checkpoint {shard}.ckpt")
    assert run(kings, "merge 1.ckpt 2.ckpt") == run(kings, f"4 {question} -j 2")
    run(kings, "merge 1.ckpt", 2, "missing")


def test_a_trace_plays_the_search(kings):
    assert run(kings, "3 --count --trace t.html") == "35\n"
    page = Path("t.html").read_text(encoding="utf-8")
    assert f"<title>{Path(kings[-1]).name} 3</title>" in page
    recording = gzip.decompress(base64.b64decode(re.search(r"H4sI[\w+/=]+", page)[0])).decode()
    assert json.loads(recording)["fates"].count(1) == 35
    assert "♚" in recording


def test_parameters_come_from_the_signature():
    program = script("""
from fractions import Fraction
def make(size, word: str, *rest: Fraction, limit=1, odd=False, even=True, more: list[int] = ()):
    return Items([repr((size, word, rest, limit, odd, even, more))])
backtrail.main(make)
""")
    assert run(program, "-3 4 1/2") == "(-3, '4', (Fraction(1, 2),), 1, False, True, ())\n"
    given = run(program, "x y 2 --problem-limit 0.5 --odd --no-even --more 1 2")
    assert given == "('x', 'y', (Fraction(2, 1),), 0.5, True, False, [1, 2])\n"
    run(program, "1 2 1/0", 2, "'1/0' is no Fraction")
    run(program, "1 2 3 --best", 2, "needs a problem with a cost")


def test_text_stays_text_in_json_and_csv():
    program = script("""backtrail.main(Items([['=1+1', 'a,"b"', {3: {2.5}}, 2**70, 1e999]]))""")
    assert json.loads(run(program, "--format jsonl")) == [
        "=1+1",
        'a,"b"',
        {"3": [2.5]},
        2**70,
        "inf",
    ]
    row = next(csv.reader([run(program, "--format csv")]))
    assert row == ["'=1+1", 'a,"b"', '{"3":[2.5]}', str(2**70), "inf"]
    assert "--best" not in run(program, "--help")


def test_a_checkpoint_is_refused_for_another_input_file_even_with_a_name():
    program = script("backtrail.main(lambda file: Items(open(file).read().split()), name='v1')")
    Path("words").write_text("a b")
    assert run(program, "words --count --checkpoint c.ckpt") == "2\n"
    run(program, "words -o words", 2, "would overwrite")
    Path("words").write_text("a c")
    run(program, "words --count --checkpoint c.ckpt", 2, "another search")


def test_an_exception_is_not_taken_for_no_solution():
    run(script("backtrail.main(Items(None))"), "--count", 2, "TypeError")


@pytest.mark.parametrize("kind", ["float", "Decimal"])
@pytest.mark.parametrize("cost", ["0.1", "0.3"])
def test_a_cost_does_not_beat_the_bound_that_is_typed_as_it_is(kind, cost):
    program = script(f"""
from decimal import Decimal
Items.cost = Items.solution
backtrail.main(Items([{kind}('{cost}')]))
""")
    run(program, f"--best --better-than {cost}", 1, "no solution")
    assert run(program, f"--best --better-than {cost}01").endswith(f"\n{cost}\n")
