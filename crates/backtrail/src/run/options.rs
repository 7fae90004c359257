//! What a run is asked for, and within which limits.

use std::time::Duration;

use web_time::Instant;

use crate::cancel::StopCondition;
use crate::forecast::Reporter;
use crate::schedule::Aim;
use crate::strategy::Method;
use crate::{Cancel, Checkpoint, Cluster, ExactRank, Output, Shard};

/// A kind of search.
#[derive(Clone, Copy)]
pub(crate) enum Mode {
    /// The number of solutions, divided by `copies`.
    Count {
        copies: u64,
    },
    /// The same for each key.
    Tally {
        copies: u64,
    },
    First,
    Any,
    Best,
    /// A listing that the caller's thread walks itself.
    Visit,
    /// A listing whose solutions reach the caller's thread as batches of paths.
    Replay,
    /// A listing whose solutions reach the caller's thread as batches of text.
    Write,
}

impl Mode {
    pub(super) fn aim(self, ordered: bool) -> Aim {
        match self {
            Self::Count { .. } | Self::Visit => Aim::Count,
            Self::Tally { .. } => Aim::Tally,
            Self::First => Aim::First,
            Self::Any => Aim::Any,
            Self::Best => Aim::Best,
            Self::Replay | Self::Write => Aim::List { ordered },
        }
    }

    /// Its name in checkpoints.
    pub(super) fn name(self, ordered: bool) -> &'static str {
        match self {
            Self::Count { .. } => "count",
            Self::Tally { .. } => "tally",
            Self::First => "first",
            Self::Any => "any",
            Self::Best => "best",
            Self::Visit | Self::Replay if ordered => "visit",
            Self::Visit | Self::Replay => "visit unordered",
            Self::Write if ordered => "write",
            Self::Write => "write unordered",
        }
    }
}

/// The settings of a [`Search`](crate::Search), whose methods describe them.
#[derive(Default)]
pub(crate) struct Options<'a> {
    pub threads: usize,
    pub unordered: bool,
    /// Whether to note what each slice of a count finds, for a sample.
    pub keeps_slices: bool,
    pub limit: Option<u64>,
    pub starting_bound: Option<ExactRank>,
    pub method: Option<Method>,
    pub max_nodes: Option<u64>,
    pub slice_nodes: Option<u64>,
    pub memory: Option<usize>,
    pub timeout: Option<Duration>,
    pub cancel: Cancel,
    pub progress: Option<Reporter<'a>>,
    pub checkpoint: Option<Checkpoint>,
    pub shard: Option<Shard>,
    pub cluster: Option<Box<dyn Cluster + Send + 'a>>,
    pub output: Option<Output<'a>>,
}

impl Options<'_> {
    /// Whether the search will return to nodes by their paths.
    pub fn replays(&self) -> bool {
        let Self { threads, progress, checkpoint, shard, method, .. } = self;
        *threads > 1
            || progress.is_some()
            || checkpoint.is_some()
            || shard.is_some()
            || method.is_some()
            || self.keeps_slices
    }

    pub fn stop_condition(&self, started: Instant) -> StopCondition {
        let deadline = self.timeout.and_then(|timeout| started.checked_add(timeout));
        StopCondition { cancel: self.cancel.clone(), deadline }
    }
}
