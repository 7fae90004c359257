//! Sudoku in pictures and traces.

use backtrail::{Label, Pattern, Picture, Tone};

use super::{Alphabet, Puzzle};

/// A `grid` that fills in `puzzle`, with the givens set apart.
pub fn picture(puzzle: &Puzzle, grid: &Puzzle, alphabet: Alphabet) -> Option<Picture> {
    draw(puzzle, grid.cells(), alphabet)
}

/// What a trace calls the choice of `value` for `cell`.
pub(super) fn label(puzzle: &Puzzle, cell: usize, value: u8, alphabet: Alphabet) -> Label {
    let side = puzzle.shape().side();
    Label::at((cell / side, cell % side), symbol(value, side, alphabet))
}

pub(super) fn draw(puzzle: &Puzzle, cells: &[u8], alphabet: Alphabet) -> Option<Picture> {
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
