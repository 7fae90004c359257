//! A backtracking engine.

#![forbid(unsafe_code)]

mod bits;
mod count;
mod printer;
mod problem;
mod watch;

pub use bits::Bits;
pub use count::{Count, ParseCountError};
pub use printer::Printer;
pub use problem::Problem;
pub use watch::Watch;
