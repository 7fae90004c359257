//! The four kinds of choice in the tree, behind one opaque type.

use std::array;
use std::ops::Range;

use backtrail::Bits;

use super::parts::Holder;
use super::subsets::Subsets;

/// One step down the tree of a [`Counting`](super::Counting).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice(pub(super) Step);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Gives these columns to the top half, and the others to the bottom half.
    Split(u64),
    /// Decides where the queen of this diagonal is.
    Part(usize, Holder),
    /// Puts the next row's queen in this column.
    Queen(u32),
    /// Counts the full board once more.
    Copy,
}

/// The choices at a node. There may be billions, so they are made on demand and skipped at once.
#[derive(Clone, Debug)]
pub struct Choices(pub(super) Options);

#[derive(Clone, Debug)]
pub(super) enum Options {
    Splits(Subsets),
    Parts(usize, array::IntoIter<Holder, 3>),
    Queens(Bits),
    Copies(Range<u64>),
}

impl Iterator for Choices {
    type Item = Choice;

    #[inline]
    fn next(&mut self) -> Option<Choice> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, skip: usize) -> Option<Choice> {
        let step = match &mut self.0 {
            Options::Splits(sets) => Step::Split(sets.nth(skip)?),
            Options::Parts(diagonal, holders) => Step::Part(*diagonal, holders.nth(skip)?),
            Options::Queens(columns) => Step::Queen(columns.nth(skip)?),
            Options::Copies(copies) => copies.nth(skip).and(Some(Step::Copy))?,
        };
        Some(Choice(step))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.0 {
            Options::Splits(sets) => sets.size_hint(),
            Options::Parts(_, holders) => holders.size_hint(),
            Options::Queens(columns) => columns.size_hint(),
            Options::Copies(copies) => copies.size_hint(),
        }
    }
}
