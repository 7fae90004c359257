//! Goals that pass on every solution.

use std::mem;

use super::SliceCount;
use crate::walk::{
    Collector, Findings, Goal, Kernel, LastPath, NodePath, PathList, SliceInput, SolutionBatch,
};
use crate::{Printer, Problem};

/// A batch is handed over at this size, while it is still in the processor's cache.
const BATCH_BYTES: usize = 256 << 10;

/// Printed solutions can come so fast that waking another thread for less would cost more time than
/// it saves. Many threads get smaller batches, to bound the memory that they hold between them.
const BATCH_BYTES_FOR_ALL_THREADS: usize = 4 << 20;

/// Shows each solution to a function, on the spot.
pub(crate) struct Visitor<F> {
    visit: F,
    count: SliceCount,
}

impl<F> Visitor<F> {
    pub fn new(visit: F) -> Self {
        Self { visit, count: SliceCount::default() }
    }
}

impl<P: Problem, F: FnMut(&P)> Goal<P> for Visitor<F> {
    #[inline]
    fn kernel(&mut self, problem: &mut P, _: usize, _: &dyn Fn() -> bool) -> Kernel {
        self.count.add_subtree(problem.visit_subtree(self.count.room_left(), &mut self.visit))
    }

    fn is_leaf(&mut self, problem: &mut P) -> bool {
        problem.visit_subtree(u64::MAX, |_| {}).is_some()
    }

    #[inline]
    fn found(&mut self, problem: &P, _: NodePath<'_, P>) {
        self.count.found += 1;
        (self.visit)(problem);
    }
}

impl<F> Collector for Visitor<F> {
    fn begin(&mut self, input: SliceInput) {
        self.count = SliceCount::new(input.room);
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.count.is_full()
    }

    fn end(&mut self) -> Findings {
        self.count.findings(SolutionBatch::default())
    }
}

/// Pauses at each solution, so that an iterator can hand it out.
pub(crate) struct Yielder<S> {
    pub held: Option<S>,
    /// Where the latest solution is, if anyone needs to know.
    pub last_path: Option<LastPath>,
    count: SliceCount,
}

impl<S> Yielder<S> {
    pub fn new() -> Self {
        Self { held: None, last_path: None, count: SliceCount::default() }
    }
}

impl<P: Problem> Goal<P> for Yielder<P::Solution> {
    #[inline]
    fn found(&mut self, problem: &P, node: NodePath<'_, P>) {
        self.count.found += 1;
        self.held = Some(problem.solution());
        if let Some(last_path) = &mut self.last_path {
            last_path.record(&node);
        }
    }
}

impl<S> Collector for Yielder<S> {
    fn begin(&mut self, input: SliceInput) {
        self.count = SliceCount::new(input.room);
        self.backtracked(0);
    }

    #[inline]
    fn backtracked(&mut self, depth: usize) {
        if let Some(last_path) = &mut self.last_path {
            last_path.backtracked(depth);
        }
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.count.is_full()
    }

    #[inline]
    fn wants_a_pause(&self) -> bool {
        self.held.is_some()
    }

    fn end(&mut self) -> Findings {
        self.count.findings(SolutionBatch::default())
    }
}

/// Notes where the solutions are, for another thread to replay.
#[derive(Clone, Default)]
pub(crate) struct PathRecorder {
    paths: PathList,
    count: SliceCount,
}

impl<P: Problem> Goal<P> for PathRecorder {
    #[inline]
    fn found(&mut self, _: &P, node: NodePath<'_, P>) {
        self.count.found += 1;
        self.paths.record(&node);
        // The first path is written in full, so a deep one needs a longer batch to pay for it.
        if self.paths.bytes() >= BATCH_BYTES + 16 * node.depth() {
            self.count.room = 0;
        }
    }
}

impl Collector for PathRecorder {
    fn begin(&mut self, input: SliceInput) {
        *self = Self { paths: input.batch.paths, count: SliceCount::new(input.room) };
    }

    #[inline]
    fn backtracked(&mut self, depth: usize) {
        self.paths.backtracked(depth);
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.count.is_full()
    }

    fn end(&mut self) -> Findings {
        self.count.findings(SolutionBatch {
            paths: mem::take(&mut self.paths),
            ..SolutionBatch::default()
        })
    }
}

/// Prints each solution after a separator.
#[derive(Clone)]
pub(crate) struct Writer<W> {
    printer: W,
    separator: Vec<u8>,
    bytes: Vec<u8>,
    batch_bytes: usize,
    count: SliceCount,
}

impl<W> Writer<W> {
    pub fn new(printer: W, separator: &[u8], threads: usize) -> Self {
        let share = if threads > 1 { BATCH_BYTES_FOR_ALL_THREADS / threads } else { 0 };
        let (separator, batch_bytes) = (separator.to_vec(), share.max(BATCH_BYTES));
        Self { printer, separator, bytes: Vec::new(), batch_bytes, count: SliceCount::default() }
    }
}

impl<P: Problem, W: Printer<P>> Goal<P> for Writer<W> {
    #[inline]
    fn kernel(&mut self, problem: &mut P, _: usize, _: &dyn Fn() -> bool) -> Kernel {
        let room = self.count.room_left();
        let found = self.printer.print_subtree(problem, room, &self.separator, &mut self.bytes);
        self.count.add_subtree(found)
    }

    fn is_leaf(&mut self, problem: &mut P) -> bool {
        self.printer.print_subtree(problem, u64::MAX, &self.separator, &mut Vec::new()).is_some()
    }

    #[inline]
    fn found(&mut self, problem: &P, _: NodePath<'_, P>) {
        self.count.found += 1;
        self.bytes.extend_from_slice(&self.separator);
        self.printer.print(problem, &mut self.bytes);
    }
}

impl<W> Collector for Writer<W> {
    fn begin(&mut self, input: SliceInput) {
        (self.bytes, self.count) = (input.batch.bytes, SliceCount::new(input.room));
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.count.is_full() || self.bytes.len() >= self.batch_bytes
    }

    fn end(&mut self) -> Findings {
        self.count.findings(SolutionBatch {
            bytes: mem::take(&mut self.bytes),
            ..SolutionBatch::default()
        })
    }
}
