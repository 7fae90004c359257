//! Sudoku as a course teaches it: try each value in the first blank cell.

use std::ops::Range;

use backtrail::{Label, Picture, Problem};

use super::{Alphabet, Puzzle, Shape, view};

/// The plain search. It fills the blanks in reading order, so solutions come in ascending order.
#[derive(Clone)]
pub struct Sudoku {
    puzzle: Puzzle,
    alphabet: Alphabet,
    givens_clash: bool,
    cells: Vec<u8>,
    /// The puzzle's blank cells, of which the first `filled` now have a value.
    blanks: Vec<usize>,
    filled: usize,
    is_fewest_first: bool,
}

impl Sudoku {
    /// The search for the solutions of `puzzle`. The alphabet is only for labels and pictures.
    pub fn new(puzzle: &Puzzle, alphabet: Alphabet) -> Self {
        let (cells, givens_clash) = (puzzle.cells().to_vec(), puzzle.clash().is_some());
        let blanks = (0..cells.len()).filter(|&cell| cells[cell] == 0).collect();
        Self {
            puzzle: puzzle.clone(),
            alphabet,
            givens_clash,
            cells,
            blanks,
            filled: 0,
            is_fewest_first: false,
        }
    }

    /// Always fills the blank with the fewest candidates next. The tree is far smaller, and the
    /// solutions come in another order.
    #[must_use]
    pub fn fewest_first(mut self) -> Self {
        self.is_fewest_first = true;
        self.pick_blank();
        self
    }

    /// Brings the blank with the fewest candidates to the front of those that remain.
    fn pick_blank(&mut self) {
        let shape = self.puzzle.shape();
        // The values in each row, each column and each box, as bits.
        let mut used = [[0_u64; Shape::MAX_SIDE]; 3];
        for (cell, &value) in self.cells.iter().enumerate().filter(|(_, value)| **value > 0) {
            for (kind, house) in shape.houses_of(cell).into_iter().enumerate() {
                used[kind][house] |= 1 << value;
            }
        }
        let freedom = |cell| {
            let [row, column, square] = shape.houses_of(cell);
            ((used[0][row] | used[1][column] | used[2][square]).count_zeros(), cell)
        };
        let remaining = self.filled..self.blanks.len();
        if let Some(tightest) = remaining.min_by_key(|&at| freedom(self.blanks[at])) {
            self.blanks.swap(self.filled, tightest);
        }
    }

    /// A cell that has `value`, in the next blank's row, column or box.
    fn clash(&self, value: u8) -> Option<usize> {
        let shape = self.puzzle.shape();
        let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
        let (row, column) = (self.blanks[self.filled] / side, self.blanks[self.filled] % side);
        let (top, left) = (row - row % height, column - column % width);
        let peers =
            (0..side).flat_map(|i| [(row, i), (i, column), (top + i / width, left + i % width)]);
        peers.map(|(row, column)| row * side + column).find(|&cell| self.cells[cell] == value)
    }
}

impl Problem for Sudoku {
    type Choice = u8;
    type Choices = Range<u8>;
    type Solution = Puzzle;

    fn choices(&self) -> Range<u8> {
        let is_over = self.givens_clash || self.filled == self.blanks.len();
        if is_over { 0..0 } else { 1..self.puzzle.shape().side() as u8 + 1 }
    }

    /// A value must be new to the cell's row, column and box.
    fn is_valid(&self, value: u8) -> bool {
        self.clash(value).is_none()
    }

    fn make(&mut self, value: u8) {
        self.cells[self.blanks[self.filled]] = value;
        self.filled += 1;
        if self.is_fewest_first {
            self.pick_blank();
        }
    }

    fn undo(&mut self, _: u8) {
        self.filled -= 1;
        self.cells[self.blanks[self.filled]] = 0;
    }

    fn is_solution(&self) -> bool {
        !self.givens_clash && self.filled == self.blanks.len()
    }

    fn solution(&self) -> Puzzle {
        Puzzle::from_checked(self.puzzle.shape(), self.cells[..].into())
    }

    fn label(&self, value: u8) -> Option<Label> {
        Some(view::label(
            &self.puzzle,
            self.blanks[self.filled],
            value,
            self.clash(value),
            self.alphabet,
        ))
    }

    fn picture(&self) -> Option<Picture> {
        view::draw(&self.puzzle, &self.cells, self.alphabet)
    }
}
