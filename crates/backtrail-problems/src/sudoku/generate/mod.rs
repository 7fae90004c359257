//! Minimal puzzles with exactly one solution.
//!
//! The seed picks a full grid and an order of its cells. Each given in turn is removed unless that
//! would allow a second solution. A given that was needed once is needed by every puzzle with fewer
//! givens, so one pass leaves a minimal puzzle. The solvers are asked only whether a second
//! solution exists, so no change to them can change a series.

mod grid;

use backtrail::Watch;

use super::puzzle::Cells;
use super::{Puzzle, Shape, Solver, general};
use crate::random::Random;

/// Puzzle `number` of the series `seed`, unless told to stop. It has exactly one solution, and
/// would have several without any one of its givens. The same arguments give the same puzzle on
/// every machine and in every release.
///
/// ```
/// use backtrail::Watch;
/// use backtrail_problems::sudoku::{Shape, Solver, generate};
///
/// let puzzle = generate(Shape::CLASSIC, 2024, 0, &Watch::never()).unwrap();
/// assert_eq!(Solver::new().solve(&puzzle, &Watch::never()).unwrap().count, 1);
/// ```
pub fn generate(shape: Shape, seed: u64, number: u64, watch: &Watch<'_>) -> Option<Puzzle> {
    (!watch.should_stop()).then_some(())?;
    let mut random = Random::new(seed, number);
    let grid = Puzzle::from_checked(shape, grid::random_grid(shape, &mut random));
    let order = random.order(shape.cell_count());
    if shape == Shape::CLASSIC {
        minimise_in_batches(grid, order, watch)
    } else {
        minimise(grid, &order, watch)
    }
}

fn minimise(mut puzzle: Puzzle, order: &[usize], watch: &Watch<'_>) -> Option<Puzzle> {
    for &cell in order {
        // A second solution would have to differ in this very cell.
        let smaller = without(&puzzle, &[cell]);
        if !general::can_avoid(&smaller, cell, puzzle.cells()[cell], watch)? {
            puzzle = smaller;
        }
    }
    Some(puzzle)
}

/// Gives what [`minimise`] would, by asking the vector kernel many questions at once.
fn minimise_in_batches(
    mut puzzle: Puzzle,
    mut order: Vec<usize>,
    watch: &Watch<'_>,
) -> Option<Puzzle> {
    let mut solver = Solver::new();
    let mut are_unique = |puzzles: Vec<Puzzle>| {
        let found = solver.solve_all(&puzzles, watch)?;
        Some(found.into_iter().map(|found| found.count == 1))
    };
    let mut longest_run = FIRST_RUN;
    while !order.is_empty() {
        // The next few givens all go, up to the first that is needed.
        let lengths = 1..=longest_run.min(order.len());
        let runs = lengths.map(|length| without(&puzzle, &order[..length])).collect();
        let removed = are_unique(runs)?.take_while(|&is_unique| is_unique).count();
        puzzle = without(&puzzle, order.drain(..removed).as_slice());
        longest_run = LATER_RUNS;

        // Any that are needed already will still be needed when their turn comes.
        let mut may_go = are_unique(order.iter().map(|&cell| without(&puzzle, &[cell])).collect())?;
        order.retain(|_| may_go.next() == Some(true));
    }
    Some(puzzle)
}

/// The most givens to try removing together. Longer runs seldom leave one solution.
const FIRST_RUN: usize = 48;
const LATER_RUNS: usize = 12;

fn without(puzzle: &Puzzle, givens: &[usize]) -> Puzzle {
    let mut cells = Cells::from_slice(puzzle.cells());
    givens.iter().for_each(|&cell| cells[cell] = 0);
    Puzzle::from_checked(puzzle.shape(), cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_remove_the_same_givens_as_single_steps() {
        for number in 0..50 {
            let (mut random, watch) = (Random::new(1, number), Watch::never());
            let cells = grid::random_grid(Shape::CLASSIC, &mut random);
            let (grid, order) = (Puzzle::from_checked(Shape::CLASSIC, cells), random.order(81));
            assert_eq!(
                minimise(grid.clone(), &order, &watch),
                minimise_in_batches(grid, order, &watch)
            );
        }
    }
}
