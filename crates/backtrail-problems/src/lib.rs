//! The classic backtracking problems, each a plain [`backtrail::Problem`] with its tuning next door.
//!
//! What the documentation hides is shared with the command line and the Python package, and is not
//! part of the stable interface.

pub mod arrangements;
pub mod cover;
pub mod knight;
pub mod maze;
pub mod model;
pub mod queens;
pub mod sudoku;
pub mod table;

mod error;
mod format;
mod frontier;
mod random;
mod simd;
mod square;
mod tiles;

pub use error::Error;
pub use format::Format;
pub use frontier::{PathCounting, TooLargeToCount};
pub use simd::{Simd, UnknownSimdError};
pub use square::{Square, SquareError};
