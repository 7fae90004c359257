//! Saving a search to a file, and picking it up again.

mod file;
mod format;
mod lock;
mod merge;
mod state;

pub(crate) use file::{CheckpointFile, if_supported, resolve};
pub(crate) use format::{Identity, Saved};
pub use merge::{Merged, merge};
pub use state::{SavedState, StateFile};

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::KeptTally;

/// A file that a search saves itself to, and resumes from if it is there.
///
/// The search saves when it starts, at intervals, and when it ends for any reason, a panic included. A file that is
/// damaged or belongs to another search makes it [fail](crate::Stop::Failed), and is left as it is.
/// The number of threads, the time limit and the node limit may differ from run to run.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    file: PathBuf,
    problem: String,
    input: String,
    former_input: Option<String>,
    tree_version: u32,
    shards_as: Option<String>,
    key_name: Option<String>,
    pub(crate) kept_tally: Option<Arc<dyn KeptTally>>,
    every: Duration,
}

impl Checkpoint {
    /// A checkpoint of the `problem` with this name. `input` is text, of any length, that differs
    /// whenever the tree or the printed solutions do.
    pub fn new(file: impl Into<PathBuf>, problem: impl Into<String>, input: impl Display) -> Self {
        Self {
            file: file.into(),
            problem: problem.into(),
            input: input.to_string(),
            former_input: None,
            tree_version: 1,
            shards_as: None,
            key_name: None,
            kept_tally: None,
            every: Duration::from_secs(30),
        }
    }

    /// The version of the problem's choices and their order, 1 by default. Raise it when they
    /// change, so that older files are refused instead of giving a wrong answer.
    #[must_use]
    pub fn tree_version(mut self, version: u32) -> Self {
        self.tree_version = version;
        self
    }

    /// Lets the shards of a count merge with those of another `problem`. Both trees must be the same
    /// down to the depth of the shards, with the same count below each node there.
    #[must_use]
    pub fn shards_as(mut self, problem: impl Into<String>) -> Self {
        self.shards_as = Some(problem.into());
        self
    }

    /// The text that an earlier version of the program gave for the same input. A file that has it
    /// is resumed too, and has the new text from then on.
    #[must_use]
    pub fn formerly(mut self, input: impl Display) -> Self {
        self.former_input = Some(input.to_string());
        self
    }

    /// Names the key of a [`tally`](crate::Search::tally). A tally by another name is refused the
    /// file, and `backtrail merge` heads its table with the name, up to any ` #`.
    #[must_use]
    pub fn tally_by(mut self, name: impl Into<String>) -> Self {
        self.key_name = Some(name.into());
        self
    }

    /// Makes the checkpoint of [`solutions`](crate::Search::solutions) that of a tally, which their
    /// consumer keeps. It serves keys that only the caller's thread can find, such as Python's.
    #[must_use]
    pub fn of_tally(mut self, kept: Arc<dyn KeptTally>) -> Self {
        self.kept_tally = Some(kept);
        self
    }

    /// The time between saves, 30 seconds by default.
    #[must_use]
    pub fn every(mut self, interval: Duration) -> Self {
        self.every = interval;
        self
    }
}
