//! The solver for every size but 9 × 9.

use backtrail::{Problem, Watch};

use super::{Found, Order, Puzzle, Sudoku};

/// Counts the solutions of `puzzle` up to `limit`, which is 1 or more, unless told to stop. The
/// solution that it gives depends on the puzzle alone.
pub(super) fn search(puzzle: &Puzzle, limit: u64, watch: &Watch<'_>) -> Option<Found> {
    let mut found = Found::default();
    walk(&mut Sudoku::new(puzzle, Order::Fewest), limit, &mut found, watch)?;
    Some(found)
}

fn walk(sudoku: &mut Sudoku, limit: u64, found: &mut Found, watch: &Watch<'_>) -> Option<()> {
    if sudoku.is_solution() {
        found.count += 1;
        found.solution.get_or_insert_with(|| sudoku.solution());
    }
    for choice in sudoku.choices() {
        if found.count == limit {
            break;
        }
        (!watch.should_stop()).then_some(())?;
        sudoku.make(choice);
        walk(sudoku, limit, found, watch)?;
        sudoku.undo(choice);
    }
    Some(())
}
