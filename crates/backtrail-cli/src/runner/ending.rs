//! What is said at the end of a search, and its exit status.

use anyhow::Result;
use backtrail::{Outcome, Stats, Status, Stop};

use super::Runner;
use crate::exit::{Exit, note};
use crate::flags::{Format, Mode};

impl<F: Format> Runner<'_, F> {
    /// Has `answer` deal with a complete search's value, and say whether there was a solution.
    pub(super) fn conclude<T>(
        &self,
        outcome: Outcome<T>,
        kernel: &str,
        answer: impl FnOnce(T) -> Result<bool>,
    ) -> Result<Exit> {
        self.display.clear();
        if self.flags.stats {
            report_stats(outcome.stats(), kernel);
        }
        match (outcome.status().clone(), outcome.is_complete()) {
            (Status::Stopped(stop), false) => self.stopped(stop),
            // A shard's count with a fraction, which the command can print.
            (Status::Stopped(_), true) if self.flags.checkpoint.is_none() => {
                Ok(self.ended(answer(outcome.partial())?))
            }
            // Only the last save failed, which is no reason to withhold the answer.
            (Status::Stopped(stop), true) => answer(outcome.partial()).and(self.stopped(stop)),
            _ => Ok(self.ended(answer(outcome.partial())?)),
        }
    }

    pub(super) fn ended(&self, has_answer: bool) -> Exit {
        match (&self.why_none, self.flags.shard) {
            (Some(why), _) => note(format_args!("no solution: {why}")),
            _ if has_answer => {}
            (None, Some(shard)) => note(format_args!("no solution in shard {shard}")),
            (None, None) => note("no solution"),
        }
        if has_answer { Exit::Answered } else { Exit::NoSolution }
    }

    pub(super) fn stopped(&self, stop: Stop) -> Result<Exit> {
        let (what, exit) = match stop {
            Stop::Failed(error) => return Err(error.into()),
            Stop::Cancelled => ("interrupted".to_owned(), Exit::Interrupted),
            limit => (limit.to_string(), Exit::Stopped),
        };
        match &self.flags.checkpoint {
            Some(file) if !file.exists() => {
                note(format_args!("{what}, too soon to save {}; allow more time", file.display()))
            }
            Some(file) => {
                note(format_args!(
                    "{what}; run the same command to resume from {}",
                    file.display()
                ));
                if self.mode == Mode::All && self.flags.output().is_none() {
                    note("it will print only the rest, so add that to a file with >>, not >");
                }
            }
            None => note(format_args!("{what}, before the search was complete")),
        }
        self.display.advise();
        Ok(exit)
    }
}

fn report_stats(stats: &Stats, kernel: &str) {
    let Stats { nodes, solutions, kernel_calls, elapsed, threads, .. } = stats;
    let kernel = if *kernel_calls == 0 {
        "none".to_owned()
    } else {
        format!("{kernel}, calls: {kernel_calls}")
    };
    let seconds = elapsed.as_secs_f64();
    note(format_args!(
        "nodes: {nodes}\nsolutions: {solutions}\ntime: {seconds:.3} s\nthreads: {threads}\nkernel: {kernel}"
    ));
}
