//! What the searches that list solutions have in common.

use backtrail::Problem;

use super::Board;
use crate::{Error, Square};

/// The version of the listing trees, for checkpoints.
///
/// In version 1, level `k` of the tree places the queen of row `k`. Its choices are the columns,
/// ascending, that are not banned and that no fixed or earlier queen attacks; a row with a fixed
/// queen has that one choice. If the board leaves some row or column no square, the root has no
/// choices. [`Order::Columns`] swaps rows and columns. All further pruning is in
/// [`Problem::is_valid`], so that it never renumbers a choice.
pub const VERSION: u32 = 1;

/// The order in which queens are placed, and so the order of the solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Row by row from the top, trying each row from the left.
    #[default]
    Rows,
    /// Column by column from the left, trying each column from the top.
    Columns,
}

impl Order {
    /// The square so far along a row, or along a column.
    pub(super) fn square(self, line: usize, offset: usize) -> Square {
        if self == Self::Rows { Square::new(line, offset) } else { Square::new(offset, line) }
    }
}

pub(super) fn too_large(size: usize, limit: usize) -> Error {
    let why =
        format!("a board of size {size} is too large to search in order: the largest is {limit}");
    Error::new(why).with_advice("--any goes further")
}

/// A search that lists the solutions of a [`Board`]: [`Queens`](super::Queens),
/// [`Lookahead`](super::Lookahead) or [`Distinct`](super::Distinct). It is sealed.
pub trait Listing: Problem<Choice = u32, Solution = Vec<usize>> + Clone + Send + Placed {}

impl<P: Problem<Choice = u32, Solution = Vec<usize>> + Clone + Send + Placed> Listing for P {}

/// The queens that a search has placed. Other crates cannot name this, which seals [`Listing`].
///
/// Every search works row by row, on a board that is transposed for [`Order::Columns`].
pub trait Placed {
    /// The board as it is searched.
    fn turned_board(&self) -> &Board;

    /// The order that the board was turned for.
    fn order(&self) -> Order;

    /// The column of each queen so far, on the turned board.
    fn placed(&self) -> &[u32];

    /// Sets `columns` to the solution, on the board as it was given.
    #[inline]
    fn copy_solution(&self, columns: &mut Vec<usize>) {
        let placed = self.placed().iter().map(|&choice| choice as usize);
        columns.clear();
        match self.order() {
            Order::Rows => columns.extend(placed),
            Order::Columns => {
                columns.resize(self.turned_board().size(), 0);
                placed.enumerate().for_each(|(column, row)| columns[row] = column);
            }
        }
    }

    /// The solution, on the board as it was given.
    fn to_solution(&self) -> Vec<usize> {
        let mut columns = Vec::new();
        self.copy_solution(&mut columns);
        columns
    }
}
