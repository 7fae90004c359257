import os
import signal
import sys
from pathlib import Path

import pytest

# Worker processes must be able to import the problems too.
HERE = str(Path(__file__).parent / "python" / "tests")
sys.path.insert(0, HERE)
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [HERE, os.environ.get("PYTHONPATH")]))

# A process that a shell starts in the background begins with the signal ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    """The manual's examples write files."""
    monkeypatch.chdir(tmp_path)
