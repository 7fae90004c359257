"""The `backtrail` command."""

import os
import signal
import sys

from . import _native


def _launcher() -> list[str]:
    """How MiniZinc can start this command, in the way that it was started now."""
    if __name__ == "__main__":
        return [sys.executable, "-m", "backtrail"]
    return [os.path.abspath(sys.argv[0])]


def main() -> None:
    # Python's own handler would only be heard once the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _native.main(["backtrail", *sys.argv[1:]], _launcher())


if __name__ == "__main__":
    main()
