"""The playground's targets, as rows of the benchmark's table.

Usage: playground.py COMMAND CHROMIUM
"""

import base64
import gzip
import json
import os
import sys
from pathlib import Path

from package import output_of, race, report
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
BOUND = ROOT / "target/wasm32-unknown-unknown/web/bound"

LOAD = """async ([glue, module]) => {
    globalThis.reportProgress = () => {};
    globalThis.wasm_bindgen = new Function(`${glue}; return wasm_bindgen;`)();
    await wasm_bindgen({ module_or_path: Uint8Array.from(atob(module), (it) => it.charCodeAt(0)) });
}"""


def main(command, chromium):
    output_of(ROOT / "scripts/playground", "--build")
    download = len(gzip.compress((ROOT / "target/playground/index.html").read_bytes(), 6))
    report("Megabytes / 2: the page, compressed by gzip", download / 1e6, 2, most=1)

    os.environ["BACKTRAIL_SIMD"] = "scalar"
    request = json.dumps({"problem": "queens", "input": {"size": 14}, "ask": "count"})
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        module = base64.b64encode((BOUND / "backtrail_bg.wasm").read_bytes()).decode()
        page.evaluate(LOAD, [(BOUND / "backtrail.js").read_text(), module])

        def in_browser():
            return page.evaluate("(text) => JSON.parse(wasm_bindgen.run(text)).count", request)

        def native():
            return output_of(command, "queens", "14", "--count", "--threads", "1").strip()

        # A visitor's first count runs before the browser has optimised the module.
        for rounds, which in [(1, "the first time"), (7, "again")]:
            work = f"Chromium / one native thread without vectors: counting 14 queens, {which}"
            report(work, *race(rounds, in_browser, native), most=3)


if __name__ == "__main__":
    main(*sys.argv[1:])
