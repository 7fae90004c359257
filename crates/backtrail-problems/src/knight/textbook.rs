//! The knight's tour as a course teaches it: try each move to a new square, those with the fewest
//! onward moves first. That is Warnsdorff's rule.
//!
//! [`Listing`](super::Listing) gives the same tours in the same order, and turns back sooner.

use std::cmp::Reverse;
use std::collections::HashSet;

use backtrail::{Label, Picture, Problem};

use super::{Tours, view};
use crate::Square;

/// The ways to visit every square once.
#[derive(Clone, Debug)]
pub struct Knight {
    tours: Tours,
    path: Vec<Square>,
    visited: HashSet<Square>,
}

impl Knight {
    /// The search, with the knight not yet on the board.
    pub fn new(tours: &Tours) -> Self {
        Self { tours: *tours, path: Vec::new(), visited: HashSet::new() }
    }

    fn exits(&self, from: Square) -> Vec<Square> {
        self.tours.moves(from).filter(|to| !self.visited.contains(to)).collect()
    }

    /// A cycle can be walked both ways, so only the way that leaves by the earlier square counts.
    fn is_cycle(&self) -> bool {
        let [first, second, .., last] = self.path[..] else { return false };
        self.tours.moves(last).any(|to| to == first) && second < last
    }
}

impl Problem for Knight {
    type Choice = Square;
    type Choices = Vec<Square>;
    type Solution = Vec<Square>;

    fn choices(&self) -> Vec<Square> {
        let Some(&here) = self.path.last() else { return self.tours.starts() };
        let mut exits = self.exits(here);
        exits.sort_by_key(|&to| (self.exits(to).len(), Reverse(self.tours.remoteness(to)), to));
        exits
    }

    fn make(&mut self, to: Square) {
        self.path.push(to);
        self.visited.insert(to);
    }

    fn undo(&mut self, to: Square) {
        self.path.pop();
        self.visited.remove(&to);
    }

    fn is_solution(&self) -> bool {
        self.path.len() == self.tours.rows * self.tours.columns
            && (!self.tours.is_closed || self.is_cycle())
    }

    fn solution(&self) -> Vec<Square> {
        self.path.clone()
    }

    fn label(&self, to: Square) -> Option<Label> {
        let label = to.label(self.tours.rows, self.tours.columns);
        let is_last = self.path.len() + 1 == self.tours.rows * self.tours.columns;
        Some(match is_last {
            true => label.because("the tour does not close, or counts only in its other direction"),
            false => label.because("the knight can reach no new square from there"),
        })
    }

    fn picture(&self) -> Option<Picture> {
        view::picture(&self.tours, self.solution())
    }
}
