//! The classic backtracking problems, each a plain [`backtrail::Problem`] with its tuning next door.

pub mod arrangements;
pub mod cover;
pub mod knight;
pub mod maze;
pub mod model;
pub mod queens;
pub mod sudoku;

mod error;
mod frontier;
mod random;
mod simd;
mod square;
mod tiles;

pub use error::Error;
pub use frontier::{PathCounting, TooLargeToCount};
pub use simd::{Simd, UnknownSimdError};
pub use square::{Square, SquareError};
