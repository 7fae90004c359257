//! Searches that go through the solutions: all of them, or up to the first in some order.

use std::ops::ControlFlow;

use backtrail::Watch;

use super::{Options, Outcome, Search, Solution, Status};
use crate::engine::{Order, Solver, Step};
use crate::model::Branching;
use crate::{Lit, Model, ValueOrder, Var, VarOrder};

/// The work that one solver gets to lower a variable, before all the strategies are tried.
const QUICK_ATTEMPT: u64 = 5_000_000;

/// No clause is kept against a solution, as it could never be forgotten. The rest of the space is
/// instead cut into disjoint parts, by the first variable that differs from the solution.
pub(super) fn for_each(
    model: &Model,
    options: Options,
    vars: &[Var],
    watch: &Watch<'_>,
    visit: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
) -> bool {
    let mut solver = Solver::new(model);
    solver.order = if options.follows_suggestions { Order::Suggested } else { Order::Activity };
    // The part being searched. Where the flag is set, the literal's opposite is still to do.
    let (mut assumptions, mut is_open) = (Vec::<Lit>::new(), Vec::new());
    loop {
        match solver.search(&assumptions, options.most_work, watch) {
            Step::Paused => return false,
            Step::Core(core) => {
                let needed = assumptions
                    .iter()
                    .rposition(|literal| core.contains(literal))
                    .map_or(0, |at| at + 1);
                assumptions.truncate(needed);
                is_open.truncate(needed);
            }
            Step::Solution => {
                if visit(&Solution::new(model, solver.values().into())).is_break() {
                    return false;
                }
                assumptions.extend(solver.steps_to_fix(vars, assumptions.len()));
                is_open.resize(assumptions.len(), true);
            }
        }
        let Some(last) = is_open.iter().rposition(|&is_open| is_open) else { return true };
        assumptions.truncate(last + 1);
        is_open.truncate(last + 1);
        (assumptions[last], is_open[last]) = (!assumptions[last], false);
        solver.backtrack_to_assumptions(&assumptions);
    }
}

/// Moves from an optimal `outcome` to the first in order of those that are as good.
///
/// A search in that very order finds it at once on an easy model. Otherwise each variable in turn is
/// lowered by free searches, which are far quicker than one that must keep to an order.
pub(super) fn first_in_order(
    model: &Model,
    options: Options,
    vars: &[Var],
    outcome: Outcome,
    watch: &Watch<'_>,
) -> Outcome {
    let mut values = outcome.solution.as_ref().expect("it is optimal").values.clone();
    let mut rest = model.clone();
    if let Some(objective) = rest.objective.take() {
        rest.require(objective.cost.at_most(objective.cost.value_in(&values)));
    }
    let mut solver = Solver::new(&rest);
    solver.follow(&[Branching {
        vars: vars.to_vec(),
        var_order: VarOrder::Given,
        value_order: ValueOrder::Least,
    }]);
    let mut is_settled = false;
    let mut next_ordered_attempt = 0;
    for &var in vars {
        // As much work goes to the search in order as to the free ones.
        if solver.domains.work >= next_ordered_attempt {
            let work = QUICK_ATTEMPT + solver.domains.work / 2 + 500 * model.domains.len() as u64;
            solver.order = Order::Suggested;
            if solver.search(&[], solver.domains.work + work, watch) == Step::Solution {
                (values, is_settled) = (solver.values().into(), true);
                break;
            }
            (solver.order, next_ordered_attempt) = (Order::Activity, solver.domains.work + work);
        }
        while solver.domains.root_lower(var) < var.value_in(&values) && !watch.should_stop() {
            let lower = solver.domains.root_lower(var);
            let wish = var.at_most(lower + (var.value_in(&values) - lower - 1) / 2);
            match solve_with(wish, &mut solver, &rest, options, watch) {
                Ok(found) => values = found.into(),
                Err(Status::Infeasible) => solver.add_clause(&[!wish], 0),
                Err(_) => {}
            }
        }
        for bound in [var.at_least(var.value_in(&values)), var.at_most(var.value_in(&values))] {
            solver.add_clause(&[bound], 0);
            rest.require(bound);
        }
    }
    let status =
        if is_settled || !watch.should_stop() { Status::Optimal } else { Status::Feasible };
    Outcome { status, solution: Some(Solution::new(model, values)), ..outcome }
}

/// A solution of `model` in which `wish` holds, or why there is none.
fn solve_with(
    wish: Lit,
    solver: &mut Solver,
    model: &Model,
    options: Options,
    watch: &Watch<'_>,
) -> Result<Vec<i64>, Status> {
    solver.backtrack(0);
    match solver.search(&[wish], solver.domains.work + QUICK_ATTEMPT, watch) {
        Step::Solution => return Ok(solver.values()),
        Step::Core(_) => return Err(Status::Infeasible),
        Step::Paused => {}
    }
    let mut narrowed = model.clone();
    narrowed.require(wish);
    let search = Search::new(&narrowed).threads(options.threads).seed(options.seed);
    let outcome = search.solve(watch).map_err(|_| Status::Unknown)?;
    outcome.solution.map(|solution| solution.values.to_vec()).ok_or(outcome.status)
}
