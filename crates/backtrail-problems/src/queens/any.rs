//! Some solution, as fast as possible.
//!
//! An empty board has a formula. A local search solves nearly every other board that can be solved,
//! but cannot tell that one cannot. So it takes turns with a complete search until either knows.

use backtrail::Watch;

use super::Board;
use super::completion::{Completion, Verdict};
use super::formula::by_formula;
use super::matching::is_overcrowded;
use super::min_conflicts::MinConflicts;
use super::position::Position;
use crate::poll::poll;

/// The work in one turn of the local search: well under a millisecond.
const TURN: usize = 1 << 15;

/// Finds the column of each row's queen, or proves that there is no solution. The same board always
/// gives the same answer. The outer `None` means that `watch` said stop first.
///
/// Memory is linear in the size and the number of constraints, and so is time on a roomy board.
/// Completion is NP-complete, however, so a tight board may run until `watch` stops it.
///
/// ```
/// use backtrail::Watch;
/// use backtrail_problems::queens::{Board, any};
///
/// assert!(matches!(any(&Board::new(1000)?, &Watch::never()), Some(Some(_))));
/// assert_eq!(any(&Board::new(3)?, &Watch::never()), Some(None));
/// # Ok::<(), backtrail_problems::Error>(())
/// ```
pub fn any(board: &Board, watch: &Watch<'_>) -> Option<Option<Vec<usize>>> {
    if board.is_free() {
        return Some(by_formula(board.size()));
    }
    let Some(position) = Position::new(board) else { return Some(None) };
    let mut local = MinConflicts::new(board);
    let mut complete = Completion::new(position.clone());
    // One step of the complete search reads every line. A roomy board is done before the first.
    let local_turns = 1 + 16 * board.size() / TURN;
    // The matching takes about as long as reading every square, so it waits until that is spent.
    let matching_round = board.size().saturating_pow(2) / (local_turns * TURN);
    let mut round = 0;
    loop {
        for _ in 0..local_turns {
            poll(watch)?;
            if let Some(columns) = local.run(TURN) {
                return Some(Some(columns));
            }
        }
        match complete.run(4 * TURN) {
            Verdict::Solved => return Some(Some(columns_of(board, &complete))),
            Verdict::Impossible => return Some(None),
            Verdict::Undecided => {}
        }
        if round == matching_round && is_overcrowded(&position, watch) {
            return Some(None);
        }
        round += 1;
    }
}

fn columns_of(board: &Board, solved: &Completion) -> Vec<usize> {
    let mut columns = vec![0; board.size()];
    board.fixed().chain(solved.queens()).for_each(|queen| columns[queen.row] = queen.column);
    columns
}
