"""The viewer's targets, as rows of the benchmark's table. Usage: viewer.py COMMAND CHROMIUM"""

import sys
import tempfile
from pathlib import Path

from package import output_of, race, report
from playwright.sync_api import sync_playwright

SCRUB = """async () => {
    const scrub = document.getElementById("scrub");
    const start = performance.now();
    for (let frame = 1; frame <= 100; frame++) {
        scrub.value = (scrub.max * frame) / 100;
        scrub.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
    }
    return (performance.now() - start) / 100;
}"""


def main(command, chromium):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        file = Path(folder, "trace.html")

        def show():
            page.goto("about:blank")
            page.goto(file.as_uri())
            page.wait_for_selector("#verb:not(:empty)")

        for line in ["queens 12", "permute a b c d e f g h i", "knight 6"]:
            output_of(command, *line.split(), "--count", "--trace", file)
            work = f"a trace of 100,000 nodes, {line}"
            report(f"Megabytes / 5: {work}", file.stat().st_size / 1e6, 5, most=1)
            report(f"Opening / 1 s: {work}", race(3, show)[0], 1, most=1)
            report(f"A frame of scrubbing / 33 ms: {work}", page.evaluate(SCRUB), 33, most=1)


if __name__ == "__main__":
    main(*sys.argv[1:])
