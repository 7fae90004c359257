//! The builder that sets up a search. Its two siblings run it.

mod one_thread;
mod solutions;
mod threads;

pub use solutions::Solutions;

use std::marker::PhantomData;
use std::num::NonZero;
use std::time::{Duration, Instant};

use crate::cancel::Brake;
use crate::forecast::{Reporter, estimate};
use crate::goals::{Counter, Visitor, Writer};
use crate::run::{Aim, Mode, Run, Step};
use crate::walk::Goal;
use crate::{
    Cancel, Checkpoint, Cluster, Count, Error, Estimate, Outcome, Output, Printer, Problem,
    Progress, Shard, Status, Stop,
};

/// More threads than this would only use up memory.
const MOST_THREADS: usize = 4096;

/// Marks a [`Search`] that runs on the caller's thread, and needs neither `Send` nor `Clone`.
#[non_exhaustive]
pub struct OneThread;

/// Marks a [`Search`] that gives each of several threads a clone of the problem.
#[non_exhaustive]
pub struct Threads;

/// A search of a [`Problem`]: set its options, then ask for `first`, `any`, `count`, `best`,
/// `visit`, `solutions` or `write`.
///
/// The answers, and their order, are the same on any number of threads.
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Search<'a, P: Problem, T = OneThread> {
    problem: P,
    options: Options<'a>,
    store_answer: Option<AsText<'a, P::Solution>>,
    threading: PhantomData<T>,
}

type AsText<'a, S> = Box<dyn FnOnce(&S) -> String + Send + 'a>;

pub(crate) struct Options<'a> {
    pub threads: usize,
    pub ordered: bool,
    pub limit: Option<u64>,
    pub max_nodes: u64,
    pub slice_nodes: u64,
    memory: Option<usize>,
    timeout: Option<Duration>,
    cancel: Cancel,
    pub progress: Option<Reporter<'a>>,
    pub checkpoint: Option<Checkpoint>,
    pub shard: Option<Shard>,
    pub cluster: Option<Box<dyn Cluster + Send + 'a>>,
    pub output: Option<Output<'a>>,
}

impl Options<'_> {
    /// Whether the search will return to nodes by their paths.
    pub fn replays(&self) -> bool {
        let Self { threads, progress, checkpoint, shard, .. } = self;
        *threads > 1 || progress.is_some() || checkpoint.is_some() || shard.is_some()
    }

    pub fn brake(&self, started: Instant) -> Brake {
        let deadline = self.timeout.and_then(|timeout| started.checked_add(timeout));
        Brake { cancel: self.cancel.clone(), deadline }
    }
}

impl<'a, P: Problem> Search<'a, P> {
    /// A search from the state that `problem` is in, on the caller's thread, with no limits.
    pub fn new(problem: P) -> Self {
        let options = Options {
            threads: 1,
            ordered: true,
            limit: None,
            max_nodes: u64::MAX,
            slice_nodes: u64::MAX,
            memory: None,
            timeout: None,
            cancel: Cancel::new(),
            progress: None,
            checkpoint: None,
            shard: None,
            cluster: None,
            output: None,
        };
        Self { problem, options, store_answer: None, threading: PhantomData }
    }
}

impl<'a, P: Problem, T> Search<'a, P, T> {
    /// Runs on `count` threads, or on every core for 0.
    pub fn threads(self, count: usize) -> Search<'a, P, Threads>
    where
        P: Clone + Send,
    {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = if count == 0 { cores() } else { count.min(MOST_THREADS) };
        let Self { problem, options, store_answer, .. } = self;
        Search {
            problem,
            options: Options { threads, ..options },
            store_answer,
            threading: PhantomData,
        }
    }

    /// Runs on every core.
    pub fn parallel(self) -> Search<'a, P, Threads>
    where
        P: Clone + Send,
    {
        self.threads(0)
    }

    /// Lets a listing come in any order, so that no thread waits for a slower one.
    pub fn unordered(mut self) -> Self {
        self.options.ordered = false;
        self
    }

    /// Ends a count or a listing at so many solutions, with [`Status::Enough`](crate::Status).
    pub fn limit(mut self, solutions: u64) -> Self {
        self.options.limit = Some(solutions);
        self
    }

    /// Gives up rather than enter more than so many nodes in this run.
    pub fn max_nodes(mut self, nodes: u64) -> Self {
        self.options.max_nodes = nodes;
        self
    }

    /// Gives up after so much time in this run.
    pub fn timeout(mut self, time: Duration) -> Self {
        self.options.timeout = Some(time);
        self
    }

    /// Caps the cache of a count whose problem has a [`key`](Problem::key), in place of
    /// [`default_memory`](crate::default_memory). The cache grows only as it fills. A full one costs
    /// time, and the count stays exact.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.options.memory = Some(bytes);
        self
    }

    /// Gives up when `cancel` is thrown.
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.options.cancel = cancel.clone();
        self
    }

    /// Calls `report` on the caller's thread, up to ten times a second.
    pub fn on_progress(mut self, report: impl FnMut(&Progress) + Send + 'a) -> Self {
        self.options.progress = Some(Box::new(report));
        self
    }

    /// Saves the search as it goes, and resumes it if it has been saved before. A resumed `visit`
    /// or `solutions` starts after the last solution that was handed out before the save.
    pub fn checkpoint(mut self, checkpoint: Checkpoint) -> Self {
        self.options.checkpoint = Some(checkpoint);
        self
    }

    /// Searches only one share of the tree. [`merge`](crate::merge) gives the whole answer from the
    /// shards' checkpoints. Where the problem has [`copies`](Problem::copies), a shard's count can
    /// have a [fraction](crate::Stats::extra_copies). It then fails unless a checkpoint keeps that.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.options.shard = Some(shard);
        self
    }

    /// Stores the solution of `first`, `any` or `best` in the checkpoint as text, so that
    /// [`merge`](crate::merge) can show it without the problem.
    pub fn store_answer(
        mut self,
        as_text: impl FnOnce(&P::Solution) -> String + Send + 'a,
    ) -> Self {
        self.store_answer = Some(Box::new(as_text));
        self
    }

    /// Makes each thread pause, and share out its work, every so many nodes. It is slow, and meant for
    /// tests: a small tree is then split and replayed as often as a large one.
    pub fn slice_nodes(mut self, nodes: u64) -> Self {
        self.options.slice_nodes = nodes.max(1);
        self
    }

    /// Has the [`RemoteWorker`](crate::RemoteWorker)s of `cluster` do the walking for `count`, `first`,
    /// `any`, `best` and `solutions`, in place of any threads. Those panic if there is also a shard.
    pub fn cluster(mut self, cluster: impl Cluster + Send + 'a) -> Self {
        self.options.cluster = Some(Box::new(cluster));
        self
    }

    /// Forecasts `visit`, in about a second and on one thread. Limits on solutions and nodes, and
    /// bounds, are left out of account, so `first` and `best` may end much sooner.
    pub fn estimate(self) -> Result<Estimate, Stop> {
        self.forecast(Visitor::new(|_: &P| {}), 1)
    }

    /// Forecasts `count`, which a kernel may make much faster than `visit`. What a
    /// [`key`](Problem::key) saves cannot be foreseen: see [`Estimate::shares_counts`].
    pub fn estimate_count(self) -> Result<Estimate, Stop> {
        let copies = self.problem.copies().max(1);
        let counter = Counter::new(&self.problem, self.options.memory);
        self.forecast(counter, copies)
    }

    /// Forecasts `write`, to an output that takes no time.
    pub fn estimate_write(self, printer: impl Printer<P>) -> Result<Estimate, Stop> {
        self.forecast(Writer::new(printer, &[], 1), 1)
    }

    fn forecast(self, goal: impl Goal<P>, copies: u64) -> Result<Estimate, Stop> {
        let whole = estimate(self.problem, goal, &self.options.brake(Instant::now()))?;
        let shards = self.options.shard.map_or(1.0, |shard| shard.of as f64);
        Ok(Estimate {
            nodes: whole.nodes.divided_by(shards),
            solutions: whole.solutions.divided_by(shards * copies as f64),
            seconds: whole.seconds.divided_by(shards * self.options.threads as f64),
            ..whole
        })
    }

    fn start<G: Goal<P>>(self, goal: G, aim: Aim, name: &'static str) -> Run<'a, P, G> {
        Run::new(self.problem, goal, Mode { aim, name, copies: 1 }, self.options)
    }

    /// Starts a listing. With `in_batches` its solutions come from the run's steps.
    fn start_listing<G: Goal<P>>(self, goal: G, in_batches: bool) -> Run<'a, P, G> {
        let ordered = self.options.ordered;
        let aim = if in_batches { Aim::List { ordered } } else { Aim::Count };
        let name = match (self.options.output.is_some(), ordered) {
            (true, true) => "write",
            (true, false) => "write unordered",
            (false, true) => "visit",
            (false, false) => "visit unordered",
        };
        self.start(goal, aim, name)
    }

    /// `work` is given the run, and must take it to its end.
    fn count_with(self, work: impl FnOnce(&mut Run<'a, P, Counter>)) -> Outcome<Count> {
        let mode = Mode { aim: Aim::Count, name: "count", copies: self.problem.copies().max(1) };
        let counter = Counter::new(&self.problem, self.options.memory);
        let (copies, is_saved) = (mode.copies, self.options.checkpoint.is_some());
        let is_shard = self.options.shard.is_some_and(|shard| shard.of > 1);
        let mut run = Run::new(self.problem, counter, mode, self.options);
        work(&mut run);
        let mut outcome = run.finish(None).map(|(), stats| stats.solutions.clone());
        let (count, extra) = (&outcome.value, outcome.stats.extra_copies);
        if outcome.status == Status::Exhausted && extra > 0 && !(is_shard && is_saved) {
            let error = match is_shard {
                true => Error::new(format_args!(
                    "this shard's count is {count} and {extra}/{copies}; give each shard a \
                     checkpoint, and `merge` them for the whole number"
                )),
                false => Error::uneven_copies(count, extra, copies),
            };
            (outcome.status, outcome.is_complete) = (Status::Stopped(error.into()), is_shard);
        }
        outcome
    }

    fn pick_with<G: Goal<P, Batch = Option<P::Solution>>>(
        mut self,
        goal: G,
        aim: Aim,
        work: impl FnOnce(&mut Run<'a, P, G>),
    ) -> Outcome<Option<P::Solution>> {
        let as_text = self.store_answer.take().filter(|_| self.options.checkpoint.is_some());
        let name = match aim {
            Aim::Any => "any",
            Aim::Best => "best",
            _ => "first",
        };
        let mut run = self.start(goal, aim, name);
        work(&mut run);
        let winner = run.winner();
        let answer = as_text.zip(winner.as_ref()).map(|(as_text, winner)| as_text(winner));
        run.finish(answer).map(|(), _| winner)
    }

    fn start_writing<W: Printer<P>>(
        mut self,
        writer: Writer<W>,
        output: Output<'a>,
    ) -> Run<'a, P, Writer<W>> {
        self.options.output = Some(output);
        self.start_listing(writer, true)
    }
}

fn run_to_the_end<P: Problem, G: Goal<P>>(run: &mut Run<'_, P, G>) {
    if let Err(stop) = Stop::catch(|| while !matches!(run.step(), Step::Over) {}) {
        run.lose_place(stop);
    }
}

fn write_to_the_end<P: Problem, W: Printer<P>>(run: &mut Run<'_, P, Writer<W>>) {
    loop {
        match run.step() {
            Step::Delivered(delivery) => match run.write(&delivery.batch) {
                Ok(()) => run.recycle(delivery.batch),
                Err(error) => return run.abandon(error),
            },
            Step::Walked => {}
            Step::Over => return,
        }
    }
}

/// Sums up a listing: its value is the number of solutions.
fn finish_listing<P: Problem, G: Goal<P>>(run: &mut Run<'_, P, G>) -> Outcome<u64> {
    run.finish(None).map(|(), stats| stats.solutions.to_u64().unwrap_or(u64::MAX))
}
