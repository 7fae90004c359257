"""Counting solutions by a key."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

from ._errors import Stopped
from ._identity import Identity
from ._options import Settings
from ._tally_keys import read, written
from ._walk import Walk

Key = Callable[[Any], Any]

# A worker remembers how it wrote so many keys.
_REMEMBERED = 4096


class Rows:
    """The counts so far. The checkpoint of a listing saves and restores them."""

    def __init__(self, *, is_saved: bool) -> None:
        self.counts: dict[Any, int] = {}
        self._texts: dict[Any, str] | None = {} if is_saved else None
        self._last: Any = None

    def add_all(self, solutions: Iterable[Any], key: Key) -> None:
        counts = self.counts
        for solution in solutions:
            self._last = row = key(solution)
            try:
                counts[row] += 1
            except KeyError:
                self._add_row(row, 1)
            except TypeError as error:
                raise TypeError(f"a tally's key must be hashable, as a tuple is: {error}") from None

    def restore(self, rows: Mapping[str, int]) -> None:
        """Adds rows whose keys are JSON. Those of equal keys, such as 1 and 1.0, become one."""
        for text, count in rows.items():
            row = read(text)
            if row in self.counts:
                self.counts[row] += count
            else:
                self._add_row(row, count)

    def saved(self, solutions: int) -> list[tuple[str, int]]:
        """The rows of the first so many solutions. An interrupted listing repeats its last one."""
        counts, texts = dict(self.counts), self._texts or {}
        if sum(counts.values()) == solutions + 1:
            counts[self._last] -= 1
        return [(texts[row], count) for row, count in counts.items() if count]

    def in_order(self) -> dict[Any, int]:
        with suppress(TypeError):
            return dict(sorted(self.counts.items(), key=lambda row: row[0]))
        return self.counts

    def _add_row(self, row: Any, count: int) -> None:
        # A key that cannot be saved fails now, and not at the next save.
        if self._texts is not None:
            text = written(row)
            if read(text) not in {row}:
                raise TypeError(f"a tally's key cannot be saved: {row!r} would come back unequal")
            self._texts[row] = text
        self.counts[row] = count


def decoded(rows: Iterable[tuple[str, int]]) -> dict[Any, int]:
    """A tally from rows whose keys are JSON."""
    tally = Rows(is_saved=False)
    tally.restore(dict(rows))
    return tally.in_order()


def key_as_solution(walk: Walk, key: Key) -> None:
    """Has a walk give each solution's key, as JSON, in the solution's place."""
    solution, write = walk.solution, lru_cache(_REMEMBERED)(written)
    walk.solution = lambda: write(key(solution()))


def can_be_sent(key: Key, executor: Executor) -> bool:
    """A process pool cannot pickle a lambda or a local function."""
    try:
        return not isinstance(executor, ProcessPoolExecutor) or bool(pickle.dumps(key))
    except (AttributeError, TypeError, pickle.PicklingError):
        return False


def key_heading(key: Key) -> str:
    """What a table calls the key."""
    name = getattr(key, "__name__", "")
    return name if name.isidentifier() else "key"


@contextmanager
def tallying(key: Key, chosen: Settings) -> Iterator[Rows]:
    """Tells the checkpoint of the key, and gives a `Stopped` the rows so far."""
    if not callable(key):
        raise TypeError("tally() takes a function of a solution, such as len")
    rows = Rows(is_saved=chosen.checkpoint is not None)
    identity = None if chosen.checkpoint is None else Identity([(key, ())], chosen.checkpoint)
    if identity is not None:
        chosen.key_name = f"{key_heading(key)} #{identity.text[:16]}"
    try:
        yield rows
    except Stopped as stop:
        stop.partial = rows.in_order()
        raise
    except ValueError as error:
        if 'is a checkpoint of another search: its mode is "tally by' not in str(error):
            raise
        raise ValueError(
            f"{error}; the key function or a value that it reads has changed, so delete the file "
            "to start afresh"
        ) from None
    finally:
        if identity is not None:
            identity.overlook_changes()
