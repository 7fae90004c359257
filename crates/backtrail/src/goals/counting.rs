//! The goal that keeps only the number of solutions.

use std::mem;

use super::SliceCount;
use crate::sharing::{Memo, has_keys};
use crate::walk::{Collector, Findings, Goal, Kernel, NodePath, SliceInput, SolutionBatch};
use crate::{Count, Problem, Watch, default_memory};

/// Counts in a machine word, and spills what kernels find beyond that. For a problem with keys, the
/// memo keeps the count, and the word serves only to tell when there are enough.
#[derive(Clone)]
pub(crate) struct Counter {
    count: SliceCount,
    spilled: Count,
    memo: Memo,
    is_memo_counting: bool,
}

impl Counter {
    pub fn new(problem: &impl Problem, memory: Option<usize>) -> Self {
        let memory = if has_keys(problem) { memory.unwrap_or_else(default_memory) } else { 0 };
        let (count, spilled) = Default::default();
        Self { count, spilled, memo: Memo::new(memory), is_memo_counting: has_keys(problem) }
    }

    /// The counts that it has kept for sharing.
    pub fn into_memo(self) -> Memo {
        self.memo
    }

    /// With no limit there are never enough, however many.
    #[inline]
    fn count_towards_limit(&mut self, found: u64) {
        if self.count.room < u64::MAX {
            self.count.found = self.count.found.saturating_add(found).min(self.count.room);
        }
    }
}

impl<P: Problem> Goal<P> for Counter {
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
            return if watch.has_said_stop() { Kernel::Interrupted } else { Kernel::Declined };
        };
        self.count.kernel_calls += 1;
        match count.to_u64().and_then(|count| count.checked_add(self.count.found)) {
            _ if has_keys(problem) => {
                self.memo.add(&count);
                self.count_towards_limit(count.to_u64().unwrap_or(u64::MAX));
            }
            Some(sum) => self.count.found = sum,
            None => self.spilled += count,
        }
        if watch.was_asked() { Kernel::Slow } else { Kernel::Quick }
    }

    fn is_leaf(&mut self, problem: &mut P) -> bool {
        let watch = Watch::new(&|| true);
        problem.count_subtree(&watch).is_some() || watch.has_said_stop()
    }

    #[inline]
    fn found(&mut self, problem: &P, node: NodePath<'_, P>) {
        if has_keys(problem) {
            // Above a shard's cut, this is the first news that the nodes below have been left.
            self.memo.leave(node.depth() + 1, &|| true);
            self.memo.add_one();
        }
        self.count.found += 1;
    }
}

impl Collector for Counter {
    fn begin(&mut self, input: SliceInput) {
        self.count = SliceCount::new(input.room);
    }

    fn shares_counts(&self) -> bool {
        self.memo.is_in_use()
    }

    fn keeps_counts(&self) -> bool {
        self.memo.has_entries()
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.count.is_full()
    }

    fn end(&mut self) -> Findings {
        let mut findings = self.count.findings(SolutionBatch::default());
        if self.is_memo_counting {
            findings.found = self.memo.end();
        }
        findings.found += mem::take(&mut self.spilled);
        findings
    }
}
