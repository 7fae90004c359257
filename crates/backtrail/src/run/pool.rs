//! Starting and ending worker threads.
//!
//! Each worker holds a clone of the problem, so none starts before there is work for it. The caller
//! starts the first, and the newest one starts the next when it sees a task that nobody has taken.

use std::panic::resume_unwind;
use std::sync::{Arc, PoisonError};
use std::thread::{self, JoinHandle};

use super::Run;
use super::worker::{Shared, Worker};
use crate::shard::ShardCut;
use crate::walk::{Goal, GoalWalker, Walk, Walker};
use crate::{Error, Problem};

/// A walk that can be copied for another thread.
pub(crate) trait Fork<'a>: Walk {
    /// Backs up to the root, and clones the problem and the goal.
    fn fork(&mut self) -> Forked<'a>;
}

/// Clones on their way to a new thread. Called there, it lends a walk of them to its argument. The
/// walker is made only then, so that choices need not be `Send`.
type Forked<'a> = Box<dyn FnOnce(&mut dyn FnMut(&mut dyn Fork<'a>)) + Send + 'a>;

impl<'a, P, G> Fork<'a> for GoalWalker<'_, P, G>
where
    P: Problem + Clone + Send + 'a,
    G: Goal<P> + Clone + Send + 'a,
{
    fn fork(&mut self) -> Forked<'a> {
        self.walker.back_up_to(0);
        let (problem, mut goal) = (self.walker.problem.clone(), self.goal.clone());
        Box::new(move |work| work(&mut Walker::new(problem).with(&mut goal)))
    }
}

/// Workers that outlive the call that started them. Dropping the pool joins them.
pub(crate) struct WorkerPool {
    shared: Arc<Shared>,
    first: Option<JoinHandle<()>>,
}

impl Drop for WorkerPool {
    fn drop(&mut self) {
        self.shared.shut_down();
        let panic = self.first.take().and_then(|thread| thread.join().err());
        if let Some(panic) = panic.filter(|_| !thread::panicking()) {
            resume_unwind(panic);
        }
    }
}

/// Stops all workers if its thread panics, so that none waits for that thread for ever.
struct ShutDownOnPanic<'a>(&'a Shared);

impl Drop for ShutDownOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.shut_down();
        }
    }
}

impl Run<'_> {
    /// Takes the search to its end on all its threads.
    pub fn complete_with_workers(&mut self, walk: &mut dyn Fork<'_>) {
        let first = self.first_worker(walk);
        self.with_workers(first, &mut |run| run.complete(walk));
    }

    /// The first worker, unless the search needs none.
    pub fn first_worker<'a>(&self, walk: &mut dyn Fork<'a>) -> Option<NewWorker<'a>> {
        let is_needed = self.threads > 1 && !self.shared.lock().is_closed();
        is_needed.then(|| NewWorker {
            forked: walk.fork(),
            shared: Arc::clone(&self.shared),
            share: self.share,
            threads: self.threads,
        })
    }

    /// Calls `drive` while the workers walk the tree. Their panic becomes ours.
    pub fn with_workers(&mut self, first: Option<NewWorker<'_>>, drive: &mut dyn FnMut(&mut Self)) {
        let shared = Arc::clone(&self.shared);
        thread::scope(|scope| {
            let _guard = ShutDownOnPanic(&shared);
            let first =
                first.and_then(|first| self.started(builder().spawn_scoped(scope, || first.run())));
            drive(self);
            shared.shut_down();
            if let Some(Err(panic)) = first.map(|thread| thread.join()) {
                resume_unwind(panic);
            }
        });
    }

    pub fn start_pool(&mut self, walk: &mut dyn Fork<'static>) -> WorkerPool {
        let first = self.first_worker(walk);
        let first = first.and_then(|first| self.started(builder().spawn(|| first.run())));
        WorkerPool { shared: Arc::clone(&self.shared), first }
    }

    /// Fails the search if its first thread could not be started.
    fn started<T>(&mut self, thread: std::io::Result<T>) -> Option<T> {
        thread.map_err(|cause| self.halt(Error::io("cannot start a thread", &cause).into())).ok()
    }
}

fn builder() -> thread::Builder {
    thread::Builder::new().name("backtrail".into())
}

/// What a worker thread starts from.
pub(crate) struct NewWorker<'a> {
    forked: Forked<'a>,
    shared: Arc<Shared>,
    share: ShardCut,
    /// This thread, and those that may follow it.
    threads: usize,
}

impl<'a> NewWorker<'a> {
    fn run(self) {
        let Self { forked, shared, share, threads } = self;
        thread::scope(|scope| {
            let _guard = ShutDownOnPanic(&shared);
            let (mut next, mut may_start_another) = (None, threads > 1);
            forked(&mut |walk| {
                walk.cursor().set_shard(share);
                serve(walk, &shared, |walk| {
                    if std::mem::take(&mut may_start_another) {
                        let shared = Arc::clone(&shared);
                        let worker =
                            Self { forked: walk.fork(), shared, share, threads: threads - 1 };
                        // If the system has no more threads, those that run do all the work.
                        next = builder().spawn_scoped(scope, || worker.run()).ok();
                    }
                });
            });
            if let Some(Err(panic)) = next.map(|thread| thread.join()) {
                resume_unwind(panic);
            }
        });
    }
}

/// Walks one assignment after another until the search shuts down.
fn serve<'a>(
    walk: &mut dyn Fork<'a>,
    shared: &Shared,
    mut on_spare_work: impl FnMut(&mut dyn Fork<'a>),
) {
    let mut worker = Worker::new();
    let mut schedule = shared.lock();
    while !shared.is_shut_down() {
        let Some((assignment, input)) = schedule.assign() else {
            schedule =
                shared.work_is_waiting.wait(schedule).unwrap_or_else(PoisonError::into_inner);
            continue;
        };
        // A new worker must first replay a path, which a search that is mostly one descent never repays.
        let repays = schedule.totals.nodes + 16 >= 2 * assignment.task.path.len() as u64;
        let has_spare_work = repays && schedule.next_to_assign().is_some();
        drop(schedule);
        if has_spare_work {
            on_spare_work(walk);
        }
        // Each worker that gets work wakes one more, who may find some too.
        shared.work_is_waiting.notify_one();
        let mut slice = worker.begin(walk, assignment, input, shared);
        let end = worker.proceed(walk, &mut slice, shared);
        schedule = worker.end(walk, slice, end, shared);
        if schedule.needs_the_caller() {
            shared.caller_is_needed.notify_one();
        }
    }
}
