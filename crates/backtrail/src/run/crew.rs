//! Starting and ending worker threads.
//!
//! Each worker holds a clone of the problem, so none starts before there is work for it. The caller
//! starts the first, and the newest one starts the next when it sees a task that nobody has taken.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::Run;
use super::worker::{Shared, Worker};
use crate::shard::Dealer;
use crate::walk::{Goal, Walker};
use crate::{Error, Problem};

/// Sends the workers home when dropped, so that a panic on the caller's thread cannot strand them.
struct Dismissal<B>(Arc<Shared<B>>);

impl<B> Drop for Dismissal<B> {
    fn drop(&mut self) {
        self.0.dismiss();
    }
}

/// Workers that outlive the call that started them. Dropping the crew joins them.
pub(crate) struct Crew<B> {
    dismissal: Option<Dismissal<B>>,
    first: Option<JoinHandle<()>>,
}

impl<B> Drop for Crew<B> {
    fn drop(&mut self) {
        self.dismissal = None;
        let panic = self.first.take().and_then(|thread| thread.join().err());
        if let Some(panic) = panic.filter(|_| !thread::panicking()) {
            resume_unwind(panic);
        }
    }
}

impl<P, G> Run<'_, P, G>
where
    P: Problem + Clone + Send,
    G: Goal<P, Batch: Send>,
{
    /// Calls `drive` while workers, each with a `goal`, walk the tree. Their panic becomes ours.
    pub fn with_workers(&mut self, goal: impl Fn() -> G + Send, drive: impl FnOnce(&mut Self)) {
        thread::scope(|scope| {
            let dismissal = Dismissal(Arc::clone(&self.shared));
            let first = self.start_first(goal, |job| builder().spawn_scoped(scope, || job.run()));
            drive(self);
            drop(dismissal);
            if let Some(Err(panic)) = first.map(|thread| thread.join()) {
                resume_unwind(panic);
            }
        });
    }

    pub fn start_crew(&mut self, goal: impl Fn() -> G + Send + 'static) -> Crew<G::Batch>
    where
        P: 'static,
        G: 'static,
    {
        let dismissal = Some(Dismissal(Arc::clone(&self.shared)));
        Crew { dismissal, first: self.start_first(goal, |job| builder().spawn(|| job.run())) }
    }

    fn start_first<F, T>(
        &mut self,
        goal: F,
        spawn: impl FnOnce(Job<P, G::Batch, F>) -> std::io::Result<T>,
    ) -> Option<T> {
        if self.threads == 1 || self.shared.lock().is_closed() {
            return None;
        }
        let job = Job::beside(&self.worker.walker, goal, &self.shared, self.threads);
        spawn(job)
            .map_err(|cause| self.halt(Error::io("cannot start a thread", &cause).into()))
            .ok()
    }
}

fn builder() -> thread::Builder {
    thread::Builder::new().name("backtrail".into())
}

/// What a thread starts from. Its walker is made there, so that choices need not be `Send`.
struct Job<P, B, F> {
    problem: P,
    dealer: Dealer,
    goal: F,
    shared: Arc<Shared<B>>,
    /// This thread, and those that may follow it.
    threads: usize,
}

impl<P: Problem + Clone + Send, B: Send, F> Job<P, B, F> {
    /// `walker` must be at the root.
    fn beside(walker: &Walker<P>, goal: F, shared: &Arc<Shared<B>>, threads: usize) -> Self {
        let (problem, dealer) = (walker.problem.clone(), walker.dealer.clone());
        Self { problem, dealer, goal, shared: Arc::clone(shared), threads }
    }

    fn run<G: Goal<P, Batch = B>>(self)
    where
        F: Fn() -> G + Send,
    {
        let Self { problem, dealer, goal, shared, threads } = self;
        let mut walker = Walker::new(problem);
        walker.dealer = dealer;
        let worker = Worker::new(walker, goal());
        let mut goal = Some(goal).filter(|_| threads > 1);
        thread::scope(|scope| {
            let mut next = None;
            worker.serve(&shared, |walker| {
                let Some(goal) = goal.take() else { return };
                walker.go_to_root();
                let job = Self::beside(walker, goal, &shared, threads - 1);
                // If the system has no more threads, those that run do all the work.
                next = builder().spawn_scoped(scope, || job.run()).ok();
            });
            if let Some(Err(panic)) = next.map(|thread| thread.join()) {
                resume_unwind(panic);
            }
        });
    }
}
