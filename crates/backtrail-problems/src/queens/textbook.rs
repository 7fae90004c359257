//! N-Queens as a course teaches it: try each square of the next row, and reject those under attack.
//!
//! [`super::Queens`] lists the same solutions in the same order, on bitmasks.

use backtrail::{Label, Picture, Problem};

use super::{Board, Order, view};
use crate::Square;

/// The ways to fill a board with queens.
#[derive(Clone, Debug)]
pub struct Queens {
    board: Board,
    order: Order,
    placed: Vec<Square>,
}

impl Queens {
    /// The search, which goes by rows or by columns.
    pub fn new(board: &Board, order: Order) -> Self {
        Self { board: board.clone(), order, placed: Vec::new() }
    }
}

pub(super) fn attacks(queen: Square, square: Square) -> bool {
    let (down, across) = (queen.row.abs_diff(square.row), queen.column.abs_diff(square.column));
    queen != square && (down == 0 || across == 0 || down == across)
}

impl Problem for Queens {
    type Choice = Square;
    type Choices = Vec<Square>;
    /// The column of each row's queen.
    type Solution = Vec<usize>;

    fn choices(&self) -> Vec<Square> {
        if self.is_solution() {
            return Vec::new();
        }
        (0..self.board.size()).map(|offset| self.order.square(self.placed.len(), offset)).collect()
    }

    fn is_valid(&self, square: Square) -> bool {
        let mut queens = self.placed.iter().copied().chain(self.board.fixed());
        !self.board.is_banned(square) && !queens.any(|queen| attacks(queen, square))
    }

    fn make(&mut self, square: Square) {
        self.placed.push(square);
    }

    fn undo(&mut self, _: Square) {
        self.placed.pop();
    }

    fn is_solution(&self) -> bool {
        self.placed.len() == self.board.size()
    }

    fn solution(&self) -> Vec<usize> {
        let mut queens = self.placed.clone();
        queens.sort_by_key(|queen| queen.row);
        queens.iter().map(|queen| queen.column).collect()
    }

    fn label(&self, square: Square) -> Option<Label> {
        let mut queens = self.placed.iter().copied().chain(self.board.fixed());
        Some(view::label(&self.board, square, queens.find(|&queen| attacks(queen, square))))
    }

    fn picture(&self) -> Option<Picture> {
        view::draw(&self.board, &self.placed)
    }
}
