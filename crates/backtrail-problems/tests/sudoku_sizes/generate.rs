use std::cell::Cell;
use std::collections::HashSet;

use backtrail::Watch;
use backtrail_problems::sudoku::{Puzzle, Shape, generate};

use crate::{oracle, shape, solve};

fn make(shape: Shape, seed: u64, number: u64) -> Puzzle {
    generate(shape, seed, number, &Watch::never()).unwrap()
}

fn assert_minimal(puzzle: &Puzzle, count: impl Fn(&Puzzle) -> u64) {
    assert_eq!(count(puzzle), 1, "{puzzle:?}");
    for given in (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0) {
        let mut cells = puzzle.cells().to_vec();
        cells[given] = 0;
        assert!(count(&Puzzle::new(puzzle.shape(), &cells).unwrap()) > 1, "{puzzle:?}");
    }
}

#[test]
fn small_puzzles_are_unique_and_minimal_by_brute_force() {
    for shape in ["2x2", "2x3", "3x2"].map(shape) {
        (0..20).for_each(|number| assert_minimal(&make(shape, 1, number), oracle::count));
    }
}

#[test]
fn larger_puzzles_are_unique_and_minimal() {
    for (text, count) in [("2x4", 10), ("3x3", 20), ("5x2", 5), ("3x4", 3), ("4x4", 1)] {
        for number in 0..count {
            assert_minimal(&make(shape(text), 2, number), |puzzle| solve(puzzle, 2).count);
        }
    }
}

#[test]
fn a_series_never_changes() {
    let line = |puzzle: Puzzle| -> String {
        puzzle
            .cells()
            .iter()
            .map(|&value| char::from(b".123456789ABC"[usize::from(value)]))
            .collect()
    };
    for (text, seed, number, expected) in [
        ("2x2", 0, 0, "....31..1.....4."),
        ("2x3", 1, 2, "4..2...3..6.....1..2.3..1.....6....3"),
        (
            "3x3",
            0,
            0,
            "2......1.54.167.....9......7..32..5.......83..9.4.......2...3.61.....27......8...",
        ),
        (
            "3x3",
            u64::MAX,
            u64::MAX,
            "5..4.2....461.......8.95...31..5..86.24.8..15..96....2....4.....8...1....9.3..2..",
        ),
        (
            "4x3",
            7,
            1,
            "2......5A....A8.4..9.....3....4..6A.1....6.7.5.9..46.83A..9.....3.......\
             B9...2.......1A...9.57.667.B.1.......294..BC.A.5....9.....83.....A....B.",
        ),
    ] {
        assert_eq!(line(make(shape(text), seed, number)), expected);
    }
}

#[test]
fn seeds_and_numbers_all_give_different_puzzles() {
    let cells = |n: u64| make(shape("2x4"), n / 10, n % 10).cells().to_vec();
    assert_eq!((0..100).map(cells).collect::<HashSet<_>>().len(), 100);
}

#[test]
fn every_grid_of_side_4_turns_up() {
    let grid = |number| solve(&make(shape("2x2"), 3, number), 1).solution.unwrap().cells().to_vec();
    assert_eq!((0..4000).map(grid).collect::<HashSet<_>>().len(), 288);
}

#[test]
fn classic_grids_are_not_all_equivalent() {
    // No symmetry changes the number of rectangles whose opposite corners are equal.
    let rectangles = |number| {
        let grid = solve(&make(Shape::CLASSIC, 4, number), 1).solution.unwrap();
        let at = |row: usize, column: usize| grid.cells()[row % 9 * 9 + column % 9];
        let corners = (0..81).flat_map(|a| (0..81).map(move |b| (a / 9, a, b / 9, b)));
        corners.filter(|&(r, c, s, d)| at(r, c) == at(s, d) && at(r, d) == at(s, c)).count()
    };
    assert!((0..50).map(rectangles).collect::<HashSet<_>>().len() >= 8);
}

#[test]
fn generation_stops_when_told() {
    assert_eq!(generate(Shape::CLASSIC, 0, 0, &Watch::new(&|| true)), None);
    let polls = Cell::new(0);
    let is_late = || polls.replace(polls.get() + 1) == 400;
    assert_eq!(generate(shape("5x5"), 0, 0, &Watch::new(&is_late)), None);
}
