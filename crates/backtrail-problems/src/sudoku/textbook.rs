//! Sudoku as a course teaches it: try each value in the first blank cell.

use std::ops::Range;

use backtrail::{Label, Picture, Problem};

use super::{Alphabet, Puzzle, view};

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
}

impl Sudoku {
    /// The search for the solutions of `puzzle`. The alphabet is only for labels and pictures.
    pub fn new(puzzle: &Puzzle, alphabet: Alphabet) -> Self {
        let (cells, givens_clash) = (puzzle.cells().to_vec(), puzzle.clash().is_some());
        let blanks = (0..cells.len()).filter(|&cell| cells[cell] == 0).collect();
        Self { puzzle: puzzle.clone(), alphabet, givens_clash, cells, blanks, filled: 0 }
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
        let shape = self.puzzle.shape();
        let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
        let (row, column) = (self.blanks[self.filled] / side, self.blanks[self.filled] % side);
        let (top, left) = (row - row % height, column - column % width);
        let has = |row, column| self.cells[row * side + column] == value;
        !(0..side).any(|i| has(row, i) || has(i, column) || has(top + i / width, left + i % width))
    }

    fn make(&mut self, value: u8) {
        self.cells[self.blanks[self.filled]] = value;
        self.filled += 1;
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
        Some(view::label(&self.puzzle, self.blanks[self.filled], value, self.alphabet))
    }

    fn picture(&self) -> Option<Picture> {
        view::draw(&self.puzzle, &self.cells, self.alphabet)
    }
}
