//! The sweep's checkpoints, which `docs/checkpoint-format.md` describes.

use std::io;
use std::time::Duration;

use backtrail::{Checkpoint, Error, SavedState, Shard, StateFile, Stop, Tally, Watch};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::disk::Disk;
use super::file::{Index, LevelFile};
use super::level::{Level, MOST_PARTS};
use super::pool::Spares;
use super::run::Position;
use crate::frontier::Network;

/// Raise it with any change to keys, their hash, their parts, their files or their shards.
const VERSION: u32 = 2;
/// After a save, the sweep works at least so many times as long as the save took.
const WORK_PER_SAVE: u32 = 10;
/// A stop does not wait for more than this to be written, if the run has saved some work before.
const MOST_BYTES_AT_A_STOP: u64 = 1 << 30;
const BYTES_PER_SYNC: u64 = 1 << 28;

#[derive(Debug, Default, Serialize, Deserialize)]
struct State {
    fingerprint: u32,
    /// Once it is finished.
    counts: Option<Tally>,
    /// What the finished sweeps gave, in a count that takes several.
    swept: Vec<Tally>,
    position: Option<SavedPosition>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedPosition {
    vertex: u32,
    part: usize,
    levels: [SavedLevel; 2],
    found: Tally,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedLevel {
    parts: usize,
    records: usize,
    #[serde(flatten)]
    index: Index,
}

pub(crate) struct Saver {
    file: StateFile,
    disk: Disk,
    /// Whether the file refers to any levels.
    has_levels: bool,
    state: State,
    started: Instant,
    earlier: Duration,
    /// The earliest time for the next save, once this run has saved some work.
    not_before: Option<Instant>,
}

impl Saver {
    /// For a count that sweeps these networks in turn.
    pub fn open<'a>(
        checkpoint: Checkpoint,
        shard: Shard,
        networks: impl IntoIterator<Item = &'a Network>,
        by_length: bool,
    ) -> Result<Self, Error> {
        let fingerprint = fingerprint(networks);
        let (file, saved) = StateFile::open_count::<State>(
            checkpoint.tally_by("length"),
            shard,
            fingerprint as usize,
            by_length,
        )?;
        let SavedState { state, elapsed, .. } = saved.unwrap_or_default();
        let (disk, started) = (Disk::Saved(file.folder()), Instant::now());
        let mut saver = Self {
            file,
            disk,
            has_levels: false,
            state,
            started,
            earlier: elapsed,
            not_before: None,
        };
        // Levels mean nothing in another order of the vertices, so such a count starts again.
        if saver.state.counts.is_none() && saver.state.fingerprint != fingerprint {
            saver.state = State { fingerprint, ..State::default() };
        }
        match saver.state.counts {
            Some(_) => saver.disk.remove_all_but(&[]),
            // Saving at once finds a bad path before any work is at stake.
            None => {
                saver.disk.check_folder().map_err(|cause| saver.disk.error(&cause))?;
                saver.write_state()?;
            }
        }
        Ok(saver)
    }

    pub fn disk(&self) -> Disk {
        Disk::Saved(self.file.folder())
    }

    /// The answer, if the count is finished.
    pub fn counts(&self) -> Option<Tally> {
        self.state.counts.clone()
    }

    /// What each network that is finished gave.
    pub fn swept(&self) -> &[Tally] {
        &self.state.swept
    }

    /// Goes on to the next network.
    pub fn add_swept(&mut self, counts: Tally) -> Result<(), Error> {
        self.state.swept.push(counts);
        self.state.position = None;
        // The next sweep's files will have the same names.
        if self.has_levels || self.is_due() { self.write_state() } else { Ok(()) }
    }

    pub fn finish(&mut self, counts: Tally) -> Result<(), Error> {
        let fingerprint = self.state.fingerprint;
        self.state = State { fingerprint, counts: Some(counts), ..State::default() };
        self.write_state()
    }

    pub(super) fn resume(&mut self, vertices: usize) -> Result<Option<Position>, Error> {
        let Some(saved) = self.state.position.take() else { return Ok(None) };
        let SavedPosition { vertex, part, levels: [level, next], found } = saved;
        let is_sound = (vertex as usize) < vertices
            && part < level.parts
            && [level.parts, next.parts].iter().all(|parts| (1..=MOST_PARTS).contains(parts));
        if !is_sound {
            return Err(Error::new("the checkpoint is damaged: its state is impossible"));
        }
        let open = |vertex, SavedLevel { parts, records, index }| {
            let file = LevelFile::open(vertex, index, &self.disk);
            let file = file.map_err(|cause| self.disk.error(&cause))?;
            Ok::<_, Error>(Level { parts: (0..parts).map(|_| Vec::new()).collect(), file, records })
        };
        let (level, next) = (open(vertex, level)?, open(vertex + 1, next)?);
        Ok(Some(Position { vertex, part, level, next, tally: found }))
    }

    pub(super) fn is_due(&self) -> bool {
        self.file.is_due() && self.not_before.is_none_or(|time| Instant::now() >= time)
    }

    /// Moves both levels to the disk, and then records where the sweep stands.
    pub(super) fn save(
        &mut self,
        at: &mut Position,
        spares: &mut Spares<'_>,
        watch: &Watch<'_>,
    ) -> Result<(), Stop> {
        let (started, failed) = (Instant::now(), |cause: io::Error| self.disk.error(&cause));
        let mut bytes_left = 0;
        for level in [&at.level, &at.next] {
            bytes_left += level.file.unsynced_bytes();
            bytes_left += level.parts.iter().flatten().map(|page| page.bytes() as u64).sum::<u64>();
        }
        for level in [&mut at.level, &mut at.next] {
            for (part, pages) in level.parts.iter_mut().enumerate() {
                let is_long = bytes_left > MOST_BYTES_AT_A_STOP && self.not_before.is_some();
                if is_long && watch.should_stop() {
                    return Err(Stop::Cancelled);
                }
                level.file.write(part, pages, &self.disk).map_err(failed)?;
                pages.drain(..).for_each(|page| spares.give(page));
                if level.file.unsynced_bytes() >= BYTES_PER_SYNC {
                    bytes_left = bytes_left.saturating_sub(level.file.unsynced_bytes());
                    level.file.sync().map_err(failed)?;
                }
            }
            level.file.sync().map_err(failed)?;
        }
        let levels = [&at.level, &at.next].map(|level| SavedLevel {
            parts: level.parts.len(),
            records: level.records,
            index: level.file.keep(),
        });
        let (vertex, part, found) = (at.vertex, at.part, at.tally.clone());
        self.state.position = Some(SavedPosition { vertex, part, levels, found });
        self.write_state()?;
        self.not_before = Some(Instant::now() + WORK_PER_SAVE * started.elapsed());
        Ok(())
    }

    /// Replaces the checkpoint, and only then removes the files that it no longer needs.
    fn write_state(&mut self) -> Result<(), Error> {
        let (state, elapsed) = (&self.state, self.earlier + self.started.elapsed());
        let saved =
            SavedState { state, is_finished: state.counts.is_some(), elapsed, answer: None };
        self.file.save_count(saved, state.counts.clone().unwrap_or_default())?;
        self.has_levels = state.position.is_some();
        match &state.position {
            Some(at) => self.disk.remove_all_but(&[at.vertex, at.vertex.saturating_add(1)]),
            None => self.disk.remove_all_but(&[]),
        }
        Ok(())
    }
}

/// It differs with anything that gives levels or shards another meaning.
fn fingerprint<'a>(networks: impl IntoIterator<Item = &'a Network>) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&VERSION.to_le_bytes());
    for network in networks {
        checksum.update(&network.roles);
        for (from, link) in network.edges() {
            checksum.update([from, link.to].map(u32::to_le_bytes).as_flattened());
        }
    }
    checksum.finalize()
}
