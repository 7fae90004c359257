//! Ending a run, and summing it up.

use super::Run;
use crate::output::Sink;
use crate::tally::{Rows, divide};
use crate::task::Task;
use crate::walk::{SliceEnd, Walk};
use crate::{Count, Error, Outcome, Status, Stop};

impl Run<'_> {
    /// Ends a search whose workers are gone, and which may have been left before it was over.
    pub fn stop_walking(&mut self, walk: &mut dyn Walk) {
        self.end_slice(walk, SliceEnd::Stopped);
        self.halt(Stop::Cancelled);
    }

    /// Saves for the last time, closes the output and sums up.
    pub fn finish(&mut self, walk: &mut dyn Walk, answer: Option<String>) -> Outcome<()> {
        self.stop_walking(walk);
        let saved = self.save(answer);
        let closed = self.sink.take().map_or(Ok(()), Sink::close);
        self.checkpoint = None;

        let mut schedule = self.shared.lock();
        let has_failed = matches!(schedule.stop, Some(Stop::Failed(_))) || closed.is_err();
        let is_complete = schedule.is_complete() && !has_failed;
        if let Err(error) = saved.and(closed) {
            schedule.halt(error.into());
        }
        let status = match schedule.stop.clone() {
            Some(stop) if matches!(stop, Stop::Failed(_)) || !schedule.is_complete() => {
                Status::Stopped(stop)
            }
            _ if schedule.has_enough() => Status::Enough,
            _ => Status::Exhausted,
        };
        Outcome { value: (), status, is_complete, stats: self.stats(&schedule.totals) }
    }

    /// Finishes a listing, whose value is the number of solutions.
    pub fn finish_listing(&mut self, walk: &mut dyn Walk) -> Outcome<u64> {
        self.finish(walk, None).map(|(), stats| stats.solutions.to_u64().unwrap_or(u64::MAX))
    }

    /// The rows of a tally so far.
    pub fn rows(&self) -> Rows {
        self.shared.lock().totals.rows.clone()
    }

    /// The slices that a count for a sample has noted.
    pub fn take_slices(&mut self) -> Vec<(Task, Count)> {
        self.shared.lock().slices.take().unwrap_or_default()
    }

    /// Finishes a tally, each of whose rows is divided as a count is.
    pub fn finish_tally(&mut self, walk: &mut dyn Walk, is_saved: bool) -> Outcome<Rows> {
        let (copies, is_shard) = (self.copies, self.share.of > 1);
        let mut outcome = self
            .finish(walk, None)
            .map(|(), _| std::mem::take(&mut self.shared.lock().totals.rows));
        if let Err(mut error) = divide(&mut outcome.value, copies)
            && outcome.status == Status::Exhausted
            && !(is_shard && is_saved)
        {
            if is_shard {
                error = Error::new(
                    "this shard's tally has fractions; give each shard a checkpoint, and `merge` \
                     them for the whole numbers",
                );
            }
            (outcome.status, outcome.is_complete) = (Status::Stopped(error.into()), false);
        }
        outcome
    }

    /// Finishes a count, which fails if dividing by the copies leaves a remainder that no checkpoint
    /// of a shard keeps.
    pub fn finish_count(&mut self, walk: &mut dyn Walk, is_saved: bool) -> Outcome<Count> {
        let (copies, is_shard) = (self.copies, self.share.of > 1);
        let mut outcome = self.finish(walk, None).map(|(), stats| stats.solutions.clone());
        let (count, extra) = (&outcome.value, outcome.stats.extra_copies);
        if outcome.status == Status::Exhausted && extra > 0 && !(is_shard && is_saved) {
            let error = match is_shard {
                true => Error::new(format_args!(
                    "this shard's count is {count} and {extra}/{copies}; give each shard a \
                     checkpoint, and `merge` them for the whole number"
                )),
                false => Error::uneven_copies(count, extra, copies),
            };
            (outcome.status, outcome.is_complete) = (Status::Stopped(error.into()), is_shard);
        }
        outcome
    }
}
