//! A problem that knows how much of a round's limit its path has used. Its paths are the problem's own.

use std::cell::Cell;
use std::iter::Enumerate;

use crate::{Objective, Problem, Strategy, Watch};

#[derive(Clone)]
pub(crate) struct Metered<P> {
    pub problem: P,
    strategy: Strategy,
    node: Node,
    ancestors: Vec<Node>,
}

#[derive(Clone, Default)]
struct Node {
    /// The choices or the discrepancies on the way here.
    used: u64,
    /// So many of the first choices are known to be invalid.
    invalid: Cell<usize>,
    /// Whether the one after those is known to be valid.
    next_is_valid: Cell<bool>,
}

impl<P: Problem> Metered<P> {
    pub fn new(problem: P, strategy: Strategy) -> Self {
        Self { problem, strategy, node: Node::default(), ancestors: Vec::new() }
    }

    /// Whether choice number `index`, and so each later one, would take the path over `limit`.
    #[inline]
    pub fn exceeds(&self, index: usize, limit: u64) -> bool {
        self.node.used >= limit && self.counts(index)
    }

    /// Whether choice number `index` counts towards the limit.
    #[inline]
    fn counts(&self, index: usize) -> bool {
        if self.strategy == Strategy::Deepening {
            return true;
        }
        let Node { invalid, next_is_valid, .. } = &self.node;
        if !next_is_valid.get() && index > invalid.get() {
            // A replay has jumped over the earlier choices.
            let mut earlier = self.choices().take(index).skip(invalid.get());
            next_is_valid.set(earlier.any(|choice| self.is_valid(choice)));
        }
        index > invalid.get()
    }
}

impl<P: Problem> Problem for Metered<P> {
    type Choice = (usize, P::Choice);
    type Choices = Enumerate<<P::Choices as IntoIterator>::IntoIter>;
    type Solution = P::Solution;

    #[inline]
    fn choices(&self) -> Self::Choices {
        self.problem.choices().into_iter().enumerate()
    }

    #[inline]
    fn is_valid(&self, (index, choice): Self::Choice) -> bool {
        let is_valid = self.problem.is_valid(choice);
        if index == self.node.invalid.get() {
            self.node.invalid.set(index + usize::from(!is_valid));
            self.node.next_is_valid.set(is_valid);
        }
        is_valid
    }

    fn make(&mut self, choice: Self::Choice) {
        self.try_make(choice, &Watch::never());
    }

    #[inline]
    fn try_make(&mut self, (index, choice): Self::Choice, watch: &Watch<'_>) -> bool {
        let child =
            Node { used: self.node.used + u64::from(self.counts(index)), ..Node::default() };
        let is_made = self.problem.try_make(choice, watch);
        if is_made {
            self.ancestors.push(std::mem::replace(&mut self.node, child));
        }
        is_made
    }

    #[inline]
    fn undo(&mut self, (_, choice): Self::Choice) {
        self.node = self.ancestors.pop().unwrap_or_default();
        self.problem.undo(choice);
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.problem.is_solution()
    }

    fn solution(&self) -> P::Solution {
        self.problem.solution()
    }

    fn shard_depth(&self) -> Option<usize> {
        self.problem.shard_depth()
    }
}

impl<P: Objective> Objective for Metered<P> {
    type Cost = P::Cost;

    #[inline]
    fn cost(&self) -> P::Cost {
        self.problem.cost()
    }

    #[inline]
    fn bound(&self) -> Option<P::Cost> {
        self.problem.bound()
    }

    #[inline]
    fn cuts_off(&self, (_, choice): Self::Choice, best: P::Cost) -> bool {
        self.problem.cuts_off(choice, best)
    }

    #[inline]
    fn rules_out(&mut self, improves: impl Fn(P::Cost) -> bool, watch: &Watch<'_>) -> bool {
        self.problem.rules_out(improves, watch)
    }
}
