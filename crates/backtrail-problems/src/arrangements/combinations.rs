//! Combinations and subsets: pick each of the later items in turn.
//!
//! The list is divided into *runs* of interchangeable items, and only the first available item of
//! a run is tried. Every item is a run of its own, until `distinct` gathers the equal ones.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use backtrail::{Count, Problem, Watch};

use super::ranks::Ranked;
use super::visit::Visited;
use super::{Arrangement, classes};

/// The ways to pick some items of a list, in lexicographic order of their positions.
///
/// ```
/// use backtrail::Search;
/// use backtrail_problems::arrangements::{Arrangement, Combinations};
///
/// let list = |problem: Combinations<char>| {
///     let mut picks = Vec::new();
///     Search::new(problem).visit(|pick| picks.push(String::from_iter(pick.current())));
///     picks
/// };
/// assert_eq!(list(Combinations::new("abc".chars(), 2)), ["ab", "ac", "bc"]);
/// assert_eq!(list(Combinations::subsets("ab".chars())), ["", "a", "ab", "b"]);
/// assert_eq!(list(Combinations::new("aba".chars(), 2).distinct()), ["aa", "ab"]);
/// ```
#[derive(Clone, Debug)]
pub struct Combinations<T> {
    pub(super) items: Arc<[T]>,
    /// For each item, the number of its run.
    pub(super) run_of: Arc<[usize]>,
    /// For each run, the position of its first item.
    run_start: Arc<[usize]>,
    pub(super) chosen: Vec<T>,
    positions: Vec<usize>,
    /// How many items a solution has, or `None` for any number.
    size: Option<usize>,
}

impl<T: Clone> Combinations<T> {
    /// The combinations of `size` of the `items`. There are none if there are fewer items. Pass a
    /// slice to pick references, which suits any type.
    pub fn new(items: impl IntoIterator<Item = T>, size: usize) -> Self {
        Self { size: Some(size), ..Self::subsets(items) }
    }

    /// The combinations of every size. Each comes just before those that extend it, so the empty
    /// one is first.
    pub fn subsets(items: impl IntoIterator<Item = T>) -> Self {
        let items: Arc<[T]> = items.into_iter().collect();
        let run_of: Arc<[usize]> = (0..items.len()).collect();
        let run_start = Arc::clone(&run_of);
        Self { items, run_of, run_start, chosen: Vec::new(), positions: Vec::new(), size: None }
    }

    /// Lists each multiset once. Equal items are moved up to follow the first of them, and the
    /// listing is that of the gathered list without its repeats, which are never generated.
    #[must_use]
    pub fn distinct(self) -> Self
    where
        T: Eq + Hash,
    {
        let mut gathered = Vec::from_iter(classes(&*self.items).into_iter().zip(&*self.items));
        gathered.sort_by_key(|&(class, _)| class);
        let run_of: Arc<[usize]> = gathered.iter().map(|&(class, _)| class).collect();
        let items = gathered.into_iter().map(|(_, item)| item.clone()).collect();
        let starts_a_run = |&at: &usize| at == 0 || run_of[at - 1] != run_of[at];
        let run_start = (0..run_of.len()).filter(starts_a_run).collect();
        Self { items, run_of, run_start, ..self }
    }

    /// The position of the first item that is still available.
    #[inline]
    pub(super) fn next(&self) -> usize {
        self.positions.last().map_or(0, |last| last + 1)
    }

    /// How many more items a solution needs, or `None` for any number.
    #[inline]
    pub(super) fn wanted(&self) -> Option<usize> {
        self.size.map(|size| size - self.chosen.len())
    }
}

impl<T: Clone> Problem for Combinations<T> {
    /// The run that the next item comes from.
    type Choice = usize;
    type Choices = Range<usize>;
    type Solution = Vec<T>;

    #[inline]
    fn choices(&self) -> Range<usize> {
        let (next, wanted) = (self.next(), self.wanted().unwrap_or(1));
        if wanted == 0 || wanted > self.items.len() - next {
            return 0..0;
        }
        // A later item would leave too few to finish with.
        let last = self.items.len() - wanted;
        self.run_of[next]..self.run_of[last] + 1
    }

    #[inline]
    fn make(&mut self, run: usize) {
        let position = self.run_start[run].max(self.next());
        self.chosen.push(self.items[position].clone());
        self.positions.push(position);
    }

    #[inline]
    fn undo(&mut self, _: usize) {
        self.positions.pop();
        self.chosen.pop();
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.wanted().is_none_or(|wanted| wanted == 0)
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

impl<T: Clone> Arrangement for Combinations<T> {
    type Item = T;

    #[inline]
    fn current(&self) -> &[T] {
        &self.chosen
    }
}
