//! A line that was cut short may have just the cells of a smaller puzzle. So a one-line puzzle that
//! is smaller than the one before it, or than 9 × 9, waits until its neighbours show which it is.

use super::{Error, Outcome};

/// The most puzzles and errors that are held back.
const MOST_WAITING: usize = 20_000;

#[derive(Default)]
pub(super) struct Sizes {
    /// The side of the last one-line puzzle that was accepted.
    pub(super) side: Option<usize>,
    /// A small puzzle, and all that came after it.
    pub(super) waiting: Vec<Outcome>,
    pub(super) ready: Vec<Outcome>,
}

impl Sizes {
    pub(super) fn add(&mut self, outcome: Outcome) {
        let side = side_of_line(&outcome);
        let is_large = side >= self.side.or(Some(9));
        self.waiting.push(outcome);
        // Two lines cut to 81 cells or more would almost surely hold a value that is too large.
        let alike = || self.waiting.iter().filter(|other| side_of_line(other) == side).count();
        let is_accepted = is_large || side >= Some(9) && alike() >= 2;
        if is_accepted {
            self.side = side;
        }
        let is_in_doubt = !is_accepted && side_of_line(&self.waiting[0]).is_some();
        if !is_in_doubt || self.waiting.len() == MOST_WAITING {
            self.release();
        }
    }

    /// Passes on all that is waiting, and refuses the lines of another size than the accepted one.
    pub(super) fn release(&mut self) {
        self.side = self.side.or(self.waiting.iter().filter_map(side_of_line).max());
        for outcome in self.waiting.drain(..) {
            self.ready.push(match (side_of_line(&outcome).zip(self.side), outcome) {
                (Some((side, usual)), Ok(entry)) if side != usual => Err(Error::new(format!(
                    "the line has {} cells, but its neighbour has {}; \
                     if it is a {side}x{side} puzzle, write it as a grid",
                    side * side,
                    usual * usual
                ))
                .at(entry.line as usize)),
                (_, outcome) => outcome,
            });
        }
    }
}

fn side_of_line(outcome: &Outcome) -> Option<usize> {
    outcome.as_ref().ok().filter(|entry| !entry.is_grid).map(|entry| entry.puzzle.shape().side())
}
