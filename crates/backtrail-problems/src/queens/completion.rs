//! A complete search that always fills the row or column with the fewest open squares.
//!
//! That meets a dead end far sooner than going row by row. It works to a budget and can carry on
//! later, so that it can take turns with a local search, or check a choice of a listing.

use super::position::{Line, Position};
use super::probe;
use crate::Square;

/// Lines with this many open squares are all alike, so a huge board is never read in full.
const PLENTY: u32 = 64;

/// The search for a way to complete a position.
pub(super) struct Completion {
    position: Position,
    /// The lines that were filled, and how far along each one its queen is.
    placed: Vec<(Line, usize)>,
}

/// Where a search stands when it returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Solved,
    Impossible,
    Undecided,
}

impl Completion {
    pub fn new(position: Position) -> Self {
        Self { position, placed: Vec::new() }
    }

    /// Searches on, until it has read about `budget` more words of squares.
    pub fn run(&mut self, budget: usize) -> Verdict {
        let mut work = 0;
        while work < budget {
            let Some(line) = self.tightest_line(&mut work) else { return Verdict::Solved };
            // A whole budget for each probe, or a late one would let a dead end through.
            let limit = work + budget;
            let is_dead_end = probe::refutes(&self.position, &mut work, limit);
            if !self.advance(line, if is_dead_end { self.position.size() } else { 0 }) {
                return Verdict::Impossible;
            }
        }
        Verdict::Undecided
    }

    /// The queens that the search has added.
    pub fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        self.placed.iter().map(|&(line, offset)| line.square(offset))
    }

    /// The empty line with the fewest open squares, or `None` on a full board.
    fn tightest_line(&self, work: &mut usize) -> Option<Line> {
        let (mut tightest, mut fewest) = (None, PLENTY);
        for line in self.position.empty_rows().chain(self.position.empty_columns()) {
            let mut open = 0;
            for word in self.position.open_words(line, 0) {
                *work += 1;
                open += word.count_ones();
                if open >= fewest {
                    break;
                }
            }
            if open < fewest || tightest.is_none() {
                (tightest, fewest) = (Some(line), open.min(PLENTY));
                if open == 0 {
                    break;
                }
            }
        }
        tightest
    }

    /// Fills `line` at `start` or later, or else backtracks. False if nothing is left to try.
    fn advance(&mut self, mut line: Line, mut start: usize) -> bool {
        loop {
            let next = self.position.open_offsets(line, start).next();
            if let Some(offset) = next {
                self.position.toggle(line.square(offset));
                self.placed.push((line, offset));
                return true;
            }
            let Some((last, offset)) = self.placed.pop() else { return false };
            self.position.toggle(last.square(offset));
            (line, start) = (last, offset + 1);
        }
    }
}
