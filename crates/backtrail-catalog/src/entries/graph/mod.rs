//! Problems on any graph.

mod cycles;
mod paths;

pub use cycles::Cycles;
pub use paths::{Options, Paths};
