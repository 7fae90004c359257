//! The strategies of a search, and how much work each gets.

use backtrail::Watch;

use super::allotment::{FAVOURED, FULL, Headway, next_share};
use super::strategy::{Incumbent, Kind, Shared, Strategy};
use super::{Options, Outcome, Snapshot, Solution, Status, rounds, totals};
use crate::{Model, Var};

/// A strategy's work in the first round and in the longest. It grows by a quarter in between.
const FIRST_ROUND: u64 = 200_000;
const LONGEST_ROUND: u64 = 20_000_000;

/// So many of the latest shared clauses are kept, and go in a snapshot.
const SAVED_CLAUSES: usize = 100_000;

/// A model that has shown no solution in so many rounds is checked by its totals.
const ROUNDS_BEFORE_TOTALS: u64 = 2;

/// Stands for an earlier run, as the source of a clause.
const EARLIER_RUN: usize = usize::MAX;

pub(super) struct Portfolio<'a> {
    model: &'a Model,
    options: Options,
    strategies: Vec<Strategy<'a>>,
    shared: Shared,
    /// The best lower bound that any strategy has for each variable and each negative.
    root: Vec<i64>,
    rounds: u64,
    work_per_round: u64,
    work_done: u64,
    is_finished: bool,
}

impl<'a> Portfolio<'a> {
    pub fn new(model: &'a Model, options: Options) -> Self {
        let mut kinds = match &model.objective {
            _ if options.follows_suggestions => vec![Kind::Suggested],
            None => vec![Kind::Steady, Kind::Relaxed, Kind::Restless],
            Some(_) if model.cost_terms().0.len() > 1 => {
                vec![Kind::Steady, Kind::Relaxed, Kind::Cores, Kind::Neighbourhoods]
            }
            Some(_) => vec![Kind::Steady, Kind::Relaxed, Kind::Bisection, Kind::Neighbourhoods],
        };
        let usual = kinds.len();
        if options.is_racing && !options.follows_suggestions {
            let third = if model.objective.is_some() { Kind::Neighbourhoods } else { Kind::Steady };
            let more = [Kind::Restless, Kind::Steady, third].into_iter().cycle();
            kinds.extend(more.take(options.threads.saturating_sub(usual)));
        }
        let strategy = |(number, kind)| {
            let seed = options.seed.wrapping_add(if number < usual { 0 } else { number as u64 });
            Strategy::new(kind, number, seed)
        };
        Self {
            model,
            options,
            strategies: kinds.into_iter().enumerate().map(strategy).collect(),
            shared: Shared::default(),
            root: model.domains.iter().flat_map(|domain| [domain.low, -domain.high]).collect(),
            rounds: 0,
            work_per_round: FIRST_ROUND + 100 * model.domains.len() as u64,
            work_done: 0,
            is_finished: false,
        }
    }

    /// Takes in an earlier run, and tries the hint.
    pub fn start(&mut self, snapshot: Option<&Snapshot>, hint: &[(Var, i64)], watch: &Watch<'_>) {
        let first = self.strategies[0].prepare(self.model);
        if let Some(snapshot) = snapshot.filter(|snapshot| snapshot.fits(self.model)) {
            let incumbent = |values: &Vec<i64>| Incumbent {
                cost: first.cost().value_in(values),
                values: values[..].into(),
            };
            self.shared.best = snapshot.solution.as_ref().map(incumbent);
            self.shared
                .clauses
                .extend(snapshot.clauses.iter().map(|clause| (EARLIER_RUN, clause.clone())));
        } else if !hint.is_empty() {
            let bounds = |&(var, value): &(Var, i64)| [var.at_least(value), var.at_most(value)];
            let until = first.solver.domains.work + 100 * first.work_per_attempt();
            first.search(&hint.iter().flat_map(bounds).collect::<Vec<_>>(), until, watch);
            first.solver.backtrack(0);
        }
    }

    /// Runs one round, and says whether another should follow.
    pub fn run_round(&mut self, watch: &Watch<'_>) -> bool {
        let work: Vec<_> = self.strategies.iter().map(|strategy| self.work_for(strategy)).collect();
        self.work_done += work.iter().sum::<u64>();
        let jobs = self.strategies.iter_mut().zip(work).filter(|&(_, work)| work > 0).collect();
        let (model, shared) = (self.model, &self.shared);
        let run = |(strategy, work): &mut (&mut Strategy<'a>, u64), watch: &Watch<'_>| {
            strategy.run(model, shared, *work, watch)
        };
        let winner = rounds::run(jobs, self.options, watch, run);

        if let Some((strategy, _)) = winner {
            // What the others have by now depends on the threads, so the answer must not.
            self.shared.best = strategy.state.as_ref().and_then(|state| state.best.clone());
            self.is_finished = true;
            return false;
        }
        self.allot_work();
        if self.shared.clauses.len() > 2 * SAVED_CLAUSES {
            self.shared.dropped += self.shared.clauses.drain(..SAVED_CLAUSES).len();
        }
        for strategy in &mut self.strategies {
            strategy.publish(&mut self.shared, &mut self.root);
        }
        self.rounds += 1;
        self.work_per_round +=
            if self.work_per_round < LONGEST_ROUND { self.work_per_round / 4 } else { 0 };
        self.is_finished = match &self.shared.best {
            Some(best) => best.cost <= self.least_cost(),
            None => {
                self.options.tries_totals
                    && self.rounds == ROUNDS_BEFORE_TOTALS
                    && totals::refute(self.model, watch)
            }
        };
        !self.is_finished && !watch.should_stop() && self.work_done < self.options.most_work
    }

    fn work_for(&self, strategy: &Strategy<'_>) -> u64 {
        let is_waiting = match strategy.kind {
            Kind::Steady | Kind::Suggested => false,
            Kind::Neighbourhoods => self.shared.best.is_none(),
            _ => self.rounds == 0 || strategy.is_idle,
        };
        let work = self.work_per_round.min(self.options.most_work);
        let is_favoured = self.options.favours_relaxation
            && strategy.kind == Kind::Relaxed
            && strategy.state.as_ref().is_some_and(|state| state.solver.conflicts == 0);
        let share = if is_favoured { FAVOURED } else { strategy.share };
        if is_waiting { 0 } else { (work * share).div_ceil(FULL) }
    }

    /// Judges the round that has ended, before its results are shared.
    fn allot_work(&mut self) {
        let (best, bound) = (self.shared.best.as_ref().map(|best| best.cost), self.least_cost());
        let gap = best.map_or(0, |best| best - bound);
        let highest = self.strategies.iter().filter_map(|it| Some(it.standing()?.1)).max();
        for strategy in &mut self.strategies {
            let Some((its_best, its_bound)) = strategy.standing() else { continue };
            let rise = if Some(its_bound) == highest { its_bound - bound } else { 0 };
            let headway = Headway { has_improved: its_best < best.unwrap_or(i64::MAX), rise, gap };
            strategy.share = next_share(strategy.kind, strategy.share, headway);
        }
    }

    /// No better solution than the best so far costs less.
    fn least_cost(&self) -> i64 {
        self.model.objective.as_ref().map_or(0, |objective| self.root[objective.cost.index()])
    }

    pub fn outcome(&self) -> Outcome {
        let best = self.shared.best.as_ref();
        let (status, least) = match (best, self.is_finished) {
            (Some(best), true) => (Status::Optimal, Some(best.cost)),
            (Some(best), false) => (Status::Feasible, Some(self.least_cost().min(best.cost))),
            (None, true) => (Status::Infeasible, None),
            (None, false) => (Status::Unknown, Some(self.least_cost())),
        };
        let solvers =
            || self.strategies.iter().filter_map(|strategy| Some(&strategy.state.as_ref()?.solver));
        Outcome {
            status,
            solution: best.map(|best| Solution::new(self.model, best.values.clone())),
            bound: self
                .model
                .objective
                .as_ref()
                .zip(least)
                .map(|(objective, cost)| objective.as_stated(cost)),
            decisions: solvers().map(|solver| solver.decisions).sum(),
            conflicts: solvers().map(|solver| solver.conflicts).sum(),
            work: self.work_done,
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut clauses = Vec::new();
        if self.is_finished {
            clauses.push(Box::default());
        } else {
            let vars = (0..self.model.domains.len()).map(Var::numbered).flat_map(|var| [var, -var]);
            let bounds = vars.map(|var| var.at_least(self.root[var.index()]));
            clauses.extend(
                bounds
                    .filter(|&bound| self.model.truth(bound).is_none())
                    .map(|bound| [bound].into()),
            );
            let longer = self.shared.clauses.iter().rev().filter(|(_, clause)| clause.len() > 1);
            clauses.extend(longer.take(SAVED_CLAUSES).map(|(_, clause)| clause.clone()));
        }
        let solution = self.shared.best.as_ref().map(|best| best.values.to_vec());
        Snapshot { model: self.model.fingerprint(), solution, clauses }
    }
}

impl Snapshot {
    fn fits(&self, model: &Model) -> bool {
        let variables = model.domains.len();
        self.model == model.fingerprint()
            && self.solution.as_ref().is_none_or(|values| values.len() == variables)
            && self.clauses.iter().flatten().all(|literal| literal.var().number() < variables)
    }
}
