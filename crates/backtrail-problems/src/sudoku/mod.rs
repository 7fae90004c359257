//! Sudoku, from 4 × 4 to 25 × 25.

mod puzzle;
mod shape;

pub use puzzle::{Clash, Puzzle, PuzzleError};
pub use shape::{Shape, ShapeError};
