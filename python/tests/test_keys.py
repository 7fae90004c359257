"""A class's `key()` shares counts."""

import math
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import backtrail
import pytest
from problems import Queens


class Lattice:
    """The paths across a square grid that go only right or down."""

    def __init__(self, size, as_key=tuple):
        self.size, self.place, self.as_key = size, [0, 0], as_key

    def choices(self):
        return [axis for axis in (0, 1) if self.place[axis] < self.size]

    def make(self, axis):
        self.place[axis] += 1

    def undo(self, axis):
        self.place[axis] -= 1

    def is_solution(self):
        return self.place == [self.size] * 2

    def solution(self):
        return ()

    def key(self):
        return self.as_key(self.place)


class Colliding(tuple):
    def __hash__(self):
        return 0


@pytest.mark.parametrize(
    "as_key", [tuple, str, frozenset, Colliding, lambda at: None if sum(at) % 2 else tuple(at)]
)
def test_equal_keys_share_a_count(as_key):
    assert backtrail.search(Lattice(25, as_key)).count(timeout=60) == math.comb(50, 25)


def test_counts_are_shared_with_checkpoints_and_executors(tmp_path):
    search, count = backtrail.search(Lattice(20)), None
    with suppress(backtrail.NodeLimit):
        count = search.count(checkpoint=tmp_path / "saved", max_nodes=300)
    assert count is None
    assert search.count(checkpoint=tmp_path / "saved", timeout=60) == math.comb(40, 20)
    with ThreadPoolExecutor(2) as pool:
        assert search.count(executor=pool, timeout=60) == math.comb(40, 20)


@pytest.mark.parametrize("memory", [0, 200_000])
def test_keys_stay_within_the_memory_and_the_count_stays_exact(memory):
    search = backtrail.search(Lattice(8, lambda at: (str(at) * 2000,)))
    tracemalloc.start()
    try:
        assert search.count(memory=memory) == math.comb(16, 8)
        assert tracemalloc.get_traced_memory()[1] < memory + 100_000
    finally:
        tracemalloc.stop()


def test_an_unhashable_key_is_refused():
    with pytest.raises(TypeError, match=r"key\(\) must return a hashable value.*list"):
        backtrail.search(Lattice(3, list)).count()


def test_the_checker_finds_a_key_that_leaves_something_out():
    backtrail.check(Lattice(3))
    with pytest.raises(backtrail.ContractError, match="`key` is the same"):
        backtrail.check(Lattice(3, sum))


@pytest.mark.parametrize(
    "key", [7, len, lambda self, item: 0, staticmethod(lambda: 0), property(lambda self: 1 / 0)]
)
def test_other_things_called_key_are_left_alone(key):
    assert backtrail.search(type("Keyed", (Queens,), {"key": key})(6)).count() == 4
