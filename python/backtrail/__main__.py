"""The `backtrail` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python's own handler would only be heard once the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _native.main(["backtrail", *sys.argv[1:]])


if __name__ == "__main__":
    main()
