//! What its neighbours say about a grid: that it is their solution, or a line cut short.

use super::{Entry, Error, Fault, Outcome};

#[derive(Default)]
pub(super) struct Series {
    /// The line of a label such as `Solution:`, until a grid or other text follows it.
    pub(super) solution_label: Option<u64>,
    /// The side of the last puzzle that was on one line.
    pub(super) side: Option<usize>,
    pub(super) is_after_puzzle: bool,
    /// The last grid on this line or in this object, until it is known not to be a solution.
    last_in_record: Option<Outcome>,
    /// A small puzzle on one line, until the next shows whether it is part of a larger one.
    suspect: Option<Entry>,
}

impl Series {
    pub(super) fn is_idle(&self) -> bool {
        let is_waiting = self.last_in_record.is_some() || self.suspect.is_some();
        !is_waiting && self.solution_label.is_none() && self.side.is_none_or(|side| side <= 9)
    }

    pub(super) fn add_grids(&mut self, grids: Vec<Outcome>, out: &mut Vec<Outcome>) {
        for grid in grids {
            self.end_record(out);
            self.add(grid, out);
        }
    }

    /// Of two grids side by side, a complete one is the other's solution. In a longer list it
    /// must also agree with the givens.
    pub(super) fn add_to_record(&mut self, next: Outcome, is_listed: bool, out: &mut Vec<Outcome>) {
        let is_solution = |grid: &Outcome, of: &Outcome| match (grid, of) {
            (Ok(grid), _) if !is_complete(grid) => false,
            (Ok(grid), Ok(of)) if is_listed || is_complete(of) => completes(grid, of),
            _ => grid.is_ok() && !is_listed,
        };
        match &self.last_in_record {
            Some(last) if is_solution(&next, last) => return,
            Some(last) if is_solution(last, &next) => {}
            _ => self.end_record(out),
        }
        self.last_in_record = Some(next);
    }

    pub(super) fn end_record(&mut self, out: &mut Vec<Outcome>) {
        if let Some(last) = self.last_in_record.take() {
            self.add(last, out);
        }
    }

    fn add(&mut self, outcome: Outcome, out: &mut Vec<Outcome>) {
        let line = outcome
            .as_ref()
            .map_or_else(|error| error.line().unwrap_or(0) as u64, |entry| entry.line);
        let is_labelled = self.solution_label.take_if(|label| *label <= line).is_some();
        if is_labelled && self.is_after_puzzle && outcome.as_ref().is_ok_and(is_complete) {
            return;
        }
        self.is_after_puzzle = true;
        let side = outcome.as_ref().ok().filter(|entry| !entry.is_grid).map(side_of);
        self.settle(side, out);
        match outcome {
            Ok(entry) if side.is_some_and(|side| side < self.side.unwrap_or(9)) => {
                self.suspect = Some(entry);
            }
            _ => {
                self.side = side.or(self.side);
                out.push(outcome);
            }
        }
    }

    /// Passes on the suspect, or refuses it, given the side of the puzzle on the next line.
    pub(super) fn settle(&mut self, next: Option<usize>, out: &mut Vec<Outcome>) {
        let Some(entry) = self.suspect.take() else { return };
        let side = side_of(&entry);
        match self.side.max(next).filter(|&larger| larger > side && next != Some(side)) {
            Some(larger) => out.push(Err(Fault::Smaller { side, larger }.at(entry.line))),
            None => {
                self.side = Some(side);
                out.push(Ok(entry));
            }
        }
    }

    /// The error of a one-line puzzle of `found` cells, measured against the puzzle before it.
    pub(super) fn explain(&self, error: Error, found: usize) -> Error {
        match self.side.map(|side| side * side) {
            Some(expected) if found != expected && found < 2 * expected => {
                Fault::Cells { found, expected }.at(error.line().unwrap_or(0) as u64)
            }
            _ => error,
        }
    }
}

fn side_of(entry: &Entry) -> usize {
    entry.puzzle.shape().side()
}

fn is_complete(entry: &Entry) -> bool {
    !entry.puzzle.cells().contains(&0)
}

fn completes(solution: &Entry, puzzle: &Entry) -> bool {
    let mut pairs = solution.puzzle.cells().iter().zip(puzzle.puzzle.cells());
    side_of(solution) == side_of(puzzle)
        && pairs.all(|(value, given)| *given == 0 || given == value)
}
