//! The goal of a visit that can end early.

use std::ops::ControlFlow;

use super::SliceCount;
use crate::Problem;
use crate::walk::{Collector, Findings, Goal, Kernel, NodePath, SliceInput, SolutionBatch};

/// Shows each solution to a function, until that breaks.
pub(crate) struct TryVisitor<F, B> {
    visit: F,
    pub flow: ControlFlow<B>,
    /// A checkpoint cannot point into the middle of a kernel's subtree.
    uses_kernels: bool,
    count: SliceCount,
}

impl<F, B> TryVisitor<F, B> {
    pub fn new(visit: F, uses_kernels: bool) -> Self {
        Self { visit, flow: ControlFlow::Continue(()), uses_kernels, count: SliceCount::default() }
    }

    #[inline]
    fn show<P>(&mut self, state: &P)
    where
        F: FnMut(&P) -> ControlFlow<B>,
    {
        if self.flow.is_continue() {
            self.count.found += 1;
            self.flow = (self.visit)(state);
        }
    }
}

impl<P: Problem, B, F: FnMut(&P) -> ControlFlow<B>> Goal<P> for TryVisitor<F, B> {
    #[inline]
    fn kernel(&mut self, problem: &mut P, _: usize, _: &dyn Fn() -> bool) -> Kernel {
        let room = self.count.room_left();
        if !self.uses_kernels || problem.visit_subtree(room, |state| self.show(state)).is_none() {
            return Kernel::Declined;
        }
        self.count.kernel_calls += 1;
        Kernel::Quick
    }

    fn is_leaf(&mut self, problem: &mut P) -> bool {
        self.uses_kernels && problem.visit_subtree(u64::MAX, |_| {}).is_some()
    }

    #[inline]
    fn found(&mut self, problem: &P, _: NodePath<'_, P>) {
        self.show(problem);
    }
}

impl<F, B> Collector for TryVisitor<F, B> {
    fn begin(&mut self, input: SliceInput) {
        self.count = SliceCount::new(input.room);
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.count.is_full() || self.ends_the_search()
    }

    #[inline]
    fn ends_the_search(&self) -> bool {
        self.flow.is_break()
    }

    fn end(&mut self) -> Findings {
        self.count.findings(SolutionBatch::default())
    }
}
