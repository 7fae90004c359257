//! Handing out solutions one at a time.

use std::iter::FusedIterator;
use std::task::Poll;

use super::finish_listing;
use crate::goals::{Holder, Tracer};
use crate::run::{Crew, Delivery, Run, Step};
use crate::task::Task;
use crate::walk::Trails;
use crate::{Outcome, Problem, Stop};

/// The solutions of a [`Search`](crate::Search), as an iterator.
///
/// It also ends at a time or node limit, so ask [`finish`](Self::finish) whether it was complete.
#[must_use = "iterators are lazy"]
pub struct Solutions<'a, P: Problem> {
    source: Source<'a, P>,
    outcome: Option<Outcome<u64>>,
}

enum Source<'a, P: Problem> {
    Walking(Run<'a, P, Holder<P::Solution>>),
    Replaying { crew: Option<Crew<Trails>>, run: Run<'a, P, Tracer>, replay: Replay },
}

impl<'a, P: Problem> Solutions<'a, P> {
    pub(super) fn walking(run: Run<'a, P, Holder<P::Solution>>) -> Self {
        Self { source: Source::Walking(run), outcome: None }
    }

    pub(super) fn replaying(run: Run<'a, P, Tracer>, crew: Option<Crew<Trails>>) -> Self {
        let source = Source::Replaying { crew, run, replay: Replay::default() };
        Self { source, outcome: None }
    }

    /// Not part of the stable interface. It is `next`, but gives up after one slice of the search.
    #[doc(hidden)]
    pub fn poll(&mut self) -> Poll<Option<P::Solution>> {
        if self.outcome.is_some() {
            return Poll::Ready(None);
        }
        let solution = self.source.poll();
        if let Poll::Ready(None) = solution {
            self.outcome = Some(self.source.finish());
        }
        solution
    }

    /// Ends the search, and says how it went and how many solutions were handed out. One that had
    /// not ended is cancelled, and saves its checkpoint, which dropping the iterator does not.
    pub fn finish(mut self) -> Outcome<u64> {
        self.outcome.take().unwrap_or_else(|| self.source.finish())
    }
}

impl<P: Problem> Source<'_, P> {
    fn poll(&mut self) -> Poll<Option<P::Solution>> {
        match self {
            Self::Walking(run) => match (run.step(), run.goal().held.take()) {
                (Step::Walked, None) => Poll::Pending,
                (_, held) => Poll::Ready(held),
            },
            Self::Replaying { run, replay, .. } => {
                replay.poll(run).map(|is_at_one| is_at_one.then(|| run.walker().problem.solution()))
            }
        }
    }

    fn finish(&mut self) -> Outcome<u64> {
        match self {
            Self::Walking(run) => finish_listing(run),
            Self::Replaying { crew, run, replay } => {
                *crew = None;
                if replay.move_on(run) {
                    replay.give_back(run, Stop::Cancelled);
                }
                finish_listing(run)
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

/// Takes the caller's walker to each solution that the workers deliver.
#[derive(Default)]
pub(super) struct Replay {
    /// Its `found` is the number of solutions that are not handed out.
    delivery: Option<Delivery<Trails>>,
}

impl Replay {
    pub fn next<'r, P: Problem>(&mut self, run: &'r mut Run<'_, P, Tracer>) -> Option<&'r P> {
        loop {
            if let Poll::Ready(is_at_one) = self.poll(run) {
                return is_at_one.then(|| &run.walker().problem);
            }
        }
    }

    /// Takes one step, and says when it is ready whether the walker is at a solution.
    fn poll<P: Problem>(&mut self, run: &mut Run<'_, P, Tracer>) -> Poll<bool> {
        if !self.move_on(run) {
            if let Some(used) = self.delivery.take() {
                run.recycle(used.batch);
            }
            match run.step() {
                Step::Delivered(delivery) => self.delivery = Some(delivery),
                Step::Walked => return Poll::Pending,
                Step::Over => return Poll::Ready(false),
            }
            return self.poll(run);
        }
        // A slow caller could take minutes over one batch.
        if let Err(stop) = run.brake().check() {
            self.give_back(run, stop);
            return Poll::Ready(false);
        }
        self.delivery.iter_mut().for_each(|delivery| delivery.found -= 1);
        Poll::Ready(true)
    }

    /// Goes to the delivery's next solution, if it has one.
    fn move_on<P: Problem>(&mut self, run: &mut Run<'_, P, Tracer>) -> bool {
        let next = self.delivery.as_mut().and_then(|delivery| delivery.batch.read());
        let Some((kept, added)) = next else { return false };
        let moved = run.walker().branch_off(kept, added);
        moved.map_err(|error| run.abandon(error)).is_ok()
    }

    /// Returns the solution that the walker is at, and those after it, to the work that is left.
    fn give_back<P: Problem>(&mut self, run: &mut Run<'_, P, Tracer>, why: Stop) {
        if let Some(Delivery { found, task, .. }) = self.delivery.take() {
            let task = Task { path: run.walker().path(), ..task };
            run.take_back(task, found, why);
        }
    }
}
