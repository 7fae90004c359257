"""Iterating so that a checkpoint loses no solution."""

from __future__ import annotations

import sys
from collections.abc import Generator
from contextlib import suppress
from typing import Any, TypeVar

from ._native import Stream
from ._walk import Walk

T = TypeVar("T", covariant=True)


class _Closed(BaseException):
    """The caller has dealt with the last solution, and wants no more."""


def relayed(
    stream: Stream, checkpoint: str | None, walk: Walk | None = None
) -> Generator[Any, None, None]:
    """The stream's solutions. Other searches may use the `walk`'s problem between two of them."""
    try:
        if given := stream.finished_earlier():
            raise ValueError(
                f"{checkpoint} is the checkpoint of a finished iteration, which gave {given} "
                "solutions; delete it to iterate again"
            )
        for solution in stream:
            yield solution
            if walk is not None:
                walk.resume()
    except _Closed:
        if walk is not None:
            walk.resume()
        stream.acknowledge()
    finally:
        stream.close(walk is None or walk.is_held())


class Resumable(Generator[T, None, None]):
    """Tells being closed from being dropped, which a generator cannot.

    An exception in a loop's body only drops the iterator, perhaps with a solution not dealt with.
    """

    def __init__(self, solutions: Generator[T, None, None]) -> None:
        self._solutions = solutions

    def __next__(self) -> T:
        return next(self._solutions)

    def send(self, value: None, /) -> T:
        return self._solutions.send(value)

    def throw(self, *arguments: Any) -> T:
        return self._solutions.throw(*arguments)

    def close(self) -> None:
        if sys.exc_info()[1] is None:
            with suppress(_Closed, StopIteration):
                self._solutions.throw(_Closed())
        self._solutions.close()
