//! The rules of Sudoku, written naively and sharing nothing with the solvers.

use backtrail_problems::sudoku::{Alphabet, Puzzle, Shape, textbook};

/// Whether no other cell in the row, column or box of `cell` has its value.
pub fn fits(shape: Shape, cells: &[u8], cell: usize) -> bool {
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    let (row, column) = (cell / side, cell % side);
    let corner = row / height * height * side + column / width * width;
    (0..side)
        .flat_map(|n| [row * side + n, n * side + column, corner + n / width * side + n % width])
        .all(|other| other == cell || cells[other] != cells[cell])
}

pub fn solves(solution: &Puzzle, puzzle: &Puzzle) -> bool {
    let (shape, cells) = (puzzle.shape(), solution.cells());
    let is_right = |(cell, &given): (usize, &u8)| {
        (1..=shape.side()).contains(&cells[cell].into())
            && (given == 0 || given == cells[cell])
            && fits(shape, cells, cell)
    };
    solution.shape() == shape && puzzle.cells().iter().enumerate().all(is_right)
}

/// The number of solutions, by the textbook's search.
pub fn count(puzzle: &Puzzle) -> u64 {
    backtrail::Search::new(textbook::Sudoku::new(puzzle, Alphabet::USUAL)).solutions().count()
        as u64
}
