//! Branching as the relaxation's solution suggests.
//!
//! Reduced costs prune little while the best solution is far above the bound. So most descents from
//! the root begin by deciding that the cost is at most a *target* just above the bound. That either
//! leads to a very good solution or is refuted, which raises the bound and the next target.

use super::program::Program;
use crate::engine::Domains;
use crate::{Lit, Var};

/// A value this close to an integer counts as one.
const TOLERANCE: f64 = 1e-5;

/// One descent in so many has no target, and one in that many only rounds its way to a solution.
const UNTARGETED: u64 = 4;
const ROUNDING: u64 = 16;

/// The first target is above the bound by this part of it.
const FIRST_STEP: i64 = 2000;

/// The rise of the objective for each unit by which branching has moved a column, on average.
#[derive(Clone, Copy, Default)]
struct PseudoCost {
    total: f64,
    count: f64,
}

impl PseudoCost {
    /// It starts from `usual`, as if that had been seen once.
    fn mean(self, usual: f64) -> f64 {
        (self.total + usual) / (self.count + 1.0)
    }
}

/// A decision whose effect is yet to be seen.
#[derive(Clone, Copy)]
struct Branch {
    literal: Lit,
    level: usize,
    distance: f64,
    objective: f64,
}

#[derive(Clone)]
pub(super) struct Guide {
    /// For raising each variable and each negative, and over them all.
    costs: Vec<PseudoCost>,
    overall: PseudoCost,
    /// For each variable, whether to leave it to propagation.
    is_derived: Vec<bool>,
    branch: Option<Branch>,
    /// Decisions that lead to a solution in integers, the next one last.
    dive: Vec<Lit>,
    descents: u64,
    /// The latest target, and how far above the bound the next will be.
    target: Option<i64>,
    step: i64,
    pub work: u64,
}

impl Guide {
    pub fn new(is_derived: Vec<bool>) -> Self {
        let variables = is_derived.len();
        let (costs, overall) = (vec![PseudoCost::default(); 2 * variables], PseudoCost::default());
        Self {
            costs,
            overall,
            is_derived,
            branch: None,
            dive: Vec::new(),
            descents: 0,
            target: None,
            step: 0,
            work: 0,
        }
    }

    /// Takes note of a new solution, or of the `objective` at which there proved to be none.
    pub fn observe(&mut self, objective: f64, domains: &Domains) {
        self.dive.clear();
        let Some(branch) = self.branch.take() else { return };
        if branch.level + 1 == domains.level() && domains.is_true(branch.literal) {
            let rise = (objective - branch.objective).max(0.0) / branch.distance;
            for cost in [&mut self.costs[branch.literal.var().index()], &mut self.overall] {
                (cost.total, cost.count) = (cost.total + rise, cost.count + 1.0);
            }
        }
    }

    /// Begins a descent from the root, perhaps with a target.
    pub fn start_descent(&mut self, cost: Var, domains: &Domains) -> Option<Lit> {
        let (lower, upper) = (domains.lower(cost), domains.upper(cost));
        if self.target.take_if(|target| *target < lower).is_some() {
            self.step += 1 + self.step / 2;
        }
        self.step = self.step.max(lower.abs() / FIRST_STEP);
        self.descents += 1;
        if self.descents % UNTARGETED == 1 || 3 * self.step >= 2 * (upper - lower) {
            return None;
        }
        Some(
            cost.at_most(
                *self.target.insert(self.target.unwrap_or(lower + self.step).min(upper - 1)),
            ),
        )
    }

    pub fn suggest(&mut self, program: &Program, domains: &Domains) -> Option<Lit> {
        if self.dive.is_empty() {
            self.work += 2 * program.simplex.live.len() as u64;
            self.branch = self.best_branch(program, domains);
            match self.branch {
                Some(branch) => return Some(branch.literal),
                None => self.plan_dive(program, domains),
            }
        }
        let is_open = |&literal: &Lit| !domains.is_true(literal) && !domains.is_false(literal);
        std::iter::from_fn(|| self.dive.pop()).find(is_open)
    }

    /// On the fractional column that promises to raise the objective most on both sides, or while
    /// rounding on that which is nearest to its next integer.
    fn best_branch(&self, program: &Program, domains: &Domains) -> Option<Branch> {
        let usual = self.overall.mean(1e-3);
        let (mut best, mut best_score) = (None, 0.0);
        for column in open_columns(program, domains).filter(|&it| !self.is_derived[it]) {
            let (value, var) = (program.values[column], Var::numbered(column));
            let (below, (lower, upper)) = (value as i64, program.columns.bounds(column, domains));
            let (down, up) = (value - below as f64, (below + 1) as f64 - value);
            if down.min(up) < TOLERANCE || below < lower || below >= upper {
                continue;
            }
            let rise = |var: Var, distance: f64| distance * self.costs[var.index()].mean(usual);
            let is_rounding = self.descents % ROUNDING == 1;
            let score = if is_rounding { down } else { rise(-var, down) * rise(var, up) };
            if score > best_score {
                let raised = program.columns.at_least(column, below + 1);
                best = Some(if up <= down || upper - lower == 1 {
                    (raised, up)
                } else {
                    (!raised, down)
                });
                best_score = score;
            }
        }
        let (literal, distance) = best?;
        Some(Branch { literal, level: domains.level(), distance, objective: program.objective() })
    }

    /// Lower bounds are raised first, since that tends to settle the rest.
    fn plan_dive(&mut self, program: &Program, domains: &Domains) {
        let at_least = |column: usize, more: i64| {
            program.columns.at_least(column, (program.values[column] + 0.5) as i64 + more)
        };
        let columns = || open_columns(program, domains).filter(|&it| !self.is_derived[it]);
        self.dive.extend(columns().map(|column| !at_least(column, 1)));
        self.dive.extend(columns().map(|column| at_least(column, 0)));
    }
}

fn open_columns(program: &Program, domains: &Domains) -> impl Iterator<Item = usize> {
    let is_open = |&column: &usize| {
        column != program.cost.number() && !domains.is_fixed(Var::numbered(column))
    };
    program.simplex.live.iter().copied().filter(is_open)
}
