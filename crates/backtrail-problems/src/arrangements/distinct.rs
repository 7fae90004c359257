//! Permutations of a list with equal items: at each place, try only the first of each value.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use backtrail::{Count, Problem, Watch};

use super::pool::Pool;
use super::ranks::Ranked;
use super::visit::Visited;
use super::{Arrangement, Order, classes};

/// The listing of [`Permutations`](super::Permutations) with its repeats left out, as made by
/// [`distinct`](super::Permutations::distinct).
///
/// ```
/// use backtrail::Search;
/// use backtrail_problems::arrangements::{Arrangement, Permutations};
///
/// let mut words = Vec::new();
/// let problem = Permutations::new("eel".chars()).distinct();
/// Search::new(problem).visit(|word| words.push(String::from_iter(word.current())));
/// assert_eq!(words, ["eel", "ele", "lee"]);
/// ```
#[derive(Clone, Debug)]
pub struct DistinctPermutations<T> {
    pub(super) items: Arc<[T]>,
    pub(super) chosen: Vec<T>,
    /// The items not yet chosen. It is not told of the last choice, after which nothing reads it.
    pub(super) pool: Pool,
    pub(super) length: usize,
}

impl<T: Eq + Hash> DistinctPermutations<T> {
    pub(super) fn new(items: Vec<T>, length: usize, order: Order) -> Self {
        Self {
            pool: Pool::new(classes(&items), order),
            items: items.into(),
            chosen: Vec::new(),
            length,
        }
    }
}

impl<T: Clone> Problem for DistinctPermutations<T> {
    /// Which of the values that remain comes next, counting them in order of first appearance.
    type Choice = usize;
    type Choices = Range<usize>;
    type Solution = Vec<T>;

    #[inline]
    fn choices(&self) -> Range<usize> {
        let can_grow = self.chosen.len() < self.length && self.length <= self.items.len();
        if can_grow { 0..self.pool.values() } else { 0..0 }
    }

    #[inline]
    fn make(&mut self, value: usize) {
        self.chosen.push(self.items[self.pool.first_of(value)].clone());
        if !self.is_solution() {
            self.pool.take(value);
        }
    }

    #[inline]
    fn undo(&mut self, _: usize) {
        if !self.is_solution() {
            self.pool.put_back();
        }
        self.chosen.pop();
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.chosen.len() == self.length
    }

    fn solution(&self) -> Vec<T> {
        self.chosen.clone()
    }

    fn count_subtree(&mut self, watch: &Watch<'_>) -> Option<Count> {
        self.count(watch)
    }

    #[inline]
    fn visit_subtree(&mut self, at_most: u64, visit: impl FnMut(&Self)) -> Option<u64> {
        Self::visit_within(self, at_most, visit)
    }
}

impl<T: Clone> Arrangement for DistinctPermutations<T> {
    type Item = T;

    #[inline]
    fn current(&self) -> &[T] {
        &self.chosen
    }
}
