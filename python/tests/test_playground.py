"""The playground that `scripts/playground --build --quick` makes, in headless Chromium."""

import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from browsers import CHROMIUM
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
SITE = ROOT / "target" / "playground-quick" / "index.html"
HOSTILE = "</script><img/src=x/onerror=alert(1)>"

# Wikipedia's example.
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed"),
    pytest.mark.skipif(not SITE.exists(), reason="the playground is not built"),
]


@pytest.fixture(scope="module")
def tab():
    """All the tests share a page, since the unoptimised module is slow to load."""
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(reduced_motion="reduce", has_touch=True)
        page.goto(SITE.as_uri())
        yield page


@pytest.fixture
def page(tab):
    """Fails on any error or request."""
    faults = []
    listeners = dict.fromkeys(
        ("console", "pageerror", "dialog"), lambda fault: faults.append(fault)
    )
    own = (SITE.as_uri(), "blob:", "data:")
    listeners["request"] = lambda request: request.url.startswith(own) or faults.append(request)
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


def follow(page, link):
    page.evaluate(
        """(link) => new Promise((done) => {
            history.replaceState(null, "", "#elsewhere");
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = link;
        })""",
        link,
    )


def visit(page, problem, **parts):
    follow(page, urlencode({**parts, "problem": problem}))


def shows(page, **texts):
    for name, text in texts.items():
        expect(page.locator("#" + name.replace("_", "-"))).to_have_text(text)


def viewer(page):
    return page.frame_locator("iframe")


def square(page, row, column):
    return page.get_by_label(f"Row {row}, column {column}:")


@pytest.mark.parametrize(
    ("problem", "count"),
    [("Queens", "10"), ("Knight", "104"), ("Permutations", "6"), ("Model", "12")],
)
def test_an_example_is_counted_answered_and_traced(page, problem, count):
    visit(page, "cover")
    page.get_by_role("radio", name=problem).check()
    shows(page, count=count, error="", answer=re.compile(r"\w"))
    expect(viewer(page).locator("#verb")).to_have_text("start")


@pytest.mark.parametrize(
    ("problem", "parts", "count"),
    [
        # Knuth's example in "Dancing links".
        ("cover", {"text": "a b c d e f g\nc e f\na d g\nb c f\na d\nb g\nd e g"}, "1"),
        # The domino tilings of a strip are the Fibonacci numbers.
        ("pack", {"text": "board\n#####\n#####\n\npiece D 5\n##"}, "8"),
        # A cycle's chromatic polynomial is (k - 1)^n + (-1)^n (k - 1).
        ("graph", {"text": "a b\nb c\nc d\nd e\ne a", "colours": "3"}, "30"),
        ("graph", {"text": "a b\na c\na d\nb c\nb d\nc d", "question": "cycles"}, "7"),
    ],
)
def test_a_link_holds_an_input(page, problem, parts, count):
    visit(page, problem, **parts)
    shows(page, count=count)
    assert page.input_value("#text") == parts["text"]


def test_the_switch_compares_the_searches_and_a_reload_restores_it_with_the_step(page):
    visit(page, "queens", size=4)
    # The plain tree is whole: 1 + 4 + 16 + 64 + 256.
    shows(page, pruned_nodes="17 nodes", plain_nodes="341 nodes")
    page.check("#plain")
    expect(viewer(page).locator("#verb")).to_have_text("start")
    for _ in range(3):
        viewer(page).locator("#forward").click()
    expect(page).to_have_url(re.compile("#size=4&search=plain&step=3&problem=queens$"))
    page.reload()
    expect(viewer(page).locator("#position")).to_have_text(re.compile("^3 /"))
    expect(viewer(page).locator("#summary")).to_contain_text("341")
    page.go_back()
    expect(viewer(page).locator("#summary")).to_contain_text("17")
    assert page.is_checked("#pruned")


def test_a_problem_with_no_plain_search_says_so(page):
    visit(page, "cover", search="plain")
    shows(page, plain_nodes="not available", stage=re.compile("no plain search"))


def test_a_slow_count_holds_up_nothing_and_stops(page):
    visit(page, "queens", size=20)
    shows(page, answer=re.compile("Q"), count=re.compile("Working"))
    page.get_by_role("button", name="Stop").click()
    assert page.text_content("#count") == "Stopped."
    page.fill("#size", "6")
    assert page.locator("#answer").is_hidden()
    shows(page, count="4")


def test_back_leaves_the_edits_and_another_problem_keeps_them(page):
    visit(page, "queens", size=4)
    for size, count in [("6", "4"), ("5", "10")]:
        page.fill("#size", size)
        shows(page, count=count)
    page.check("#pick-permutations")
    page.check("#pick-queens")
    assert page.input_value("#size") == "5"
    page.evaluate("history.go(-3)")
    shows(page, count="2")
    assert page.input_value("#size") == "4"


def test_a_sudoku_is_pasted_and_typed(page):
    visit(page, "sudoku")
    page.get_by_label("Row 5, column 5").evaluate(
        """(cell, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        "\r\n".join(re.findall(".{9}", PUZZLE)),
    )
    shows(page, count="1")
    assert re.sub(r"\D", "", page.text_content("#answer")) == SOLVED
    page.get_by_label("Row 1, column 1").focus()
    page.keyboard.type("x5x05")
    assert page.input_value("#text").startswith("5.5.7....\n6")
    page.keyboard.press("Backspace")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("2")
    assert page.input_value("#text").startswith("5...7....\n6.2195")


def test_a_maze_is_drawn_by_mouse_touch_and_keyboard(page):
    visit(page, "maze", text="S..\n...\n..E")
    shows(page, count="12")
    square(page, 1, 2).drag_to(square(page, 3, 2))
    assert page.input_value("#text") == "S#.\n.#.\n.#E"
    shows(page, count="0", note=re.compile("no solution"))
    square(page, 2, 2).tap()
    assert page.input_value("#text") == "S#.\n...\n.#E"
    square(page, 1, 1).focus()
    for key in ["ArrowRight", "Space", "ArrowRight", "s"]:
        page.keyboard.press(key)
    assert page.input_value("#text") == "..S\n...\n.#E"
    page.get_by_label("Columns").fill("2")
    page.get_by_role("button", name="Clear walls").click()
    assert page.input_value("#text") == "..\n..\nSE"


def test_an_error_stands_beside_the_input_and_loses_nothing(page):
    visit(page, "maze", text="S.\n?E")
    shows(page, error=re.compile("line 2"), count="", run="Run")
    assert page.input_value("#text") == "S.\n?E"
    page.fill("#text", "S.\n.E")
    shows(page, error="", count="2")


@pytest.mark.parametrize(
    "link",
    [
        "text=a+b%0Ab+",
        "text=%E2%8&problem=cover",
        "problem=constructor",
        "size=8&size=9&problem=queens",
        "step=1e3&problem=queens",
        "question=why&problem=graph",
    ],
)
def test_a_damaged_link_gives_a_message_and_no_answer(page, link):
    follow(page, link)
    shows(page, notice=re.compile("This link is damaged"), count="")


@pytest.mark.parametrize("items", ["range(10**10)", "[1] * 5000000000"])
def test_a_length_past_32_bits_is_an_error_and_no_wrong_count(page, items):
    visit(
        page, "model", text=f'constraints = ["x < len({items}) % 7"]\n[variables]\nx = "range(7)"'
    )
    shows(page, error=re.compile("line 1"), count="")


def test_a_long_answer_says_that_it_is_cut(page):
    visit(page, "permutations", text="a" * 60_000 + " b")
    shows(page, count="2", note="the text is cut after 100,000 characters")


def test_a_links_text_stays_text(page):
    visit(page, "graph", text=f"{HOSTILE} b", question="cliques")
    shows(page, answer=re.compile(re.escape(HOSTILE)))
    expect(viewer(page).locator("#verb")).to_have_text("start")
    assert page.locator("img").count() == 1
    assert page.locator("#picture").evaluate("(image) => image.naturalWidth") > 0


def test_the_policy_refuses_a_script_that_gets_into_the_page(tab):
    assert not tab.evaluate("""() => {
        const text = "globalThis.hasRun = true";
        document.body.append(Object.assign(document.createElement("script"), { text }));
        return globalThis.hasRun;
    }""")


def test_a_crashed_worker_gives_a_message_and_the_next_run_works(page):
    page.evaluate(
        """(source) => {
            const Real = Worker;
            const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
            globalThis.Worker = function () { return new Real(script); };
            addEventListener("click", () => { Worker = Real; }, { capture: true, once: true });
        }""",
        "const wasm_bindgen = () => new ArrayBuffer(2 ** 52);"
        + (ROOT / "crates/backtrail-web/page/worker.js").read_text(),
    )
    visit(page, "queens", size=4)
    shows(page, count=re.compile("lack of memory"), run="Run")
    page.click("#run")
    shows(page, count="2")


def test_a_short_window_has_the_search_s_controls_in_view(page):
    page.set_viewport_size({"width": 1280, "height": 550})
    expect(page.locator("#stage")).to_be_in_viewport(ratio=1)


def test_every_problem_fits_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 720})
    for radio in page.locator("#problems input").all():
        radio.check()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
