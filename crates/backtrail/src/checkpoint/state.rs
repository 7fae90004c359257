//! Checkpoints of methods that walk no tree, and keep a state of their own.

use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Checkpoint, CheckpointFile, Identity, Saved};
use crate::Error;
use crate::schedule::Tally;
use crate::shard::ShardCut;
use crate::task::Task;
use crate::walk::Candidate;

/// What a method that looks for one solution saves in a [`StateFile`].
#[derive(Clone, Debug, Default)]
pub struct SavedState<T> {
    /// Whatever it needs in order to go on.
    pub state: T,
    /// Whether it has nothing left to do.
    pub is_finished: bool,
    /// The time of all its runs.
    pub elapsed: Duration,
    /// Its solution as text, for [`merge`](crate::merge).
    pub answer: Option<String>,
}

/// A [`Checkpoint`] that is open for a method other than a search. It is locked, checked and
/// replaced just as a search's is.
pub struct StateFile(CheckpointFile);

impl StateFile {
    /// Takes the file for this process, and reads what it holds. `mode` names the question.
    pub fn open<T: DeserializeOwned>(
        checkpoint: Checkpoint,
        mode: &str,
    ) -> Result<(Self, Option<SavedState<T>>), Error> {
        let (name, identity) = (checkpoint.file.clone(), Identity::new(&checkpoint, mode, 1, None));
        let (file, saved) = CheckpointFile::open(checkpoint, identity, None)?;
        let Some(Saved { tasks, elapsed_ms, answer, state, .. }) = saved else {
            return Ok((Self(file), None));
        };
        let state = serde_json::from_value(state.unwrap_or_default())
            .map_err(|cause| Error::new(format_args!("{} is damaged: {cause}", name.display())))?;
        let (is_finished, elapsed) = (tasks.is_empty(), Duration::from_millis(elapsed_ms));
        Ok((Self(file), Some(SavedState { state, is_finished, elapsed, answer })))
    }

    /// The name of the problem that `file` is a checkpoint of, if it is a sound one.
    pub fn problem_of(file: &Path) -> Option<String> {
        Saved::read(file).ok().map(|saved| saved.identity.problem)
    }

    /// Whether the interval has passed since the last save.
    pub fn is_due(&self) -> bool {
        self.0.is_due()
    }

    /// Replaces what the file holds.
    pub fn save<T: Serialize>(&mut self, saved: SavedState<T>) -> Result<(), Error> {
        let SavedState { state, is_finished, elapsed, answer } = saved;
        let mark = || Candidate { rank: 0, tiebreak: String::new(), path: Vec::new() };
        self.0.save(&Saved {
            identity: self.0.identity().clone(),
            share: ShardCut::WHOLE,
            tasks: if is_finished { Vec::new() } else { vec![Task::whole_tree()] },
            tally: Tally { candidate: answer.is_some().then(mark), ..Tally::default() },
            elapsed_ms: elapsed.as_millis() as u64,
            written: None,
            answer,
            state: Some(serde_json::to_value(state).map_err(Error::new)?),
        })
    }
}
