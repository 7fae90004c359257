//! Solving a model, with several strategies that share what they find.
//!
//! The strategies run in *rounds*. In a round each does a set amount of work, on whichever thread is
//! free, and only between rounds do they share solutions, bounds and clauses. Work is counted in
//! steps and not in time, so the answer is the same on every machine and any number of threads.

mod allotment;
mod bisection;
mod cores;
mod enumerate;
mod neighbourhoods;
mod outcome;
mod portfolio;
mod rounds;
mod strategy;
mod top;
mod totals;

#[cfg(test)]
mod tests;

pub use outcome::{Outcome, Snapshot, Solution, Status};

use std::ops::ControlFlow;

use backtrail::Watch;

use self::portfolio::Portfolio;
use crate::{Error, Model, Var};

/// A search of a [`Model`]: set its options, then ask for [`solve`](Self::solve),
/// [`first_in_order`](Self::first_in_order) or [`for_each`](Self::for_each).
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Search<'a> {
    model: &'a Model,
    options: Options,
    snapshot: Option<&'a Snapshot>,
    hint: Vec<(Var, i64)>,
    on_progress: Option<Reporter<'a>>,
}

type Reporter<'a> = Box<dyn FnMut(&Progress<'_>) + 'a>;

#[derive(Clone, Copy)]
struct Options {
    threads: usize,
    is_racing: bool,
    follows_suggestions: bool,
    favours_relaxation: bool,
    tries_totals: bool,
    seed: u64,
    most_work: u64,
}

/// A search between two rounds.
pub struct Progress<'a> {
    portfolio: &'a Portfolio<'a>,
    /// Whether the search ends here.
    pub is_last: bool,
}

impl Progress<'_> {
    /// The best solution and the bound so far.
    pub fn outcome(&self) -> Outcome {
        self.portfolio.outcome()
    }

    /// What a later search needs in order to [resume](Search::resume).
    pub fn snapshot(&self) -> Snapshot {
        self.portfolio.snapshot()
    }
}

impl<'a> Search<'a> {
    /// A search on the caller's thread.
    pub fn new(model: &'a Model) -> Self {
        let options = Options {
            threads: 1,
            is_racing: false,
            follows_suggestions: false,
            favours_relaxation: false,
            tries_totals: true,
            seed: 0,
            most_work: u64::MAX,
        };
        Self { model, options, snapshot: None, hint: Vec::new(), on_progress: None }
    }

    /// Runs on up to so many threads. The answer stays the same.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = threads.max(1);
        self
    }

    /// Takes whichever answer comes soonest, and gives every thread a strategy.
    pub fn racing(mut self) -> Self {
        self.options.is_racing = true;
        self
    }

    /// Branches only as the model [suggests](Model::branch_on), with one strategy.
    pub fn following_suggestions(mut self) -> Self {
        self.options.follows_suggestions = true;
        self
    }

    /// Gives most of the work to the linear relaxation until that is first solved. It suits a model
    /// that is likely to have no solution, or barely any, because of a count.
    pub fn favouring_relaxation(mut self) -> Self {
        self.options.favours_relaxation = true;
        self
    }

    /// Changes the random choices of the strategies.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Gives up after about so many steps, of a few nanoseconds each. Unlike a time limit, this
    /// stops at the same point on every run.
    pub fn most_work(mut self, steps: u64) -> Self {
        self.options.most_work = steps;
        self
    }

    /// Goes on from a snapshot. One of another model is ignored.
    pub fn resume(mut self, snapshot: &'a Snapshot) -> Self {
        self.snapshot = Some(snapshot);
        self
    }

    /// Starts from a solution that has these values, if one is quickly found.
    pub fn hint(mut self, values: impl IntoIterator<Item = (Var, i64)>) -> Self {
        self.hint = values.into_iter().collect();
        self
    }

    /// Calls `report` on the caller's thread after every round. Rounds take up to about a tenth of
    /// a second for each strategy.
    pub fn on_progress(mut self, report: impl FnMut(&Progress<'_>) + 'a) -> Self {
        self.on_progress = Some(Box::new(report));
        self
    }

    /// Finds a solution, and a best one if there is an objective, unless `watch` says stop first.
    pub fn solve(mut self, watch: &Watch<'_>) -> Result<Outcome, Error> {
        self.model.check()?;
        let mut portfolio = Portfolio::new(self.model, self.options);
        portfolio.start(self.snapshot, &self.hint, watch);
        loop {
            let is_last = !portfolio.run_round(watch);
            if let Some(report) = &mut self.on_progress {
                report(&Progress { portfolio: &portfolio, is_last });
            }
            if is_last {
                return Ok(portfolio.outcome());
            }
        }
    }

    /// Among the solutions that [`solve`](Self::solve) could give, the one in which the first of
    /// `vars` is least, then the second, and so on. It is optimal only once that is settled too.
    pub fn first_in_order(self, vars: &[Var], watch: &Watch<'_>) -> Result<Outcome, Error> {
        let (model, options) = (self.model, self.options);
        let outcome = self.solve(watch)?;
        Ok(match outcome.status {
            Status::Optimal => enumerate::first_in_order(model, options, vars, outcome, watch),
            _ => outcome,
        })
    }

    /// Up to `size` solutions that differ in `vars`, best first, that no other beats. Those must
    /// settle the objective. Also returns whether that is proven, which a stop prevents.
    pub fn top(
        self,
        vars: &[Var],
        size: usize,
        watch: &Watch<'_>,
    ) -> Result<(Vec<Solution>, bool), Error> {
        self.model.check()?;
        top::top(self, vars, size, watch)
    }

    /// Shows `visit` one solution for each assignment of `vars` that has any, in no set order and on
    /// the caller's thread. The objective is ignored. Returns whether it showed them all.
    pub fn for_each(
        self,
        vars: &[Var],
        watch: &Watch<'_>,
        mut visit: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<bool, Error> {
        self.model.check()?;
        Ok(enumerate::for_each(self.model, self.options, vars, watch, &mut visit))
    }
}
