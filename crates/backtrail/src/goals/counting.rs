//! The goal that keeps only the number of solutions.

use std::mem;

use super::Score;
use crate::cluster::Errand;
use crate::sharing::{Memo, has_keys};
use crate::walk::{Brief, Goal, Harvest, Kernel, Place};
use crate::{Count, Problem, Watch, default_memory};

/// Counts in a machine word, and spills what kernels find beyond that. For a problem with keys, the
/// memo keeps the count, and the word serves only to tell when there are enough.
pub(crate) struct Counter {
    score: Score,
    spilled: Count,
    memo: Memo,
    is_memo_counting: bool,
}

impl Counter {
    pub fn new(problem: &impl Problem, memory: Option<usize>) -> Self {
        let memory = if has_keys(problem) { memory.unwrap_or_else(default_memory) } else { 0 };
        let (score, spilled) = Default::default();
        Self { score, spilled, memo: Memo::new(memory), is_memo_counting: has_keys(problem) }
    }

    /// Another, for the same problem and cache.
    pub fn sibling(&self) -> Self {
        let (score, spilled) = Default::default();
        Self { score, spilled, memo: self.memo.sibling(), ..*self }
    }

    /// With no limit there are never enough, however many.
    #[inline]
    fn count_towards_limit(&mut self, found: u64) {
        if self.score.room < u64::MAX {
            self.score.found = self.score.found.saturating_add(found).min(self.score.room);
        }
    }
}

impl<P: Problem> Goal<P> for Counter {
    type Batch = ();

    const ERRAND: Option<Errand> = Some(Errand::Count);

    fn begin(&mut self, brief: Brief<()>) {
        self.score = Score::new(brief.room);
    }

    #[inline]
    fn kernel(&mut self, problem: &mut P, depth: usize, halt: &dyn Fn() -> bool) -> Kernel {
        if has_keys(problem) {
            self.memo.leave(depth, halt);
            if self.memo.wants_key(depth)
                && let Some(key) = problem.key()
                && let Some(found) = self.memo.enter(key.as_ref(), depth)
            {
                self.count_towards_limit(found);
                return Kernel::Quick;
            }
        }
        let watch = Watch::new(halt);
        let Some(count) = problem.count_subtree(&watch) else {
            return if watch.has_tripped() { Kernel::Interrupted } else { Kernel::Declined };
        };
        self.score.kernel_calls += 1;
        match count.to_u64().and_then(|count| count.checked_add(self.score.found)) {
            _ if has_keys(problem) => {
                self.memo.add(&count);
                self.count_towards_limit(count.to_u64().unwrap_or(u64::MAX));
            }
            Some(sum) => self.score.found = sum,
            None => self.spilled += count,
        }
        if watch.was_asked() { Kernel::Slow } else { Kernel::Quick }
    }

    fn is_leaf(&mut self, problem: &mut P) -> bool {
        let watch = Watch::new(&|| true);
        problem.count_subtree(&watch).is_some() || watch.has_tripped()
    }

    fn shares_counts(&self) -> bool {
        self.memo.is_in_use()
    }

    fn keeps_counts(&self) -> bool {
        self.memo.has_entries()
    }

    #[inline]
    fn found(&mut self, problem: &P, place: Place<'_, P>) {
        if has_keys(problem) {
            // Above a shard's cut, this is the first news that the nodes below have been left.
            self.memo.leave(place.depth() + 1, &|| true);
            self.memo.add_one();
        }
        self.score.found += 1;
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.score.found >= self.score.room
    }

    fn end(&mut self) -> Harvest<()> {
        let mut harvest = self.score.harvest(());
        if self.is_memo_counting {
            harvest.found = self.memo.end();
        }
        harvest.found += mem::take(&mut self.spilled);
        harvest
    }
}
