"""Puts the playground together: `assemble.py MODULE_FOLDER PAGE_FOLDER SITE`.

A page that is opened as a file can fetch nothing, so everything goes into one `index.html`.
"""

import base64
import gzip
import re
import sys
from pathlib import Path

IMPORT = re.compile(r'^import [^;]*? from "(.*)";\n', re.MULTILINE)


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def joined(script: Path, seen: set[Path]) -> str:
    """The script without its imports, after each module that it needs."""
    if script in seen:
        return ""
    seen.add(script)
    text = read(script)
    needed = [joined((script.parent / name).resolve(), seen) for name in IMPORT.findall(text)]
    return "".join(needed) + IMPORT.sub("", text)


def assemble(built: Path, page: Path, site: Path) -> None:
    module = gzip.compress((built / "backtrail_bg.wasm").read_bytes(), mtime=0)
    parts = {
        "/* style */": read(page / "style.css"),
        "/* script */": joined(page / "main.js", set()),
        "/* worker */": read(built / "backtrail.js") + read(page / "worker.js"),
        "<!-- module -->": base64.b64encode(module).decode(),
    }
    marks = "|".join(map(re.escape, parts))
    html = re.sub(marks, lambda mark: parts.pop(mark[0]), read(page / "index.html"))
    if parts:
        sys.exit(f"index.html lacks {', '.join(parts)}")
    site.mkdir(parents=True, exist_ok=True)
    (site / "index.html").write_text(html, encoding="utf-8")


if __name__ == "__main__":
    assemble(*map(Path, sys.argv[1:]))
