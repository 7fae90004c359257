"""One table of requests gets the same answers, or the same refusals, from both front ends."""

import json
import subprocess
import sys

import backtrail
import pytest

MAZE = "S..\n.#.\n..E\n"
COVER = "a b c\na b\nc\na\nb c\n"
MODEL = (
    "maximize = 'x * y'\nconstraints = ['x + y <= 4']\n[variables]\nx = [1, 2, 3]\ny = [1, 2, 3]\n"
)
ARRAYS = """
minimize = ["sum(at[p.name, 0] for p in people)", "-at['Bo', 1]"]
data = { least = 1 }
tables = { people = "people.csv" }
variables = { at = { over = ["people.name", "range(2)"], values = "range(4)" } }
[constraints]
apart = "at[p.name, 0] + least <= at[p.name, 1] <= p.last for p in people"
"""
SUDOKU = "12..3..........."
GRAPH = "a b\nb c\nc a\nc d\nd a\nd e\n"
FILES = {"graph.txt": GRAPH, "maze.txt": MAZE, "cover.dlx": COVER, "model.toml": MODEL}
FILES |= {"arrays.toml": ARRAYS, "people.csv": "name,last\nAna,2\nBo,3\n"}

PROBLEMS = {
    "queens 6": lambda: backtrail.queens(6),
    "queens 3": lambda: backtrail.queens(3),
    "queens 6 --distinct --by columns": lambda: backtrail.queens(6, distinct=True, by="columns"),
    "permute a b a --distinct": lambda: backtrail.permutations("aba", distinct=True),
    "combine -k 2 a b c": lambda: backtrail.combinations("abc", 2),
    "subsets a b": lambda: backtrail.subsets("ab"),
    "permute a b a c --distinct --skip 5": lambda: backtrail.permutations(
        "abac", distinct=True, skip=5
    ),
    "combine -k 2 a b c --skip 3": lambda: backtrail.combinations("abc", 2, skip=3),
    f"sudoku {SUDOKU}": lambda: backtrail.sudoku(SUDOKU),
    "knight 3x4": lambda: backtrail.knight(3, 4),
    "maze maze.txt": lambda: backtrail.maze(MAZE),
    "cover cover.dlx": lambda: backtrail.cover(COVER),
    "graph paths graph.txt --from a --to e": lambda: backtrail.paths("graph.txt", "a", "e"),
    "graph cycles graph.txt --directed": lambda: backtrail.cycles("graph.txt", directed=True),
    "graph colour graph.txt -k 3": lambda: backtrail.colourings("graph.txt", 3),
    "graph cliques graph.txt": lambda: backtrail.cliques("graph.txt"),
    "solve model.toml": lambda: backtrail.Model.load("model.toml"),
    "solve arrays.toml": lambda: backtrail.Model.load("arrays.toml"),
}

# The command's flags, and the method and keywords that mean the same.
REQUESTS = {
    "--all": ("solutions", {}),
    "--all --limit 1": ("solutions", {"limit": 1}),
    "--first": ("first", {}),
    "--first --max-nodes 1": ("first", {"max_nodes": 1}),
    "--any": ("any", {}),
    "--any --max-nodes 1000": ("any", {"max_nodes": 1000}),
    "--any --checkpoint command": ("any", {"checkpoint": "python"}),
    "--count": ("count", {}),
    "--count --limit 1": ("count", {"limit": 1}),
    "--count --memory 1M": ("count", {"memory": 1 << 20}),
    "--count --checkpoint command": ("count", {"checkpoint": "python"}),
}


def reason(refusal):
    """The part that names no flag or keyword of the request."""
    return refusal.split(" does not apply ")[1].split(";")[0].strip().replace("--any", "any()")


def from_the_command(line):
    arguments = [sys.executable, "-m", "backtrail", *line.split(), "--format", "json", "-j", "1"]
    ended = subprocess.run(arguments, capture_output=True, text=True, timeout=120)
    if ended.returncode == 2:
        return "refused", reason(ended.stderr)
    if ended.returncode == 3:
        return "stopped", None
    answer = json.loads(ended.stdout)
    return "answered", [row["solution"] for row in answer] if '"puzzle"' in ended.stdout else answer


def from_python(search, method, keywords):
    try:
        answer = getattr(search, method)(threads=1, **keywords)
        if method == "solutions":
            answer = list(answer)
        elif method != "count":
            answer = [] if answer is None else [answer]
    except backtrail.Stopped:
        return "stopped", None
    except ValueError as error:
        return "refused", reason(str(error))
    return "answered", json.loads(json.dumps(answer))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)


@pytest.mark.parametrize("flags", REQUESTS)
@pytest.mark.parametrize("problem", PROBLEMS)
def test_both_front_ends_agree(problem, flags):
    ours = from_python(PROBLEMS[problem](), *REQUESTS[flags])
    assert from_the_command(f"{problem} {flags}") == ours


def test_both_front_ends_skip_past_a_machine_word():
    items, skip = [f"i{number}" for number in range(80)], 2**79 + 12345
    line, search = f"subsets {' '.join(items)} --skip {skip}", backtrail.subsets(items, skip=skip)
    assert from_the_command(f"{line} --limit 3") == from_python(search, "solutions", {"limit": 3})
    assert search.count() == 2**80 - skip
    with pytest.raises(ValueError, match="skip must be 0 or more"):
        backtrail.subsets(items, skip=-1)


def test_both_front_ends_optimise_and_sample_alike():
    model = backtrail.Model.load("model.toml")
    assert from_the_command("solve model.toml --best") == from_python(model, "best", {})
    assert from_the_command("solve model.toml --sample 3 --seed 7")[1] == model.sample(3, seed=7)


@pytest.mark.parametrize("objective", ["", "minimize = 'abs(x - y)'", "maximize = '0.1 * x'"])
def test_both_front_ends_pick_the_same_of_many_answers(objective, tmp_path):
    variables = "variables = { x = 'range(9, 0, -1)', y = 'range(12)', z = ['a', 'b'] }"
    (tmp_path / "ties.toml").write_text(f"{objective}\nconstraints = 'x + y > 6'\n{variables}")
    model = backtrail.Model.load("ties.toml")
    assert from_the_command("solve ties.toml") == ("answered", [model.solve().values])
    if objective:
        first = from_python(model, "best", {"first": True})
        assert from_the_command("solve ties.toml --best --first") == first
        assert from_python(model, "best", {"max_nodes": 10**6}) == first


def test_both_front_ends_rank_report_and_explain_alike(tmp_path):
    model = backtrail.Model.load("arrays.toml")
    assert from_the_command("solve arrays.toml --best --limit 4")[1] == model.best(limit=4)
    result = model.solve()
    assert from_the_command("solve arrays.toml --report report.json")[1] == [result.values]
    report = json.loads((tmp_path / "report.json").read_text())
    assert all(report[key] == getattr(result, key) for key in ("status", "objective", "bound"))
    conflict = backtrail.Model.load("arrays.toml", data={"least": 3}).why()
    printed = from_the_command("solve arrays.toml --set least=3 --why")[1]
    assert printed == [instance._asdict() for instance in conflict]


def test_a_shortest_path_takes_no_node_limit():
    with pytest.raises(ValueError, match="max_nodes= does not apply to a shortest path"):
        backtrail.maze(MAZE).any(max_nodes=1000)
