//! Sudoku of every shape: solving, counting and generating.

mod generate;
mod oracle;
mod solve;

use backtrail::Watch;
use backtrail_problems::sudoku::{Found, Puzzle, Shape, Solver};

fn shape(text: &str) -> Shape {
    text.parse().unwrap()
}

fn every_shape() -> impl Iterator<Item = Shape> {
    (2..=12).flat_map(|rows| (2..=12).filter_map(move |columns| Shape::new(rows, columns).ok()))
}

/// What the solver finds, once the oracle has checked its solution.
fn solve(puzzle: &Puzzle, limit: u64) -> Found {
    let found = Solver::new().limit(limit).solve(puzzle, &Watch::never()).unwrap();
    assert_eq!(found.solution.is_some(), found.count > 0);
    assert!(found.solution.iter().all(|grid| oracle::solves(grid, puzzle)), "{puzzle:?}");
    found
}
