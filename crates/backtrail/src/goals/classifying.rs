//! The goal that keeps the number of solutions in each class.

use std::mem;

use crate::walk::{Collector, Findings, Goal, Kernel, NodePath, SliceInput};
use crate::{Classes, Classified};

/// Counts in machine words, and spills what would overflow one.
#[derive(Clone, Default)]
pub(crate) struct Classifier {
    counts: Vec<u64>,
    spilled: Classes,
    kernel_calls: u64,
}

impl Classifier {
    #[inline]
    fn add(&mut self, class: usize, found: u64) {
        if class >= self.counts.len() {
            self.counts.resize(class + 1, 0);
        }
        match self.counts[class].checked_add(found) {
            Some(sum) => self.counts[class] = sum,
            None => *self.spilled.entry(class).or_default() += found.into(),
        }
    }
}

impl<P: Classified> Goal<P> for Classifier {
    #[inline]
    fn kernel(&mut self, problem: &mut P, _: usize, _: &dyn Fn() -> bool) -> Kernel {
        if !problem.classify_subtree(|class, found| self.add(class, found)) {
            return Kernel::Declined;
        }
        self.kernel_calls += 1;
        Kernel::Quick
    }

    fn is_leaf(&mut self, problem: &mut P) -> bool {
        problem.classify_subtree(|_, _| {})
    }

    #[inline]
    fn found(&mut self, problem: &P, _: NodePath<'_, P>) {
        self.add(problem.class(), 1);
    }
}

impl Collector for Classifier {
    fn begin(&mut self, _: SliceInput) {
        *self = Self::default();
    }

    #[inline]
    fn is_full(&self) -> bool {
        false
    }

    fn end(&mut self) -> Findings {
        let Self { counts, spilled: mut classes, kernel_calls } = mem::take(self);
        for (class, found) in counts.into_iter().enumerate().filter(|&(_, found)| found > 0) {
            *classes.entry(class).or_default() += found.into();
        }
        let found = classes.values().cloned().sum();
        Findings { found, classes, kernel_calls, ..Findings::default() }
    }
}
