use std::cell::Cell;

use backtrail::Watch;
use backtrail_problems::sudoku::{Puzzle, Shape, Solver};
use fastrand::Rng;

use crate::{every_shape, oracle, shape, solve};

/// The puzzle with these givens, each a row, a column and a value.
fn puzzle_of(shape: Shape, givens: impl IntoIterator<Item = (usize, usize, usize)>) -> Puzzle {
    let mut cells = Puzzle::empty(shape).cells().to_vec();
    for (row, column, value) in givens {
        cells[row * shape.side() + column] = value as u8;
    }
    Puzzle::new(shape, &cells).unwrap()
}

/// About so many in a hundred of the cells of a full grid.
fn sample(shape: Shape, percent: u32, random: &mut Rng) -> Puzzle {
    let grid = solve(&Puzzle::empty(shape), 1).solution.unwrap();
    let keep = |&value: &u8| if random.u32(..100) < percent { value } else { 0 };
    Puzzle::new(shape, &grid.cells().iter().map(keep).collect::<Vec<_>>()).unwrap()
}

/// Fails rather than hangs if the proof is slow.
fn assert_quickly_impossible(puzzle: &Puzzle) {
    assert_eq!(puzzle.clash(), None);
    let polls = Cell::new(0);
    let is_late = || polls.replace(polls.get() + 1) == 50;
    let found = Solver::new().solve(puzzle, &Watch::new(&is_late));
    assert_eq!(found.map(|found| found.count), Some(0), "{puzzle:?}");
}

#[test]
fn there_are_288_grids_of_side_4() {
    assert_eq!(solve(&Puzzle::empty(shape("2x2")), u64::MAX).count, 288);
}

#[test]
fn there_are_28_200_960_grids_of_side_6() {
    for shape in [shape("2x3"), shape("3x2")] {
        let first_row = puzzle_of(shape, (0..6).map(|column| (0, column, column + 1)));
        assert_eq!(solve(&first_row, u64::MAX).count * 720, 28_200_960);
    }
}

#[test]
fn counts_agree_with_brute_force() {
    let mut random = Rng::with_seed(1);
    for (shape, percent) in
        [(shape("2x2"), 25), (shape("2x3"), 30), (shape("3x2"), 30), (shape("2x4"), 45)]
    {
        for round in 0..100 {
            let mut cells = sample(shape, percent, &mut random).cells().to_vec();
            if round % 2 == 0 {
                cells[random.usize(..shape.side().pow(2))] = random.u8(1..=shape.side() as u8);
            }
            let puzzle = Puzzle::new(shape, &cells).unwrap();
            let expected = oracle::count(&puzzle);
            for limit in [1, 2, 7, u64::MAX] {
                assert_eq!(solve(&puzzle, limit).count, expected.min(limit), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn empty_and_sparse_grids_of_every_shape_have_many_solutions() {
    let mut random = Rng::with_seed(2);
    for shape in every_shape().filter(|shape| shape.side() > 6) {
        for percent in [0, 5, 20] {
            assert_eq!(solve(&sample(shape, percent, &mut random), 50).count, 50, "{shape}");
        }
    }
}

#[test]
fn half_empty_large_grids_get_the_same_solution_at_any_limit() {
    let mut random = Rng::with_seed(3);
    for shape in [shape("4x4"), shape("5x4"), shape("2x12"), shape("5x5")] {
        let puzzle = sample(shape, 45, &mut random);
        let first = solve(&puzzle, 1).solution;
        assert!(first.is_some());
        assert_eq!(solve(&puzzle, 40).solution, first);
    }
}

#[test]
fn a_full_grid_is_its_own_solution_and_a_clash_has_none() {
    for shape in every_shape() {
        let grid = solve(&Puzzle::empty(shape), 1).solution.unwrap();
        assert_eq!(solve(&grid, 2).count, 1);
        assert_eq!(solve(&puzzle_of(shape, [(0, 0, 1), (1, 1, 1)]), 2).count, 0);
    }
}

#[test]
fn too_many_values_for_their_cells_are_refuted_at_once() {
    for shape in every_shape().filter(|shape| shape.box_columns() > 2) {
        let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
        // Other boxes hold these values in every row of the last band but one. So the last box
        // needs them all in its last row, where one cell is taken.
        let crowd = (1..height).flat_map(|block| {
            (0..width).map(move |n| (side - 1 - block, (block - 1) * width + n, n + 1))
        });
        assert_quickly_impossible(&puzzle_of(shape, crowd.chain([(side - 1, side - 1, side)])));
    }
}

#[test]
fn too_many_values_for_several_segments_are_refuted_at_once() {
    // Three boxes keep twelve values out of half of the last row, and a given leaves eleven cells.
    let shape = shape("6x4");
    let crowd = (0..3).flat_map(|block| {
        (0..12).map(move |n| (18 + (n / 4 + block) % 3, 4 * block + n % 4, n + 1))
    });
    assert_quickly_impossible(&puzzle_of(shape, crowd.chain([(23, 23, 24)])));
}

#[test]
fn a_batch_of_quick_puzzles_stops_when_told() {
    let puzzles = vec![Puzzle::empty(shape("2x2")); 100];
    let polls = Cell::new(0);
    let is_late = || polls.replace(polls.get() + 1) == 10;
    assert_eq!(Solver::new().solve_all(&puzzles, &Watch::new(&is_late)), None);
}
