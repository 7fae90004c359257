//! A visit that can end early.

use std::ops::ControlFlow;
use std::task::Poll;

use super::{Search, Threads};
use crate::goals::{PathRecorder, TryVisitor};
use crate::run::{Mode, Replay};
use crate::{Outcome, Problem, Status, Stop};

impl<P: Problem> Search<'_, P> {
    /// Like [`visit`](Self::visit), until `visit` breaks. It then gives the `Break`, with
    /// [`Status::Enough`], and a checkpoint resumes after the solution that it broke at.
    pub fn try_visit<B>(self, visit: impl FnMut(&P) -> ControlFlow<B>) -> Outcome<ControlFlow<B>> {
        let mut visitor = TryVisitor::new(visit, self.options.checkpoint.is_none());
        let (mut run, mut walker) = self.start(Mode::Visit);
        let walk = &mut walker.with(&mut visitor);
        run.complete(walk);
        ended_by(run.finish(walk, None), visitor.flow)
    }
}

impl<P: Problem + Clone + Send> Search<'_, P, Threads> {
    /// Like [`visit`](Self::visit), until `visit` breaks, as on one thread.
    pub fn try_visit<B>(
        self,
        mut visit: impl FnMut(&P) -> ControlFlow<B>,
    ) -> Outcome<ControlFlow<B>> {
        if self.options.threads == 1 {
            return self.on_one_thread().try_visit(visit);
        }
        let (mut run, mut walker) = self.start(Mode::Replay);
        let (mut recorder, mut replay) = (PathRecorder::default(), Replay::default());
        let walk = &mut walker.with(&mut recorder);
        let (first, mut flow) = (run.first_worker(walk), ControlFlow::Continue(()));
        run.with_workers(first, &mut |run| {
            while flow.is_continue() {
                match replay.poll(run, walk) {
                    Poll::Ready(true) => flow = visit(&walk.walker.problem),
                    Poll::Ready(false) => return,
                    Poll::Pending => {}
                }
            }
        });
        replay.cancel(&mut run, walk.walker);
        ended_by(run.finish(walk, None), flow)
    }
}

/// To the run a break is a cancellation, which keeps the rest of the work for a checkpoint.
fn ended_by<B>(mut outcome: Outcome<()>, flow: ControlFlow<B>) -> Outcome<ControlFlow<B>> {
    if flow.is_break() && !matches!(outcome.status, Status::Stopped(Stop::Failed(_))) {
        (outcome.status, outcome.is_complete) = (Status::Enough, true);
    }
    outcome.map(|(), _| flow)
}
