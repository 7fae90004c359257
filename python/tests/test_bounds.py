"""Branch and bound for a class: cutting off choices, starting bounds and improvements."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from itertools import count

import backtrail
import pytest


class Rising:
    """Three rising numbers with a sum that 17 divides. The choices never end."""

    def __init__(self, unit=1, excess=0):
        self.numbers, self.unit, self.excess = [0], unit, excess

    def choices(self):
        return () if len(self.numbers) == 4 else count(self.numbers[-1] + 1)

    def is_valid(self, number):
        return len(self.numbers) < 3 or (sum(self.numbers) + number) % 17 == 0

    def make(self, number):
        self.numbers.append(number)

    def undo(self, number):
        self.numbers.pop()

    def is_solution(self):
        return len(self.numbers) == 4

    def solution(self):
        return self.numbers[1:]

    def cost(self):
        return self.numbers[-1] * self.unit

    def cuts_off(self, number, best):
        return (number + 3 - len(self.numbers) + self.excess) * self.unit >= best


@pytest.mark.parametrize("unit", [1, 0.1, Fraction(1, 3), Decimal("0.1"), 3**70])
def test_the_best_cost_ends_an_endless_loop(unit):
    seen = []
    search = backtrail.search(Rising(unit))
    assert search.best(on_improvement=lambda *both: seen.append(both), timeout=20) == [4, 6, 7]
    assert [cost for _, cost in seen] == [last * unit for last in range(14, 6, -1)]
    assert seen[-1][0] == [4, 6, 7]
    assert search.best(better_than=7 * unit) is None
    assert search.best(better_than=8 * unit) == [4, 6, 7]


def test_workers_give_the_same_best_and_report_it():
    costs = []
    with ThreadPoolExecutor(2) as pool:
        search = backtrail.search(Rising())
        assert search.best(executor=pool, on_improvement=lambda _, cost: costs.append(cost))
    assert costs[-1] == 7


def test_progress_has_the_best_cost():
    class Slow(Rising):
        def cuts_off(self, number, best):
            return False

    reports = []
    with pytest.raises(backtrail.Timeout):
        backtrail.search(Slow()).best(progress=reports.append, timeout=0.4)
    assert reports[-1].objective == 14


def test_a_checkpoint_belongs_to_its_starting_bound(tmp_path):
    search = backtrail.search(Rising())
    assert search.best(better_than=5, checkpoint=tmp_path / "c") is None
    with pytest.raises(ValueError, match="starting bound"):
        search.best(checkpoint=tmp_path / "c")


def test_the_checker_finds_a_cut_that_loses_a_solution():
    class Few(Rising):
        def choices(self):
            return range(self.numbers[-1] + 1, 10 if len(self.numbers) < 4 else 0)

    backtrail.check(Few())
    with pytest.raises(backtrail.ContractError, match="would lose"):
        backtrail.check(Few(excess=1))


@pytest.mark.parametrize(("bound", "cause"), [("3", "not '3'"), (float("nan"), "is NaN")])
def test_a_starting_bound_that_is_no_number_is_refused_with_the_cause(bound, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        backtrail.search(Rising()).best(better_than=bound)
