//! Starting and ending worker threads.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::Run;
use super::worker::{Shared, Worker};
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
    threads: Vec<JoinHandle<()>>,
}

impl<B> Drop for Crew<B> {
    fn drop(&mut self) {
        self.dismissal = None;
        let panics: Vec<_> =
            self.threads.drain(..).filter_map(|thread| thread.join().err()).collect();
        if let Some(panic) = panics.into_iter().next().filter(|_| !thread::panicking()) {
            resume_unwind(panic);
        }
    }
}

impl<P, G> Run<'_, P, G>
where
    P: Problem + Clone + Send,
    G: Goal<P, Batch: Send> + Send,
{
    /// Calls `drive` while workers, each with a `goal`, walk the tree. Their panic becomes ours.
    pub fn with_workers(&mut self, goal: impl Fn() -> G, drive: impl FnOnce(&mut Self)) {
        thread::scope(|scope| {
            let dismissal = Dismissal(Arc::clone(&self.shared));
            let threads = self.hire(goal, |builder, job| builder.spawn_scoped(scope, || job.run()));
            drive(self);
            drop(dismissal);
            for thread in threads {
                thread.join().unwrap_or_else(|panic| resume_unwind(panic));
            }
        });
    }

    pub fn start_crew(&mut self, goal: impl Fn() -> G) -> Crew<G::Batch>
    where
        P: 'static,
        G: 'static,
    {
        let dismissal = Some(Dismissal(Arc::clone(&self.shared)));
        Crew { dismissal, threads: self.hire(goal, |builder, job| builder.spawn(|| job.run())) }
    }

    fn hire<T>(
        &mut self,
        goal: impl Fn() -> G,
        spawn: impl Fn(thread::Builder, Job<P, G>) -> std::io::Result<T>,
    ) -> Vec<T> {
        let mut threads = Vec::new();
        // A search that ends early does not wait for more threads to start.
        while self.threads > 1 && threads.len() < self.threads && !self.shared.lock().is_closed() {
            let Walker { problem, dealer, .. } = &self.worker.walker;
            let (problem, dealer) = (problem.clone(), dealer.clone());
            let job = Job { problem, dealer, goal: goal(), shared: Arc::clone(&self.shared) };
            match spawn(thread::Builder::new().name("backtrail".into()), job) {
                Ok(thread) => threads.push(thread),
                Err(cause) => self.halt(Error::io("cannot start a thread", &cause).into()),
            }
        }
        threads
    }
}

/// What a thread starts from. Its walker is made there, so that choices need not be `Send`.
struct Job<P: Problem, G: Goal<P>> {
    problem: P,
    dealer: crate::shard::Dealer,
    goal: G,
    shared: Arc<Shared<G::Batch>>,
}

impl<P: Problem, G: Goal<P>> Job<P, G> {
    fn run(self) {
        let mut walker = Walker::new(self.problem);
        walker.dealer = self.dealer;
        Worker::new(walker, self.goal).serve(&self.shared);
    }
}
