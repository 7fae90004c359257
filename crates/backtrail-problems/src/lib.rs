//! The classic backtracking problems, each a plain [`backtrail::Problem`] with its tuning next door.

pub mod arrangements;

pub mod queens;

pub mod queens_count;

pub mod simd;

mod square;

pub use square::{Square, SquareError};
