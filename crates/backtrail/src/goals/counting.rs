//! The goal that keeps only the number of solutions.

use std::mem;

use super::Score;
use crate::walk::{Brief, Goal, Harvest, Kernel, Place};
use crate::{Count, Problem, Watch};

/// Counts in a machine word, and spills what kernels find beyond that.
#[derive(Clone, Default)]
pub(crate) struct Counter {
    score: Score,
    spilled: Count,
}

impl<P: Problem> Goal<P> for Counter {
    type Batch = ();

    fn begin(&mut self, brief: Brief<()>) {
        self.score = Score::new(brief.room);
    }

    #[inline]
    fn kernel(&mut self, problem: &mut P, halt: &dyn Fn() -> bool) -> Kernel {
        let watch = Watch::new(halt);
        let Some(count) = problem.count_subtree(&watch) else {
            return if watch.has_tripped() { Kernel::Interrupted } else { Kernel::Declined };
        };
        self.score.kernel_calls += 1;
        match count.to_u64().and_then(|count| count.checked_add(self.score.found)) {
            Some(sum) => self.score.found = sum,
            None => self.spilled += count,
        }
        if watch.was_asked() { Kernel::Slow } else { Kernel::Quick }
    }

    fn is_leaf(&mut self, problem: &mut P) -> bool {
        let watch = Watch::new(&|| true);
        problem.count_subtree(&watch).is_some() || watch.has_tripped()
    }

    #[inline]
    fn found(&mut self, _: &P, _: Place<'_, P>) {
        self.score.found += 1;
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.score.found >= self.score.room
    }

    fn end(&mut self) -> Harvest<()> {
        let mut harvest = self.score.harvest(());
        harvest.found += mem::take(&mut self.spilled);
        harvest
    }
}
