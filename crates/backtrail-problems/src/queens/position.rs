//! The squares that are still open on a board of any size, in linear memory.
//!
//! No square is stored. Neighbours in a row lie on neighbouring columns and diagonals, so 64
//! squares at a time are three windows onto the sets of empty columns and diagonals, less the bans.

use std::sync::Arc;

use backtrail::Bits;

use super::Board;
use super::bans::Bans;
use crate::Square;

/// A board with some queens on it, none attacking another.
#[derive(Clone, Debug)]
pub(super) struct Position {
    size: usize,
    /// The board as it is and transposed, so that a column is as quick to read as a row.
    views: [View; 2],
}

/// A row or a column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    view: usize,
    index: usize,
}

/// The columns and diagonals that have no queen.
#[derive(Clone, Debug)]
struct View {
    columns: BitSet,
    rising: BitSet,
    falling: BitSet,
    bans: Arc<Bans>,
}

impl Position {
    /// The board with its fixed queens, or `None` if they attack each other.
    pub fn new(board: &Board) -> Option<Self> {
        if board.clash().is_some() {
            return None;
        }
        let size = board.size();
        let bans = [Bans::new(board.banned()), Bans::new(board.banned().map(Square::transposed))];
        let views = bans.map(|bans| View {
            columns: BitSet::full(size),
            rising: BitSet::full(2 * size),
            falling: BitSet::full(2 * size),
            bans: Arc::new(bans),
        });
        let mut position = Self { size, views };
        board.fixed().for_each(|queen| position.toggle(queen));
        Some(position)
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Puts a queen on an open square, or takes one back.
    #[inline]
    pub fn toggle(&mut self, square: Square) {
        for (view, square) in self.views.iter_mut().zip([square, square.transposed()]) {
            view.columns.toggle(square.column);
            view.rising.toggle(square.column + square.row);
            view.falling.toggle(square.column + self.size - square.row);
        }
    }

    /// The rows that have no queen.
    #[inline]
    pub fn empty_rows(&self) -> impl Iterator<Item = Line> + '_ {
        self.views[1].columns.iter().map(Line::row)
    }

    /// The columns that have no queen.
    #[inline]
    pub fn empty_columns(&self) -> impl Iterator<Item = Line> + '_ {
        self.views[0].columns.iter().map(|index| Line { view: 1, index })
    }

    pub fn has_room_in_every_line(&self) -> bool {
        let mut lines = self.empty_rows().chain(self.empty_columns());
        lines.all(|line| self.open_words(line, 0).any(|word| word != 0))
    }

    /// The open squares of an empty line as bits, from its `start`th word of 64.
    #[inline]
    pub fn open_words(&self, line: Line, start: usize) -> impl Iterator<Item = u64> + '_ {
        let view = &self.views[line.view];
        (start..self.size.div_ceil(64)).map(move |word| {
            view.columns.0[word]
                & view.rising.window(64 * word + line.index)
                & view.falling.window(64 * word + self.size - line.index)
                & !view.bans.word(line.index, word)
        })
    }

    /// How far along an empty line each open square is, from `start` on.
    #[inline]
    pub fn open_offsets(&self, line: Line, start: usize) -> impl Iterator<Item = usize> + '_ {
        ones(self.open_words(line, start / 64))
            .map(move |offset| offset + start / 64 * 64)
            .skip_while(move |&offset| offset < start)
    }
}

impl Line {
    pub fn row(index: usize) -> Self {
        Self { view: 0, index }
    }

    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    /// The square `offset` steps along the line.
    #[inline]
    pub fn square(self, offset: usize) -> Square {
        let square = Square::new(self.index, offset);
        if self.view == 0 { square } else { square.transposed() }
    }
}

#[derive(Clone, Debug)]
struct BitSet(Vec<u64>);

impl BitSet {
    /// The numbers below `len`, and a spare word for the last window to reach into.
    fn full(len: usize) -> Self {
        let mut words = vec![u64::MAX; len / 64];
        words.extend([(1 << (len % 64)) - 1, 0]);
        Self(words)
    }

    #[inline]
    fn toggle(&mut self, number: usize) {
        self.0[number / 64] ^= 1 << (number % 64);
    }

    /// The 64 bits from `start`.
    #[inline]
    fn window(&self, start: usize) -> u64 {
        let (high, low) = (self.0[start / 64 + 1], self.0[start / 64]);
        ((u128::from(high) << 64 | u128::from(low)) >> (start % 64)) as u64
    }

    #[inline]
    fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        ones(self.0.iter().copied())
    }
}

#[inline]
fn ones(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(word, bits)| Bits(bits).map(move |bit| 64 * word + bit as usize))
}
