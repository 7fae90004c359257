//! Sudoku, from 4 × 4 to 25 × 25.

mod alphabet;
mod general;
mod lanes;
mod plain;
mod puzzle;
mod read;
mod rules;
mod shape;
mod solver;
mod subtree;
mod write;

pub use alphabet::{Alphabet, AlphabetError};
pub use plain::{Order, Sudoku};
pub use puzzle::{Clash, Puzzle, PuzzleError};
pub use read::{Entry, ReadError, Reader};
pub use shape::{Shape, ShapeError};
pub use solver::{Found, Solver};
pub use subtree::SolutionPrinter;
