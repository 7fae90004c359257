//! One search that propagates and learns: lazy clause generation.
//!
//! It decides a literal, and propagates clauses, inequalities and propagators until nothing changes.
//! Each inference goes on a trail with its reason. At a conflict, the reasons give a clause that
//! rules out its cause, and the search jumps back to where that clause first infers something.
//! (Ohrimenko, Stuckey and Codish, "Propagation via lazy clause generation", 2009.)

mod activity;
mod analyze;
mod branch;
mod clauses;
mod cycle;
mod domains;
mod linears;
mod propagators;
mod restart;
mod search;
mod short;

#[cfg(test)]
mod audit;

pub use activity::Activity;
pub use restart::Restarts;

pub(crate) use domains::{Conflict, Domains, Past};
pub(crate) use propagators::{Cost, Propagator};
pub(crate) use search::{Order, Step};

use std::sync::Arc;

use self::analyze::Analysis;
use self::branch::Brancher;
use self::clauses::Clauses;
use self::domains::Reason;
use self::linears::Linears;
use self::propagators::Propagators;
use crate::model::{Branching, Linear, simplify};
use crate::{Lit, Model, Var};

#[derive(Clone)]
pub(crate) struct Solver {
    pub domains: Domains,
    clauses: Clauses,
    linears: Linears,
    propagators: Propagators,
    analysis: Analysis,
    brancher: Brancher,
    restarts: Restarts,
    /// The events of the trail that have been propagated.
    seen: usize,
    /// For each variable, the bound up to which clauses and edges have been propagated.
    propagated: Vec<Lit>,
    /// The events since the last decision.
    run_of_events: usize,
    /// The number of learnt clauses at which some are next forgotten.
    room_for_clauses: usize,
    /// There is no solution, whatever is assumed.
    is_infeasible: bool,
    pub order: Order,
    pub restarts_by_glue: bool,
    pub conflicts: u64,
    pub decisions: u64,
    /// Short clauses that were learnt, for other searches of the model to take.
    pub exported: Vec<Box<[Lit]>>,
    /// Solutions that no reason and no learnt clause may cut off.
    #[cfg(test)]
    pub known_solutions: Vec<Vec<i64>>,
}

impl Solver {
    pub fn new(model: &Model) -> Self {
        let mut solver = Self {
            domains: Domains::new(),
            clauses: Clauses::default(),
            linears: Linears::default(),
            propagators: Propagators::default(),
            analysis: Analysis::default(),
            brancher: Brancher::new(&model.branchings),
            restarts: Restarts::default(),
            seen: 0,
            propagated: Vec::new(),
            run_of_events: 0,
            room_for_clauses: search::FIRST_ROOM,
            is_infeasible: model.is_infeasible,
            order: Order::Activity,
            restarts_by_glue: false,
            conflicts: 0,
            decisions: 0,
            exported: Vec::new(),
            #[cfg(test)]
            known_solutions: Vec::new(),
        };
        for domain in &model.domains {
            solver.add_variable(domain.low, domain.high);
        }
        for linear in model.linears.iter().filter(|linear| !linear.is_implied) {
            solver.linears.add(linear, &solver.domains);
        }
        for clause in &model.clauses {
            solver.add_clause(clause, 0);
        }
        for propagator in &model.propagators {
            solver.add_propagator(propagator.clone());
        }
        model.unsettled.iter().for_each(|&var| solver.brancher.weigh_fully(var));
        for &(_, var) in model.objective.iter().flat_map(|objective| &objective.terms) {
            solver.brancher.set_phase(var, solver.domains.lower(var));
        }
        solver
    }

    pub fn add_variable(&mut self, low: i64, high: i64) -> Var {
        self.clauses.add_variable();
        self.linears.add_variable();
        self.propagators.add_variable();
        self.analysis.add_variable();
        self.brancher.add_variable(low, high);
        let var = self.domains.add_variable(low, high);
        self.propagated.extend([var.at_least(low), var.at_most(high)]);
        var
    }

    /// Goes back to the root, and adds a clause. One with a `glue` above 0 may be forgotten.
    pub fn add_clause(&mut self, clause: &[Lit], glue: u16) {
        self.backtrack(0);
        let mut open = std::mem::take(&mut self.analysis.clause);
        open.clear();
        open.extend(clause.iter().filter(|&&literal| !self.domains.is_false(literal)));
        if !open.iter().any(|&literal| self.domains.is_true(literal)) && simplify(&mut open) {
            match open[..] {
                [] => self.is_infeasible = true,
                [only] => self.is_infeasible |= self.domains.assign(only, Reason::Given).is_err(),
                _ if glue == 0 => self.clauses.add_for_ever(&open),
                _ => _ = self.clauses.add(&open, glue),
            }
        }
        self.analysis.clause = open;
    }

    /// Goes back to the root, and adds an inequality, whose terms must not add up past 2⁶⁰.
    pub fn add_linear(&mut self, linear: &Linear) {
        self.backtrack(0);
        // Slacks start from the current bounds, so no event may be left to count again.
        self.is_infeasible |= self.see_events().is_err();
        self.linears.add(linear, &self.domains);
    }

    /// Goes back to the root, and adds a propagator.
    pub fn add_propagator(&mut self, propagator: Box<dyn Propagator>) {
        self.backtrack(0);
        self.propagators.add(propagator);
    }

    /// Has decisions go towards these `values` of the first variables, in place of their last ones.
    pub fn aim_at(&mut self, values: Arc<[i64]>) {
        self.brancher.target = values;
    }

    /// Takes the variables in a random order, until there are conflicts to go by.
    pub fn shuffle(&mut self, seed: u64) {
        self.brancher.shuffle(&mut fastrand::Rng::with_seed(seed));
    }

    /// At a solution: literals that fix `vars` at their values, given the first `levels` decisions.
    /// Each is a bound on one of `vars`, and they are in the order in which the search made them true.
    pub fn steps_to_fix(&self, vars: &[Var], levels: usize) -> Vec<Lit> {
        let bounds =
            vars.iter().flat_map(|&var| [var, -var]).map(|var| self.domains.bound_literal(var));
        let mut steps: Vec<_> = bounds
            .filter(|&bound| !self.domains.is_true_at_root(bound))
            .map(|bound| (self.domains.place_of(bound), bound))
            .filter(|&(place, _)| self.domains.trail[place].level as usize > levels)
            .collect();
        steps.sort_unstable();
        steps.dedup();
        // While every decision is such a bound, the decisions imply the others.
        let decisions = self.domains.decisions().skip_while(|event| event.level as usize <= levels);
        let bounded: foldhash::HashSet<_> = steps.iter().map(|(_, step)| step.var()).collect();
        if decisions.clone().all(|event| bounded.contains(&event.new.var())) {
            return decisions.map(|event| event.new).collect();
        }
        steps.into_iter().map(|(_, step)| step).collect()
    }

    /// Keeps only the levels that are as these new `assumptions` would make them.
    pub fn backtrack_to_assumptions(&mut self, assumptions: &[Lit]) {
        let decisions = self.domains.decisions();
        let is_assumed =
            |event: &&domains::Event| assumptions.get(event.level as usize - 1) == Some(&event.new);
        let level = decisions.take_while(is_assumed).last().map_or(0, |event| event.level as usize);
        self.backtrack(level);
    }

    /// Replaces the order of branching that the model suggests.
    pub fn follow(&mut self, branchings: &[Branching]) {
        self.brancher.follow(branchings);
    }

    /// The solution that the search is at, by the numbers of the variables.
    pub fn values(&self) -> Vec<i64> {
        let numbers = 0..self.domains.variable_count();
        numbers.map(|number| self.domains.lower(Var::numbered(number))).collect()
    }

    pub fn backtrack(&mut self, level: usize) {
        if level >= self.domains.level() {
            return;
        }
        let Self { domains, linears, brancher, seen, propagated, .. } = self;
        domains.backtrack(level, |domains, place, event| {
            brancher.undo(event.new.var(), domains);
            propagated[event.old.var().index()] = event.old;
            if place < *seen {
                linears.unsee(event);
            }
        });
        *seen = domains.trail.len();
        brancher.after_backtrack();
        linears.clear_queue();
        self.propagators.clear_queues();
    }
}
