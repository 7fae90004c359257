//! The textbook tree, without the branches that a short search proves empty.
//!
//! Going row by row, a bad choice may not show until dozens of rows later. A [`Completion`] fills
//! the tightest line first and finds that out sooner, so each choice is put to one before it is
//! made. Only choices without a solution are dropped, which leaves the order as it was.

use std::sync::Arc;

use backtrail::Problem;

use super::completion::{Completion, Verdict};
use super::listing::{Placed, too_large};
use super::position::{Line, Position};
use super::{Board, Order};
use crate::{Error, Square};

/// The work spent on checking a choice: some tens of microseconds, as nothing can interrupt it.
/// This, and the steps of a [`Completion`], decide which choices are valid. Saved searches depend on
/// that, so a change to either makes a new version of the tree.
const BUDGET: usize = 1 << 14;

/// Lists the same solutions as [`Queens`](super::Queens) in the same order, by far fewer and far
/// slower steps. Use it where solutions are scarce: for the first one, and on large boards.
///
/// ```
/// use backtrail::Problem;
/// use backtrail_problems::queens::{Board, Lookahead, Order};
///
/// let queens = Lookahead::new(&Board::new(4)?, Order::Rows)?;
/// assert!(!queens.is_valid(0), "no solution has a queen in the corner");
/// # Ok::<(), backtrail_problems::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lookahead {
    /// `None` if the fixed queens attack each other, or some line has no open square.
    position: Option<Position>,
    columns: Vec<u32>,
    /// The column of each row's fixed queen. These are on `position` from the start.
    fixed: Vec<Option<u32>>,
    board: Arc<Board>,
    order: Order,
}

impl Lookahead {
    /// The largest size.
    pub const MAX_SIZE: usize = 1000;

    /// The search of `board` in `order`.
    pub fn new(board: &Board, order: Order) -> Result<Self, Error> {
        let size = board.size();
        if size > Self::MAX_SIZE {
            return Err(too_large(size, Self::MAX_SIZE));
        }
        let board = Arc::new(board.turned_for(order));
        let mut fixed = vec![None; size];
        board.fixed().for_each(|queen| fixed[queen.row] = Some(queen.column as u32));
        let position = Position::new(&board).filter(Position::has_room_in_every_line);
        Ok(Self { position, columns: Vec::new(), fixed, board, order })
    }

    /// Adds or removes the queen of the next row, unless it is a fixed one.
    fn toggle(&mut self, column: u32) {
        let row = self.columns.len();
        if let (Some(position), None) = (&mut self.position, self.fixed[row]) {
            position.toggle(Square::new(row, column as usize));
        }
    }
}

impl Problem for Lookahead {
    type Choice = u32;
    type Choices = Vec<u32>;
    type Solution = Vec<usize>;

    fn choices(&self) -> Vec<u32> {
        let row = self.columns.len();
        match (&self.position, self.fixed.get(row)) {
            (None, _) | (_, None) => Vec::new(),
            (_, Some(&Some(column))) => vec![column],
            (Some(position), _) => {
                position.open_offsets(Line::row(row), 0).map(|column| column as u32).collect()
            }
        }
    }

    fn is_valid(&self, column: u32) -> bool {
        let row = self.columns.len();
        let (Some(position), None) = (&self.position, self.fixed[row]) else { return true };
        let mut position = position.clone();
        position.toggle(Square::new(row, column as usize));
        Completion::new(position).run(BUDGET) != Verdict::Impossible
    }

    fn make(&mut self, column: u32) {
        self.toggle(column);
        self.columns.push(column);
    }

    fn undo(&mut self, column: u32) {
        self.columns.pop();
        self.toggle(column);
    }

    fn is_solution(&self) -> bool {
        self.columns.len() == self.board.size()
    }

    fn solution(&self) -> Vec<usize> {
        self.to_solution()
    }
}

impl Placed for Lookahead {
    fn turned_board(&self) -> &Board {
        &self.board
    }

    fn order(&self) -> Order {
        self.order
    }

    fn placed(&self) -> &[u32] {
        &self.columns
    }
}
