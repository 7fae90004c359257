"""How the page is driven and laid out, in Chromium and in Firefox."""

import html
import itertools

import backtrail
import pytest
from browsers import Chromium, tab  # noqa: F401
from test_traces import Change

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

# Notes what the tree's canvas last drew, and any error. The last circle rings the current node.
SPY = """(() => {
    const pen = CanvasRenderingContext2D.prototype;
    const { scale, arc, fillText } = pen;
    window.faults = [];
    addEventListener("error", ({ message }) => faults.push(message));
    pen.scale = function (...given) { window.labels = []; scale.apply(this, given); };
    pen.arc = function (x, y, ...rest) { window.ring = [x, y]; arc.call(this, x, y, ...rest); };
    pen.fillText = function (text, x, y) {
        labels.push([x, x + this.measureText(text).width, y, text]);
        fillText.call(this, text, x, y);
    };
})()"""
IS_LOADED = "Boolean(document.querySelector('#verb')?.textContent)"
STEP = "document.getElementById('scrub').valueAsNumber"
FOCUS = "document.activeElement.id"
INK = """(({ width, height } = tree) =>
    tree.getContext("2d").getImageData(0, 0, width, height).data.some(Boolean))()"""


@pytest.fixture(scope="module")
def traces(tmp_path_factory):
    folder = tmp_path_factory.mktemp("traces")
    backtrail.queens(4).trace(folder / "small.html")
    backtrail.queens(12).trace(folder / "large.html", nodes=8000)
    backtrail.sudoku(PUZZLE).trace(folder / "sudoku.html")
    backtrail.permutations([f"{letter} is a long label" * 3 for letter in "abcdefghijkl"]).trace(
        folder / "wordy.html", nodes=200
    )
    backtrail.search(Change()).trace(folder / "best.html", best=True)
    return folder


@pytest.fixture
def visit(tab, traces):  # noqa: F811
    def visit(name, address=""):
        tab.goto("about:blank")
        tab.goto((traces / f"{name}.html").as_uri() + address)
        tab.wait_for(IS_LOADED)
        tab.evaluate(SPY)
        tab.press("c")
        return tab

    yield visit
    assert not tab.evaluate("window.faults")


@pytest.fixture
def frame(tab, traces):  # noqa: F811
    def frame(name, attributes=""):
        page, host = (traces / f"{name}.html").read_text("utf-8"), traces / "host.html"
        host.write_text(
            "<!doctype html><meta charset=utf-8><link rel=icon href=data:,>"
            "<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>"
            f'<iframe id=box style="border:0" {attributes} srcdoc="{html.escape(page)}"></iframe>',
            "utf-8",
        )
        tab.goto(host.as_uri())
        tab.wait_for("heard[0]?.backtrail ?? null", "ready")
        return tab

    return frame


def box(page, name):
    return page.evaluate(f"document.getElementById('{name}').getBoundingClientRect().toJSON()")


def click(page, name):
    place = box(page, name)
    page.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)


def ring(page):
    place, (x, y) = box(page, "tree"), page.evaluate("ring")
    assert 0 <= x <= place["width"] and 0 <= y <= place["height"]
    return place["x"] + x, place["y"] + y


@pytest.mark.parametrize("framing", ["c", "=", "f"])
def test_folding_leaves_the_current_node_where_it_is(visit, framing):
    page = visit("large")
    click(page, "fold")
    page.press("End")
    page.press(framing)
    before = ring(page)
    for _ in range(2):
        click(page, "fold")
        assert ring(page) == pytest.approx(before)


def test_a_subtree_opens_and_folds_under_the_pointer(visit):
    page = visit("small")
    page.press("ArrowDown", "ArrowDown")
    before = ring(page)
    page.press("Escape")
    for state in ("open", "folded", "open"):
        page.click(*before)
        assert page.text("whereabouts") == f"Depth 1, 1 of 4, {state}."
        assert ring(page) == pytest.approx(before)


def test_the_tree_is_never_out_of_sight(visit):
    page = visit("large")
    click(page, "fold")
    page.press("End")
    for arrow in ("Up", "Left", "Down"):
        page.press(*[f"Shift+Arrow{arrow}"] * 12)
        assert page.evaluate(INK)
        click(page, "fold")
        assert page.evaluate(INK)


def test_the_address_follows_the_step(visit):
    page = visit("large", "#6400")
    entries = page.evaluate("history.length")
    page.press("ArrowRight", "ArrowRight")
    page.reload()
    page.wait_for(STEP, 6402)
    page.evaluate("""(() => {
        const { replaceState } = history;
        window.writes = 0;
        history.replaceState = (...given) => { writes++; replaceState.apply(history, given); };
        for (let step = 0; step < 60; step++) back.click();
    })()""")
    page.wait_for("location.hash", "#6342")
    assert page.evaluate("writes") < 40 and page.evaluate("history.length") == entries


def test_an_address_may_group_its_digits_and_nonsense_does_nothing(visit):
    page = visit("large")
    steps = dict.fromkeys(["6,400", "6 400", "6.400", "6'400", "6\u202f400", "6%2C400"], 6400)
    steps |= dict.fromkeys(["six", "-5", "%", "6,4", "1e3", "7=8"], 1)
    for address, step in steps.items():
        page.press("Home", "ArrowRight")
        page.evaluate(f"""new Promise((done) => {{
            addEventListener("hashchange", () => done());
            location.hash = "{address}";
        }})""")
        assert page.evaluate(STEP) == step, address


def test_the_keyboard_moves_among_nodes_and_pans(visit):
    page = visit("small")
    page.press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight")
    assert (page.text("path"), page.text("whereabouts")) == ("d4", "Depth 1, 4 of 4, folded.")
    page.press("Enter")
    assert page.text("whereabouts") == "Depth 1, 4 of 4, open."
    page.press("ArrowUp", "ArrowDown", "ArrowRight")
    x, y = ring(page)
    page.press("Shift+ArrowLeft", "Shift+ArrowUp")
    assert ring(page) == pytest.approx((x + 80, y + 80))
    page.press("g")
    assert (page.text("verb"), page.text("path")) == ("make", "b4")
    for key, is_open in (("?", True), ("Escape", False)):
        page.press(key)
        assert page.evaluate("document.getElementById('keys').checkVisibility()") == is_open


def test_focus_outlasts_a_button(visit):
    page = visit("small")
    for name, keys, after in [
        ("solution", ["Enter"] * 3, "solution"),
        ("fit", ["3", "1"], "tree"),
        ("tree", ["ArrowUp"], "tree"),
        ("visit", ["Enter"], "tree"),
    ]:
        page.evaluate(f"document.getElementById('{name}').focus()")
        page.press(*keys)
        assert page.evaluate(FOCUS) == after


def test_a_control_keeps_its_own_keys(visit):
    page = visit("small")
    for name, key in [("scrub", "ArrowUp"), ("scrub", "ArrowRight"), ("speed", "End")]:
        page.evaluate(f"document.getElementById('{name}').focus()")
        page.press(key)
    page.evaluate("fold.focus()")
    page.press("Space")
    settings = f"[{STEP}, speed.value, fold.checked, play.textContent]"
    assert page.evaluate(settings) == [2, "10000", False, "Play"]
    click(page, "fold")
    page.press("Space")
    page.wait_for("verb.textContent", "end")
    assert page.evaluate("fold.checked")


def test_going_back_leaves_the_fold_box_true_to_the_tree(visit, traces):
    page = visit("small")
    click(page, "fold")
    page.goto((traces / "wordy.html").as_uri())
    page.back()
    page.wait_for(IS_LOADED)
    page.press("ArrowDown", "ArrowDown")
    assert page.text("whereabouts").endswith("folded.") == page.evaluate("fold.checked")


def test_labels_do_not_overlap(visit):
    page = visit("wordy")
    for keys in (["n"], ["-"], ["-"]):
        page.press(*keys)
        labels = page.evaluate("labels")
        assert len(labels) > 3
        for (left, right, y, _), (start, end, row, _) in itertools.combinations(labels, 2):
            assert right <= start or end <= left or abs(y - row) >= 12


def test_solutions_show_their_costs_and_the_end_is_at_the_best(visit):
    page = visit("best")
    page.press("End", "f")
    costs = sorted(text for *_, text in page.evaluate("labels") if "cost" in text)
    assert costs == ["cost 2", "cost 3", "cost 4", "cost 6"]
    page.click(*ring(page))
    assert page.text("detail").endswith("It proves to be the best of all.")


MEASURE = """(async () => {
    const page = box.contentDocument;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const sizes = [...page.querySelectorAll("#board text:not([hidden])")].map(
        (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a);
    const places = ["#board .paper", "#tree", "footer"].map(
        (part) => page.querySelector(part).getBoundingClientRect().toJSON());
    return [Math.min(...sizes), ...places];
})()"""


@pytest.mark.parametrize("name", ["large", "sudoku"])
def test_the_board_and_the_tree_are_readable_together(frame, name):
    page = frame(name)
    page.evaluate("box.contentWindow.postMessage({ backtrail: 'go', step: 50 }, '*')")
    page.wait_for("heard.length", 2)
    for width, height, side in [
        (390, 720, 200),
        (720, 390, 200),
        (800, 600, 200),
        (890, 420, 180),
        (1280, 550, 320),
    ]:
        page.evaluate(f"void Object.assign(box, {{ width: {width}, height: {height} }})")
        text, board, tree, controls = page.evaluate(MEASURE)
        assert text >= 11 and board["width"] >= side and tree["height"] >= 180
        for part in (board, tree, controls):
            assert part["right"] <= width and part["bottom"] <= height


def test_a_framed_page_reports_to_its_parent_and_obeys_it(frame):
    page = frame("small", "sandbox=allow-scripts")
    for order in ("null", "{ backtrail: 'go' }", "{ backtrail: 'go', step: 5 }"):
        page.evaluate(f"box.contentWindow.postMessage({order}, '*')")
    page.wait_for("heard.slice(1)", [{"backtrail": "step", "step": 5}])
    page.evaluate("box.contentWindow.postMessage({ backtrail: 'play' }, '*')")
    page.wait_for("heard[2]?.step ?? null", 6)


def test_fingers_select_drag_and_pinch(visit):
    page = visit("small")
    if not isinstance(page, Chromium):
        pytest.skip("only Chromium's driver has several fingers")
    screen = page.page.context.new_cdp_session(page.page)

    def touch(*moments):
        for number, fingers in enumerate([*moments, []]):
            kind = "touchStart" if number == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y} for x, y in fingers]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.draw()

    x, y = ring(page)
    touch([(x + 5, y + 5)])
    assert page.text("verb") == "node"
    touch([(x, y)], [(x - 60, y + 40)])
    x, y = x - 60, y + 40
    assert ring(page) == pytest.approx((x, y), abs=1)
    touch([(x + 50, y), (x + 250, y)], [(x + 50, y), (x + 150, y)])
    assert ring(page) == pytest.approx((x + 25, y), abs=1)
