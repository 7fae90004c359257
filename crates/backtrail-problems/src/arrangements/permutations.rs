//! Permutations: bring each of the remaining items to the next place in turn.

use std::hash::Hash;
use std::ops::Range;

use backtrail::{Count, Problem, Watch};

use super::ranks::Ranked;
use super::visit::Visited;
use super::{Arrangement, DistinctPermutations};

/// The order in which permutations are listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Swap each remaining item into the next place, then back: 123, 132, 213, 231, 321, 312.
    #[default]
    Swap,
    /// Lexicographic by position in the list, not by value: 123, 132, 213, 231, 312, 321.
    Lex,
}

/// Every order of a list of items. Equal items count as different, unless you ask for the
/// [`distinct`](Self::distinct) ones.
///
/// ```
/// use backtrail::Search;
/// use backtrail_problems::arrangements::{Arrangement, Order, Permutations};
///
/// let mut pairs = Vec::new();
/// let problem = Permutations::new("abc".chars()).length(2).order(Order::Lex);
/// Search::new(problem).visit(|pair| pairs.push(String::from_iter(pair.current())));
/// assert_eq!(pairs, ["ab", "ac", "ba", "bc", "ca", "cb"]);
/// ```
#[derive(Clone, Debug)]
pub struct Permutations<T> {
    /// The items that are placed, then the rest.
    pub(super) items: Vec<T>,
    pub(super) placed: usize,
    pub(super) length: usize,
    pub(super) order: Order,
}

impl<T: Clone> Permutations<T> {
    /// The permutations of `items`. Pass a slice to arrange references, which suits any type.
    pub fn new(items: impl IntoIterator<Item = T>) -> Self {
        let items = Vec::from_iter(items);
        Self { length: items.len(), items, placed: 0, order: Order::default() }
    }

    /// Arranges `length` of the items at a time. There is no solution if there are fewer items.
    #[must_use]
    pub fn length(self, length: usize) -> Self {
        Self { length, ..self }
    }

    /// Sets the order of the listing.
    #[must_use]
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Keeps only the first of the permutations that are equal. The others are never generated.
    pub fn distinct(self) -> DistinctPermutations<T>
    where
        T: Eq + Hash,
    {
        DistinctPermutations::new(self.items, self.length, self.order)
    }

    /// Whether the rest must stay in order. After the last place nothing reads them, so a swap
    /// will do there, and a long list is not shifted once for every solution.
    #[inline]
    fn keeps_rest_in_order(&self) -> bool {
        self.order == Order::Lex && self.placed + 1 < self.length
    }
}

impl<T: Clone> Problem for Permutations<T> {
    /// Where the item for the next place is now.
    type Choice = usize;
    type Choices = Range<usize>;
    type Solution = Vec<T>;

    #[inline]
    fn choices(&self) -> Range<usize> {
        let can_grow = self.placed < self.length && self.length <= self.items.len();
        if can_grow { self.placed..self.items.len() } else { 0..0 }
    }

    #[inline]
    fn make(&mut self, from: usize) {
        if self.keeps_rest_in_order() {
            self.items[self.placed..=from].rotate_right(1);
        } else {
            self.items.swap(self.placed, from);
        }
        self.placed += 1;
    }

    #[inline]
    fn undo(&mut self, from: usize) {
        self.placed -= 1;
        if self.keeps_rest_in_order() {
            self.items[self.placed..=from].rotate_left(1);
        } else {
            self.items.swap(self.placed, from);
        }
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.placed == self.length
    }

    fn solution(&self) -> Vec<T> {
        self.current().to_vec()
    }

    fn count_subtree(&mut self, watch: &Watch<'_>) -> Option<Count> {
        self.count(watch)
    }

    #[inline]
    fn visit_subtree(&mut self, at_most: u64, visit: impl FnMut(&Self)) -> Option<u64> {
        Self::visit_within(self, at_most, visit)
    }
}

impl<T: Clone> Arrangement for Permutations<T> {
    type Item = T;

    #[inline]
    fn current(&self) -> &[T] {
        &self.items[..self.placed]
    }
}
