//! Branch and bound within the limit of a round.

use std::cell::Cell;

use super::Metered;
use crate::goals::Optimizer;
use crate::walk::{Collector, Findings, Goal, Kernel, NodePath, SliceInput};
use crate::{Cost, ExactRank, Objective};

/// Stands for the bound of a node that has none.
const NO_BOUND: i128 = i128::MIN;

/// An [`Optimizer`] that also leaves a node at the limit, and notes how good the rest could be.
pub(crate) struct Limited<'a, P: Objective> {
    optimizer: Optimizer<'a, Metered<P>>,
    limit: u64,
    /// The least bound of the nodes that this slice has left at the limit.
    frontier: Cell<Option<ExactRank>>,
}

impl<'a, P: Objective> Limited<'a, P> {
    pub fn new(optimizer: Optimizer<'a, Metered<P>>) -> Self {
        Self { optimizer, limit: 0, frontier: Cell::new(None) }
    }
}

impl<P: Objective> Goal<Metered<P>> for Limited<'_, P> {
    #[inline]
    fn cuts_off(&self, problem: &Metered<P>, choice: &(usize, P::Choice)) -> bool {
        if self.optimizer.cuts_off(problem, choice) {
            return true;
        }
        let exceeds = problem.exceeds(choice.0, self.limit);
        if exceeds {
            let bound = problem.bound().map_or(NO_BOUND.into(), Cost::exact_rank);
            self.frontier.set(self.frontier.take().into_iter().chain([bound]).min());
        }
        exceeds
    }

    #[inline]
    fn prunes(&mut self, problem: &Metered<P>, depth: usize) -> bool {
        self.optimizer.prunes(problem, depth)
    }

    #[inline]
    fn kernel(
        &mut self,
        problem: &mut Metered<P>,
        depth: usize,
        halt: &dyn Fn() -> bool,
    ) -> Kernel {
        self.optimizer.kernel(problem, depth, halt)
    }

    #[inline]
    fn found(&mut self, problem: &Metered<P>, node: NodePath<'_, Metered<P>>) {
        self.optimizer.found(problem, node);
    }

    fn announce(&mut self, problem: &Metered<P>) {
        self.optimizer.announce(problem);
    }
}

impl<P: Objective> Collector for Limited<'_, P> {
    fn begin(&mut self, input: SliceInput) {
        (self.limit, self.frontier) = (input.round_limit, Cell::new(None));
        self.optimizer.begin(input);
    }

    #[inline]
    fn backtracked(&mut self, depth: usize) {
        self.optimizer.backtracked(depth);
    }

    #[inline]
    fn is_full(&self) -> bool {
        false
    }

    fn end(&mut self) -> Findings {
        Findings { frontier: self.frontier.take(), ..self.optimizer.end() }
    }
}

impl<P: Objective> Clone for Limited<'_, P> {
    fn clone(&self) -> Self {
        Self::new(self.optimizer.clone())
    }
}
