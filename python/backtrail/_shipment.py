"""Making sure that a worker's copy of Python code searches the same tree as the driver's."""

from __future__ import annotations

import copy
from collections.abc import Collection
from types import FunctionType, ModuleType
from typing import Any

from . import _native
from ._cluster import Recipe, RunSpec
from ._errors import ContractError
from ._fingerprint import brief_repr
from ._survey import CONTENTS, Survey
from ._tally import Key, key_as_solution
from ._walk import Problem, Walk

# Pickling makes another.
_HERE = object()


class Dependencies:
    """The globals, class attributes and code that a problem reads, as the driver has them."""

    def __init__(self, survey: Survey, ignored: Collection[str] = ()) -> None:
        self._place = _HERE
        self._hashes = {
            label: hash
            for label, hash in survey.hashes.items()
            if label != CONTENTS and label not in ignored
        }
        # The objects that the problem shares with them, such as sentinels, and where each is.
        held = {id(each) for each in survey.objects[CONTENTS] if not _is_unique(each)}
        shared: dict[int, tuple[int, str, object]] = {}
        for label in self._hashes:
            for at, each in enumerate(survey.objects[label]):
                if id(each) in held and (id(each) not in shared or at < shared[id(each)][0]):
                    shared[id(each)] = at, label, each
        self._shared = list(shared.values())

    def originals(self, root: object) -> dict[int, Any]:
        """A memo for `deepcopy` that keeps `is` true between `root` and this process's globals."""
        if self._place is _HERE:
            return {id(each): each for _, _, each in self._shared}
        survey = Survey(root, is_portable=False)
        for label, hash in self._hashes.items():
            if survey.hashes.get(label) != hash:
                fault = "has another value of" if label in survey.hashes else "lacks"
                raise ContractError(
                    f"a worker {fault} {label}; workers get the problem and not the globals or "
                    "class attributes that it reads, so keep what varies in the problem's own "
                    "attributes, or in a function's arguments, and cache with functools.cache"
                )
        memo = {id(each): survey.objects[label][at] for at, label, each in self._shared}
        # Pickle writes a number afresh wherever it occurs.
        numbers = {brief_repr(each): each for each in memo.values() if type(each) in (int, float)}
        for each in survey.objects[CONTENTS] if numbers else ():
            if type(each) in (int, float):
                memo[id(each)] = numbers.get(brief_repr(each), each)
        return memo


def _is_unique(value: object) -> bool:
    """Whether each process has just one such object, and a copy is that one."""
    is_small = type(value) is int and -5 <= value <= 256
    return is_small or value is None or isinstance(value, bool | type | FunctionType | ModuleType)


class WithFunctions(Recipe):
    """A recipe whose arguments hold `functions`, as a model's may."""

    def __init__(self, recipe: Recipe, functions: object) -> None:
        super().__init__(recipe.kind, *recipe.arguments)
        self._functions = functions
        self._dependencies = Dependencies(Survey(functions, is_portable=False))

    def build(self) -> _native.Native:
        memo = self._dependencies.originals(self._functions)
        is_intact = all(key == id(original) for key, original in memo.items())
        arguments = self.arguments if is_intact else copy.deepcopy(self.arguments, memo)
        return Recipe(self.kind, *arguments).build()


class OwnProblem(Recipe):
    """A problem of which each worker has a copy, even if the workers are threads."""

    def __init__(self, problem: Problem[Any], key: Key | None = None) -> None:
        super().__init__("custom")
        # A tally's key, in the form in which a model has its functions.
        self._keys = [] if key is None else [(key, ())]
        self._key_dependencies = Dependencies(Survey(self._keys, is_portable=False))
        before, below = Survey(problem, is_portable=False), {}
        self._outline = Walk(problem).outline(lambda: below.update(_hashes(problem)))
        after, tallies = _hashes(problem), []
        for label, hash in before.hashes.items():
            if label != CONTENTS and below.get(label) != hash == after.get(label):
                raise ContractError(
                    f"make() changes {label}, which is outside the problem, so workers would not "
                    "each have their own; keep all of the state in the problem's attributes"
                )
            # No answer may depend on a counter or a log that any walk adds to.
            if after.get(label) != hash and type(before.objects[label][0]) in (int, float, list):
                tallies.append(label)
        self._dependencies = Dependencies(before, tallies)
        # The driver replays solutions in the original, while an executor may still be reading this.
        self._problem = copy.deepcopy(problem, self._dependencies.originals(problem))

    def worker(self, spec: RunSpec, memory: int) -> _native.Worker:
        walk = Walk(copy.deepcopy(self._problem, self._dependencies.originals(self._problem)))
        if walk.outline() != self._outline:
            raise ContractError(
                "a worker lists the problem's choices in another order than the driver does; "
                "sort any that come from a set, and have undo() restore their order"
            )
        if self._keys:
            memo = self._key_dependencies.originals(self._keys)
            key_as_solution(walk, copy.deepcopy(self._keys[0][0], memo))
            return _native.tally_worker(walk)
        memory = walk.share_counts(memory) or 0
        if spec.max_nodes is None:
            walk.use_subtrees()
        return _native.custom(walk).worker(spec.aim, spec.limit, memory)


def _hashes(problem: object) -> dict[str, str]:
    return Survey(problem, is_portable=False).hashes
