//! Guessing the size of a tree from random walks down it (Knuth, 1975).
//!
//! A walk that picks one of `k` children lets it stand for all `k`. Its sum of these weights is
//! right on average, but a tree whose bulk hides behind a few choices is usually underestimated.

mod estimate;
mod progress;

pub(crate) use estimate::estimate;
pub use estimate::{Estimate, Forecast};
pub use progress::Progress;
pub(crate) use progress::{Meter, Reporter};
