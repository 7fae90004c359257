//! The first few solutions in the tree's order. The solver finds each one that the tree is slow to.

use std::mem;
use std::task::Poll;
use std::time::Duration;

use backtrail::{Stop, Watch};
use backtrail_cp::{Lit, Search, Status, Var};
use backtrail_problems::Error;
use backtrail_problems::model::{Flattened, Model, Solution, Solving};
use web_time::Instant;

use super::race::race;
use super::walk::Walk;
use crate::{Answer, Budget, Question, Reply, Report, Settings, SolverStats, Stream};

/// How long the tree walks between reports, or before a stream lets its reader do something else.
const SLICE: Duration = Duration::from_millis(1);

pub struct InOrder {
    settings: Settings,
    walk: Walk,
    ordered: Ordered,
    limit: u64,
    given: u64,
    stop: Option<Stop>,
    /// Whether a slice of the tree has passed without the next solution.
    is_slow: bool,
    started: Instant,
}

/// The solver's side.
struct Ordered {
    model: Model,
    order: Vec<usize>,
    /// Once it is needed, the flattened model and the position of each variable of the order.
    flattened: Option<Result<(Flattened, Vec<Var>), Error>>,
    last: Option<Solution>,
    solver_stats: Option<SolverStats>,
}

/// The next solution if there is one, or why it could not be had.
type Next = Result<Option<Solution>, Stop>;

impl InOrder {
    pub fn new(model: &Model, root: Solving, limit: u64, settings: &Settings) -> Self {
        let (model, order) = (model.clone(), root.order());
        let Settings { threads, deadline, ref cancel, ref progress, .. } = *settings;
        let (cancel, progress) = (cancel.clone(), progress.clone());
        Self {
            settings: Settings { threads, deadline, cancel, progress, ..Settings::default() },
            walk: Walk::new(root),
            ordered: Ordered { model, order, flattened: None, last: None, solver_stats: None },
            limit,
            given: 0,
            stop: None,
            is_slow: false,
            started: Instant::now(),
        }
    }

    /// Finds them all at once.
    pub fn reply(mut self, question: Question) -> Reply<Solution> {
        let mut found: Vec<_> = std::iter::from_fn(|| self.next()).collect();
        let mut stats = backtrail::Stats::default();
        (stats.nodes, stats.solutions) = (self.walk.nodes, self.given.into());
        (stats.elapsed, stats.threads) = (self.started.elapsed(), 1);
        let solver_stats = self.ordered.solver_stats.map(|solver_stats| SolverStats {
            solutions: self.given,
            elapsed: stats.elapsed,
            ..solver_stats
        });
        let answer = match question {
            Question::All => Answer::Several(found),
            _ => Answer::One(found.pop()),
        };
        Reply { stats: Some(stats), solver_stats, ..Reply::new(answer, self.stop) }
    }

    fn next(&mut self) -> Option<Solution> {
        if self.given == self.limit || self.stop.is_some() {
            return None;
        }
        let next = self.find_next();
        self.accept(next)
    }

    fn accept(&mut self, next: Next) -> Option<Solution> {
        (self.ordered.last, self.stop) = (next.clone().ok().flatten(), next.err());
        match self.ordered.last {
            Some(_) => self.given += 1,
            None => self.limit = self.given,
        }
        self.ordered.last.clone()
    }

    fn find_next(&mut self) -> Next {
        let Self { settings, walk, ordered, given, started, .. } = self;
        let found = Budget::of(settings, |budget| {
            let report = || {
                if budget.is_report_due() {
                    let (solutions, elapsed) = (*given, started.elapsed());
                    let solver_stats = SolverStats { solutions, elapsed, ..SolverStats::default() };
                    settings.report(Report::Solver(&solver_stats));
                }
                budget.watch.should_stop()
            };
            let watch = Watch::new(&report);
            let mut tree = |time| match walk.advance(time, &watch) {
                Poll::Ready(next) => Some((Ok(next), false)),
                Poll::Pending => None,
            };
            // Counting the cores takes far longer than an easy solution does, so only the solver asks.
            let solver =
                |watch: &Watch<'_>| Some((ordered.next(settings.thread_count(), watch)?, true));
            let (next, is_solvers) =
                race(&watch, &mut tree, solver).or_else(|| tree(Duration::MAX))?;
            if let (Ok(Some(solution)), true) = (&next, is_solvers && *given + 1 < self.limit) {
                walk.jump_to(solution, &ordered.order, &watch);
            }
            Some(next)
        });
        found.unwrap_or_else(|| Err(settings.stop().unwrap_or(Stop::Cancelled)))
    }
}

impl Ordered {
    /// The solution after the last one. It gives `None` if stopped, or if the solver cannot serve.
    fn next(&mut self, threads: usize, watch: &Watch<'_>) -> Option<Next> {
        if self.flattened.is_none() {
            self.flattened = Some(Flattened::new(&self.model, watch)?.map(|flattened| {
                let mut flattened = flattened.without_objective();
                let vars = flattened.in_order(&self.order);
                (flattened, vars)
            }));
        }
        let (flattened, vars) = self.flattened.as_ref()?.as_ref().ok()?;
        let later = self.last.as_ref().map(|last| {
            let positions: Vec<_> = last.positions().collect();
            let last = self.order.iter().map(|&variable| positions[variable] as i64);
            later_than(flattened.solver().clone(), vars.iter().copied().zip(last))
        });
        let search = Search::new(later.as_ref().unwrap_or(flattened.solver())).threads(threads);
        let outcome = search.first_in_order(vars, watch).ok()?;
        let solver_stats = self.solver_stats.get_or_insert_default();
        solver_stats.decisions += outcome.decisions;
        solver_stats.conflicts += outcome.conflicts;
        matches!(outcome.status, Status::Optimal | Status::Infeasible).then(|| {
            let solution = outcome.solution.map(|found| flattened.solution(&found));
            solution.transpose().map_err(super::failure)
        })
    }
}

/// Requires the variables to come after these values, in lexicographic order.
fn later_than(
    mut model: backtrail_cp::Model,
    values: impl Iterator<Item = (Var, i64)>,
) -> backtrail_cp::Model {
    // This holds where no variable so far is above its value.
    let mut is_tied = Lit::TRUE;
    for (var, value) in values {
        model.implies(is_tied, var.at_least(value));
        is_tied = model.and([is_tied, var.at_most(value)]);
    }
    model.clause([!is_tied]);
    model
}

impl Stream<Solution> for InOrder {
    fn poll(&mut self) -> Poll<Option<Solution>> {
        if mem::take(&mut self.is_slow) || self.given == self.limit {
            return Poll::Ready(self.next());
        }
        let polled = Budget::of(&self.settings, |budget| self.walk.advance(SLICE, budget.watch));
        self.is_slow = polled.is_pending();
        polled.map(|next| self.accept(Ok(next)))
    }

    fn finish(self: Box<Self>, _: bool, _: bool) -> (u64, Option<Stop>) {
        (self.given, self.stop)
    }
}
