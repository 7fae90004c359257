//! Sudoku in pictures and traces.

use std::ops::Range;

use backtrail::{Label, Pattern, Picture, Problem, Tone};

use super::{Alphabet, Puzzle};

/// A `grid` that fills in `puzzle`, with the givens set apart.
pub fn picture(puzzle: &Puzzle, grid: &Puzzle, alphabet: Alphabet) -> Option<Picture> {
    draw(puzzle, grid.cells(), alphabet)
}

/// The search as a textbook has it, for a trace: it tries every value in the first empty cell. The
/// rules that solve most puzzles with no choice at all would leave nothing to see.
#[doc(hidden)]
pub fn textbook(puzzle: &Puzzle, alphabet: Alphabet) -> impl Problem<Choice = u8> + use<> {
    let blanks = (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] == 0).collect();
    let (cells, is_possible) = (puzzle.cells().to_vec(), puzzle.clash().is_none());
    Textbook { puzzle: puzzle.clone(), alphabet, cells, blanks, filled: 0, is_possible }
}

struct Textbook {
    puzzle: Puzzle,
    alphabet: Alphabet,
    cells: Vec<u8>,
    blanks: Vec<usize>,
    filled: usize,
    is_possible: bool,
}

impl Problem for Textbook {
    type Choice = u8;
    type Choices = Range<u8>;
    type Solution = Vec<u8>;

    fn choices(&self) -> Range<u8> {
        let is_open = self.is_possible && self.filled < self.blanks.len();
        1..if is_open { self.puzzle.shape().side() as u8 + 1 } else { 1 }
    }

    fn is_valid(&self, value: u8) -> bool {
        let shape = self.puzzle.shape();
        let houses = shape.houses_of(self.blanks[self.filled]);
        let is_near = |cell| shape.houses_of(cell).iter().zip(houses).any(|(a, b)| *a == b);
        !(0..self.cells.len()).any(|cell| self.cells[cell] == value && is_near(cell))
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
        self.is_possible && self.filled == self.blanks.len()
    }

    fn solution(&self) -> Vec<u8> {
        self.cells.clone()
    }

    fn label(&self, value: u8) -> Option<Label> {
        let (cell, side) = (self.blanks[self.filled], self.puzzle.shape().side());
        Some(Label::at((cell / side, cell % side), symbol(value, side, self.alphabet)))
    }

    fn picture(&self) -> Option<Picture> {
        draw(&self.puzzle, &self.cells, self.alphabet)
    }
}

fn draw(puzzle: &Puzzle, cells: &[u8], alphabet: Alphabet) -> Option<Picture> {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let mut picture = Picture::new(side, side)?;
    picture.set_pattern(Pattern::Boxes(shape.box_rows(), shape.box_columns()));
    for (cell, (&value, &given)) in
        cells.iter().zip(puzzle.cells()).enumerate().filter(|(_, (value, _))| **value > 0)
    {
        let tone = if given > 0 { Tone::Given } else { Tone::Chosen };
        picture.write((cell / side, cell % side), symbol(value, side, alphabet), tone);
    }
    Some(picture)
}

fn symbol(value: u8, side: usize, alphabet: Alphabet) -> String {
    let symbols = alphabet.symbols(side).filter(|_| !alphabet.is_decimal());
    symbols.map_or_else(
        || value.to_string(),
        |symbols| char::from(symbols[usize::from(value) - 1]).into(),
    )
}
