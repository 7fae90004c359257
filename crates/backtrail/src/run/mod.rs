//! A running search, as the caller's thread sees it. That thread delivers solutions, reports
//! progress and saves checkpoints. It also does the walking, where there are no other threads.

mod finish;
mod options;
mod pool;
mod replay;
mod start;
mod worker;

pub(crate) use options::{Mode, Options};
pub(crate) use pool::WorkerPool;
pub(crate) use replay::Replay;

use std::sync::{Arc, PoisonError};
use std::time::Duration;

use self::worker::{Shared, Slice, Worker};
use crate::checkpoint::{CheckpointFile, Saved};
use crate::cluster::Dispatcher;
use crate::forecast::ProgressTracker;
use crate::output::Sink;
use crate::schedule::{Aim, Delivery, Totals};
use crate::shard::ShardCut;
use crate::task::Task;
use crate::walk::{Candidate, SliceEnd, Walk};
use crate::{Count, Error, KeptTally, Stats, Stop};

/// How often a waiting caller looks at the clock.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// What one step of a search brought.
pub(crate) enum Step {
    Delivered(Delivery),
    Walked,
    Over,
}

/// A search in progress. Its methods all take the same `walk`, which is the caller's own. Beside other
/// threads, that serves only to replay solutions and to sample the tree.
pub(crate) struct Run<'a> {
    shared: Arc<Shared>,
    worker: Worker,
    /// The slice that the caller is part of the way through.
    slice: Option<Slice>,
    share: ShardCut,
    threads: usize,
    copies: u64,
    /// The last step handed out a batch, which the caller may not have dealt with yet.
    has_delivered: bool,
    /// A panic cut a step short, so the problem may not be where the walker takes it to be.
    pub has_unwound: bool,
    /// The time taken by earlier runs, if this one resumed them.
    earlier: Option<Duration>,
    dispatcher: Option<Dispatcher<'a>>,
    tracker: Option<ProgressTracker<'a>>,
    checkpoint: Option<CheckpointFile>,
    kept_tally: Option<Arc<dyn KeptTally>>,
    sink: Option<Sink<'a>>,
}

impl Run<'_> {
    /// Steps to the end of the search, and writes any batches to the output.
    pub fn complete(&mut self, walk: &mut dyn Walk) {
        let stopped = Stop::catch(|| {
            loop {
                match self.step(walk) {
                    Step::Delivered(Delivery { batch, .. }) => {
                        match self.sink.as_mut().map_or(Ok(()), |sink| sink.write(&batch.bytes)) {
                            Ok(()) => self.shared.lock().recycle(batch),
                            Err(error) => return self.abandon(error),
                        }
                    }
                    Step::Walked => {}
                    Step::Over => return,
                }
            }
        });
        if let Err(stop) = stopped {
            self.halt_after_unwinding(stop);
        }
    }

    /// Takes the search a little further. What earlier steps brought counts as dealt with.
    pub fn step(&mut self, walk: &mut dyn Walk) -> Step {
        self.has_delivered = false;
        if self.slice.is_none() {
            if let Some(step) = self.next_slice(walk) {
                return step;
            }
        } else if self.shared.stop_condition.check().is_err() {
            self.end_slice(walk, SliceEnd::Stopped);
        }
        if let Some(slice) = &mut self.slice {
            match self.worker.proceed(walk, slice, &self.shared) {
                SliceEnd::Paused => {}
                end => self.end_slice(walk, end),
            }
        }
        Step::Walked
    }

    #[inline(never)]
    fn end_slice(&mut self, walk: &mut dyn Walk, end: SliceEnd) {
        if let Some(slice) = self.slice.take() {
            drop(self.worker.end(walk, slice, end, &self.shared));
            if walk.collector().ends_the_search() {
                self.halt(Stop::Cancelled);
            }
        }
    }

    /// Does the caller's duties between slices, and begins one. Where the caller has nothing to walk,
    /// it returns the step's result.
    #[inline(never)]
    fn next_slice(&mut self, walk: &mut dyn Walk) -> Option<Step> {
        if self.shared.is_shut_down() {
            return Some(Step::Over);
        }
        self.report_progress(walk);
        if self.checkpoint.as_ref().is_some_and(CheckpointFile::is_due)
            && !self.shared.lock().is_closed()
        {
            self.save(None).unwrap_or_else(|error| self.halt(error.into()));
        }
        let mut schedule = self.shared.lock();
        if let Err(stop) = self.shared.stop_condition.check() {
            schedule.halt(stop);
        }
        let delivery = schedule.deliver();
        if self.threads > 1 {
            self.shared.work_is_waiting.notify_one();
        }
        if let Some(delivery) = delivery {
            self.has_delivered = true;
            return Some(Step::Delivered(delivery));
        }
        // The jobs that a cluster still has are not waited for, and so stay unfinished.
        if schedule.is_complete()
            || (schedule.is_closed() && (schedule.is_idle() || self.dispatcher.is_some()))
        {
            return Some(Step::Over);
        }
        if let Some(dispatcher) = &mut self.dispatcher {
            let before = schedule.totals.candidate.as_ref().map(Candidate::cost);
            dispatcher.send_all(&mut schedule);
            let received = dispatcher.receive(&mut schedule, POLL_INTERVAL);
            received.unwrap_or_else(|error| schedule.halt(error.into()));
            let is_news =
                |best: &Candidate| schedule.aim == Aim::Best && Some(best.cost()) != before;
            let improvement = schedule.totals.candidate.clone().filter(is_news);
            drop(schedule);
            match improvement.map(|best| walk.cursor().go_to(&best.path)) {
                Some(Ok(())) => walk.announce(),
                Some(Err(error)) => self.halt(error.into()),
                None => {}
            }
            return Some(Step::Walked);
        }
        if self.threads > 1 {
            let woken = self.shared.caller_is_needed.wait_timeout(schedule, POLL_INTERVAL);
            drop(woken.unwrap_or_else(PoisonError::into_inner));
            return Some(Step::Walked);
        }
        let Some((assignment, input)) = schedule.assign() else { return Some(Step::Over) };
        drop(schedule);
        self.slice = Some(self.worker.begin(walk, assignment, input, &self.shared));
        None
    }

    pub fn halt(&mut self, stop: Stop) {
        self.shared.lock().halt(stop);
    }

    /// The winner of a search for one solution.
    pub fn candidate(&self) -> Option<Candidate> {
        self.shared.lock().totals.candidate.clone()
    }

    /// Whether it is a listing whose consumer keeps a tally.
    pub fn feeds_a_tally(&self) -> bool {
        self.kept_tally.is_some()
    }

    pub fn is_saved(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// The solutions that all runs have found, and whether there is nothing more to do.
    pub fn found_and_complete(&self) -> (u64, bool) {
        let schedule = self.shared.lock();
        (schedule.totals.found.to_u64().unwrap_or(u64::MAX), schedule.is_complete())
    }

    /// Stops an ordered listing at `path`, which has so many solutions before it.
    pub fn stop_at(&mut self, path: Vec<u64>, before: u64) {
        let mut schedule = self.shared.lock();
        if !matches!(schedule.stop, Some(Stop::Failed(_))) {
            let totals = Totals { found: before.into(), ..schedule.totals.clone() };
            schedule.load(vec![Task { path, ..Task::whole_tree() }], totals);
        }
    }

    /// Stops after a step has unwound. Its slice is lost, and so is the walker's place.
    pub fn halt_after_unwinding(&mut self, why: Stop) {
        (self.slice, self.has_unwound) = (None, true);
        self.halt(why);
    }

    /// Stops because a delivery was lost. The checkpoint must not include it, so it stays as it is.
    pub fn abandon(&mut self, error: Error) {
        self.halt(error.into());
        (self.checkpoint, self.sink) = (None, None);
        self.shared.shut_down();
    }

    fn stats(&self, totals: &Totals) -> Stats {
        Stats {
            nodes: totals.nodes,
            solutions: totals.found.clone() / self.copies,
            extra_copies: totals.found.remainder(self.copies),
            kernel_calls: totals.kernel_calls,
            elapsed: self.earlier.unwrap_or_default() + self.shared.started.elapsed(),
            threads: self.threads,
            resumed: self.earlier.is_some(),
        }
    }

    fn report_progress(&mut self, walk: &mut dyn Walk) {
        let Some(mut tracker) = self.tracker.take_if(|tracker| tracker.is_due()) else { return };
        let schedule = self.shared.lock();
        let (stats, tasks) = (self.stats(&schedule.totals), schedule.unwalked());
        let best = schedule.totals.candidate.as_ref().map(|best| best.rank);
        let best = best.filter(|_| schedule.aim == Aim::Best);
        let incumbent = schedule.incumbent(tasks.last().map_or(&[], |task| &task.path));
        drop(schedule);
        tracker.report(stats, &tasks, best, incumbent, self.share, walk);
        self.tracker = Some(tracker);
    }

    fn save(&mut self, answer: Option<String>) -> Result<(), Error> {
        let schedule = self.shared.lock();
        let (tasks, mut totals) = (schedule.unfinished(), schedule.totals.clone());
        drop(schedule);
        let elapsed_ms = self.stats(&totals).elapsed.as_millis() as u64;
        let Some(mut checkpoint) = self.checkpoint.take() else { return Ok(()) };
        if let Some(kept) = &self.kept_tally {
            totals.rows = kept.rows(&totals.found)?;
            if totals.rows.values().cloned().sum::<Count>() != totals.found {
                self.checkpoint = Some(checkpoint);
                return Ok(());
            }
        }
        let written = self.sink.as_mut().map(Sink::sync).transpose()?.flatten();
        let (identity, share) = (checkpoint.identity().clone(), self.share);
        checkpoint.save(&Saved {
            identity,
            share,
            tasks,
            totals,
            elapsed_ms,
            written,
            answer,
            state: None,
        })?;
        self.checkpoint = Some(checkpoint);
        Ok(())
    }
}

/// A panic loses only the slices that were running, so the rest is worth saving.
impl Drop for Run<'_> {
    fn drop(&mut self) {
        // A batch counts once it is delivered, and may have been left half read.
        if std::thread::panicking() && !self.has_delivered {
            let _ = self.save(None);
        }
    }
}
