//! One solution of each symmetry class.
//!
//! A solution is kept unless one of its seven images comes earlier and is a solution too. That
//! needs no memory of what was listed, so it holds across threads, shards and checkpoints.

use backtrail::Problem;

use super::listing::Placed;
use super::{Board, Listing, Order};

/// Keeps, of the solutions that are rotations or reflections of each other, the one that the
/// listing gives first. Images that miss a fixed queen or use a banned square do not count.
///
/// ```
/// use backtrail::Problem;
/// use backtrail_problems::queens::{Board, Distinct, Order, Queens};
///
/// let queens = Distinct::new(Queens::new(&Board::new(4)?, Order::Rows)?);
/// assert!(!queens.is_valid(2), "its mirror image, 1, comes earlier");
/// # Ok::<(), backtrail_problems::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distinct<P> {
    listing: P,
    /// The row of each column's queen, which is stale for an empty column.
    rows: Vec<u32>,
    /// Whether every image of a solution is a solution.
    is_free: bool,
}

impl<P: Listing> Distinct<P> {
    /// Filters `listing`.
    pub fn new(listing: P) -> Self {
        let board = listing.turned_board();
        let mut rows = vec![0; board.size()];
        (0..).zip(listing.placed()).for_each(|(row, &column)| rows[column as usize] = row);
        Self { rows, is_free: board.is_free(), listing }
    }

    fn has_earlier_image(&self) -> bool {
        let columns = self.listing.placed();
        let last = columns.len().saturating_sub(1);
        let flip = |index, flipped| if flipped { last - index } else { index };
        (1..8).any(|symmetry| {
            let source = if symmetry & 4 == 0 { columns } else { &self.rows };
            let image =
                |row| flip(source[flip(row, symmetry & 2 != 0)] as usize, symmetry & 1 != 0);
            (0..columns.len()).map(image).lt(columns.iter().map(|&column| column as usize))
                && (self.is_free || self.turned_board().admits(image))
        })
    }

    #[inline]
    fn is_filled(&self, column: usize) -> bool {
        self.listing.placed().get(self.rows[column] as usize) == Some(&(column as u32))
    }

    /// Any edge can be turned to the top, either way round. So in the first image, no queen on an
    /// edge is nearer to a corner than the top queen is to the top left.
    #[inline]
    fn keeps_clear_of_corners(&self, column: usize) -> bool {
        let (placed, last) = (self.listing.placed(), self.rows.len() - 1);
        let Some(&margin) = placed.first() else { return column <= last - column };
        let (row, margin) = (placed.len(), margin as usize);
        if row < margin {
            column != 0 && column != last
        } else {
            row + margin != last + 1 || (self.is_filled(0) && self.is_filled(last))
        }
    }
}

impl<P: Listing> Problem for Distinct<P> {
    type Choice = u32;
    type Choices = P::Choices;
    type Solution = Vec<usize>;

    #[inline]
    fn choices(&self) -> P::Choices {
        self.listing.choices()
    }

    #[inline]
    fn is_valid(&self, column: u32) -> bool {
        (!self.is_free || self.keeps_clear_of_corners(column as usize))
            && self.listing.is_valid(column)
    }

    #[inline]
    fn make(&mut self, column: u32) {
        self.rows[column as usize] = self.listing.placed().len() as u32;
        self.listing.make(column);
    }

    #[inline]
    fn undo(&mut self, column: u32) {
        self.listing.undo(column);
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.listing.is_solution() && !self.has_earlier_image()
    }

    fn solution(&self) -> Vec<usize> {
        self.listing.solution()
    }
}

impl<P: Listing> Placed for Distinct<P> {
    #[inline]
    fn turned_board(&self) -> &Board {
        self.listing.turned_board()
    }

    #[inline]
    fn order(&self) -> Order {
        self.listing.order()
    }

    #[inline]
    fn placed(&self) -> &[u32] {
        self.listing.placed()
    }
}
