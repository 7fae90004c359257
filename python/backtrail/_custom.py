"""Problems that are written in Python."""

from __future__ import annotations

import copy
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any, TypeVar

from . import _native
from ._cluster import Recipe
from ._errors import ContractError
from ._fingerprint import fingerprint
from ._options import Settings
from ._search import Search
from ._walk import Problem, Walk, optional

T = TypeVar("T", covariant=True)


def search(problem: Problem[T], *, name: str | None = None) -> Search[T]:
    """The solutions of your own problem. It is searched in place, and put back as it was.

    Checkpoints know the problem by its class and attributes, or else by `name`.

    >>> class Bits:
    ...     def __init__(self): self.bits = []
    ...     def choices(self): return (0, 1) if len(self.bits) < 3 else ()
    ...     def is_valid(self, bit): return bit == 0 or self.bits[-1:] != [1]
    ...     def make(self, bit): self.bits.append(bit)
    ...     def undo(self, bit): self.bits.pop()
    ...     def is_solution(self): return len(self.bits) == 3
    ...     def solution(self): return tuple(self.bits)
    >>> list(search(Bits()))
    [(0, 0, 0), (0, 0, 1), (0, 1, 0), (1, 0, 0), (1, 0, 1)]
    """
    return Custom(problem, name)


class _Copy(Recipe):
    """Workers that are threads would otherwise share one problem."""

    def build(self) -> _native.Native:
        problem: Any = self.arguments[0]
        walk = Walk(copy.deepcopy(problem))
        if walk.outline() != self.arguments[1]:
            raise ContractError(
                "a worker lists the problem's choices in another order than the driver does; "
                "sort any that come from a set"
            )
        return _native.custom(walk)


class Custom(Search[T]):
    def __init__(self, problem: Problem[T], name: str | None) -> None:
        recipe = Recipe(type(problem).__name__)
        super().__init__(recipe, _native.Decoder.plain(), _native.custom(Walk(problem)))
        self._problem, self._name = problem, None if name is None else str(name)

    def _answer(self, aim: str, chosen: Settings) -> Any:
        return self._found(Walk(self._problem), aim, chosen)

    def _found(self, walk: Walk, aim: str, chosen: Settings) -> Any:
        with walk.held(), self._running(aim, chosen):
            return _native.custom(walk).run(aim, chosen, self._decoder)

    def _stream(self, chosen: Settings) -> Generator[T, None, None]:
        return self._listed(Walk(self._problem), chosen)

    def _listed(self, walk: Walk, chosen: Settings) -> Generator[Any, None, None]:
        with walk.held(), self._running("list", chosen):
            stream = _native.custom(walk).run("list", chosen, self._decoder)
            with closing(stream):
                for solution in stream:
                    yield solution
                    walk.resume()

    def _has_pictures(self) -> bool:
        return optional(self._problem, "picture") is not None

    def _pictures(self, aim: str, chosen: Settings) -> Iterable[_native.Drawn | None]:
        walk = Walk(self._problem)
        walk.solution = walk.picture
        return self._listed(walk, chosen) if aim == "list" else [self._found(walk, aim, chosen)]

    @contextmanager
    def _tracing(self) -> Iterator[_native.Native]:
        walk = Walk(self._problem)
        walk.choices, walk.is_valid = self._problem.choices, optional(self._problem, "is_valid")
        with walk.held():
            yield _native.custom(walk)

    def _has_objective(self) -> bool:
        return optional(self._problem, "cost") is not None

    def _identity(self) -> str:
        name = self._name or f"{type(self._problem).__name__} {fingerprint(self._problem)[:16]}"
        return f"{name} choices={Walk(self._problem).outline()[:16]}"

    def _shipped(self) -> Recipe:
        # The driver replays solutions in the original, while an executor may still be reading this.
        return _Copy("custom", copy.deepcopy(self._problem), Walk(self._problem).outline())
