"""What a trace holds and says."""

import base64
import gzip
import json
import re
import subprocess
import sys
from fractions import Fraction

import backtrail
import pytest
from browsers import CHROMIUM
from problems import Queens
from test_viewer import EXAMPLES, browser, press, visit  # noqa: F401

in_browser = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
SOLUTION, REJECTED, PRUNED = 1, 2, 3
HARD_SUDOKUS = [
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9",
]


class Recording:
    """The data in a page."""

    def __init__(self, file):
        packed = re.search('type="text/plain">(.*?)<', file.read_text(encoding="utf-8"))[1]
        vars(self).update(json.loads(gzip.decompress(base64.b64decode(packed))))

    def having(self, fate):
        return [node for node, other in enumerate(self.fates) if other == fate]

    def told(self, fate):
        """The costs, reasons or bounds of the nodes with this fate."""
        return [self.texts[self.details[node]] for node in self.having(fate)]

    def moves(self, node):
        """The choices that lead to a node, with what they forced."""
        moves, depth = [], self.depths[node]
        for at in range(node, -1, -1):
            if self.depths[at] == depth:
                moves[:0] = [self.labels[at]] * (at > 0) + self.forced[at]
                depth -= 1
        return [self.texts[move] for move in moves]


@pytest.fixture
def record(tmp_path):
    """Gives the recording of a command, with its output, or of a search."""
    file = tmp_path / "recorded.html"

    def record(source, text=None, **options):
        if not isinstance(source, list):
            source.trace(file, **options)
            return Recording(file)
        line = [sys.executable, "-m", "backtrail", *source, "--trace", file]
        done = subprocess.run(line, input=text, capture_output=True, text=True, check=False)
        recording = Recording(file)
        recording.stdout, recording.stderr = done.stdout, done.stderr
        return recording

    return record


class Change:
    """The ways to pay 6, with the larger coins first."""

    def __init__(self, price=1):
        self.coins, self.price = [], price

    def choices(self):
        return [coin for coin in (4, 3, 1) if coin <= min([6 - sum(self.coins), *self.coins])]

    def make(self, coin):
        self.coins.append(coin)

    def undo(self, coin):
        self.coins.pop()

    def is_solution(self):
        return sum(self.coins) == 6

    def solution(self):
        return tuple(self.coins)

    def cost(self):
        return len(self.coins) * self.price


class BoundedChange(Change):
    def bound(self):
        return self.cost()


class SortedChange(Change):
    def cuts_off(self, coin, best):
        return len(self.coins) + (6 - sum(self.coins)) / coin >= best


@pytest.mark.parametrize("price", [1, -1, Fraction(1, 4), 0.5])
def test_every_solution_has_its_cost_as_the_problem_gives_it(record, price):
    trace = record(backtrail.search(Change(price)), best=True)
    assert trace.told(SOLUTION) == [str(coins * price) for coins in (3, 2, 4, 6)]
    assert trace.moves(trace.improvements[-1]) == (["3", "3"] if price > 0 else ["1"] * 6)


@pytest.mark.parametrize("aim", ["minimize", "maximize"])
@pytest.mark.parametrize("objective", ["10 + 2 * x - y", "x * y - 20", "x / 4 - y"])
def test_a_model_s_costs_and_bounds_are_values_of_its_objective(record, aim, objective):
    model = backtrail.Model({"x": [2, 1, 5, 3], "y": [3, 1, 4, 2]}, "x != y", **{aim: objective})
    trace, pick = record(model, best=True), min if aim == "minimize" else max

    def values(node):
        fixed = {move[0]: [int(move[4:])] for move in trace.moves(node)}
        xs, ys = fixed.get("x", [2, 1, 5, 3]), fixed.get("y", [3, 1, 4, 2])
        return [eval(objective, {"x": x, "y": y}) for x in xs for y in ys]

    assert [[float(cost)] for cost in trace.told(SOLUTION)] == [
        values(node) for node in trace.having(SOLUTION)
    ]
    assert values(trace.improvements[-1]) == [eval(objective, dict(model.best()))]
    assert trace.told(PRUNED)
    for node, bound in zip(trace.having(PRUNED), trace.told(PRUNED), strict=True):
        assert float(bound) == pytest.approx(pick(values(node)))


def test_a_graph_s_best_is_traced_with_its_own_measure(record):
    edges = "a b 1\nb c 2.5\na c 2\nc d 1\n"
    trace = record(["graph", "paths", "-", "--from", "a", "--to", "d", "--best"], edges)
    assert (trace.costName, trace.told(SOLUTION)) == ("weight", ["4.5", "3"])
    trace = record(["graph", "cliques", "-", "--best"], edges)
    assert (trace.costName, trace.told(SOLUTION)[0]) == ("size", "3")


def test_an_own_command_s_trace_has_its_costs_and_its_starting_bound(tmp_path):
    line = [EXAMPLES / "own" / "kings.py", "3", "--best", "--better-than", "-2"]
    subprocess.run([sys.executable, *line, "--trace", "t.html"], cwd=tmp_path, check=True)
    trace = Recording(tmp_path / "t.html")
    assert [trace.texts[trace.details[node]] for node in trace.improvements] == ["-3", "-4"]
    assert (trace.startingBound, trace.notes) == ("-2", [])


@in_browser
def test_the_page_names_the_best_and_tells_pruning_from_dead_ends(visit):  # noqa: F811
    def tour(problem):
        page = visit(lambda file: backtrail.search(problem).trace(file, best=True))
        said = []
        while page.text_content("#verb") != "end":
            page.keyboard.press("ArrowRight")
            said.append(page.text_content("#detail"))
        rows = [row.locator("td").all_text_contents() for row in page.locator("#depths tr").all()]
        assert {row[2] for row in rows} == {"0"} and not any("no choice" in it for it in said)
        assert page.locator("#path li").all_text_contents() == ["3", "3"]
        return page.text_content("#summary"), said, sum(int(row[3]) for row in rows)

    summary, said, pruned = tour(BoundedChange())
    assert summary == "9 nodes · 0 rejected · 2 pruned · 2 solutions · best: cost 2" and pruned == 2
    assert "1 is pruned: its bound, 2, cannot beat the best so far, 2." in said
    assert said[-1].endswith("The best has cost 2, and is shown here.")
    summary, said, pruned = tour(SortedChange())
    assert summary.startswith("6 nodes · 0 rejected · 2 pruned") and pruned == 2
    assert "1 is pruned, with the choices after it: none can beat the best so far, 2." in said
    page = visit(lambda file: backtrail.search(Change()).trace(file, best=True))
    press(page, "n", "n", "n")
    assert page.text_content("#detail") == "cost 4, which does not beat the best so far, 2."


@pytest.mark.parametrize("name", ["pentominoes", "rota", "langford"])
def test_a_cover_s_path_has_every_option(record, name):
    trace = record(["cover", EXAMPLES / "cover" / f"{name}.dlx"])
    moves = set(trace.moves(trace.having(SOLUTION)[0])) - {"skip it", "none of these"}
    assert moves == set(trace.stdout.splitlines())


def test_a_packing_s_path_has_every_piece(record):
    trace = record(["pack", EXAMPLES / "pack" / "soma.txt"])
    moves = trace.moves(trace.having(SOLUTION)[0])
    assert len({move for move in moves if not move.startswith(("case", "skip"))}) == 7


@in_browser
def test_options_forced_at_the_root_are_on_the_board_and_the_path(visit, tmp_path):  # noqa: F811
    (tmp_path / "forced.dlx").write_text("a b c\na b\nc\n")
    page = visit(["cover", tmp_path / "forced.dlx"])
    assert sorted(page.locator("#path .forced").all_text_contents()) == ["a b", "c"]
    assert sorted(page.locator("#board text.piece").all_text_contents()) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "command",
    [
        ["queens", "6", "--distinct"],
        ["sudoku", "1..4..1..3..4..3"],
        ["knight", "6", "--closed"],
        ["maze", EXAMPLES / "maze.txt", "--all"],
        ["graph", "colour", EXAMPLES / "graphs" / "exams.txt"],
        ["graph", "cycles", EXAMPLES / "graphs" / "trails.csv"],
        ["graph", "cycles", EXAMPLES / "graphs" / "trails.csv", "--hamiltonian"],
    ],
)
def test_every_rejection_has_a_reason(record, command):
    reasons = record(command).told(REJECTED)
    assert reasons and all(reasons)


def test_a_sudoku_s_culprit_is_a_peer_with_the_same_value(record):
    trace = record(["sudoku", "1..4..1..3..4..3"])
    for node in trace.having(REJECTED):
        (row, column), (y, x) = trace.cells[node], trace.culprits[node]
        assert row == y or column == x or (row // 2, column // 2) == (y // 2, x // 2)
        assert re.findall(r"\d", trace.stdout)[4 * y + x] == trace.texts[trace.labels[node]]


@in_browser
def test_a_rejection_says_why_and_marks_the_culprit(visit):  # noqa: F811
    class Explained(Queens):
        def picture(self):
            return backtrail.Picture([[None] * 4] * 4)

        def label(self, column):
            return backtrail.Label(column, (len(self.placed), column), "<b>no</b>", (0, 3))

    for source, words, cell in [
        (["queens", "4"], "a3 is not valid: the queen on a4 attacks it along the column.", "0"),
        (backtrail.search(Explained(4)).trace, "0 is not valid: <b>no</b>.", "3"),
    ]:
        page = visit(source)
        press(page, *["ArrowRight"] * 4)
        assert page.text_content("#detail") == words
        assert page.get_attribute(".mark.culprit", "data-cell") == cell


def test_generated_and_hard_sudokus_reach_their_solutions(record):
    line = [sys.executable, "-m", "backtrail", "sudoku", "--generate", "20", "--seed", "2"]
    generated = subprocess.run(line, capture_output=True, text=True, check=True).stdout.split()
    assert len(generated) == 20
    for puzzle in generated + HARD_SUDOKUS:
        trace = record(backtrail.sudoku(puzzle), limit=1)
        assert trace.ending == "enough" and trace.fates[-1] == SOLUTION


@in_browser
def test_a_cut_is_told_and_is_no_answer(record, visit):  # noqa: F811
    command = ["queens", "8", "--count", "--trace-nodes", "50"]
    assert "cut before any solution; --trace-nodes is 50" in record(command).stderr
    page = visit(command)
    summary, notice = page.text_content("#summary"), page.text_content("#notice")
    assert summary.endswith("no solution reached yet")
    assert re.findall(r"\d+", summary) == re.findall(r"\d+", notice)
    assert record(["queens", "4"]).stderr == ""
    assert (
        visit(["queens", "4", "--first"])
        .text_content("#summary")
        .endswith("stops after 1 solution")
    )


def test_the_page_says_how_it_relates_to_the_answer(record):
    room = record(["maze", "-"], "S...\n....\n...E\n")
    assert "shortest" in room.notes[0] and len(room.moves(room.improvements[-1])) == 5
    closed = record(["knight", "5", "--closed", "--trace-nodes", "99"])
    assert closed.stderr.split("no solution: ")[1].strip() in closed.notes[0]
    assert len(closed.fates) == 99
    for command, word in [
        (["knight", "5"], "faster method"),
        (["queens", "8", "--any"], "formula"),
        (["solve", EXAMPLES / "models" / "bicycle.toml", "--sample", "1"], "random"),
        (["solve", EXAMPLES / "models" / "knapsack.toml", "--best"], "solver"),
    ]:
        assert word in " ".join(record(command).notes)
    assert record(["queens", "4"]).notes == []
