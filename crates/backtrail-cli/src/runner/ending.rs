//! What is said at the end of a run, and its exit status.

use anyhow::Result;
use backtrail::{Stats, Stop};
use backtrail_catalog::{Answer, Question, Reply, SolverStats};

use super::{Runner, progress};
use crate::exit::{Exit, note};
use crate::watchdog;

impl Runner<'_> {
    /// Gives the statistics that were asked for, and after a stop says how good the answer is.
    pub(super) fn report_ending<S>(&self, reply: &Reply<S>) {
        let summary = match &reply.solver_stats {
            Some(solver_stats) => {
                self.report_solver(solver_stats);
                progress::summary(solver_stats)
            }
            None => {
                self.report_stats(reply.stats.as_ref(), reply.kernel);
                progress::range(&reply.bounds)
            }
        };
        if reply.is_complete {
            return;
        }
        note(summary);
        match &reply.answer {
            _ if !self.question.is_optimizing() => {}
            Answer::One(Some(_)) => {
                note("the answer is the best so far, and a better one may exist")
            }
            Answer::Several(best) if !best.is_empty() => {
                note("these are the best so far, and better ones may exist")
            }
            _ => {}
        }
    }

    pub(super) fn ended(&self, has_answer: bool, obstacle: Option<String>) -> Exit {
        match (obstacle, self.flags.shard) {
            (Some(why), _) => note(format_args!("no solution: {why}")),
            _ if has_answer => {}
            (None, Some(shard)) => note(format_args!("no solution in shard {shard}")),
            (None, None) => note("no solution"),
        }
        if has_answer { Exit::Answered } else { Exit::NoSolution }
    }

    /// Ends a run whose work was told to stop.
    pub fn stopped_early(&self) -> Result<Exit> {
        self.stopped(self.limits().stop().unwrap_or(Stop::Cancelled))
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
                let file = file.display();
                note(format_args!("{what}; run the same command to resume from {file}"));
                if self.question == Question::All && self.flags.output().is_none() {
                    note("it will print only the rest, so add that to a file with >>, not >");
                }
            }
            None if self.flags.estimate && exit == Exit::Stopped => {
                note("no forecast: not even one sample of the search finished in time")
            }
            None => note(format_args!("{what}, before the search was complete")),
        }
        self.display.advise();
        Ok(exit)
    }

    pub(super) fn report_solver(&self, solver_stats: &SolverStats) {
        if !self.flags.stats {
            return;
        }
        let SolverStats { decisions, conflicts, solutions, elapsed, .. } = solver_stats;
        let (seconds, threads) = (elapsed.as_secs_f64(), self.limits().thread_count());
        note(format_args!(
            "decisions: {decisions}\nconflicts: {conflicts}\nsolutions: {solutions}"
        ));
        if let Some(bound) = &solver_stats.bound {
            note(format_args!("bound: {bound}"));
        }
        note(format_args!("time: {seconds:.3} s\nthreads: {threads}\nkernel: none, the solver"));
    }

    pub(super) fn report_stats(&self, stats: Option<&Stats>, kernel: &str) {
        if !self.flags.stats {
            return;
        }
        let Some(Stats { nodes, solutions, kernel_calls, elapsed, threads, .. }) = stats else {
            let seconds = watchdog::STARTED.elapsed().as_secs_f64();
            return note(format_args!("time: {seconds:.3} s\nkernel: none, a direct method"));
        };
        let kernel = match kernel_calls {
            0 => "none".to_owned(),
            calls => format!("{kernel}, calls: {calls}"),
        };
        let seconds = elapsed.as_secs_f64();
        note(format_args!(
            "nodes: {nodes}\nsolutions: {solutions}\ntime: {seconds:.3} s\nthreads: {threads}\nkernel: {kernel}"
        ));
    }
}
