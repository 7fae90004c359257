//! The questions that only the solver answers: why there is no solution, and the several best.

use backtrail::{Stop, Watch};
use backtrail_problems::Error;
use backtrail_problems::model::{Solution, Why};
use web_time::Instant;

use super::{Model, no_objective, solver};
use crate::{Answer, Budget, Question, Reply, Report, Request, Settings, SolverStats};

/// Each of the best solutions is held several times over, as values and as a clause.
const MOST_TOP_VALUES: usize = 1 << 23;
const MOST_TOP: usize = 100_000;

impl Model {
    /// Finds constraints that conflict. Of the settings, it takes the threads, the time limit, the
    /// cancel switch and progress. If it is stopped, [`Settings::stop`] says why.
    pub fn why(&self, settings: &Settings) -> Result<Why, Error> {
        Budget::of(settings, |budget| {
            reporting(budget, &SolverStats::default(), |watch| {
                self.model.why(settings.thread_count(), watch)
            })
        })
    }

    /// The question for the `size` best solutions, unless there is no room for so many.
    pub fn top(&self, size: u64) -> Result<Question, Error> {
        let most = (MOST_TOP_VALUES / self.model.names().len().max(1)).clamp(1, MOST_TOP);
        match usize::try_from(size) {
            _ if !self.model.has_objective() => Err(no_objective()),
            Ok(size) if (1..=most).contains(&size) => Ok(Question::Top { size }),
            _ => Err(Error::new(format!("--best takes a --limit from 1 to {most} for this model"))),
        }
    }

    pub(super) fn answer_top(
        &self,
        size: usize,
        request: &Request<'_>,
        budget: &Budget<'_>,
    ) -> Result<Reply<Solution>, Error> {
        let settings = budget.settings;
        if let Some(setting) =
            request.tree_setting().or(settings.cluster.as_ref().map(|_| "executor="))
        {
            return Err(not_for_top(setting));
        }
        let needs_solver = |why| Error::new(format!("--best --limit needs the solver, and {why}"));
        let mut reply = solver::solve(self, Question::Best, None, budget).map_err(needs_solver)?;
        let Answer::One(best) = reply.answer else { unreachable!("one was asked for") };
        let (Some(best), true) = (best.clone(), reply.is_complete) else {
            return Ok(Reply { answer: Answer::Several(Vec::from_iter(best)), ..reply });
        };
        let (mut stats, started) = (reply.solver_stats.take().unwrap_or_default(), Instant::now());
        let top = |watch: &Watch<'_>| self.model.top(size, best, settings.thread_count(), watch);
        let (found, is_finished) = reporting(budget, &stats, top).map_err(needs_solver)?;
        (stats.solutions, stats.elapsed) = (found.len() as u64, stats.elapsed + started.elapsed());
        let stop = (!is_finished).then(|| settings.stop().unwrap_or(Stop::Cancelled));
        Ok(Reply { solver_stats: Some(stats), ..Reply::new(Answer::Several(found), stop) })
    }
}

pub fn not_for_top(setting: &str) -> Error {
    Error::new(format!("{setting} does not apply to --best --limit, which walks no search tree"))
}

/// Gives `work` a watch that also reports `stats`, with the time added.
fn reporting<T>(budget: &Budget<'_>, stats: &SolverStats, work: impl FnOnce(&Watch<'_>) -> T) -> T {
    let started = Instant::now();
    let should_stop = || {
        if budget.is_report_due() {
            let elapsed = stats.elapsed + started.elapsed();
            budget.settings.report(Report::Solver(&SolverStats { elapsed, ..stats.clone() }));
        }
        budget.watch.should_stop()
    };
    work(&Watch::new(&should_stop))
}
