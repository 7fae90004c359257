//! Sudoku, from 4 × 4 to 25 × 25.
//!
//! | To | Use |
//! |---|---|
//! | read puzzles | [`Reader`], or `str::parse` for one [`Puzzle`] |
//! | solve them, and check that the solution is unique | [`Solver`] |
//! | list or count the solutions of one, on threads and with resume | [`Sudoku`] |
//! | make new ones | [`generate()`] |

mod alphabet;
mod general;
mod generate;
mod lanes;
mod plain;
mod puzzle;
mod read;
mod rules;
mod shape;
mod solver;
mod subtree;
mod view;
mod write;

pub use alphabet::{Alphabet, AlphabetError};
pub use generate::generate;
pub use plain::{Order, Sudoku};
pub use puzzle::{Clash, Puzzle, PuzzleError};
pub use read::{Entry, ReadError, Reader};
pub use shape::{Shape, ShapeError};
pub use solver::{Found, Solver};
pub use subtree::SolutionPrinter;
pub use view::{picture, textbook};
