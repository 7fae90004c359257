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

/// The work in one turn of the local search: well under a millisecond.
const TURN: usize = 1 << 15;

/// How [`any`] ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A solution: the column of each row's queen.
    Found(Vec<usize>),
    /// The board has no solution.
    NoneExists,
    /// The watch said stop before the answer was known.
    GaveUp,
}

/// Finds a solution, or proves that there is none. The same board always gives the same answer.
///
/// Memory is linear in the size and the number of constraints, and so is time on a roomy board.
/// Completion is NP-complete, however, so a tight board may run until `watch` stops it.
///
/// ```
/// use backtrail::Watch;
/// use backtrail_problems::queens::{Answer, Board, any};
///
/// assert!(matches!(any(&Board::new(1000)?, &Watch::never()), Answer::Found(_)));
/// assert_eq!(any(&Board::new(3)?, &Watch::never()), Answer::NoneExists);
/// # Ok::<(), backtrail_problems::Error>(())
/// ```
pub fn any(board: &Board, watch: &Watch<'_>) -> Answer {
    if board.is_free() {
        return by_formula(board.size()).map_or(Answer::NoneExists, Answer::Found);
    }
    let Some(position) = Position::new(board) else { return Answer::NoneExists };
    let mut local = MinConflicts::new(board);
    let mut complete = Completion::new(position.clone());
    // One step of the complete search reads every line. A roomy board is done before the first.
    let local_turns = 1 + 16 * board.size() / TURN;
    // The matching takes about as long as reading every square, so it waits until that is spent.
    let matching_round = board.size().saturating_pow(2) / (local_turns * TURN);
    let mut round = 0;
    loop {
        for _ in 0..local_turns {
            if watch.should_stop() {
                return Answer::GaveUp;
            }
            if let Some(columns) = local.run(TURN) {
                return Answer::Found(columns);
            }
        }
        match complete.run(4 * TURN) {
            Verdict::Solved => return Answer::Found(columns_of(board, &complete)),
            Verdict::Impossible => return Answer::NoneExists,
            Verdict::Undecided => {}
        }
        if round == matching_round && is_overcrowded(&position, watch) {
            return Answer::NoneExists;
        }
        round += 1;
    }
}

fn columns_of(board: &Board, solved: &Completion) -> Vec<usize> {
    let mut columns = vec![0; board.size()];
    board.fixed().chain(solved.queens()).for_each(|queen| columns[queen.row] = queen.column);
    columns
}
