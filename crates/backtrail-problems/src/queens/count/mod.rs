//! Counts N-Queens by splitting the columns between the top and the bottom half of the board.
//!
//! Once it is decided which columns the top half uses, the halves can only clash on diagonals.
//! So a kernel can list each half alone and count the pairs that fit, without visiting them.
//! This file is the plain tree; `docs/trees.md` defines it.

mod block;
mod choices;
mod groups;
mod half;
mod join;
mod kernel;
mod list;
mod parts;
mod position;
mod sort;
mod squares;
mod subsets;
mod symmetry;
mod tally;
#[cfg(test)]
mod tests;
mod transpose;

use backtrail::{Bits, Count, Problem, Watch};

use super::Board;
use crate::{Error, Simd};
use choices::{Choice, Choices, Options, Step};
use kernel::Counter;
use parts::Holder;
use position::Position;

/// A search that counts the ways to place n queens, and cannot list them.
#[derive(Clone, Debug)]
pub struct Counting {
    position: Position,
    /// Whether boards that are rotations or reflections of each other count as one.
    distinct: bool,
    /// Whether a copy of the full board has been chosen, which ends a path.
    at_leaf: bool,
    counter: Counter,
}

impl Counting {
    /// The version of the tree. A saved path means something only in the version that made it.
    pub const VERSION: u32 = 1;

    /// The side of the largest board.
    pub const MAX_SIZE: usize = 64;

    /// Whether this is the quickest way to count a board's solutions, or only its `distinct` ones, up
    /// to any `limit`. It picks the tree, so saved searches depend on it.
    pub fn suits(board: &Board, distinct: bool, limit: Option<u64>) -> bool {
        /// With more empty rows, listing a few solutions is quicker than starting to count them all.
        const MOST_ROWS_TO_A_LIMIT: usize = 20;
        /// With more, a board can be counted only if its bans leave so few squares that a search by
        /// rows has fewer nodes than there are ways to split the columns.
        const MOST_ROWS_TO_SPLIT: usize = 24;

        let empty_rows = board.size().saturating_sub(board.fixed().count());
        let fits = board.size() <= Self::MAX_SIZE && empty_rows <= MOST_ROWS_TO_SPLIT;
        let wants_a_few = limit.is_some() && empty_rows > MOST_ROWS_TO_A_LIMIT;
        !wants_a_few && (board.is_free() || (fits && !distinct))
    }

    /// Counts the solutions of `board`, unless its size is above [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn new(board: &Board) -> Result<Self, Error> {
        Self::from_masks(&board.allowed_columns().ok_or_else(|| too_large(board.size()))?)
    }

    /// Counts the boards with a row for each mask in `allowed`, whose queen stands in one of the
    /// mask's columns. Bit 0 is the leftmost, and bits beyond the board are ignored.
    fn from_masks(allowed: &[u64]) -> Result<Self, Error> {
        let position = Position::new(allowed).ok_or_else(|| too_large(allowed.len()))?;
        Ok(Self { position, distinct: false, at_leaf: false, counter: Counter::default() })
    }

    /// Counts the solutions of an empty n × n board, up to rotation and reflection. It has the same
    /// limit.
    pub fn distinct(n: usize) -> Result<Self, Error> {
        let allowed = [u64::MAX; Self::MAX_SIZE].get(..n).ok_or_else(|| too_large(n))?;
        Ok(Self { distinct: true, ..Self::from_masks(allowed)? })
    }

    /// Whether [`in_parts`](Self::in_parts) is the quicker tree for `board`.
    pub fn suits_parts(board: &Board) -> bool {
        board.is_free() && (23..=2 * squares::MAX_ROWS).contains(&board.size())
    }

    /// Another tree for the same count, which cuts each split into parts by its diagonals. Saved
    /// paths do not carry over between the two.
    #[must_use]
    pub fn in_parts(mut self) -> Self {
        // More than the kernel needs, since the rows below the parts are slow.
        self.position.part_levels = (self.position.size() / 2 * 3 / 2).saturating_sub(3);
        self
    }

    /// Has the kernel use `simd` instead of the default. The tree stays the same.
    #[must_use]
    pub fn with_simd(mut self, simd: Simd) -> Self {
        self.counter.simd = simd;
        self
    }

    /// How many leaves a full board has below it.
    fn weight(&self) -> u64 {
        if !parts::is_kept(&self.position) {
            return 0;
        }
        let stabiliser = if self.distinct { symmetry::stabiliser(&self.position) } else { 1 };
        let transposes = if symmetry::counts_double(&self.position) { 2 } else { 1 };
        symmetry::images(&self.position) * transposes * stabiliser
    }
}

impl Problem for Counting {
    type Choice = Choice;
    type Choices = Choices;
    type Solution = ();

    fn choices(&self) -> Choices {
        Choices(if self.position.must_split() {
            Options::Splits(self.position.splits())
        } else if self.position.top_columns.is_some()
            && self.position.decided.len() < self.position.part_levels
        {
            Options::Parts(parts::next_diagonal(&self.position), Holder::ALL.into_iter())
        } else if let Some(row) = self.position.next_row() {
            Options::Queens(Bits(self.position.open_columns(row)))
        } else {
            Options::Copies(0..if self.at_leaf { 0 } else { self.weight() })
        })
    }

    #[inline]
    fn is_valid(&self, choice: Choice) -> bool {
        match choice.0 {
            Step::Split(top_columns) => symmetry::is_canonical(&self.position, top_columns),
            Step::Part(..) | Step::Queen(_) | Step::Copy => true,
        }
    }

    #[inline]
    fn make(&mut self, choice: Choice) {
        match choice.0 {
            Step::Split(top_columns) => self.position.top_columns = Some(top_columns),
            Step::Part(diagonal, holder) => self.position.decided.push((diagonal, holder)),
            Step::Queen(column) => self.position.place(column),
            Step::Copy => self.at_leaf = true,
        }
    }

    #[inline]
    fn undo(&mut self, choice: Choice) {
        match choice.0 {
            Step::Split(_) => self.position.top_columns = None,
            Step::Part(..) => drop(self.position.decided.pop()),
            Step::Queen(_) => self.position.lift(),
            Step::Copy => self.at_leaf = false,
        }
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.at_leaf
    }

    fn solution(&self) {}

    fn count_subtree(&mut self, watch: &Watch<'_>) -> Option<Count> {
        let mut boards = self.counter.completions(&self.position, watch)?;
        if self.distinct {
            boards += symmetry::correction(&mut self.position, watch)?;
        }
        Some(Count::from(boards * symmetry::images(&self.position)))
    }

    fn copies(&self) -> u64 {
        if self.distinct { symmetry::SYMMETRIES } else { 1 }
    }

    fn shard_depth(&self) -> Option<usize> {
        Some(self.position.leading_rows() + 1)
    }
}

fn too_large(size: usize) -> Error {
    Error::new(format!(
        "cannot count on a board of {size} rows, the most is {}",
        Counting::MAX_SIZE
    ))
}
