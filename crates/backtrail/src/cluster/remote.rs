//! The far side: walking one job after another.

use web_time::Instant;

use super::{Job, Reply, encode};
use crate::goals::{BestSolution, Counter, Finder, Optimizer, PathRecorder, Tallier};
use crate::schedule::{Aim, Report};
use crate::strategy::{Limited, Metered};
use crate::task::Task;
use crate::walk::{Cursor, OrderCheck, Pacer, SliceBudget, SliceEnd, SliceInput, Walk, Walker};
use crate::{Error, Objective, Problem, TallyKey, Watch};

/// Works on the jobs of one search, which a [`Cluster`](crate::Cluster) brings. Keep it between jobs:
/// it then replays less, and keeps its cache of counts.
pub struct RemoteWorker<P: Problem> {
    walker: Walker<P>,
    runner: JobRunner,
    counter: Counter,
    optimize: Option<Work<P>>,
    round: Option<Work<P>>,
    tally: Option<TallyWork<P>>,
}

type Work<P> = fn(&mut JobRunner, &mut Walker<P>, &Job) -> Result<Report, Error>;
type TallyWork<P> =
    Box<dyn Fn(&mut JobRunner, &mut Walker<P>, &Job) -> Result<Report, Error> + Send>;

impl<P: Problem> RemoteWorker<P> {
    /// A worker whose cache of counts takes at most `memory` bytes.
    pub fn new(problem: P, memory: usize) -> Self {
        let counter = Counter::new(&problem, Some(memory));
        let runner =
            JobRunner { pacer: Pacer::new(), order: OrderCheck::new(), most_nodes: u64::MAX };
        Self {
            walker: Walker::new(problem),
            runner,
            counter,
            optimize: None,
            round: None,
            tally: None,
        }
    }

    /// Lets it work for `best` too.
    #[must_use]
    pub fn optimizing(mut self) -> Self
    where
        P: Objective,
    {
        self.optimize = Some(|runner, walker, job| {
            runner.run(&mut walker.with(&mut Optimizer::new(&BestSolution::new(), &|_| {})), job)
        });
        self
    }

    /// Lets it work for `best`, with or without a [`Strategy`](crate::Strategy).
    #[must_use]
    pub fn with_strategies(self) -> Self
    where
        P: Objective + Clone,
    {
        let round: Work<P> = |runner, walker, job| {
            let strategy = job.round.as_ref().expect("the job is of a round").strategy;
            walker.back_up_to(0);
            let mut walker = Walker::new(Metered::new(walker.problem.clone(), strategy));
            let winner = BestSolution::new();
            let mut goal = Limited::new(Optimizer::new(&winner, &|_| {}));
            let report = runner.run(&mut walker.with(&mut goal), job);
            // The clone may share its state with the original, as in Python.
            walker.back_up_to(0);
            report
        };
        Self { round: Some(round), ..self.optimizing() }
    }

    /// Lets it work for a `tally` by `key` too.
    #[must_use]
    pub fn tallying<K: TallyKey>(mut self, key: impl Fn(&P) -> K + Clone + Send + 'static) -> Self
    where
        P: 'static,
    {
        self.tally = Some(Box::new(move |runner, walker, job| {
            runner.run(&mut walker.with(&mut Tallier::new(key.clone())), job)
        }));
        self
    }

    /// Ends each job after so many nodes, if its time has not run out. Simulations use it.
    pub fn set_most_nodes(&mut self, nodes: u64) {
        self.runner.most_nodes = nodes;
    }

    /// Does a job, and returns its report.
    pub fn work(&mut self, job: &str) -> Result<String, Error> {
        let Self { walker, runner, counter, optimize, round, tally } = self;
        reply_to(job, &mut |job| match (job.aim, *optimize) {
            (Aim::Count, _) => runner.run(&mut walker.with(counter), job),
            (Aim::Tally, _) => match tally {
                Some(tally) => tally(runner, walker, job),
                None => Err(Error::new("this worker's tally has no key")),
            },
            (Aim::First | Aim::Any, _) => {
                runner.run(&mut walker.with(&mut Finder::new(&BestSolution::new())), job)
            }
            (Aim::List { .. }, _) => {
                runner.run(&mut walker.with(&mut PathRecorder::default()), job)
            }
            (Aim::Best, _) if job.round.is_some() => match round {
                Some(round) => round(runner, walker, job),
                None => Err(Error::new("this worker was not made `with_strategies`")),
            },
            (Aim::Best, Some(optimize)) => optimize(runner, walker, job),
            (Aim::Best, None) => Err(Error::new("this worker's problem has no objective")),
        })
    }
}

fn reply_to(
    job: &str,
    run: &mut dyn FnMut(&Job) -> Result<Report, Error>,
) -> Result<String, Error> {
    let job: Job = serde_json::from_str(job)
        .map_err(|cause| Error::new(format_args!("a job is unreadable: {cause}")))?;
    Ok(encode(&Reply { id: job.id, report: run(&job).map_err(|error| error.to_string()) }))
}

/// The part of a worker that does not depend on the problem.
struct JobRunner {
    pacer: Pacer,
    order: OrderCheck,
    most_nodes: u64,
}

impl JobRunner {
    fn run(&mut self, walk: &mut dyn Walk, job: &Job) -> Result<Report, Error> {
        walk.cursor().start(&job.task)?;
        self.order.run(walk.cursor(), &job.task, &Watch::never())?;
        let incumbent = job.incumbent.clone();
        let round_limit = job.round.as_ref().map_or(u64::MAX, |round| round.limit);
        walk.collector().begin(SliceInput {
            room: job.room,
            incumbent,
            round_limit,
            ..SliceInput::unlimited()
        });
        let mut budget =
            SliceBudget::new(job.nodes.min(self.most_nodes), Instant::now() + job.time);
        let end = self.pacer.walk(&mut budget, &|| false, |limits| walk.advance(limits));
        let mut findings = walk.collector().end();
        findings.fault.take().map_or(Ok(()), Err)?;
        let rest =
            if end == SliceEnd::Finished { Vec::new() } else { self.rest(walk.cursor(), job)? };
        Ok(Report { findings, nodes: budget.nodes + walk.cursor().take_kernel_nodes(), rest })
    }

    /// What is left of the job's task, cut as the job asks.
    fn rest(&mut self, cursor: &mut dyn Cursor, job: &Job) -> Result<Vec<Task>, Error> {
        let mut pieces = cursor.rest_in_pieces(&job.task.path, job.ranges);
        self.order.run(cursor, &pieces[0], &Watch::never())?;
        // The last piece holds all the shallower levels. Each cut takes the shallowest that is open.
        let (mut last, mut shallow) = (pieces.pop(), Vec::new());
        while let Some(task) =
            last.take_if(|task| task.floor + 1 < task.path.len() && shallow.len() < job.levels)
        {
            let level = task.floor;
            let mut halves = task.split(level, std::iter::empty(), u64::MAX).into_iter();
            last = halves.next().map(|inner| Task { floor: level + 1, until: u64::MAX, ..inner });
            for later in halves {
                shallow.extend(unless_empty(cursor, later)?);
            }
        }
        let all = pieces
            .into_iter()
            .chain(last)
            .filter_map(|task| unless_empty(cursor, task).transpose());
        all.chain(shallow.into_iter().rev().map(Ok)).collect()
    }
}

/// An empty piece would cost a round trip.
fn unless_empty(cursor: &mut dyn Cursor, task: Task) -> Result<Option<Task>, Error> {
    cursor.start(&task)?;
    Ok(Some(task).filter(|task| task.floor + 1 != task.path.len() || cursor.has_next()))
}
