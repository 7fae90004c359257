"""What a checkpoint knows Python code by."""

from collections.abc import Iterator
from contextlib import contextmanager

from ._fingerprint import fingerprint
from ._survey import CONTENTS, Survey

# A search may leave its mark on a global, such as a counter or a cache, and that makes it no other
# search. So for each checkpoint, this has the hash of the dependencies after a run, and before it.
_before: dict[tuple[str, str], str] = {}


class Identity:
    """A hash of a problem's contents and its dependencies, for the checkpoint in `file`."""

    def __init__(self, root: object, file: str) -> None:
        self._root, self._file = root, file
        contents, dependencies = self._hashes()
        self._dependencies = _before.get((file, dependencies), dependencies)
        self.text = fingerprint([contents, self._dependencies])

    def overlook_changes(self) -> None:
        """Takes the dependencies as they are now for those that were hashed."""
        _before[self._file, self._hashes()[1]] = self._dependencies

    def _hashes(self) -> tuple[str, str]:
        hashes = Survey(self._root, is_portable=True).hashes
        return hashes.pop(CONTENTS), fingerprint(hashes)


@contextmanager
def explained(advice: str) -> Iterator[None]:
    """Adds to the engine's refusal of a checkpoint, which shows only hashes."""
    try:
        yield
    except ValueError as error:
        if "is a checkpoint of another search: its input" not in str(error):
            raise
        raise ValueError(
            f"{error}; the data, the code or a value that it reads has changed, so {advice}"
        ) from None
