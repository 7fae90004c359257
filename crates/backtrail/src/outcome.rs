//! How a search ended, and what it found.

use std::time::Duration;
use std::{fmt, io};

use crate::Count;

/// What a search found, and whether that is the answer.
///
/// "None exists" is `Ok(None)` from [`answer`](Self::answer), and "gave up" is an `Err`.
#[derive(Clone, Debug)]
#[must_use = "a search may have stopped early, or failed to write its output"]
pub struct Outcome<T> {
    pub(crate) value: T,
    pub(crate) status: Status,
    pub(crate) is_complete: bool,
    pub(crate) stats: Stats,
}

impl<T> Outcome<T> {
    /// The answer, or why the search stopped short of it.
    pub fn answer(self) -> Result<T, Stop> {
        match self.status {
            Status::Exhausted | Status::Enough => Ok(self.value),
            Status::Stopped(stop) => Err(stop),
        }
    }

    /// What was found, whether or not the search was complete: the count or the best solution so
    /// far. After a stop, a solution from [`first`](crate::Search::first) may not be the first.
    pub fn partial(self) -> T {
        self.value
    }

    /// Whether what was found is the whole answer. That holds if [`answer`](Self::answer) gives it,
    /// and also if all that failed was the last save of a checkpoint, or a shard's count has a
    /// [fraction](Stats::extra_copies).
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// How the search ended.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The work that was done.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    pub(crate) fn map<U>(self, convert: impl FnOnce(T, &Stats) -> U) -> Outcome<U> {
        let Self { value, status, is_complete, stats } = self;
        Outcome { value: convert(value, &stats), status, is_complete, stats }
    }
}

impl<T: Default> Outcome<T> {
    /// The outcome of a search that could not be done as it was asked for.
    pub(crate) fn refused(error: Error) -> Self {
        let (status, stats) = (Status::Stopped(error.into()), Stats::default());
        Self { value: T::default(), status, is_complete: false, stats }
    }
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The whole tree was searched.
    Exhausted,
    /// It found as many solutions as were asked for. There may be more.
    Enough,
    /// It gave up.
    Stopped(Stop),
}

/// Why a search gave up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The [time limit](crate::Search::timeout) passed.
    #[error("stopped at the time limit")]
    Timeout,
    /// The [node limit](crate::Search::max_nodes) was reached.
    #[error("stopped at the node limit")]
    NodeLimit,
    /// It was [cancelled](crate::Cancel).
    #[error("cancelled")]
    Cancelled,
    /// It could not go on.
    #[error(transparent)]
    Failed(#[from] Error),
}

/// Something went wrong with the output, a checkpoint or the problem's contract. The message says
/// what, where, and what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    io_kind: Option<io::ErrorKind>,
}

impl Error {
    /// What the operating system reported, if the error came from there.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    /// A failure with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), io_kind: None }
    }

    pub(crate) fn io(context: impl fmt::Display, cause: &io::Error) -> Self {
        Self { message: format!("{context}: {cause}"), io_kind: Some(cause.kind()) }
    }

    pub(crate) fn uneven_copies(count: &Count, extra: u64, copies: u64) -> Self {
        Self::new(format_args!(
            "the tree has {count} × {copies} + {extra} solutions, so it does not hold each thing \
             {copies} times, as `copies` says; symmetric solutions may have fewer copies"
        ))
    }

    pub(crate) fn order_changed(depth: usize) -> Self {
        Self::new(format_args!(
            "the choices at depth {depth} are not the same, or not in the same order, after a choice \
             has been made and undone; threads, checkpoints and shards need one order, so have \
             `undo` restore it, or have `choices` sort them"
        ))
    }

    pub(crate) fn tree_changed(depth: usize, index: u64) -> Self {
        Self::new(format_args!(
            "the search tree has changed: choice {index} at depth {depth} was valid and now is \
             not; the problem differs from the one that was saved, or breaks the contract that \
             `backtrail::check` tests"
        ))
    }
}

/// The work done by a search, including the runs that it was resumed from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The nodes entered. A subtree that a kernel takes is one node.
    pub nodes: u64,
    /// The solutions found. For [`best`](crate::Search::best), those that were an improvement.
    pub solutions: Count,
    /// In a count with [`copies`](crate::Problem::copies), the solutions that dividing by them leaves
    /// over. A shard's exact share is `solutions + extra_copies / copies`.
    pub extra_copies: u64,
    /// The subtrees that a kernel took.
    pub kernel_calls: u64,
    /// Time on the clock.
    pub elapsed: Duration,
    /// The number of threads in this run.
    pub threads: usize,
    /// Whether this run carried on from a checkpoint.
    pub resumed: bool,
}
