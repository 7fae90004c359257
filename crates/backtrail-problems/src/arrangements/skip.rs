//! Starting a listing in the middle, by cutting off the part of the tree to the left of a path.

use std::ops::Range;
use std::sync::Arc;

use backtrail::{Count, Problem, Watch};
use num_bigint::BigUint;
use num_traits::Zero;

use super::Arrangement;
use super::ranks::to_count;
use super::visit::Wrapper;

/// An arrangement without its first solutions, as made by [`Arrangement::skip`].
///
/// It is a tree of its own, so a path saved in it means something only with the same count skipped.
///
/// ```
/// use backtrail::{Count, Search};
/// use backtrail_problems::arrangements::{Arrangement, Permutations};
///
/// let mut rest = Vec::new();
/// let problem = Permutations::new([1, 2, 3]).skip(&Count::from(4));
/// Search::new(problem).visit(|order| rest.push(order.current().to_vec()));
/// assert_eq!(rest, [[3, 2, 1], [3, 1, 2]]);
/// ```
#[derive(Clone, Debug)]
pub struct Skipping<P> {
    pub(super) whole: P,
    skipped: BigUint,
    /// The choices that lead to the first solution kept, or `None` if none is kept.
    edge: Option<Arc<[usize]>>,
    depth: usize,
    /// How many of the choices made, from the first on, follow the edge.
    followed: usize,
}

impl<P: Arrangement> Skipping<P> {
    pub(super) fn new(mut whole: P, count: &Count, watch: &Watch<'_>) -> Option<Self> {
        let skipped = BigUint::from_bytes_le(&count.to_le_bytes());
        if skipped.is_zero() {
            return Some(Self::around(whole));
        }
        let edge = path_to(&mut whole, skipped.clone(), watch)?.map(Arc::from);
        Some(Self { skipped, edge, ..Self::around(whole) })
    }

    /// The items chosen so far. In a visitor, this is the solution.
    #[inline]
    pub fn current(&self) -> &[P::Item] {
        self.whole.current()
    }

    /// Where this subtree has lost solutions, the first choice that still leads to any.
    #[inline]
    pub(super) fn cut(&self) -> Option<usize> {
        match &self.edge {
            Some(edge) if self.followed == self.depth => edge.get(self.depth).copied(),
            Some(_) => None,
            None => Some(usize::MAX),
        }
    }
}

impl<P: Arrangement> Problem for Skipping<P> {
    type Choice = usize;
    type Choices = Range<usize>;
    type Solution = Vec<P::Item>;

    #[inline]
    fn choices(&self) -> Range<usize> {
        let all = self.whole.choices();
        self.cut().map_or(all.start, |first| first.min(all.end))..all.end
    }

    #[inline]
    fn make(&mut self, choice: usize) {
        self.followed += usize::from(self.cut() == Some(choice));
        self.depth += 1;
        self.whole.make(choice);
    }

    #[inline]
    fn undo(&mut self, choice: usize) {
        self.whole.undo(choice);
        self.depth -= 1;
        self.followed = self.followed.min(self.depth);
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.whole.is_solution() && self.cut().is_none()
    }

    fn solution(&self) -> Vec<P::Item> {
        self.whole.solution()
    }

    /// Declines the cut subtrees below the root, as what each has lost is a big integer to keep.
    fn count_subtree(&mut self, watch: &Watch<'_>) -> Option<Count> {
        match self.cut() {
            None => self.whole.count(watch),
            Some(_) if self.edge.is_none() => Some(Count::from(0)),
            Some(_) if self.depth == 0 => {
                Some(to_count(&(self.whole.size(watch)? - &self.skipped)))
            }
            Some(_) => None,
        }
    }

    #[inline]
    fn visit_subtree(&mut self, at_most: u64, visit: impl FnMut(&Self)) -> Option<u64> {
        if self.cut().is_some() {
            return None;
        }
        P::visit_within(self, at_most, visit)
    }
}

impl<P> Wrapper<P> for Skipping<P> {
    #[inline]
    fn around(whole: P) -> Self {
        Self { whole, skipped: BigUint::ZERO, edge: Some(Arc::default()), depth: 0, followed: 0 }
    }

    #[inline]
    fn inner(&mut self) -> &mut P {
        &mut self.whole
    }
}

/// The choices that lead from the root to the solution with `rank` others before it, if any does.
/// The outer `None` means that it was told to stop.
///
/// The counts near the root of a long list are far larger than most ranks, and slow to compute. So
/// this goes down to the first leaf, and climbs by doubling steps to a subtree that is big enough.
fn path_to<P: Arrangement>(
    problem: &mut P,
    rank: BigUint,
    watch: &Watch<'_>,
) -> Option<Option<Vec<usize>>> {
    let mut path = Vec::new();
    // The solutions on the path, above the current node.
    let mut passed = 0usize;
    while let Some(first) = problem.choices().next() {
        passed += usize::from(problem.is_solution());
        problem.make(first);
        path.push(first);
    }
    let holds_rank = |problem: &P, passed: usize| {
        Some(BigUint::from(passed) <= rank && rank < problem.size(watch)? + passed)
    };
    let mut step = 1;
    while !holds_rank(problem, passed)? {
        if path.is_empty() {
            return Some(None);
        }
        for choice in path.drain(path.len().saturating_sub(step)..).rev() {
            problem.undo(choice);
            passed -= usize::from(problem.is_solution());
        }
        step *= 2;
    }
    path.extend(problem.descend(rank - passed, watch)?);
    path.iter().rev().for_each(|&choice| problem.undo(choice));
    Some(Some(path))
}
