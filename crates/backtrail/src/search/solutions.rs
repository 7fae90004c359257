//! Handing out solutions one at a time.

use std::iter::FusedIterator;
use std::mem;
use std::task::Poll;

use crate::goals::{PathRecorder, Yielder};
use crate::run::{Replay, Run, Step, WorkerPool};
use crate::walk::{LastPath, Walker};
use crate::{Outcome, Problem, Stop};

/// The solutions of a [`Search`](crate::Search), as an iterator.
///
/// It also ends at a time or node limit, so ask [`finish`](Self::finish) whether it was complete.
#[must_use = "iterators are lazy"]
pub struct Solutions<'a, P: Problem> {
    /// It comes first, so that any workers end before the run is dropped.
    source: Source<P::Solution>,
    run: Run<'a>,
    walker: Walker<P>,
    outcome: Option<Outcome<u64>>,
    /// How many have been handed out, by earlier runs too.
    given: u64,
    was_finished: bool,
    /// It stays set if the problem panics.
    is_polling: bool,
}

enum Source<S> {
    /// The caller's thread walks the tree, and pauses at each solution.
    Walking(Yielder<S>),
    /// Threads or a cluster walk it, and the caller's thread replays the paths that they record.
    Replaying { pool: Option<WorkerPool>, recorder: PathRecorder, replay: Replay },
}

impl<'a, P: Problem> Solutions<'a, P> {
    pub(super) fn walking(run: Run<'a>, walker: Walker<P>) -> Self {
        let mut yielder = Yielder::new();
        yielder.last_path = run.is_saved().then(LastPath::default);
        Self::new(run, walker, Source::Walking(yielder))
    }

    pub(super) fn replaying(run: Run<'a>, walker: Walker<P>, pool: Option<WorkerPool>) -> Self {
        let (recorder, replay) = Default::default();
        Self::new(run, walker, Source::Replaying { pool, recorder, replay })
    }

    fn new(run: Run<'a>, walker: Walker<P>, source: Source<P::Solution>) -> Self {
        let (given, was_finished) = run.found_and_complete();
        // A finished tally has its whole answer in the checkpoint, which a listing has not.
        let was_finished = was_finished && !run.feeds_a_tally();
        Self { source, run, walker, outcome: None, given, was_finished, is_polling: false }
    }

    /// How many solutions earlier runs handed out, if the checkpoint says that those were all.
    pub fn finished_earlier(&self) -> Option<u64> {
        self.was_finished.then_some(self.given)
    }

    /// Like `next`, but returns `Pending` after some milliseconds without a solution, so that the
    /// caller can attend to other things, such as signals. Nothing wakes the caller: just call again.
    #[inline]
    pub fn poll(&mut self) -> Poll<Option<P::Solution>> {
        if self.outcome.is_some() {
            return Poll::Ready(None);
        }
        self.is_polling = true;
        let Self { source, run, walker, .. } = self;
        let solution = match source {
            Source::Walking(yielder) => {
                match (run.step(&mut walker.with(yielder)), yielder.held.take()) {
                    (Step::Walked, None) => Poll::Pending,
                    (_, held) => Poll::Ready(held),
                }
            }
            Source::Replaying { recorder, replay, .. } => {
                let polled = replay.poll(run, &mut walker.with(recorder));
                polled.map(|is_at_one| is_at_one.then(|| walker.problem.solution()))
            }
        };
        match solution {
            Poll::Ready(Some(_)) => self.given += 1,
            Poll::Ready(None) => self.outcome = Some(self.end()),
            Poll::Pending => {}
        }
        self.is_polling = false;
        solution
    }

    /// Ends the search, and says how it went and how many solutions were handed out. One that had
    /// not ended is cancelled, and saves its checkpoint, which dropping the iterator does not.
    pub fn finish(mut self) -> Outcome<u64> {
        self.outcome.take().unwrap_or_else(|| self.end())
    }

    /// Like [`finish`](Self::finish), for an ordered listing whose consumer was interrupted. It may
    /// follow a panic in [`poll`](Self::poll).
    ///
    /// With `repeats_last`, a resumed run hands out the last solution again. `is_in_place` says that
    /// the problem is still in the state of that solution; if not, none of its methods is called.
    pub fn suspend(mut self, repeats_last: bool, is_in_place: bool) -> Outcome<u64> {
        if self.outcome.is_some() || !(repeats_last || self.is_polling) {
            return self.finish();
        }
        let given = self.given - u64::from(repeats_last);
        if self.is_polling || !is_in_place {
            self.run.halt_after_unwinding(Stop::Cancelled);
        }
        let path = match &mut self.source {
            Source::Walking(yielder) => {
                let mut path = yielder.last_path.take().unwrap_or_default().path;
                if yielder.held.is_none() && !repeats_last {
                    // The node after a solution is its first child, whether or not it has one.
                    path.push(0);
                }
                self.run.stop_walking(&mut self.walker.with(yielder));
                path
            }
            Source::Replaying { pool, replay, .. } => {
                *pool = None;
                mem::take(replay).path
            }
        };
        if self.run.found_and_complete().0 != given {
            self.run.stop_at(path, given);
        }
        self.end()
    }

    #[cold]
    fn end(&mut self) -> Outcome<u64> {
        let Self { source, run, walker, .. } = self;
        match source {
            Source::Walking(yielder) => run.finish_listing(&mut walker.with(yielder)),
            Source::Replaying { pool, recorder, replay } => {
                *pool = None;
                replay.cancel(run, walker);
                run.finish_listing(&mut walker.with(recorder))
            }
        }
    }
}

impl<P: Problem> Iterator for Solutions<'_, P> {
    type Item = P::Solution;

    fn next(&mut self) -> Option<P::Solution> {
        loop {
            if let Poll::Ready(solution) = self.poll() {
                return solution;
            }
        }
    }
}

impl<P: Problem> FusedIterator for Solutions<'_, P> {}
