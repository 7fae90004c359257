//! The classic backtracking problems, each a plain [`backtrail::Problem`] with its tuning next door.

pub mod arrangements;
pub mod cover;
pub mod file;
pub mod graph;
pub mod knight;
pub mod maze;
pub mod model;
pub mod pack;
pub mod queens;
pub mod sudoku;
pub mod table;

mod error;
mod format;
mod frontier;
mod numbers;
mod poll;
mod random;
mod simd;
mod square;
mod text;
mod view;

pub use error::Error;
pub use format::Format;
pub use frontier::{PathCounting, SweepOptions};
pub use numbers::{board_size, whole_number};
pub use simd::Simd;
pub use square::Square;
pub use text::csv_field;
