//! Goals that pass on every solution.

use std::mem;

use super::Score;
use crate::cluster::Errand;
use crate::walk::{Brief, Goal, Harvest, Kernel, Place, Trail, Trails};
use crate::{Printer, Problem};

/// A batch is handed over at this size, while it is still in the processor's cache.
const BATCH_BYTES: usize = 256 << 10;

/// Printed solutions can come so fast that waking another thread for less would cost more time than
/// it saves. Many threads get smaller batches, to bound the memory that they hold between them.
const BATCH_BYTES_FOR_ALL_THREADS: usize = 4 << 20;

/// Shows each solution to a function, on the spot.
pub(crate) struct Visitor<F> {
    visit: F,
    score: Score,
}

impl<F> Visitor<F> {
    pub fn new(visit: F) -> Self {
        Self { visit, score: Score::default() }
    }
}

impl<P: Problem, F: FnMut(&P)> Goal<P> for Visitor<F> {
    type Batch = ();

    fn begin(&mut self, brief: Brief<()>) {
        self.score = Score::new(brief.room);
    }

    #[inline]
    fn kernel(&mut self, problem: &mut P, _: usize, _: &dyn Fn() -> bool) -> Kernel {
        self.score.add_subtree(problem.visit_subtree(self.score.room_left(), &mut self.visit))
    }

    fn is_leaf(&mut self, problem: &mut P) -> bool {
        problem.visit_subtree(u64::MAX, |_| {}).is_some()
    }

    #[inline]
    fn found(&mut self, problem: &P, _: Place<'_, P>) {
        self.score.found += 1;
        (self.visit)(problem);
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.score.found >= self.score.room
    }

    fn end(&mut self) -> Harvest<()> {
        self.score.harvest(())
    }
}

/// Takes a break at each solution, so that an iterator can hand it out.
pub(crate) struct Holder<S> {
    pub held: Option<S>,
    /// Where the latest solution is, if anyone needs to know.
    pub trail: Option<Trail>,
    score: Score,
}

impl<S> Holder<S> {
    pub fn new() -> Self {
        Self { held: None, trail: None, score: Score::default() }
    }
}

impl<P: Problem> Goal<P> for Holder<P::Solution> {
    type Batch = ();

    fn begin(&mut self, brief: Brief<()>) {
        self.score = Score::new(brief.room);
        Goal::<P>::retreated(self, 0);
    }

    #[inline]
    fn found(&mut self, problem: &P, place: Place<'_, P>) {
        self.score.found += 1;
        self.held = Some(problem.solution());
        if let Some(trail) = &mut self.trail {
            trail.record(&place);
        }
    }

    #[inline]
    fn retreated(&mut self, depth: usize) {
        if let Some(trail) = &mut self.trail {
            trail.retreated(depth);
        }
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.score.found >= self.score.room
    }

    #[inline]
    fn wants_a_break(&self) -> bool {
        self.held.is_some()
    }

    fn end(&mut self) -> Harvest<()> {
        self.score.harvest(())
    }
}

/// Notes where the solutions are, for another thread to replay.
#[derive(Clone, Default)]
pub(crate) struct Tracer {
    trails: Trails,
    score: Score,
}

impl<P: Problem> Goal<P> for Tracer {
    type Batch = Trails;

    const ERRAND: Option<Errand> = Some(Errand::Trace);

    fn batch_of(trails: Trails) -> Trails {
        trails
    }

    fn begin(&mut self, brief: Brief<Trails>) {
        *self = Self { trails: brief.spare, score: Score::new(brief.room) };
        self.trails.clear();
    }

    #[inline]
    fn found(&mut self, _: &P, place: Place<'_, P>) {
        self.score.found += 1;
        self.trails.record(&place);
        // The first path is written in full, so a deep one needs a longer batch to pay for it.
        if self.trails.bytes() >= BATCH_BYTES + 16 * place.depth() {
            self.score.room = 0;
        }
    }

    #[inline]
    fn retreated(&mut self, depth: usize) {
        self.trails.retreated(depth);
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.score.found >= self.score.room
    }

    fn end(&mut self) -> Harvest<Trails> {
        self.score.harvest(mem::take(&mut self.trails))
    }
}

/// Prints each solution after a separator.
#[derive(Clone)]
pub(crate) struct Writer<W> {
    printer: W,
    separator: Vec<u8>,
    bytes: Vec<u8>,
    batch_bytes: usize,
    score: Score,
}

impl<W> Writer<W> {
    pub fn new(printer: W, separator: &[u8], threads: usize) -> Self {
        let batch_bytes = if threads > 1 {
            BATCH_BYTES.max(BATCH_BYTES_FOR_ALL_THREADS / threads)
        } else {
            BATCH_BYTES
        };
        Self {
            printer,
            separator: separator.to_vec(),
            bytes: Vec::new(),
            batch_bytes,
            score: Score::default(),
        }
    }
}

impl<P: Problem, W: Printer<P>> Goal<P> for Writer<W> {
    type Batch = Vec<u8>;

    fn begin(&mut self, brief: Brief<Vec<u8>>) {
        (self.bytes, self.score) = (brief.spare, Score::new(brief.room));
        self.bytes.clear();
    }

    #[inline]
    fn kernel(&mut self, problem: &mut P, _: usize, _: &dyn Fn() -> bool) -> Kernel {
        let room = self.score.room_left();
        let found = self.printer.print_subtree(problem, room, &self.separator, &mut self.bytes);
        self.score.add_subtree(found)
    }

    fn is_leaf(&mut self, problem: &mut P) -> bool {
        self.printer.print_subtree(problem, u64::MAX, &self.separator, &mut Vec::new()).is_some()
    }

    #[inline]
    fn found(&mut self, problem: &P, _: Place<'_, P>) {
        self.score.found += 1;
        self.bytes.extend_from_slice(&self.separator);
        self.printer.print(problem, &mut self.bytes);
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.score.found >= self.score.room || self.bytes.len() >= self.batch_bytes
    }

    fn end(&mut self) -> Harvest<Vec<u8>> {
        self.score.harvest(mem::take(&mut self.bytes))
    }
}
