//! Guessing the size of a tree from random walks down it (Knuth, 1975).
//!
//! A walk that picks one of `k` children lets it stand for all `k`. Its sum of these weights is
//! right on average, but a tree whose bulk hides behind a few choices is usually underestimated.

mod estimate;
mod levels;
mod progress;

pub(crate) use estimate::estimate;
pub use estimate::{Estimate, Forecast};
pub use progress::Progress;
pub(crate) use progress::{ProgressTracker, Reporter};

use std::time::Duration;

use web_time::Instant;

use crate::Watch;
use crate::walk::Cursor;

/// A kernel may take this long to count a whole tree.
const COUNTING_TIME: Duration = Duration::from_millis(20);

/// The number of solutions, if the problem can tell at once, as by a formula. Samples miss most of
/// a lopsided tree, and this does not.
fn known_solutions(cursor: &mut dyn Cursor) -> Option<f64> {
    cursor.go_to(&[]).ok()?;
    let started = Instant::now();
    let count = cursor.count_subtree(&Watch::new(&|| started.elapsed() > COUNTING_TIME));
    count.map(|count| count.to_f64())
}
