//! What a user asks, and under which limits.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use backtrail::{Cancel, Cluster, KeptTally, Output, Progress, Shard, Stop};
use backtrail_problems::Format;
use web_time::Instant;

use crate::{Bounds, SolverStats};

/// What a user wants to know about a problem's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Every solution, in order.
    All,
    /// The first solution in that order.
    First,
    /// Some solution, as soon as possible.
    Any,
    /// One solution, which is the same on every run but need not be the first.
    One,
    /// A solution with the best objective.
    Best,
    /// The first in order of those.
    FirstBest,
    /// Different solutions that no other beats, best first.
    Top {
        /// How many are wanted.
        size: usize,
    },
    /// The number of solutions.
    Count,
    /// The number of paths or cycles of each length.
    CountByLength,
    /// Different solutions, drawn uniformly.
    Sample {
        /// How many to draw.
        size: usize,
        /// What fixes the draw.
        seed: u64,
    },
}

impl Question {
    /// Whether the answer depends on the objective.
    pub fn is_optimizing(self) -> bool {
        matches!(self, Self::Best | Self::FirstBest | Self::Top { .. })
    }

    /// Whether the answer is numbers, and no solution.
    pub fn is_counting(self) -> bool {
        matches!(self, Self::Count | Self::CountByLength)
    }
}

/// A question, with everything that a front end says about how to answer it.
pub struct Request<'a> {
    /// What is asked.
    pub question: Question,
    /// The limits and the resources.
    pub settings: Settings,
    /// The form of the answer.
    pub delivery: Delivery<'a>,
}

impl Request<'_> {
    /// A request for values.
    pub fn new(question: Question, settings: Settings) -> Self {
        Self { question, settings, delivery: Delivery::Values }
    }

    /// Whether it is for a count of every solution, by this process, and not for a forecast.
    pub(crate) fn is_plain_count(&self) -> bool {
        self.question.is_counting()
            && self.settings.limit.is_none()
            && self.settings.cluster.is_none()
            && !matches!(self.delivery, Delivery::Estimate(_))
    }

    /// A setting that only a search of a tree can honour, spelt as its flag.
    pub fn tree_setting(&self) -> Option<&'static str> {
        let settings = [
            (self.settings.checkpoint.is_some(), "--checkpoint"),
            (self.settings.shard.is_some(), "--shard"),
            (self.settings.max_nodes.is_some(), "--max-nodes"),
            (matches!(self.delivery, Delivery::Estimate(_)), "--estimate"),
        ];
        settings.into_iter().find_map(|(is_given, flag)| is_given.then_some(flag))
    }
}

/// The form in which an answer is wanted.
pub enum Delivery<'a> {
    /// As values.
    Values,
    /// The same, but a search writes its listing to this output, on all its threads. One that the
    /// solver helps with still comes as values.
    Written(Format, Output<'a>),
    /// A forecast of the search in its place. A listing is forecast in this format.
    Estimate(Format),
}

/// The options that all problems share.
#[derive(Default)]
pub struct Settings {
    /// The number of threads, where 0 stands for all cores.
    pub threads: usize,
    /// Ends a count or a listing at so many solutions.
    pub limit: Option<u64>,
    /// Lets a listing come in any order.
    pub unordered: bool,
    /// When to give up.
    pub deadline: Option<Instant>,
    /// Gives up after so many nodes.
    pub max_nodes: Option<u64>,
    /// The most bytes for a count's cache, in place of the default.
    pub memory: Option<usize>,
    /// The one share of the tree to search.
    pub shard: Option<Shard>,
    /// Where to save the search, and to resume it from.
    pub checkpoint: Option<Saving>,
    /// Stops the work from outside.
    pub cancel: Cancel,
    /// It is called on the caller's thread, up to ten times a second.
    pub progress: Option<Reporter>,
    /// Other processes that walk the tree, in place of threads.
    pub cluster: Option<Box<dyn Cluster + Send>>,
}

type Reporter = Arc<dyn Fn(Report<'_>) + Send + Sync>;

impl Settings {
    /// Why the work should stop now, if it should.
    pub fn stop(&self) -> Option<Stop> {
        stop(&self.cancel, self.deadline)
    }

    /// The number of threads, with 0 made the number of cores.
    pub fn thread_count(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads,
        }
    }

    /// Passes news on to whoever has asked for it.
    pub fn report(&self, report: Report<'_>) {
        if let Some(progress) = &self.progress {
            progress(report);
        }
    }
}

pub(crate) fn stop(cancel: &Cancel, deadline: Option<Instant>) -> Option<Stop> {
    if cancel.is_cancelled() {
        return Some(Stop::Cancelled);
    }
    deadline.is_some_and(|deadline| Instant::now() >= deadline).then_some(Stop::Timeout)
}

/// A checkpoint file, and what the front end adds to it.
#[derive(Default)]
pub struct Saving {
    /// The file.
    pub file: PathBuf,
    /// The time between saves, in place of the default.
    pub every: Option<Duration>,
    /// What identifies the input, beyond what the entry knows.
    pub identity: String,
    /// The same as an earlier release wrote it, if that differs.
    pub former_identity: Option<String>,
    /// Whether to keep a solution as a [`StoredAnswer`](crate::StoredAnswer), for merging.
    pub stores_answer: bool,
    /// The name of a tally's key.
    pub key_name: Option<String>,
    /// The tally that the consumer of a listing keeps.
    pub kept_tally: Option<Arc<dyn KeptTally>>,
}

/// News of work that is going on.
#[derive(Clone, Copy)]
pub enum Report<'a> {
    /// How far a search has come, and what it knows of the best objective.
    Search(&'a Progress, &'a Bounds),
    /// Where the solver stands.
    Solver(&'a SolverStats),
    /// What is known so far of the best objective.
    Bounds(&'a Bounds),
    /// The share of a direct method's work that is done, from 0 to 1.
    Share(f64),
    /// A direct method has given up after some time, and a slower search takes over.
    Fallback,
}
