//! A path through a maze, in a byte for each move.

use std::iter;

use super::grid::{DOWN, LEFT, RIGHT};
use crate::Square;

/// A path through a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(super) start: Square,
    pub(super) ways: Vec<u8>,
}

impl Route {
    /// The number of moves, which is one less than the number of squares.
    pub fn moves(&self) -> usize {
        self.ways.len()
    }

    /// The squares in order, with both ends.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let mut ways = self.ways.iter();
        iter::successors(Some(self.start), move |&Square { row, column }| {
            Some(match u32::from(*ways.next()?) {
                RIGHT => Square::new(row, column + 1),
                DOWN => Square::new(row + 1, column),
                LEFT => Square::new(row, column - 1),
                _ => Square::new(row - 1, column),
            })
        })
    }
}
