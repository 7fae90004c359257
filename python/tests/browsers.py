"""A tab of headless Chromium or Firefox, behind the same few methods.

Playwright needs a Firefox of its own making, so Mozilla's Marionette drives that one.
`BACKTRAIL_BROWSER` and `BACKTRAIL_FIREFOX` name browsers that are not on the path.
"""

import os
import shutil
import time

import pytest
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from playwright.sync_api import sync_playwright

CHROMIUM = os.environ.get("BACKTRAIL_BROWSER") or shutil.which("chromium")
FIREFOX = (
    os.environ.get("BACKTRAIL_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
)


class Tab:
    def wait_for(self, expression, expected=True):
        deadline = time.monotonic() + 30
        while (value := self.evaluate(expression)) != expected:
            assert time.monotonic() < deadline, f"{expression} is {value!r}, not {expected!r}"
            time.sleep(0.02)

    def text(self, name):
        return self.evaluate(f"document.getElementById('{name}').textContent")

    def draw(self):
        self.evaluate("new Promise(requestAnimationFrame)")


class Chromium(Tab):
    def __init__(self, page):
        self.page = page
        self.goto, self.reload, self.back = page.goto, page.reload, page.go_back

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.draw()

    def click(self, x, y):
        self.page.mouse.click(x, y)
        self.draw()


class Firefox(Tab):
    def __init__(self, driver):
        self.driver = driver
        self.goto, self.reload, self.back = driver.navigate, driver.refresh, driver.go_back

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def press(self, *keys):
        strokes = self.driver.actions.sequence("key", "keyboard")
        for key in keys:
            names = [name.upper().replace("ARROW", "ARROW_") for name in key.split("+")]
            chord = [getattr(Keys, name) for name in names] if len(key) > 1 else [key]
            for code in chord:
                strokes.key_down(code)
            for code in reversed(chord):
                strokes.key_up(code)
        strokes.perform()
        self.draw()

    def click(self, x, y):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(round(x), round(y)).click().perform()
        self.draw()


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request, tmp_path_factory):
    if not {"chromium": CHROMIUM, "firefox": FIREFOX}[request.param]:
        pytest.skip(f"{request.param} is not installed")
    if request.param == "chromium":
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=CHROMIUM)
            yield Chromium(browser.new_page(has_touch=True))
        return
    folder = tmp_path_factory.mktemp("firefox")
    log = str(folder / "log")
    driver = Marionette(bin=FIREFOX, headless=True, port=0, workspace=str(folder), gecko_log=log)
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=800)
        yield Firefox(driver)
    finally:
        driver.cleanup()
