import itertools

import backtrail
import numpy as np
import pytest

PUZZLE = "003020600900305001001806400008102900700000008006708200002609500800203009005010300"
SOLVED = "483921657967345821251876493548132976729564138136798245372689514814253769695417382"


def rows(line):
    return [[int(cell) for cell in line[start : start + 9]] for start in range(0, 81, 9)]


def test_queens_have_their_published_counts_and_order():
    assert [backtrail.queens(n).count() for n in (0, 3, 8, 13)] == [1, 0, 92, 73712]
    boards = [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]
    assert list(backtrail.queens(4)) == boards
    assert list(backtrail.queens(4, by="columns")) == boards[::-1]
    assert backtrail.queens(3).first() is None
    assert backtrail.queens(8, distinct=True).count() == 12
    assert len(backtrail.queens(500).any()) == 500
    assert "attack" in backtrail.queens(8, fixed=["a1", "a2"]).obstacle


def test_arrangements_hand_back_the_same_objects():
    items = [[], [], {}, object()]
    for ours, theirs in [
        (backtrail.permutations(items, 3, order="lex"), itertools.permutations(items, 3)),
        (backtrail.combinations(iter(items), 2), itertools.combinations(items, 2)),
    ]:
        assert [list(map(id, row)) for row in ours] == [list(map(id, row)) for row in theirs]
    assert backtrail.permutations(items, distinct=True).count() == 12
    assert next(iter(backtrail.permutations(range(1000)))) == tuple(range(1000))


@pytest.mark.parametrize(
    "form", [list, np.array, np.asfortranarray, lambda grid: np.array(grid, float).T.copy().T]
)
def test_a_sudoku_comes_back_in_the_form_it_was_given(form):
    assert backtrail.sudoku(form(rows(PUZZLE))).first() == rows(SOLVED)
    assert list(backtrail.sudoku(PUZZLE)) == [SOLVED]


def test_sudokus_with_many_solutions_or_none():
    assert backtrail.sudoku("11" + "." * 79).first() is None
    empty = backtrail.sudoku([[None] * 4] * 4)
    assert (empty.count(), len(list(empty)), empty.count(limit=5)) == (288, 288, 5)
    assert empty.first() == [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]


def test_a_batch_keeps_its_order():
    puzzles = [PUZZLE, "." * 81, rows(PUZZLE), "11" + "." * 79] * 50
    solved = backtrail.solve_sudokus(puzzles, threads=3)
    assert [each.status for each in solved] == ["unique", "multiple", "unique", "none"] * 50
    assert [each.solution for each in solved[::2]] == [SOLVED, rows(SOLVED)] * 50
    assert backtrail.solve_sudokus(f"{PUZZLE}\r\n{PUZZLE}") == [(SOLVED, "unique")] * 2
    assert backtrail.solve_sudokus(np.array([rows(PUZZLE)]))[0].solution == rows(SOLVED)
    assert backtrail.solve_sudokus([]) == []


def test_tours_and_mazes(tmp_path):
    assert backtrail.knight(5).count() == len(list(backtrail.knight(5))) == 1728
    assert backtrail.knight(5, closed=True).any() is None
    grid = np.asfortranarray([[0, 0, 0], [1, 1, 0]])
    assert backtrail.maze(grid).shortest() == [(0, 0), (0, 1), (0, 2), (1, 2)]
    assert backtrail.maze(1 - grid, wall=0, goal=(0, 1)).first() == [(0, 0), (0, 1)]
    assert backtrail.maze(np.zeros((5, 5), bool)).count() == 8512
    (tmp_path / "maze").write_text("S.#\n#.E\n")
    assert list(backtrail.maze(tmp_path / "maze")) == list(backtrail.maze(["S.#", "#.E"])) != []


def test_a_cover_takes_any_hashable_items():
    options = [{1, "1"}, {(1,), None}, frozenset({1, None}), ["1", (1,)]]
    found = sorted(sorted(map(id, solution)) for solution in backtrail.cover(options))
    assert found == sorted([sorted(map(id, options[:2])), sorted(map(id, options[2:]))])
    assert backtrail.cover("0:2|a\na\na\na").count() == 7
    with pytest.warns(UserWarning, match="dropped"):
        assert backtrail.cover(matrix=np.array([[0, 1], [0, 0], [1, 0]])).first() == [0, 2]


@pytest.mark.parametrize(
    ("error", "cause", "call"),
    [
        (ValueError, "n must be from 0", lambda: backtrail.queens(-1)),
        (TypeError, "integer, not str", lambda: backtrail.queens("8")),
        (ValueError, "board", lambda: backtrail.queens(4, fixed=[(4, 0)])),
        (TypeError, "no keyword 'limit'", lambda: backtrail.queens(4).first(limit=1)),
        (ValueError, "timeout", lambda: backtrail.queens(4).solutions(timeout=-1)),
        (TypeError, "objective", lambda: backtrail.queens(4).best()),
        (ValueError, "line 1", lambda: backtrail.sudoku(PUZZLE[1:])),
        (ValueError, "row 0 holds 1.5", lambda: backtrail.sudoku([[1.5, 0, 0, 0]] * 4)),
        (ValueError, "puzzle 1", lambda: backtrail.solve_sudokus([PUZZLE, PUZZLE[1:]])),
        (ValueError, 'unknown square "2"', lambda: backtrail.maze([[0, 0], [2, 0]])),
        (ValueError, "unknown item", lambda: backtrail.cover([[1, 2]], primary=[1])),
        (TypeError, "unhashable", lambda: backtrail.cover([[[1]]])),
    ],
)
def test_bad_input_names_its_cause(error, cause, call):
    with pytest.raises(error, match=cause):
        call()


def test_a_keyword_settles_whether_a_sudoku_has_a_heading():
    sheet = "1,2,3,4\n,,1,\n,3,,\n4,,,3\n,,,\n"
    with pytest.raises(ValueError, match="heading=True or heading=False"):
        backtrail.sudoku(sheet)
    assert backtrail.sudoku(sheet, heading=False).first() == "1234341223414123"
    assert backtrail.solve_sudokus(sheet, heading=False)[0].status == "unique"
