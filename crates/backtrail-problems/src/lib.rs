//! The classic backtracking problems, each a plain [`backtrail::Problem`] with its tuning next door.

pub mod arrangements;
pub mod queens;
pub mod sudoku;

mod simd;
mod square;

pub use simd::{Simd, UnknownSimdError};
pub use square::{Square, SquareError};
