//! Checkpoints of methods that walk no tree, and keep a state of their own.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::format::TALLY;
use super::{Checkpoint, CheckpointFile, Identity, Saved};
use crate::schedule::Totals;
use crate::shard::ShardCut;
use crate::task::Task;
use crate::walk::Candidate;
use crate::{Error, Shard, Tally};

/// What a method saves in a [`StateFile`].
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
pub struct StateFile {
    file: CheckpointFile,
    share: ShardCut,
}

impl StateFile {
    /// Takes the file for this process, and reads what it holds. `mode` names the question.
    pub fn open<T: DeserializeOwned>(
        checkpoint: Checkpoint,
        mode: &str,
    ) -> Result<(Self, Option<SavedState<T>>), Error> {
        Self::open_share(checkpoint, mode, ShardCut::WHOLE)
    }

    /// The same for a shard of a count. [`merge`](crate::merge) adds up shards only if they agree in
    /// `dealing`, a number for the way in which the work is dealt to them.
    pub fn open_count<T: DeserializeOwned>(
        checkpoint: Checkpoint,
        Shard { number, of }: Shard,
        dealing: usize,
        is_tally: bool,
    ) -> Result<(Self, Option<SavedState<T>>), Error> {
        let mode = if is_tally { TALLY } else { "count" };
        Self::open_share(checkpoint, mode, ShardCut { number, of, cut: Some(dealing) })
    }

    fn open_share<T: DeserializeOwned>(
        checkpoint: Checkpoint,
        mode: &str,
        share: ShardCut,
    ) -> Result<(Self, Option<SavedState<T>>), Error> {
        let (name, identity) = (checkpoint.file.clone(), Identity::new(&checkpoint, mode, 1, None));
        let (file, saved) = CheckpointFile::open(checkpoint, identity, Some(share.shard()))?;
        let Some(Saved { tasks, elapsed_ms, answer, state, .. }) = saved else {
            return Ok((Self { file, share }, None));
        };
        let state = serde_json::from_value(state.unwrap_or_default())
            .map_err(|cause| Error::new(format_args!("{} is damaged: {cause}", name.display())))?;
        let (is_finished, elapsed) = (tasks.is_empty(), Duration::from_millis(elapsed_ms));
        Ok((Self { file, share }, Some(SavedState { state, is_finished, elapsed, answer })))
    }

    /// The name of the problem that `file` is a checkpoint of, if it is a sound one.
    pub fn problem_of(file: &Path) -> Option<String> {
        Saved::read(file).ok().map(|saved| saved.identity.problem)
    }

    /// The folder beside the file for any state that is too large for it. It may not exist.
    pub fn folder(&self) -> PathBuf {
        let mut name = self.file.path().as_os_str().to_owned();
        name.push(".data");
        name.into()
    }

    /// Whether the interval has passed since the last save.
    pub fn is_due(&self) -> bool {
        self.file.is_due()
    }

    /// Replaces what the file holds.
    pub fn save<T: Serialize>(&mut self, saved: SavedState<T>) -> Result<(), Error> {
        self.save_count(saved, Tally::new())
    }

    /// The same for a count that has `found` so many. Unless it is a tally, only their sum is kept.
    pub fn save_count<T: Serialize>(
        &mut self,
        saved: SavedState<T>,
        found: Tally,
    ) -> Result<(), Error> {
        let SavedState { state, is_finished, elapsed, answer } = saved;
        let is_tally = self.file.identity().mode.starts_with(TALLY);
        let rows =
            found.iter().filter(|_| is_tally).map(|(key, count)| (key.to_string(), count.clone()));
        let (found, rows) = (found.values().cloned().sum(), rows.collect());
        self.file.save(&Saved {
            identity: self.file.identity().clone(),
            share: self.share,
            tasks: if is_finished { Vec::new() } else { vec![Task::whole_tree()] },
            totals: Totals {
                found,
                rows,
                candidate: answer.is_some().then(Candidate::default),
                ..Totals::default()
            },
            elapsed_ms: elapsed.as_millis() as u64,
            written: None,
            answer,
            state: Some(serde_json::to_value(state).map_err(Error::new)?),
        })
    }
}
