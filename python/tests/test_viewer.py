"""The page, in headless Chromium. `BACKTRAIL_BROWSER` names one that is not on the path."""

import subprocess
import sys
from pathlib import Path

import backtrail
import pytest
from browsers import CHROMIUM
from playwright.sync_api import expect, sync_playwright
from problems import CheapQueens, Corridor, Queens

EXAMPLES = Path(__file__).parents[2] / "examples"
HOSTILE = ["</script>", "<img src=x onerror=alert(1)>", "<!--", "/* script */"]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens the trace that a command or a function writes, and fails on any error or request."""
    page, file, faults = browser.new_page(), tmp_path / "trace.html", []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    page.on("request", lambda request: request.url == file.as_uri() or faults.append(request))

    def visit(source):
        if callable(source):
            source(file)
        else:
            line = [sys.executable, "-m", "backtrail", *source, "--trace", file]
            subprocess.run(line, check=True, capture_output=True)
        page.goto(file.as_uri())
        expect(page.locator("#verb")).to_have_text("start")
        return page

    yield visit
    page.close()
    assert not faults


def press(page, *keys):
    """Presses keys, and waits for what each draws."""
    for key in keys:
        page.keyboard.press(key)
        page.evaluate("new Promise(requestAnimationFrame)")


def shown(page):
    """The step's name, the lit line, the queens' cells and the marked cell."""
    return page.evaluate("""() => {
        const all = (selector) => [...document.querySelectorAll(selector)];
        const cells = (selector) => all(selector).map((shape) => Number(shape.dataset.cell));
        const texts = (selector) => all(selector).map((part) => part.textContent.trim()).join();
        const lit = texts("#code [aria-current=true]");
        return [texts("#verb"), lit, cells("text.chosen"), cells(".mark:not(.culprit)")];
    }""")


def textbook_steps(problem):
    def step(verb, line, *marked):
        return [verb, line, [4 * row + at for row, at in enumerate(problem.placed)], list(marked)]

    if problem.is_solution():
        yield step("solution", "if state is a solution: report it")
    for column in problem.choices():
        cell = 4 * len(problem.placed) + column
        yield step("try", "for choice in choices:", cell)
        if not problem.is_valid(column):
            yield step("reject", "if choice is not valid: skip it", cell)
            continue
        problem.make(column)
        yield step("make", "make choice", cell)
        yield from textbook_steps(problem)
        problem.undo(column)
        yield step("undo", "undo choice", cell)


def test_four_queens_go_step_by_step_as_in_the_textbook(visit):
    page, steps = visit(["queens", "4"]), list(textbook_steps(Queens(4)))
    for expected in steps:
        page.keyboard.press("ArrowRight")
        assert shown(page) == expected
    for expected in steps[-2::-1]:
        page.keyboard.press("ArrowLeft")
        assert shown(page) == expected
    page.click("#solution")
    assert shown(page)[::2] == ["solution", [1, 7, 8, 14]]
    page.locator("#scrub").fill("20")
    assert shown(page) == steps[19]
    page.select_option("#speed", "500")
    page.click("#play")
    expect(page.locator("#detail")).to_have_text("Every choice is tried: 2 solutions.")
    press(page, "3")
    rows = [row.split() for row in page.locator("#depths tr").all_inner_texts()]
    assert rows[2] == ["2", "6", "10", "2", "0"] and rows[4] == ["4", "2", "14", "0", "2"]


def test_a_click_shows_a_node_and_the_way_there(visit):
    page = visit(["permute", "a", "b", "c"])
    press(page, "f")
    size = page.locator("#tree").bounding_box()
    # The tree is centred, so "b" is half a level above the middle.
    page.locator("#tree").click(position={"x": size["width"] / 2, "y": size["height"] / 2 - 45})
    assert page.locator("#path li").all_inner_texts() == ["b"]
    page.click("#visit")
    assert shown(page)[::2] == ["make", [0]]
    press(page, "2")
    page.locator("#icicle").click(position={"x": size["width"] - 5, "y": 80})
    assert page.locator("#path li").all_inner_texts() == ["c", "a"]


class Drawn(CheapQueens):
    def picture(self):
        rows = [[HOSTILE[0] if at == column else None for at in range(5)] for column in self.placed]
        return backtrail.Picture(rows + [[None] * 5] * (5 - len(rows)), pattern="chess")

    def label(self, column):
        return HOSTILE[1], (len(self.placed), column)


@pytest.mark.parametrize(
    "source",
    [
        ["queens", "6", "--distinct", "--by", "columns", "--count"],
        ["queens", "0"],
        ["permute", "--distinct", "a", "b", "a"],
        ["combine", "-k", "2", "--skip", "1", "a", "b", "c"],
        ["subsets", "a", "b", "c"],
        ["sudoku", "1..4..1..3..4..3"],
        ["knight", "6", "--closed"],
        ["maze", EXAMPLES / "maze.txt"],
        ["cover", EXAMPLES / "cover" / "rota.dlx"],
        ["solve", EXAMPLES / "models" / "bicycle.toml"],
        backtrail.maze([[0, 0], [0, 0]]).trace,
        backtrail.Model({"x": [None, 1], "y": range(3)}, lambda x, y: x != y).trace,
        backtrail.search(Corridor(20_000)).trace,
        lambda file: backtrail.search(Drawn(5)).trace(file, best=True),
    ],
)
def test_every_problem_has_a_page(visit, source):
    page = visit(source)
    press(page, "n")
    expect(page.locator("#verb")).to_have_text("solution")
    press(page, "f", "+", "2", "End", "3", "1")
    expect(page.locator("#notice")).to_be_hidden()


def test_a_long_search_is_cut_and_says_so(visit):
    page = visit(["queens", "9", "--count", "--trace-nodes", "500"])
    expect(page.locator("#notice")).to_contain_text("is cut after")


def test_labels_stay_text(visit):
    page = visit(["permute", *HOSTILE])
    press(page, "n")
    assert page.locator("#path li").all_inner_texts() == HOSTILE
    assert page.locator("#board text").first.text_content() == HOSTILE[0]
    assert page.locator("img").count() == 0 and HOSTILE[0] in page.title()


def test_a_board_may_grow(visit):
    class Growing(Queens):
        def picture(self):
            return backtrail.Picture([self.placed]) if self.placed else None

    page = visit(backtrail.search(Growing(4)).trace)
    press(page, "n")
    assert page.locator("#board text").all_text_contents() == ["1", "3", "0", "2"]


def test_a_graph_is_the_board_of_its_search(visit):
    edges = [(HOSTILE[0], "b"), ("b", "c"), ("c", "d"), ("d", "b")]

    def solved(search):
        page = visit(search.trace)
        press(page, "n")
        return page

    page = solved(backtrail.paths(edges, HOSTILE[0], "c"))
    assert page.locator(".vertex").all_text_contents() == [HOSTILE[0], "b", "c", "d"]
    assert page.locator(".vertex.given, .vertex.chosen").count() == 3
    assert page.locator(".edges.bold").get_attribute("d").count("M") == 2
    page = solved(backtrail.cliques(edges[1:]))
    assert page.locator(".edges.bold").get_attribute("d").count("M") == 3
    page = solved(backtrail.colourings(edges[1:], 3))
    assert sorted(page.locator("text.badge").all_text_contents()) == ["0", "1", "2"]
