import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import backtrail
import numpy as np
import pytest
from problems import CheapQueens, Corridor, Orders, Queens


def test_a_class_has_the_answers_of_the_native_problem():
    problem = CheapQueens(7)
    search = backtrail.search(problem)
    boards = [tuple(row.index("Q") for row in board) for board in backtrail.queens(7)]
    assert (search.first(), search.count(), list(search)) == (boards[0], 40, boards)
    assert search.best() == min(boards, key=lambda board: sum(r * c for r, c in enumerate(board)))
    assert vars(problem) == vars(CheapQueens(7))


def test_iterators_can_share_a_problem():
    search = backtrail.search(Queens(6))
    for one, other in zip(search, search, strict=True):
        assert one == other and search.count() == 4


def test_depth_needs_no_recursion():
    search = backtrail.search(Corridor(200_000))
    assert (search.first(), search.count()) == (200_000, 20_001)


def test_an_exception_arrives_with_its_traceback_and_the_work_is_kept(tmp_path):
    class Faulty(Queens):
        fuse = 30_000

        def is_valid(self, column):
            Faulty.fuse -= 1
            return 1 / Faulty.fuse and super().is_valid(column)

    search, file = backtrail.search(Faulty(9)), tmp_path / "saved"
    with pytest.raises(ZeroDivisionError) as raised:
        search.count(checkpoint=file)
    assert raised.traceback[-1].name == "is_valid"
    assert '"nodes":0' not in file.read_text()
    assert search.count(checkpoint=file) == 352


def test_a_checkpoint_belongs_to_one_input(tmp_path):
    backtrail.search(Queens(5)).count(checkpoint=tmp_path / "saved")
    assert backtrail.search(Queens(5)).count(checkpoint=tmp_path / "saved", max_nodes=0) == 10
    with pytest.raises(ValueError, match="another search"):
        backtrail.search(Queens(6)).count(checkpoint=tmp_path / "saved")


def test_a_problem_that_was_interrupted_half_changed_is_refused():
    class Interrupted(Queens):
        def make(self, column):
            self.placed.append(column)
            raise KeyboardInterrupt

    search = backtrail.search(Interrupted(4))
    with pytest.raises(KeyboardInterrupt):
        search.count()
    with pytest.raises(RuntimeError, match="make a new one"):
        search.count()


class Seating:
    """Its choices are objects that equal only themselves."""

    def __init__(self, restores_order):
        self.waiting, self.seated = [object() for _ in range(3)], []
        self.names = {guest: name for name, guest in enumerate(self.waiting)}
        self.restores_order = restores_order

    def choices(self):
        return list(self.waiting)

    def make(self, guest):
        self.seated.append((self.waiting.index(guest), guest))
        self.waiting.remove(guest)

    def undo(self, guest):
        place, _ = self.seated.pop()
        self.waiting.insert(place if self.restores_order else 3, guest)

    def is_solution(self):
        return not self.waiting

    def solution(self):
        return [self.names[guest] for _, guest in self.seated]


def test_the_checker_finds_an_undo_that_reorders():
    backtrail.check(Queens(6))
    backtrail.check(Seating(restores_order=True))
    with pytest.raises(backtrail.ContractError, match="does not restore"):
        backtrail.check(Seating(restores_order=False))


def test_a_missing_method_is_named():
    with pytest.raises(TypeError, match="lacks the methods choices, make"):
        backtrail.search(object())


class Words:
    """Its choices are the live set that `make` changes, or else a list in that set's order."""

    def __init__(self, listed=lambda left: left):
        self.left, self.listed = set("abcdef"), listed

    def choices(self):
        return self.listed(self.left)

    def make(self, word):
        self.left.remove(word)

    def undo(self, word):
        self.left.add(word)

    def is_solution(self):
        return not self.left

    def solution(self):
        return ()


def test_the_order_of_a_set_is_fixed_or_refused(monkeypatch):
    assert backtrail.search(Words()).count() == 720
    monkeypatch.setenv("PYTHONHASHSEED", "1")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert backtrail.search(Words(frozenset)).count(executor=pool) == 720
        with pytest.raises(backtrail.ContractError, match="another order"):
            backtrail.search(Words(partial(sorted, key=hash))).count(executor=pool)


def test_a_stray_stop_iteration_is_not_the_end():
    class Careless(Queens):
        def solution(self):
            return next(iter([]))

    with pytest.raises(RuntimeError, match="StopIteration"):
        list(backtrail.search(Careless(4)))


def test_a_checkpoint_sees_into_linked_and_changed_state(tmp_path):
    problem = Queens(4)
    problem.graph = [[] for _ in range(30)]
    for node in problem.graph:
        node += problem.graph
    search = backtrail.search(problem)
    assert search.count(checkpoint=tmp_path / "saved") == 2
    problem.graph[7].pop()
    with pytest.raises(ValueError, match="another search"):
        search.count(checkpoint=tmp_path / "saved")


def test_the_checker_finds_a_bound_that_would_prune_the_best():
    class Hasty(CheapQueens):
        def bound(self):
            return 1000

    backtrail.check(CheapQueens(5))
    with pytest.raises(backtrail.ContractError, match="bound"):
        backtrail.check(Hasty(5))


@pytest.mark.parametrize("problem", [Orders(3), Orders(7), Seating(restores_order=False)])
def test_an_undo_that_reorders_is_caught_before_a_path_is_saved(problem):
    with pytest.raises(ValueError, match="same order"):
        for _ in range(100):
            with suppress(backtrail.NodeLimit):
                backtrail.search(problem, name="orders").count(checkpoint="saved", max_nodes=9)


class Move:
    def __init__(self, column):
        self.column = column


@dataclass
class Noted:
    column: int
    row: int = -1


@pytest.mark.parametrize(
    ("wrap", "unwrap"),
    [
        (Move, lambda move: move.column),
        (Noted, lambda move: (setattr(move, "row", 1), move.column)[1]),
        (lambda column: np.array([column, 0]), lambda move: int(move[0])),
        (lambda column: (column, float("nan")), lambda move: move[0]),
        (lambda column: lambda: column, lambda move: move()),
    ],
    ids=["no equality", "written in", "array", "NaN", "function"],
)
def test_choices_that_are_made_afresh_are_in_the_same_order(wrap, unwrap):
    class Wrapped(Queens):
        def choices(self):
            return [wrap(at) for at in super().choices() if Queens.is_valid(self, at)]

        is_valid = None

        def make(self, move):
            super().make(unwrap(move))

        def undo(self, move):
            super().undo(unwrap(move))

    count = None
    while count is None:
        with suppress(backtrail.NodeLimit):
            count = backtrail.search(Wrapped(6)).count(checkpoint="saved", max_nodes=20)
    assert count == 4
