"""Tallies and samples, of built-in searches and of classes."""

import enum
import operator
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import backtrail
import numpy as np
import pytest


class Bits:
    def __init__(self, size):
        self.size, self.bits = size, []

    def choices(self):
        return (0, 1) if len(self.bits) < self.size else ()

    def make(self, bit):
        self.bits.append(bit)

    def undo(self, bit):
        self.bits.pop()

    def is_solution(self):
        return len(self.bits) == self.size

    def solution(self):
        return tuple(self.bits)


class Side(enum.Enum):
    LEFT = "l"


class Pair(NamedTuple):
    one: int
    other: tuple


@dataclass(frozen=True)
class Box:
    side: Side


KEYS = [
    *(None, -(10**40), "é\n", "1", 2.5, float("inf"), b"\xff", 2j, (1, ("a", None)), ()),
    *(frozenset([2, "b"]), Fraction(1, 3), Decimal("0.10"), date(2020, 2, 29), Side.LEFT),
    *(Pair(1, (2,)), Box(Side.LEFT), np.int64(7), np.float32(0.1), np.str_("c"), np.False_),
]
BINOMIALS = dict(enumerate([1, 8, 28, 56, 70, 56, 28, 8, 1]))
GRAPH = [(1, 2), (2, 3), (3, 4), (4, 1), (1, 3), (4, 5), (5, 2), (5, 6)]


def of_every_kind(bits):
    return KEYS[int("".join(map(str, bits)), 2) % len(KEYS)]


def one_in_three_ways(bits):
    return (1, 1.0, True)[sum(bits) % 3]


def searches():
    return [
        backtrail.search(Bits(5)),
        backtrail.queens(6),
        backtrail.permutations("abcd"),
        backtrail.cycles(GRAPH),
        backtrail.colourings(GRAPH, 3),
        backtrail.cliques(GRAPH),
        backtrail.sudoku("1234" + "." * 12),
        backtrail.Model({"x": range(5), "y": range(5)}, "x < y"),
    ]


def resumed(search, key, file, **options):
    """The tally, from runs that each stop early."""
    found = 0
    while True:
        try:
            tally = search.tally(key, checkpoint=file, max_nodes=90, **options)
        except backtrail.NodeLimit as stop:
            assert sum(stop.partial.values()) >= found
            found = sum(stop.partial.values())
        else:
            assert found > 0
            return tally


@pytest.mark.parametrize("search", searches(), ids=repr)
def test_every_search_is_tallied_and_sampled(search, tmp_path):
    listing = list(search)
    assert search.tally(repr) == Counter(map(repr, listing))
    for _ in range(2):
        assert search.tally(repr, checkpoint=tmp_path / "file") == Counter(map(repr, listing))
    sample = search.sample(3, seed=2)
    assert len(set(map(repr, sample))) == 3 and all(each in listing for each in sample)
    assert search.sample(3, seed=2) == sample
    assert sorted(map(repr, search.sample(999))) == sorted(map(repr, listing))


def test_rows_are_sorted_by_key():
    assert list(backtrail.search(Bits(8)).tally(lambda bits: -sum(bits))) == list(range(-8, 1))


@pytest.mark.parametrize("key", [of_every_kind, one_in_three_ways])
def test_keys_come_back_from_a_checkpoint_as_they_were(key, tmp_path):
    search = backtrail.search(Bits(8))
    tally, expected = resumed(search, key, tmp_path / "file"), Counter(map(key, search))
    assert tally == expected
    assert {each: type(each) for each in tally} == {each: type(each) for each in expected}


@pytest.mark.parametrize("threads", [1, 3])
def test_a_built_in_search_resumes_its_tally(threads, tmp_path):
    assert resumed(backtrail.subsets(range(8)), len, tmp_path / "f", threads=threads) == BINOMIALS


def test_workers_give_the_same_tally_and_sample(tmp_path):
    search = backtrail.search(Bits(8))
    with ProcessPoolExecutor(2) as executor:
        for key in (of_every_kind, one_in_three_ways, lambda bits: bits[:2]):
            assert search.tally(key, executor=executor) == Counter(map(key, search))
        assert backtrail.subsets(range(8)).tally(len, executor=executor) == BINOMIALS
        for each in (search, backtrail.queens(7)):
            assert each.sample(5, seed=1, executor=executor) == each.sample(5, seed=1)


def test_a_checkpoint_moves_between_workers_and_one_process(tmp_path):
    search, file = backtrail.search(Bits(8)), tmp_path / "file"
    with pytest.raises(backtrail.NodeLimit):
        search.tally(sum, checkpoint=file, max_nodes=100)
    with ThreadPoolExecutor(2) as executor, pytest.raises(backtrail.NodeLimit) as stopped:
        search.tally(sum, checkpoint=file, max_nodes=200, executor=executor)
    assert 60 < sum(stopped.value.partial.values()) < 256
    assert search.tally(sum, checkpoint=file) == BINOMIALS


def test_an_interrupted_key_loses_and_repeats_nothing(tmp_path):
    class Key:
        def __call__(self, subset):
            if subset == (2, 5) and not (tmp_path / "once").exists():
                (tmp_path / "once").touch()
                raise KeyboardInterrupt
            return len(subset)

    with pytest.raises(KeyboardInterrupt):
        backtrail.subsets(range(8)).tally(Key(), checkpoint=tmp_path / "file")
    assert '"classes"' in (tmp_path / "file").read_text()
    assert backtrail.subsets(range(8)).tally(Key(), checkpoint=tmp_path / "file") == BINOMIALS


def modulo(divisor):
    return lambda bits: len(bits) % divisor


@pytest.mark.parametrize(
    "keys",
    [
        (min, max),
        (operator.itemgetter(0), operator.itemgetter(1)),
        (lambda bits: bits[0], lambda bits: bits[1]),
        (modulo(2), modulo(3)),
    ],
)
def test_a_checkpoint_of_another_key_is_refused(keys, tmp_path):
    for number, search in enumerate([backtrail.search(Bits(3), name="b"), backtrail.queens(4)]):
        search.tally(keys[0], checkpoint=tmp_path / str(number))
        with pytest.raises(ValueError, match="the key function or a value that it reads"):
            search.tally(keys[1], checkpoint=tmp_path / str(number))


def test_a_key_is_refused_only_where_it_must_be_saved(tmp_path):
    search = backtrail.search(Bits(3))
    assert search.tally(lambda _: range(2)) == {range(2): 8}
    with pytest.raises(TypeError, match="cannot be saved"):
        search.tally(lambda _: range(2), checkpoint=tmp_path / "file")
    with pytest.raises(TypeError, match="must be hashable"):
        search.tally(list)
    with pytest.raises(TypeError, match="no keyword 'checkpoint'"):
        search.sample(1, checkpoint=tmp_path / "file")


def test_a_sample_shares_counts_with_an_executor_too():
    class Keyed(Bits):
        def key(self):
            return len(self.bits)

    search = backtrail.search(Keyed(60))
    with ThreadPoolExecutor(1) as pool:
        assert search.sample(3, seed=1, executor=pool, timeout=60) == search.sample(3, seed=1)
