//! The goal that walks to the solutions of given ranks.

use std::mem;

use num_traits::ToPrimitive;

use super::ranks::Wanted;
use crate::sharing::{Memo, has_keys};
use crate::walk::{Collector, Findings, Goal, Kernel, NodePath, SliceInput};
use crate::{Count, Problem, Watch};

/// Counts as `count` does, but enters a subtree that a kernel or the cache has counted if it holds
/// a wanted solution.
pub(super) struct Fetcher<S> {
    /// Last first.
    pub wanted: Vec<Wanted>,
    /// A part of the next one's gap, taken out so that most solutions cost no long arithmetic.
    near: u64,
    /// Each with its place in the sample.
    pub fetched: Vec<(usize, S)>,
    memo: Memo,
}

impl<S> Fetcher<S> {
    pub fn new(memo: Memo) -> Self {
        Self { wanted: Vec::new(), near: 0, fetched: Vec::new(), memo }
    }

    /// Passes over so many solutions, unless a wanted one is among them.
    #[inline]
    fn passes(&mut self, count: &Count) -> bool {
        match count.to_u64().and_then(|count| self.near.checked_sub(count)) {
            Some(near) => self.near = near,
            None => return self.passes_far(count),
        }
        true
    }

    #[cold]
    fn passes_far(&mut self, count: &Count) -> bool {
        let Some(Wanted { gap, .. }) = self.wanted.last_mut() else { return true };
        *gap += mem::take(&mut self.near);
        let passes = *gap >= count.0;
        if passes {
            *gap -= &count.0;
        }
        self.near = gap.to_u64().unwrap_or(u64::MAX);
        *gap -= self.near;
        passes
    }
}

impl<P: Problem> Goal<P> for Fetcher<P::Solution> {
    fn kernel(&mut self, problem: &mut P, depth: usize, halt: &dyn Fn() -> bool) -> Kernel {
        let mut known = None;
        if has_keys(problem) {
            self.memo.leave(depth, halt);
            if self.memo.wants_key(depth)
                && let Some(key) = problem.key()
            {
                known = self.memo.look_up(key.as_ref(), depth);
            }
        }
        let watch = Watch::new(halt);
        match known.or_else(|| problem.count_subtree(&watch)) {
            Some(count) if self.passes(&count) => {
                self.memo.add(&count);
                if watch.was_asked() { Kernel::Slow } else { Kernel::Quick }
            }
            None if watch.has_said_stop() => Kernel::Interrupted,
            _ => Kernel::Declined,
        }
    }

    fn found(&mut self, problem: &P, _: NodePath<'_, P>) {
        if has_keys(problem) {
            self.memo.add_one();
        }
        if self.near > 0 {
            self.near -= 1;
        } else if !self.passes_far(&1.into())
            && let Some(Wanted { place, .. }) = self.wanted.pop()
        {
            self.fetched.push((place, problem.solution()));
        }
    }
}

impl<S> Collector for Fetcher<S> {
    fn begin(&mut self, _: SliceInput) {}

    fn is_full(&self) -> bool {
        self.wanted.is_empty()
    }

    fn end(&mut self) -> Findings {
        Findings { found: self.memo.end(), ..Findings::default() }
    }
}
