//! Handing out solutions one at a time.

use std::iter::FusedIterator;
use std::mem;
use std::task::Poll;

use super::finish_listing;
use crate::goals::{Holder, Tracer};
use crate::run::{Crew, Delivery, Run, Step};
use crate::task::Task;
use crate::walk::{Goal, Trail, Trails};
use crate::{Outcome, Problem, Stop};

/// The solutions of a [`Search`](crate::Search), as an iterator.
///
/// It also ends at a time or node limit, so ask [`finish`](Self::finish) whether it was complete.
#[must_use = "iterators are lazy"]
pub struct Solutions<'a, P: Problem> {
    source: Source<'a, P>,
    outcome: Option<Outcome<u64>>,
    /// How many have been handed out, by earlier runs too.
    given: u64,
    was_finished: bool,
    /// It stays set if the problem panics.
    is_polling: bool,
}

enum Source<'a, P: Problem> {
    Walking(Run<'a, P, Holder<P::Solution>>),
    Replaying { crew: Option<Crew<Trails>>, run: Run<'a, P, Tracer>, replay: Replay },
}

impl<'a, P: Problem> Solutions<'a, P> {
    pub(super) fn walking(mut run: Run<'a, P, Holder<P::Solution>>) -> Self {
        run.goal().trail = run.is_saved().then(Trail::default);
        Self::new(run.standing(), Source::Walking(run))
    }

    pub(super) fn replaying(run: Run<'a, P, Tracer>, crew: Option<Crew<Trails>>) -> Self {
        Self::new(run.standing(), Source::Replaying { crew, run, replay: Replay::default() })
    }

    fn new((given, was_finished): (u64, bool), source: Source<'a, P>) -> Self {
        Self { source, outcome: None, given, was_finished, is_polling: false }
    }

    /// How many solutions earlier runs handed out, if the checkpoint says that those were all.
    pub fn finished_earlier(&self) -> Option<u64> {
        self.was_finished.then_some(self.given)
    }

    /// Like `next`, but returns `Pending` after some milliseconds without a solution, so that the
    /// caller can attend to other things, such as signals. Nothing wakes the caller: just call again.
    pub fn poll(&mut self) -> Poll<Option<P::Solution>> {
        if self.outcome.is_some() {
            return Poll::Ready(None);
        }
        self.is_polling = true;
        let solution = self.source.poll();
        match solution {
            Poll::Ready(Some(_)) => self.given += 1,
            Poll::Ready(None) => self.outcome = Some(self.source.finish()),
            Poll::Pending => {}
        }
        self.is_polling = false;
        solution
    }

    /// Ends the search, and says how it went and how many solutions were handed out. One that had
    /// not ended is cancelled, and saves its checkpoint, which dropping the iterator does not.
    pub fn finish(mut self) -> Outcome<u64> {
        self.outcome.take().unwrap_or_else(|| self.source.finish())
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
        let is_lost = self.is_polling || !is_in_place;
        match &mut self.source {
            Source::Walking(run) => {
                let mut path = run.goal().trail.take().unwrap_or_default().path;
                if run.goal().held.is_none() && !repeats_last {
                    // The node after a solution is its first child, whether or not it has one.
                    path.push(0);
                }
                finish_at(run, path, given, is_lost)
            }
            Source::Replaying { crew, run, replay } => {
                *crew = None;
                finish_at(run, mem::take(&mut replay.path), given, is_lost)
            }
        }
    }
}

/// Ends a listing with `given` solutions. If the run has counted another number, the rest of the
/// listing starts at `path`.
fn finish_at<P: Problem, G: Goal<P>>(
    run: &mut Run<'_, P, G>,
    path: Vec<u64>,
    given: u64,
    is_lost: bool,
) -> Outcome<u64> {
    if is_lost {
        run.lose_place(Stop::Cancelled);
    }
    run.settle();
    if run.standing().0 != given {
        run.stop_at(path, given);
    }
    finish_listing(run)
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
    /// The solution that the walker is at, or on its way to.
    path: Vec<u64>,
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
        self.path.truncate(kept);
        self.path.extend_from_slice(added);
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
