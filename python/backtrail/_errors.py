"""The exceptions that are Backtrail's own."""

from typing import Any


class Stopped(Exception):
    """A search gave up before it had its answer.

    `partial` is what it had by then: the count, the best solution or `None`, the number of
    solutions that an iterator had given, or the rows of a batch. The `best()` of a graph also
    gives its `bound`, which no solution beats.
    """

    __module__ = "backtrail"

    bound: float | None = None

    def __init__(self, message: str, partial: Any = None) -> None:
        super().__init__(message)
        self.partial = partial


class Timeout(Stopped, TimeoutError):
    """The time limit passed."""

    __module__ = "backtrail"


class NodeLimit(Stopped):
    """The node limit was reached."""

    __module__ = "backtrail"


class Overdue(BaseException):
    """Ends a search from inside a node, well after its time limit. The caller gets `Timeout`."""


class ContractError(AssertionError):
    """A problem's methods do not keep their contract. The message says where, and how."""

    __module__ = "backtrail"
