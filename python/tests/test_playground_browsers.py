"""What the playground needs of a browser works in each: the module, workers and the frame."""

from pathlib import Path

import pytest
from browsers import tab  # noqa: F401

SITE = Path(__file__).parents[2] / "target" / "playground-quick" / "index.html"

pytestmark = pytest.mark.skipif(not SITE.exists(), reason="the playground is not built")


def test_a_link_is_solved_and_played(tab):  # noqa: F811
    tab.goto(f"{SITE.as_uri()}#size=6&problem=queens")
    tab.wait_for("document.getElementById('count').textContent", "4")
    tab.wait_for("document.getElementById('pruned-nodes').textContent", "153 nodes")
    tab.evaluate("document.querySelector('iframe').scrollIntoView()")
    # The step reaches the address only if the viewer runs, and is heard.
    tab.wait_for("location.hash.includes('step=')", True)
