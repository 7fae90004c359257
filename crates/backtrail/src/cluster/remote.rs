//! The far side: walking one job after another.

use std::time::Instant;

use super::{Errand, Findings, Job, Report, encode};
use crate::goals::{Counter, Finder, Optimizer, Tracer};
use crate::task::Task;
use crate::walk::{Brief, Budget, Goal, OrderCheck, Pace, Trails, Walker};
use crate::{Error, Objective, Problem, Watch};

/// Works on the jobs of one search. Keeping it between them keeps its place and its shared counts.
pub struct RemoteWorker<P: Problem> {
    walking: Walking<P>,
    counter: Counter,
    optimize: Option<Optimize<P>>,
}

type Optimize<P> = fn(&mut Walking<P>, &Job) -> Result<Findings, Error>;

struct Walking<P: Problem> {
    walker: Walker<P>,
    pace: Pace,
    order: OrderCheck,
    most_nodes: u64,
}

impl<P: Problem> RemoteWorker<P> {
    /// A worker whose shared counts take at most `memory` bytes.
    pub fn new(problem: P, memory: usize) -> Self {
        let counter = Counter::new(&problem, Some(memory));
        let walking = Walking {
            walker: Walker::new(problem),
            pace: Pace::new(),
            order: OrderCheck::new(),
            most_nodes: u64::MAX,
        };
        Self { walking, counter, optimize: None }
    }

    /// Lets it work for `best` too.
    #[must_use]
    pub fn optimizing(self) -> Self
    where
        P: Objective,
    {
        Self {
            optimize: Some(|walking, job| walking.work(&mut Optimizer::new(), job, nothing)),
            ..self
        }
    }

    /// Ends each job after so many nodes, if its time has not run out. Simulations use it.
    pub fn set_most_nodes(&mut self, nodes: u64) {
        self.walking.most_nodes = nodes;
    }

    /// Does a job, and returns its report.
    pub fn work(&mut self, job: &str) -> Result<String, Error> {
        let job: Job = serde_json::from_str(job)
            .map_err(|cause| Error::new(format_args!("a job is unreadable: {cause}")))?;
        let walking = &mut self.walking;
        let findings = match (job.errand, self.optimize) {
            (Errand::Count, _) => walking.work(&mut self.counter, &job, nothing),
            (Errand::Find, _) => walking.work(&mut Finder::new(), &job, nothing),
            (Errand::Trace, _) => walking.work(&mut Tracer::default(), &job, |trails| trails),
            (Errand::Optimize, Some(optimize)) => optimize(walking, &job),
            (Errand::Optimize, None) => Err(Error::new("this worker's problem has no objective")),
        };
        Ok(encode(&Report { id: job.id, findings: findings.map_err(|error| error.to_string()) }))
    }
}

impl<P: Problem> Walking<P> {
    fn work<G: Goal<P>>(
        &mut self,
        goal: &mut G,
        job: &Job,
        trails: fn(G::Batch) -> Trails,
    ) -> Result<Findings, Error> {
        self.walker.start(&job.task)?;
        self.order.run(&mut self.walker, &job.task, &Watch::never())?;
        goal.begin(Brief { room: job.room, rival: job.rival.clone(), spare: G::Batch::default() });
        let budget =
            Budget { nodes: job.nodes.min(self.most_nodes), end: Instant::now() + job.time };
        let is_finished = self.pace.walk(&mut self.walker, goal, budget, &|| false) == Some(true);
        let (harvest, nodes) = (goal.end(), self.walker.nodes);
        Ok(Findings {
            found: harvest.found,
            kernel_calls: harvest.kernel_calls,
            mark: harvest.mark,
            trails: trails(harvest.batch),
            nodes,
            rest: if is_finished { Vec::new() } else { self.rest(job)? },
        })
    }

    fn rest(&mut self, job: &Job) -> Result<Vec<Task>, Error> {
        let mut pieces = self.walker.rest_in_pieces(&job.task.path, job.ranges);
        self.order.run(&mut self.walker, &pieces[0], &Watch::never())?;
        // The last piece holds all the shallower levels. Each cut takes the shallowest that is open.
        let (mut last, mut shallow) = (pieces.pop(), Vec::new());
        while let Some(task) =
            last.take_if(|task| task.floor + 1 < task.path.len() && shallow.len() < job.levels)
        {
            let level = task.floor;
            let mut halves = task.split(level, std::iter::empty(), u64::MAX).into_iter();
            last = halves.next().map(|inner| Task { floor: level + 1, until: u64::MAX, ..inner });
            for later in halves {
                shallow.extend(self.unless_empty(later)?);
            }
        }
        let all =
            pieces.into_iter().chain(last).filter_map(|task| self.unless_empty(task).transpose());
        all.chain(shallow.into_iter().rev().map(Ok)).collect()
    }

    /// An empty piece would cost a round trip.
    fn unless_empty(&mut self, task: Task) -> Result<Option<Task>, Error> {
        self.walker.start(&task)?;
        Ok(Some(task).filter(|task| task.floor + 1 != task.path.len() || self.walker.has_next()))
    }
}

fn nothing<B>(_: B) -> Trails {
    Trails::default()
}
