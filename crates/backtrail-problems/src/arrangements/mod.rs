//! Permutations, combinations and subsets of any items.
//!
//! | Problem | Lists |
//! |---|---|
//! | [`Permutations`] | the orders of the items, or of `k` of them |
//! | [`DistinctPermutations`] | the same without the repeats that equal items cause |
//! | [`Combinations`] | the ways to pick `k` of the items, or any number of them |
//!
//! Each is an [`Arrangement`]: it is counted by formula, can [`skip`](Arrangement::skip) ahead,
//! and is written by an [`ItemPrinter`] if it arranges positions in some [`Items`]. No tree has a
//! dead end.

pub mod textbook;

mod combinations;
mod distinct;
mod formulas;
mod items;
mod permutations;
mod plan;
mod pool;
mod printer;
mod ranks;
mod shape;
mod skip;
mod view;
mod visit;

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use backtrail::{Count, Problem, Watch};

pub use combinations::Combinations;
pub use distinct::DistinctPermutations;
pub use items::Items;
pub use permutations::{Order, Permutations};
pub use printer::ItemPrinter;
pub use skip::Skipping;
pub use view::illustrated;

/// The version of these search trees. A saved path means something only in a tree of its version.
pub const VERSION: u32 = 1;

/// What the problems of this module have in common. No other type can implement it.
pub trait Arrangement:
    Problem<Choice = usize, Choices = Range<usize>, Solution = Vec<<Self as Arrangement>::Item>>
    + ranks::Ranked
    + shape::Shaped<<Self as Arrangement>::Item>
    + visit::Visited
    + Sized
{
    /// What is being arranged.
    type Item: Clone;

    /// The items chosen so far. In a visitor, this is the solution.
    fn current(&self) -> &[Self::Item];

    /// Leaves out the first `count` solutions, without walking through them.
    fn skip(self, count: &Count) -> Skipping<Self> {
        self.skip_until(count, &Watch::never()).expect("nothing stops it")
    }

    /// The same, but gives `None` if told to stop. A count of thousands of digits can take long.
    fn skip_until(self, count: &Count, watch: &Watch<'_>) -> Option<Skipping<Self>> {
        Skipping::new(self, count, watch)
    }
}

/// Gives equal items the same number, their *class*, counting from 0 in order of first appearance.
fn classes<T: Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<usize> {
    let mut seen = HashMap::new();
    let class_of = |item| {
        let unused = seen.len();
        *seen.entry(item).or_insert(unused)
    };
    items.into_iter().map(class_of).collect()
}
