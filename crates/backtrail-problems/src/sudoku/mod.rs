//! Sudoku, from 4 × 4 to 25 × 25.
//!
//! | To | Use |
//! |---|---|
//! | read puzzles | [`Reader`], or `str::parse` for one [`Puzzle`] |
//! | solve them, and check that the solution is unique | [`Solver`] |
//! | list or count the solutions of one, on threads and with resume | [`Sudoku`] |
//! | write the answers | [`Style`] |
//! | see how backtracking solves one | [`textbook`] |
//! | make new ones | [`generate()`] |

pub mod textbook;

mod alphabet;
mod general;
mod generate;
mod lanes;
mod puzzle;
mod read;
mod rules;
mod shape;
mod solver;
mod style;
mod subtree;
mod tree;
mod view;
mod write;

pub use alphabet::Alphabet;
pub use generate::generate;
pub use puzzle::{Clash, Puzzle};
pub use read::{Entry, Reader};
pub use shape::Shape;
pub use solver::{Found, Solver};
pub use style::Style;
pub use subtree::SolutionPrinter;
pub use tree::{Order, Sudoku};
pub use view::{illustrated, picture};
