//! Solving an instance, and telling the result in FlatZinc's output format.

use std::cell::Cell;
use std::io::Write;
use std::ops::ControlFlow;
use std::time::Instant;

use backtrail::Watch;
use backtrail_cp::{Outcome, Search, Solution, Status};

use crate::bounds::Limits;
use crate::output::write_solution;
use crate::translate::Translation;
use crate::{Error, Instance};

/// What the standard flags of a FlatZinc solver ask for.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Show every solution or, with an objective, every improvement (`-a`).
    pub all: bool,
    /// The same, but stop after so many (`-n`).
    pub limit: Option<u64>,
    /// With an objective, show every improvement (`-i`).
    pub intermediate: bool,
    /// Count the solutions, whatever their objective, and write nothing.
    pub count: bool,
    /// The number of threads, where 0 means 1 (`-p`). It does not change the answer.
    pub threads: usize,
    /// Changes the solver's random choices (`-r`).
    pub seed: u64,
    /// End with statistics (`-s`).
    pub statistics: bool,
    /// Add comments on the search's progress (`-v`).
    pub verbose: bool,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// The number of solutions that it showed or counted.
    pub solutions: u64,
    /// There are no others or, with an objective, no better ones.
    pub is_complete: bool,
    /// The search ended, but proved nothing since the variable on this line lacks bounds.
    pub unbounded_line: Option<usize>,
}

struct Run<'a> {
    instance: &'a Instance,
    options: &'a Options,
    out: &'a mut dyn Write,
    ending: Ending,
    /// The objective in the last solution that was shown.
    best: Option<i64>,
    statistics: Vec<(&'static str, String)>,
}

impl Instance {
    /// Whether it asks for a best solution.
    pub fn has_objective(&self) -> bool {
        self.objective.is_some()
    }

    /// Searches until it has the answer or `watch` says stop, and writes to `out` what a FlatZinc
    /// solver should. Solutions count as different only if their output variables differ.
    pub fn solve(
        &self,
        options: &Options,
        watch: &Watch<'_>,
        out: &mut dyn Write,
    ) -> Result<Ending, Error> {
        let (started, limits, ending) = (Instant::now(), Limits::of(self), Ending::default());
        let mut run = Run { instance: self, options, out, ending, best: None, statistics: vec![] };
        if let Some(translation) = Translation::new(self, &limits, watch)? {
            run.note("initTime", format!("{:.3}", started.elapsed().as_secs_f64()));
            run.note("variables", translation.model.variable_count());
            let started = Instant::now();
            let wants_many = options.all || options.limit.is_some();
            let is_exhausted = if options.count || (wants_many && !self.has_objective()) {
                run.enumerate(&translation, watch)?
            } else {
                run.improve(&translation, wants_many || options.intermediate, watch)?
            };
            run.note("solveTime", format!("{:.3}", started.elapsed().as_secs_f64()));
            if is_exhausted {
                let unbounded = limits.too_narrow(self, run.best);
                run.ending.unbounded_line = unbounded.map(|at| self.variables[at].line);
                run.ending.is_complete = unbounded.is_none();
            }
        }
        if !options.count {
            run.conclude()?;
        }
        Ok(run.ending)
    }
}

impl Run<'_> {
    fn search<'a>(&self, translation: &'a Translation<'_>) -> Search<'a> {
        let search = Search::new(&translation.model).hint(translation.hints.iter().copied());
        search.threads(self.options.threads).seed(self.options.seed)
    }

    /// Shows all the solutions. Returns whether it got to their end.
    fn enumerate(&mut self, translation: &Translation, watch: &Watch<'_>) -> Result<bool, Error> {
        if self.is_at_limit() {
            return Ok(false);
        }
        let mut result = Ok(());
        let is_exhausted =
            self.search(translation).for_each(&translation.outputs, watch, |it| {
                result = self.show(translation, it);
                let is_over = result.is_err() || self.is_at_limit();
                if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
        result.map(|()| is_exhausted)
    }

    /// Shows one solution, or a best one. Returns whether it proved that there is no better.
    fn improve(
        &mut self,
        translation: &Translation,
        shows_each: bool,
        watch: &Watch<'_>,
    ) -> Result<bool, Error> {
        let (mut result, is_over) = (Ok(()), Cell::new(false));
        let should_stop = || is_over.get() || watch.should_stop();
        let mut standing = None;
        let search = self.search(translation).on_progress(|progress| {
            let outcome = progress.outcome();
            let now = (outcome.solution.as_ref().and_then(Solution::objective), outcome.bound);
            if result.is_ok() && self.options.verbose && standing.replace(now) != Some(now) {
                result = self.comment(now.0, &outcome);
            }
            if result.is_ok() && (shows_each || progress.is_last) {
                result = self.show_if_better(translation, &outcome);
            }
            is_over.set(result.is_err() || self.is_at_limit());
        });
        let outcome = search.solve(&Watch::new(&should_stop))?;
        result?;
        self.note("nodes", outcome.decisions);
        self.note("failures", outcome.conflicts);
        if let Some(bound) = outcome.bound.filter(|_| self.bounds_are_sure(translation)) {
            self.note("objectiveBound", bound);
        }
        let best = outcome.solution.as_ref().and_then(Solution::objective);
        Ok(match outcome.status {
            Status::Infeasible => true,
            Status::Optimal => best.is_some() && best == self.best,
            Status::Feasible | Status::Unknown => false,
        })
    }

    fn bounds_are_sure(&self, translation: &Translation) -> bool {
        self.options.statistics && translation.limits.too_narrow(self.instance, self.best).is_none()
    }

    fn is_at_limit(&self) -> bool {
        self.options.limit.is_some_and(|limit| self.ending.solutions >= limit)
    }

    fn show_if_better(&mut self, translation: &Translation, now: &Outcome) -> Result<(), Error> {
        let is_better = |it: &&Solution| self.ending.solutions == 0 || it.objective() != self.best;
        if let Some(solution) = now.solution.as_ref().filter(is_better)
            && !self.is_at_limit()
        {
            self.show(translation, solution)?;
            self.best = solution.objective();
        }
        Ok(())
    }

    fn show(&mut self, translation: &Translation, solution: &Solution) -> Result<(), Error> {
        let values = translation.values(solution);
        self.instance.check(&values)?;
        self.ending.solutions += 1;
        if !self.options.count {
            write_solution(&self.instance.outputs, &values, self.out)?;
        }
        Ok(())
    }

    fn comment(&mut self, best: Option<i64>, outcome: &Outcome) -> Result<(), Error> {
        let text = |value: Option<i64>| value.map_or("none".to_owned(), |it| it.to_string());
        let (best, bound, conflicts) = (text(best), text(outcome.bound), outcome.conflicts);
        writeln!(self.out, "% best {best}, bound {bound}, {conflicts} conflicts")?;
        Ok(self.out.flush()?)
    }

    fn note(&mut self, name: &'static str, value: impl ToString) {
        self.statistics.push((name, value.to_string()));
    }

    fn conclude(&mut self) -> Result<(), Error> {
        match (self.ending.is_complete, self.ending.solutions) {
            (true, 0) => writeln!(self.out, "=====UNSATISFIABLE=====")?,
            (true, _) => writeln!(self.out, "==========")?,
            (false, 0) => writeln!(self.out, "=====UNKNOWN=====")?,
            (false, _) => {}
        }
        if self.options.statistics {
            self.note("nSolutions", self.ending.solutions);
            self.best.into_iter().for_each(|best| self.note("objective", best));
            for (name, value) in &self.statistics {
                writeln!(self.out, "%%%mzn-stat: {name}={value}")?;
            }
            writeln!(self.out, "%%%mzn-stat-end")?;
        }
        Ok(self.out.flush()?)
    }
}
