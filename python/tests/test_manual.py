"""The manual's terminal transcripts, and its links. Its Python examples run as doctests."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A page's transcripts run in one folder, so that a later one may use the files of an earlier.
TRANSCRIPTS = [
    pytest.param("".join(blocks), id=page.name)
    for page in PAGES
    if (blocks := re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
]


@pytest.mark.skipif(os.name != "posix", reason="they are for a POSIX shell")
@pytest.mark.parametrize("transcript", TRANSCRIPTS)
def test_a_transcript_prints_what_it_shows(transcript, tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for step in re.split(r"^\$ ", transcript, flags=re.MULTILINE)[1:]:
        line, shown = step.split("\n", 1)
        if line.startswith("cat "):
            (tmp_path / line.removeprefix("cat ")).write_text(shown, "utf-8")
            continue
        environment = {**os.environ, "PATH": path}
        ran = subprocess.run(line, shell=True, cwd=tmp_path, env=environment, capture_output=True)
        assert (ran.stdout + ran.stderr).decode() == shown, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
