//! Work that is not a search on the engine, and so heeds only signals and the time limit.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, bail};
use backtrail::{Problem, Search, Stop, Watch};
use backtrail_problems::PathCounting;

use super::{Job, Runner};
use crate::exit::{Exit, note};
use crate::flags::Format;

/// A sweep that gives up sooner than this is not worth a message.
const SLOW_SWEEP: Duration = Duration::from_secs(1);

impl<F: Format> Runner<'_, F> {
    /// Runs a direct method, which gives `None` if it was stopped, and prints the solution.
    pub fn direct<S>(
        &self,
        what: &str,
        method: impl FnOnce(&Watch<'_>) -> Option<Option<S>>,
        print: impl FnOnce(&S, &mut dyn Write) -> io::Result<()>,
    ) -> Result<Exit> {
        if let Some(flag) = self.flags.search_flag() {
            bail!("{flag} does not apply to {what}, which walks no search tree");
        }
        let answer = self.watching(method);
        self.report_time();
        let Some(solution) = answer else { return self.stopped_early() };
        let [open, _, close] = self.layout.below(&self.heading);
        if solution.is_none() && close.is_empty() {
            // An earlier answer in the output file is worth more than an empty file.
            return Ok(self.ended(false));
        }
        self.destination.write(|out| {
            out.write_all(open.as_bytes())?;
            solution.as_ref().map_or(Ok(()), |solution| print(solution, out))?;
            out.write_all(close.as_bytes())
        })?;
        Ok(self.ended(solution.is_some()))
    }

    /// Counts by a sweep where no flag needs a search, and by the search if the sweep gives up.
    pub fn count_paths(&self, job: Job<PathCounting>) -> Result<Exit> {
        if self.flags.search_flag().is_some() || self.flags.limit.is_some() {
            return self.count(job);
        }
        let (memory, show) = (self.memory.unwrap_or_else(backtrail::default_memory), |share| {
            self.display.show_share(share)
        });
        let Some(count) = self.watching(|watch| job.problem.sweep(memory, watch, show)) else {
            if self.reason_to_stop().is_some() {
                self.display.clear();
                return self.stopped_early();
            }
            if self.started.elapsed() >= SLOW_SWEEP {
                self.display
                    .suspend(|| note("going on by a slower way; more --memory may avoid that"));
            }
            return self.count(job);
        };
        self.display.clear();
        self.report_time();
        self.destination.write_short(&format!("{count}\n"))?;
        Ok(self.ended(true))
    }

    fn report_time(&self) {
        if self.flags.stats {
            let seconds = self.started.elapsed().as_secs_f64();
            note(format_args!("time: {seconds:.3} s\nkernel: none, a direct method"));
        }
    }

    /// Gives `work` a watch that says stop on a signal or at the time limit.
    pub fn watching<T>(&self, work: impl FnOnce(&Watch<'_>) -> T) -> T {
        work(&Watch::new(&|| self.reason_to_stop().is_some()))
    }

    /// A search on the caller's thread that stops for the same two reasons.
    pub fn plain_search<'a, P: Problem>(&self, problem: P) -> Search<'a, P> {
        let search = Search::new(problem).cancel_on(&self.cancel);
        let time_left = self.flags.timeout.map(|time| time.saturating_sub(self.started.elapsed()));
        time_left.into_iter().fold(search, Search::timeout)
    }

    /// Ends a run whose work was told to stop.
    pub fn stopped_early(&self) -> Result<Exit> {
        self.stopped(self.reason_to_stop().unwrap_or(Stop::Cancelled))
    }

    pub(super) fn reason_to_stop(&self) -> Option<Stop> {
        let is_late = || self.flags.timeout.is_some_and(|time| self.started.elapsed() >= time);
        self.cancel
            .is_cancelled()
            .then_some(Stop::Cancelled)
            .or_else(|| is_late().then_some(Stop::Timeout))
    }
}
