//! The builder that sets up a search. `one_thread` and `threads` have the methods that run it.

mod best;
mod one_thread;
mod sample;
mod solutions;
mod strategies;
mod tally;
mod threads;
mod try_visit;

pub use solutions::Solutions;
pub use strategies::{WithRestarts, WithStrategy};

use std::marker::PhantomData;
use std::num::NonZero;
use std::time::Duration;

use web_time::Instant;

use self::best::OnImprovement;
use crate::forecast::estimate;
use crate::goals::{BestSolution, Counter, Visitor, Writer};
use crate::run::{Mode, Options, Run};
use crate::walk::{Goal, GoalWalker, Walker};
use crate::{
    Cancel, Checkpoint, Cluster, Count, Estimate, Outcome, Printer, Problem, Progress, Shard, Stop,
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
    on_improvement: Option<OnImprovement<'a, P>>,
    threading: PhantomData<T>,
}

type AsText<'a, S> = Box<dyn FnOnce(&S) -> String + Send + 'a>;

impl<'a, P: Problem> Search<'a, P> {
    /// A search from the state that `problem` is in, on the caller's thread, with no limits.
    pub fn new(problem: P) -> Self {
        let options = Options { threads: 1, ..Options::default() };
        Self { problem, options, store_answer: None, on_improvement: None, threading: PhantomData }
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
        let Self { problem, options, store_answer, on_improvement, .. } = self;
        let options = Options { threads, ..options };
        Search { problem, options, store_answer, on_improvement, threading: PhantomData }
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
        self.options.unordered = true;
        self
    }

    /// Ends a count or a listing at so many solutions, with [`Status::Enough`](crate::Status).
    pub fn limit(mut self, solutions: u64) -> Self {
        self.options.limit = Some(solutions);
        self
    }

    /// Gives up rather than enter more than so many nodes in this run.
    pub fn max_nodes(mut self, nodes: u64) -> Self {
        self.options.max_nodes = Some(nodes);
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
        self.options.slice_nodes = Some(nodes.max(1));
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

    fn forecast(self, mut goal: impl Goal<P>, copies: u64) -> Result<Estimate, Stop> {
        let whole = estimate(
            &mut Walker::new(self.problem).with(&mut goal),
            &self.options.stop_condition(Instant::now()),
        )?;
        let shards = self.options.shard.map_or(1.0, |shard| shard.of as f64);
        Ok(Estimate {
            nodes: whole.nodes.divided_by(shards),
            solutions: whole.solutions.divided_by(shards * copies as f64),
            seconds: whole.seconds.divided_by(shards * self.options.threads as f64),
            ..whole
        })
    }

    fn start(self, mode: Mode) -> (Run<'a>, Walker<P>) {
        let mut walker = Walker::new(self.problem);
        (Run::new(&mut walker, mode, self.options), walker)
    }

    fn count_with(self, complete: Complete<P, Counter>) -> Outcome<Count> {
        let mode = Mode::Count { copies: self.problem.copies().max(1) };
        let mut counter = Counter::new(&self.problem, self.options.memory);
        let is_saved = self.options.checkpoint.is_some();
        let (mut run, mut walker) = self.start(mode);
        let walk = &mut walker.with(&mut counter);
        complete(&mut run, walk);
        run.finish_count(walk, is_saved)
    }

    fn list_with<G: Goal<P>>(
        self,
        mode: Mode,
        mut goal: G,
        complete: Complete<P, G>,
    ) -> Outcome<u64> {
        let (mut run, mut walker) = self.start(mode);
        let walk = &mut walker.with(&mut goal);
        complete(&mut run, walk);
        run.finish_listing(walk)
    }

    /// Searches for one solution, with a `goal` that leaves it in `winner`.
    fn pick_with<G: Goal<P>>(
        mut self,
        mode: Mode,
        mut goal: G,
        winner: &BestSolution<P::Solution>,
        complete: Complete<P, G>,
    ) -> Outcome<Option<P::Solution>> {
        let as_text = self.store_answer.take().filter(|_| self.options.checkpoint.is_some());
        let (mut run, mut walker) = self.start(mode);
        complete(&mut run, &mut walker.with(&mut goal));
        let solution = run.candidate().and_then(|best| match winner.take() {
            Some((kept, solution)) if kept.path == best.path || run.has_unwound => Some(solution),
            _ if run.has_unwound => None,
            // An earlier run or another process found it.
            _ => walker.solution_at(&best.path).map_err(|error| run.abandon(error)).ok(),
        });
        let answer = as_text.zip(solution.as_ref()).map(|(as_text, solution)| as_text(solution));
        run.finish(&mut walker.with(&mut goal), answer).map(|(), _| solution)
    }
}

/// Takes a run to its end, on one thread or on several.
type Complete<P, G> = fn(&mut Run<'_>, &mut GoalWalker<'_, P, G>);
