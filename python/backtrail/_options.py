"""The keywords that every search takes, and checks of arguments."""

import operator
import os
from collections.abc import Callable, Collection
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, NamedTuple, SupportsIndex, TypedDict


class Progress(NamedTuple):
    """A report on a running search. Times are in seconds, and guesses are `None` while unsure."""

    nodes: int
    solutions: int
    elapsed: float
    fraction: float | None
    remaining: float | None
    objective: float | None = None
    """In a search for the best, the objective or the cost of the best solution so far."""
    bound: float | None = None
    """From the solver or for a graph, a value of the objective that no solution beats."""


class Options(TypedDict, total=False):
    """How to run a search. `None` means the default."""

    threads: int | None
    """All cores by default. With an executor, the most tasks in flight."""
    limit: int | None
    """Ends a count or an iteration at so many solutions."""
    timeout: float | None
    """Raises `Timeout` after so many seconds."""
    max_nodes: int | None
    """Raises `NodeLimit` after so many nodes."""
    progress: Callable[[Progress], object] | None
    """Called on the caller's thread, up to ten times a second."""
    checkpoint: str | os.PathLike[str] | None
    """A file that the search saves itself to, and resumes from."""
    checkpoint_every: float | None
    """The seconds between saves, 30 by default."""
    memory: int | None
    """The most bytes for a count's cache or sweep: 1 GiB by default, or less under a limit."""
    executor: Executor | None
    """Does the searching, in other processes or on other machines."""


ALL = frozenset(Options.__annotations__)


@dataclass
class Settings:
    """Checked options, as the native module reads them."""

    threads: int
    limit: int | None
    timeout: float | None
    max_nodes: int | None
    progress: Callable[..., object] | None
    checkpoint: str | None
    checkpoint_every: float
    memory: int | None
    executor: Executor | None
    identity: str = ""
    former_identity: str | None = None
    cluster: object = None
    shipped_key: Callable[[Any], Any] | None = None
    key_name: str | None = None
    kept_tally: object = None
    sample: tuple[int, int] | None = None


def settings(options: Options, method: str, allowed: Collection[str] = ALL) -> Settings:
    for name in options:
        if name not in allowed:
            takes = ", ".join(sorted(allowed))
            raise TypeError(f"{method}() has no keyword {name!r}; it takes {takes}")

    def checked(name: str, check: Callable[[Any, str], Any], default: object = None) -> Any:
        value = options.get(name)
        return default if value is None else check(value, name)

    if options.get("checkpoint_every") is not None and options.get("checkpoint") is None:
        raise TypeError("checkpoint_every needs a checkpoint")
    return Settings(
        threads=checked("threads", lambda value, name: whole(value, name, least=1), 0),
        limit=checked("limit", whole),
        timeout=checked("timeout", _seconds),
        max_nodes=checked("max_nodes", whole),
        progress=checked("progress", _reporter),
        checkpoint=checked("checkpoint", lambda path, _: os.fsdecode(path)),
        checkpoint_every=checked("checkpoint_every", _seconds, 30.0),
        memory=checked("memory", whole),
        executor=checked("executor", _executor),
    )


def whole(value: SupportsIndex, name: str, least: int = 0) -> int:
    if not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not least <= number < 2**64:
        raise ValueError(f"{name} must be from {least} to 2**64 - 1, not {number}")
    return number


def pair(value: Any, name: str) -> tuple[int, int]:
    try:
        first, second = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair of integers, not {value!r}") from None
    return whole(first, name), whole(second, name)


def nested(value: Any) -> Any:
    """An array in any memory order, or a data frame, as lists. Anything else stays as it is."""
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    return value.tolist() if hasattr(value, "tolist") else value


def _seconds(value: float, name: str) -> float:
    if not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number of seconds, not {type(value).__name__}")
    if not value >= 0:
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return float(value)


def _reporter(report: Callable[[Progress], object], name: str) -> Callable[..., object]:
    if not callable(report):
        raise TypeError(f"{name} must be a function, such as print")
    return lambda *fields: report(Progress(*fields))


def _executor(executor: Executor, name: str) -> Executor:
    if not isinstance(executor, Executor):
        raise TypeError(f"{name} must be an Executor, such as a Dask client's get_executor()")
    return executor
