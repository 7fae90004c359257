//! What earlier lines say about a grid: the size to expect, and whether it is a solution.

use super::{Fault, Options, Outcome, ReadError};

#[derive(Default)]
pub(super) struct Context {
    /// The line of a label such as `Solution:`, until a grid or other text follows it.
    pub(super) solution_label: Option<u64>,
    previous_side: Option<usize>,
    is_after_puzzle: bool,
}

impl Context {
    pub(super) fn remember(&mut self, outcome: &Outcome) {
        self.is_after_puzzle = true;
        if let Ok(entry) = outcome {
            self.previous_side = Some(entry.puzzle.shape().side());
        }
    }

    /// The outcome, unless it is the labelled solution of an earlier puzzle.
    pub(super) fn admit(&mut self, outcome: Outcome) -> Option<Outcome> {
        let line = outcome.as_ref().map_or_else(ReadError::line, |entry| entry.line);
        let is_labelled = self.solution_label.take_if(|label| *label <= line).is_some();
        let is_complete = outcome.as_ref().is_ok_and(|entry| !entry.puzzle.cells().contains(&0));
        if is_labelled && is_complete && self.is_after_puzzle {
            return None;
        }
        self.remember(&outcome);
        Some(outcome)
    }

    /// The error of a one-line puzzle of `found` cells, measured against the puzzle before it.
    pub(super) fn explain(&self, error: ReadError, found: usize, options: Options) -> ReadError {
        let Some(side) = self.previous_side.filter(|_| options.shape.is_none()) else {
            return error;
        };
        let expected = side * side;
        let is_miscounted = match *error.fault() {
            Fault::Cells { .. } => found != expected && found < 2 * expected,
            // It was cut to just the length of a smaller grid.
            Fault::Range { value, .. } => found < expected && usize::from(value) <= side,
            _ => false,
        };
        if is_miscounted { Fault::Cells { found, expected }.at(error.line()) } else { error }
    }
}
