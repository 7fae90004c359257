"""Restarts, limited discrepancy search and iterative deepening for a class."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import backtrail
import pytest


class Trap:
    """Below a first choice of 0 lies an infinite tree with no solution. The choices never end."""

    def __init__(self):
        self.path = []

    def choices(self):
        return count()

    def make(self, choice):
        self.path.append(choice)

    def undo(self, choice):
        self.path.pop()

    def is_solution(self):
        return len(self.path) == 3 and self.path[0] != 0

    def solution(self):
        return list(self.path)


class Coins(Trap):
    """The fewest coins that pay an amount."""

    def __init__(self, amount):
        self.path, self.amount = [], amount

    def choices(self):
        return (25, 10, 7, 1)

    def is_valid(self, coin):
        return sum(self.path) + coin <= self.amount

    def is_solution(self):
        return sum(self.path) == self.amount

    def cost(self):
        return len(self.path)

    def bound(self):
        return len(self.path)


def test_restarts_escape_an_infinite_subtree_and_put_the_problem_back():
    trap = Trap()
    search = backtrail.search(trap)
    with pytest.raises(backtrail.NodeLimit):
        search.any(max_nodes=2000)
    answers = [tuple(search.any(restarts=True, seed=seed)) for seed in (0, 1, 2, 1)]
    assert len(set(answers)) == 3
    assert answers[1] == answers[3]
    assert tuple(search.any(restarts=True)) == answers[0]
    assert trap.path == []


def test_restarts_resume_from_a_checkpoint_of_their_seed(tmp_path):
    search, file = backtrail.search(Trap()), tmp_path / "saved"
    with pytest.raises(backtrail.NodeLimit):
        search.any(restarts=True, seed=5, checkpoint=file, max_nodes=2)
    with pytest.raises(Exception, match="seed 5, not restarts with seed 6"):
        search.any(restarts=True, seed=6, checkpoint=file)
    assert search.any(restarts=True, seed=5, checkpoint=file) == search.any(restarts=True, seed=5)


@pytest.mark.parametrize("strategy", ["discrepancy", "deepening"])
def test_a_strategy_gives_the_plain_optimum_however_it_is_run(strategy, tmp_path):
    coins, costs = Coins(31), []
    search, best = backtrail.search(coins), [10, 10, 10, 1]
    assert search.best() == best
    assert search.best(strategy=strategy, on_improvement=lambda _, cost: costs.append(cost)) == best
    assert costs == sorted(set(costs), reverse=True)
    assert costs[-1] == 4
    assert search.best(strategy=strategy, better_than=4) is None
    with pytest.raises(backtrail.NodeLimit):
        search.best(strategy=strategy, checkpoint=tmp_path / "saved", max_nodes=20)
    assert search.best(strategy=strategy, checkpoint=tmp_path / "saved") == best
    with ThreadPoolExecutor(2) as executor:
        assert search.best(strategy=strategy, executor=executor) == best
    assert coins.path == []


def test_deepening_needs_no_bound_on_a_finite_tree():
    coins = Coins(12)
    coins.bound = None
    search = backtrail.search(coins)
    assert search.best(strategy="deepening") == search.best()


def test_options_that_cannot_apply_are_refused():
    search = backtrail.search(Coins(9))
    with pytest.raises(TypeError, match="seed needs restarts=True"):
        search.any(seed=1)
    with pytest.raises(ValueError, match="'discrepancy' or 'deepening', not 'lds'"):
        search.best(strategy="lds")
    with ThreadPoolExecutor(1) as executor, pytest.raises(Exception, match="its own seed"):
        search.any(restarts=True, executor=executor)
