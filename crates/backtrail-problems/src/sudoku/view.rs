//! Sudoku in pictures and traces.

use backtrail::{Label, Pattern, Picture, Problem, Tone};

use super::{Alphabet, Order, Puzzle, Sudoku};
use crate::view::Illustrated;

/// A `grid` that fills in `puzzle`, with the givens set apart.
pub fn picture(puzzle: &Puzzle, grid: &Puzzle, alphabet: Alphabet) -> Option<Picture> {
    draw(puzzle, grid.cells(), alphabet)
}

/// The search that fills in what the rules force, for a trace, and the cells that it fills at once.
pub fn illustrated(
    puzzle: &Puzzle,
    alphabet: Alphabet,
) -> (impl Problem<Choice = u32>, Vec<String>) {
    let (root, side) = (Sudoku::new(puzzle, Order::Fewest), puzzle.shape().side());
    let filled = move |before: &Puzzle, after: &Puzzle, chosen: Option<usize>| -> Vec<String> {
        let is_new = |&cell: &usize| before.cells()[cell] == 0 && after.cells()[cell] > 0;
        let name = |cell: usize| {
            let value = symbol(after.cells()[cell], side, alphabet);
            format!("r{}c{} = {value}", cell / side + 1, cell % side + 1)
        };
        (0..side * side).filter(is_new).filter(|&cell| Some(cell) != chosen).map(name).collect()
    };
    let forced = filled(puzzle, &root.grid(), None);
    let name = move |sudoku: &mut Sudoku, choice: u32| {
        let (cell, before) = (sudoku.open_cell()?, sudoku.grid());
        sudoku.make(choice);
        let forced = filled(&before, &sudoku.grid(), Some(cell));
        sudoku.undo(choice);
        let label = label(puzzle, cell, choice as u8 + 1, None, alphabet).forcing(forced);
        Some(label.because("what it forces breaks the rules"))
    };
    let draw = move |sudoku: &Sudoku| picture(puzzle, &sudoku.grid(), alphabet);
    (Illustrated { problem: root.into(), label: name, draw }, forced)
}

/// What a trace calls the choice of `value` for `cell`, which fails if another cell has a `clash`.
pub(super) fn label(
    puzzle: &Puzzle,
    cell: usize,
    value: u8,
    clash: Option<usize>,
    alphabet: Alphabet,
) -> Label {
    let side = puzzle.shape().side();
    let label = Label::at((cell / side, cell % side), symbol(value, side, alphabet));
    let Some(other) = clash else { return label };
    let (row, column) = (other / side, other % side);
    let house = match (row == cell / side, column == cell % side) {
        (true, _) => "row",
        (_, true) => "column",
        _ => "box",
    };
    let reason = format!("its {house} has one already, at row {}, column {}", row + 1, column + 1);
    label.because(reason).blaming((row, column))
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
