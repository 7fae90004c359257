//! The [textbook](super::textbook) search, on bitmasks.

use std::sync::Arc;

use backtrail::{Bits, Problem};

use super::listing::{Placed, too_large};
use super::{Board, Order};
use crate::Error;

/// Lists the solutions of a board by placing one queen a row, on each safe column in turn.
///
/// ```
/// use backtrail::Problem;
/// use backtrail_problems::queens::{Board, Order, Queens};
///
/// let mut queens = Queens::new(&Board::new(4)?, Order::Rows)?;
/// queens.make(1);
/// assert!(queens.choices().eq([3]));
/// # Ok::<(), backtrail_problems::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Queens {
    /// The row to fill next.
    row: usize,
    size: usize,
    columns: [u32; Self::MAX_SIZE],
    /// What the queens above attack in each row.
    attacks: [Attacks; Self::MAX_SIZE + 1],
    /// What the board allows in each row, which past the last one is nothing.
    allowed: [u64; Self::MAX_SIZE + 1],
    board: Arc<Board>,
    order: Order,
}

/// The squares of one row that are attacked from each direction.
#[derive(Clone, Copy, Debug, Default)]
struct Attacks {
    down: u64,
    down_left: u64,
    down_right: u64,
}

impl Problem for Queens {
    type Choice = u32;
    type Choices = Bits;
    type Solution = Vec<usize>;

    #[inline]
    fn choices(&self) -> Bits {
        let Attacks { down, down_left, down_right } = self.attacks[self.row];
        Bits(self.allowed[self.row] & !(down | down_left | down_right))
    }

    #[inline]
    fn make(&mut self, column: u32) {
        let Attacks { down, down_left, down_right } = self.attacks[self.row];
        let queen = 1 << column;
        self.columns[self.row] = column;
        self.row += 1;
        self.attacks[self.row] = Attacks {
            down: down | queen,
            down_left: (down_left | queen) >> 1,
            down_right: (down_right | queen) << 1,
        };
    }

    #[inline]
    fn undo(&mut self, _column: u32) {
        self.row -= 1;
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.row == self.size
    }

    fn solution(&self) -> Vec<usize> {
        self.to_solution()
    }
}

impl Queens {
    /// The largest size: a row is one word. [`Lookahead`](super::Lookahead) goes further.
    pub const MAX_SIZE: usize = 64;

    /// The search of `board` in `order`.
    pub fn new(board: &Board, order: Order) -> Result<Self, Error> {
        let (size, board) = (board.size(), Arc::new(board.turned_for(order)));
        let rows = board.allowed_columns().ok_or_else(|| too_large(size, Self::MAX_SIZE))?;
        let mut allowed = [0; Self::MAX_SIZE + 1];
        // A line with no square left would otherwise be discovered anew on every branch.
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        if !rows.contains(&0) && columns.count_ones() as usize == size {
            allowed[..size].copy_from_slice(&rows);
        }
        let attacks = [Attacks::default(); Self::MAX_SIZE + 1];
        Ok(Self { row: 0, size, columns: [0; Self::MAX_SIZE], attacks, allowed, board, order })
    }
}

impl Placed for Queens {
    #[inline]
    fn turned_board(&self) -> &Board {
        &self.board
    }

    #[inline]
    fn order(&self) -> Order {
        self.order
    }

    #[inline]
    fn placed(&self) -> &[u32] {
        &self.columns[..self.row]
    }
}
