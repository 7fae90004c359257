//! The several best solutions.
//!
//! All the strategies find the best solution that is left, which is slow and sure. Single solvers
//! then go on from there, through ever wider ranges of the cost, for as long as that comes easily.
//! Each solution is excluded by a clause, and once there are enough, so is every cost from the worst up.

use backtrail::Watch;

use super::{Search, Solution, Status};
use crate::engine::{Order, Solver, Step};
use crate::{Error, Lit, Model, Var, relaxation};

/// The least work that a single solver gets for its next step, and how much more for each variable.
const PATIENCE: u64 = 2_000_000;
const PATIENCE_PER_VARIABLE: u64 = 1000;

struct Top<'a> {
    vars: &'a [Var],
    size: usize,
    cost: Var,
    /// The solutions that are kept, cheapest first.
    found: Vec<Solution>,
    /// No solution that is yet to be found costs less.
    floor: i64,
    /// The model, without the solutions that are found or too dear.
    rest: Model,
    /// These search the same.
    solvers: Vec<Solver>,
}

pub(super) fn top(
    search: Search<'_>,
    vars: &[Var],
    size: usize,
    watch: &Watch<'_>,
) -> Result<(Vec<Solution>, bool), Error> {
    let Search { model, options, mut hint, .. } = search;
    let cost = model.objective.as_ref().map_or(Var::ZERO, |objective| objective.cost);
    let (floor, rest) = (model.bounds(cost).0, model.clone());
    let mut top = Top { vars, size, cost, found: Vec::new(), floor, rest, solvers: Vec::new() };
    let mut patience = PATIENCE + PATIENCE_PER_VARIABLE * model.domains.len() as u64;
    while size > 0 && !top.is_settled() {
        let search = Search { options, ..Search::new(&top.rest) };
        let outcome = search.hint(std::mem::take(&mut hint)).solve(watch)?;
        patience = patience.max(outcome.work);
        outcome.solution.iter().for_each(|found| top.keep(found.clone()));
        match (outcome.status, outcome.solution) {
            (Status::Optimal, Some(best)) => {
                top.raise_floor(best.value(cost));
                top.go_on_from(&best, patience, watch);
            }
            (status, _) => return Ok((top.found, status == Status::Infeasible)),
        }
    }
    Ok((top.found, true))
}

impl Top<'_> {
    /// The greatest cost that is still wanted.
    fn ceiling(&self) -> i64 {
        self.rest.bounds(self.cost).1
    }

    fn is_settled(&self) -> bool {
        self.rest.is_infeasible || self.floor > self.ceiling()
    }

    /// Lets the solvers take turns, until each has stalled once since the last headway.
    fn go_on_from(&mut self, best: &Solution, patience: u64, watch: &Watch<'_>) {
        if self.solvers.is_empty() && !self.is_settled() {
            self.solvers.push(Solver::new(&self.rest));
            if let Some(relaxation) = relaxation::of(&self.rest) {
                let mut solver = Solver::new(&self.rest);
                solver.add_propagator(relaxation);
                solver.order = Order::Relaxation;
                self.solvers.push(solver);
            }
        }
        self.solvers.iter_mut().for_each(|solver| solver.aim_at(best.values.clone()));
        let (mut width, mut stalled) = (0, 0);
        while stalled < self.solvers.len() && !self.is_settled() {
            let most = self.ceiling().min(self.floor + width);
            // The turn goes to the one that has worked least, so neither can hold up the other.
            let solver = self.solvers.iter_mut().min_by_key(|solver| solver.domains.work);
            let solver = solver.expect("there is one");
            solver.backtrack(0);
            let step =
                solver.search(&[self.cost.at_most(most)], solver.domains.work + patience, watch);
            solver.exported.clear();
            stalled = if step == Step::Paused { stalled + 1 } else { 0 };
            match step {
                Step::Solution => {
                    let values = solver.values()[..self.rest.domains.len()].into();
                    self.keep(Solution::new(&self.rest, values));
                }
                Step::Core(_) => {
                    self.raise_floor(most + 1);
                    width += width / 2 + 1;
                }
                Step::Paused => {}
            }
        }
    }

    fn keep(&mut self, solution: Solution) {
        let differs = |&var: &Var| {
            [var.at_most(solution.value(var) - 1), var.at_least(solution.value(var) + 1)]
        };
        self.require(&Vec::from_iter(self.vars.iter().flat_map(differs)));
        let cost = self.cost;
        let place = self.found.partition_point(|it| it.value(cost) <= solution.value(cost));
        self.found.insert(place, solution);
        self.found.truncate(self.size);
        if let Some(worst) = self.found.get(self.size - 1) {
            self.require(&[cost.at_most(worst.value(cost) - 1)]);
        }
    }

    fn raise_floor(&mut self, floor: i64) {
        self.floor = floor;
        self.require(&[self.cost.at_least(floor)]);
    }

    fn require(&mut self, clause: &[Lit]) {
        self.rest.clause(clause.iter().copied());
        self.solvers.iter_mut().for_each(|solver| solver.add_clause(clause, 0));
    }
}
