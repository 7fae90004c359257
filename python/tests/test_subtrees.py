"""Subtrees that are walked in Python give what the engine alone gives.

A node limit, however high, keeps every node in the engine.
"""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from functools import partial
from itertools import count

import backtrail
import pytest
from problems import Queens


class Ragged:
    """A seeded tree with a few solutions at any depth, and now and then a very long corridor."""

    def __init__(self, seed, listed=list, number=int):
        self.path, self.listed, self.number = [seed], listed, number
        self.draws = random.Random(seed).choices(range(10**6), k=1009)

    def draw(self):
        return self.draws[self.path[-1] % 1009]

    def choices(self):
        if self.path[-1] < 0:
            return [1] if self.path[-1] < -1 else ()
        return self.listed(range(self.draw() % 5 + 1 if len(self.path) < 10 else 0))

    def is_valid(self, step):
        return step != 2

    def make(self, step):
        after = self.path[-1] + 1 if self.path[-1] < 0 else self.path[-1] * 7 + self.draw() + step
        self.path.append(-1200 if after % 4001 == 4000 and after > 0 else after)

    def undo(self, step):
        self.path.pop()

    def is_solution(self):
        return self.path[-1] % 397 == 5

    def solution(self):
        return self.path[:12], len(self.path)

    def bound(self):
        return self.number(sum(node % 9 for node in self.path[:5]))

    def cost(self):
        return self.bound() + self.draw() % 30


@pytest.mark.parametrize("listed", [list, set, iter, lambda steps: steps])
@pytest.mark.parametrize("seed", range(4))
def test_every_answer_is_the_engine_s(seed, listed):
    problem = Ragged(seed, listed, Decimal if seed == 3 else int)
    search = backtrail.search(problem)
    for ask in search.count, search.first, search.best, lambda **k: list(search.solutions(**k)):
        assert ask() == ask(timeout=600) == ask(max_nodes=10**9)
        assert problem.path == [seed]


@pytest.mark.parametrize("has_executor", [False, True])
def test_each_node_is_counted_once(has_executor, tmp_path):
    with ThreadPoolExecutor(1) as pool:
        options = {"executor": pool} if has_executor else {}
        assert backtrail.search(Queens(9)).count(checkpoint=tmp_path / "saved", **options) == 352
    # The root, and each way to fill the first rows with queens that do not attack.
    assert '"nodes":8394' in (tmp_path / "saved").read_text()


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_exception_deep_in_a_subtree_leaves_the_problem_as_it_was(error):
    class Faulty(Queens):
        def is_valid(self, column):
            if self.placed[:1] == [6] and len(self.placed) == 7:
                raise error
            return super().is_valid(column)

    problem = Faulty(9)
    with pytest.raises(error) as raised:
        backtrail.search(problem).count()
    assert raised.traceback[-1].name == "is_valid"
    assert vars(problem) == vars(Queens(9))


def test_a_problem_is_refused_after_ctrl_c_on_the_way_back_from_make():
    def make(problem, column):
        Queens.make(problem, column)
        if problem.placed[:1] == [6] and len(problem.placed) == 7:
            raise KeyboardInterrupt

    problem = Queens(9)
    problem.make = partial(make, problem)
    with pytest.raises(KeyboardInterrupt):
        backtrail.search(problem).count()
    with pytest.raises(RuntimeError, match="make a new one"):
        backtrail.search(problem).count()


@pytest.mark.parametrize("trouble", ["slow", "endless"])
def test_a_time_limit_ends_a_subtree_that_looked_quick(trouble):
    class Troubled(Queens):
        def is_troubled(self):
            return self.placed[:1] == [6] and len(self.placed) >= 6

        def choices(self):
            return count() if trouble == "endless" and self.is_troubled() else super().choices()

        def is_valid(self, column):
            if trouble == "slow" and self.is_troubled():
                time.sleep(0.1)
            return column < self.n and super().is_valid(column)

    problem = Troubled(8)
    with pytest.raises(backtrail.Timeout):
        backtrail.search(problem).count(timeout=0.2)
    assert vars(problem) == vars(Queens(8))
