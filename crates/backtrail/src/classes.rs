//! Counting the solutions of each class, such as paths by their length.

use std::collections::BTreeMap;

use crate::{Count, Problem};

/// The number of solutions in each class that has any.
pub type Classes = BTreeMap<usize, Count>;

/// A problem whose solutions fall into numbered classes, for
/// [`count_by_class`](crate::Search::count_by_class).
pub trait Classified: Problem {
    /// The class of the current solution. Each thread keeps a word for every class up to the
    /// largest, so the numbers should be small.
    fn class(&self) -> usize;

    /// A kernel: tells `add` the classes of the solutions at and below this node, each with a number
    /// of solutions, and returns true. Or it returns false, having told nothing, to have the engine
    /// walk on. The state must be left as it was found.
    ///
    /// Keep the subtrees small, as nothing can interrupt them.
    #[inline]
    fn classify_subtree(&mut self, add: impl FnMut(usize, u64)) -> bool {
        let _ = add;
        false
    }
}

/// Adds `more` to `total`, class by class.
pub fn add_classes(total: &mut Classes, more: Classes) {
    for (class, count) in more {
        *total.entry(class).or_default() += count;
    }
}
