//! Sudoku, from 4 × 4 to 25 × 25.

mod general;
mod generate;
mod lanes;
mod plain;
mod puzzle;
mod rules;
mod shape;
mod solver;
mod subtree;

pub use generate::generate;
pub use plain::{Order, Sudoku};
pub use puzzle::{Clash, Puzzle, PuzzleError};
pub use shape::{Shape, ShapeError};
pub use solver::{Found, Solver};
pub use subtree::SolutionPrinter;
