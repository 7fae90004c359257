"""Costs of every kind of number are compared exactly."""

import math
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import backtrail
import numpy as np
import pytest
from problems import Menu

TINY = Fraction(1, 10**40)
CLOSE = [Fraction(1, 3) + TINY * step for step in (3, 2, 5, -1, -1, 0)]


def exact(cost):
    if cost in (math.inf, -math.inf):
        return cost
    return Fraction(cost.item() if isinstance(cost, np.generic) else cost)


def test_the_best_of_two_close_numbers_is_the_one_that_fractions_give():
    costs = [math.inf, -math.inf, Decimal("0.1"), np.float32(0.1), np.uint64(2**64 - 1), np.True_]
    for centre in [0, 1, 0.1, Fraction(1, 3), 2**53, 2**64, 2**100, 10**400, TINY**10]:
        near = [Fraction(centre) + step for step in (0, TINY, -TINY, 1, -1, Fraction(1, 2))]
        costs += [centre, -centre, int(centre) + 1, *near, *(-cost for cost in near)]
    costs.sort(key=exact)
    pairs = [costs[at : at + 2] for at in range(len(costs) - 1)]
    pairs += [random.Random(seed).sample(costs, 2) for seed in range(100)]
    for one, other in pairs + [pair[::-1] for pair in pairs]:
        best = backtrail.search(Menu([one, other])).best()
        assert best == (exact(other) < exact(one)), (one, other)


def test_workers_and_checkpoints_keep_costs_exact():
    with ThreadPoolExecutor(2) as pool:
        assert backtrail.search(Menu(CLOSE, pause=0.06)).best(executor=pool) == 3
    best = None
    while best is None:
        with suppress(backtrail.NodeLimit):
            best = backtrail.search(Menu(CLOSE)).best(checkpoint="saved", max_nodes=1)
    assert best == 3


def test_the_checker_sees_a_bound_that_is_too_high_by_very_little():
    class Hasty(Menu):
        def bound(self):
            return min(self.costs) + TINY / 2

    with pytest.raises(backtrail.ContractError, match="bound"):
        backtrail.check(Hasty(CLOSE))


@pytest.mark.parametrize("cost", [math.nan, Decimal("nan"), "1", (1, 2), 1j])
def test_a_cost_that_is_no_real_number_is_refused(cost):
    with pytest.raises((TypeError, ValueError), match="a cost or a bound"):
        backtrail.search(Menu([cost])).best()
