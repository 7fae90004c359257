//! Choosing the next decision.

use std::sync::Arc;

use super::activity::Activity;
use super::domains::Domains;
use crate::model::Branching;
use crate::{Lit, ValueOrder, Var, VarOrder};

/// A variable with more values is mostly settled by the Booleans around it, so its conflicts count
/// for less, and it is decided after them.
const FEW_VALUES: i64 = 64;
const WEIGHT_OF_MANY_VALUES: f64 = 1e-6;

const DECAY: f64 = 0.95;

#[derive(Clone)]
pub(super) struct Brancher {
    activity: Activity,
    variables: Vec<Variable>,
    /// Values to try in place of the saved phases, such as those of the best solution.
    pub target: Arc<[i64]>,
    branchings: Arc<[Branching]>,
    /// For each of those, how many of its first variables are known to be fixed.
    fixed: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Variable {
    /// The value that it last had.
    phase: i64,
    /// Its literal in the latest conflict.
    split: Lit,
    weight: f64,
}

impl Brancher {
    pub fn new(branchings: &[Branching]) -> Self {
        let (activity, variables, target) = (Activity::new(), Vec::new(), Arc::default());
        Self {
            activity,
            variables,
            target,
            branchings: branchings.into(),
            fixed: vec![0; branchings.len()],
        }
    }

    pub fn follow(&mut self, branchings: &[Branching]) {
        (self.branchings, self.fixed) = (branchings.into(), vec![0; branchings.len()]);
    }

    pub fn add_variable(&mut self, low: i64, high: i64) {
        let weight = if high - low < FEW_VALUES { 1.0 } else { WEIGHT_OF_MANY_VALUES };
        self.variables.push(Variable { phase: low, split: Lit::TRUE, weight });
        // Until there are conflicts to go by, the variables are taken as they were made.
        self.activity.add_variable(1e-9 / self.variables.len() as f64);
    }

    /// Lets the conflicts of `var` count as much as those of a Boolean.
    pub fn weigh_fully(&mut self, var: Var) {
        self.variables[var.number()].weight = 1.0;
    }

    pub fn shuffle(&mut self, random: &mut fastrand::Rng) {
        for (number, variable) in self.variables.iter().enumerate() {
            self.activity.bump(number, 1e-3 * variable.weight * random.f64());
        }
    }

    pub fn set_phase(&mut self, var: Var, value: i64) {
        self.variables[var.number()].phase = if var.is_negated() { -value } else { value };
    }

    #[inline]
    pub fn bump(&mut self, literal: Lit) {
        let variable = &mut self.variables[literal.var().number()];
        variable.split = literal;
        self.activity.bump(literal.var().number(), variable.weight);
    }

    pub fn after_conflict(&mut self) {
        self.activity.decay(DECAY);
    }

    /// A bound of `var` is about to be undone.
    #[inline]
    pub fn undo(&mut self, var: Var, domains: &Domains) {
        if domains.is_fixed(var) {
            self.set_phase(var, domains.lower(var));
            self.activity.insert(var.number());
        }
    }

    pub fn after_backtrack(&mut self) {
        self.fixed.fill(0);
    }

    /// A decision on the most active variable, towards its preferred value, unless all are fixed.
    pub fn by_activity(&mut self, domains: &mut Domains) -> Option<Lit> {
        let mut looks = 1;
        let number = self.activity.top(|number| {
            looks += 1;
            domains.is_fixed(Var::numbered(number))
        });
        domains.work += 8 * looks;
        let (var, Variable { phase, split, .. }) =
            (Var::numbered(number?), self.variables[number?]);
        let value = self.target.get(var.number()).copied().unwrap_or(phase);
        let (lower, upper) = (domains.lower(var), domains.upper(var));
        Some(if !domains.is_true(split) && !domains.is_false(split) {
            let split = if split.var() == var { split } else { !split };
            if value >= split.bound() { split } else { !split }
        } else if value >= upper {
            var.at_least(upper)
        } else {
            var.at_most(value.max(lower))
        })
    }

    /// A decision in the order that the model suggests, unless its variables are all fixed.
    pub fn as_suggested(&mut self, domains: &mut Domains) -> Option<Lit> {
        for (Branching { vars, var_order, value_order }, fixed) in
            self.branchings.iter().zip(&mut self.fixed)
        {
            let skipped = vars[*fixed..].iter().take_while(|&&var| domains.is_fixed(var)).count();
            *fixed += skipped;
            let candidates = &vars[*fixed..if *var_order == VarOrder::Given {
                vars.len().min(*fixed + 1)
            } else {
                vars.len()
            }];
            domains.work += (skipped + candidates.len()) as u64;
            let rank = |&&var: &&Var| match var_order {
                VarOrder::Given | VarOrder::Narrowest => domains.upper(var) - domains.lower(var),
                VarOrder::Widest => domains.lower(var) - domains.upper(var),
                VarOrder::Smallest => domains.lower(var),
                VarOrder::Largest => -domains.upper(var),
            };
            let Some(&var) =
                candidates.iter().filter(|&&var| !domains.is_fixed(var)).min_by_key(rank)
            else {
                continue;
            };
            let (lower, upper) = (domains.lower(var), domains.upper(var));
            return Some(match value_order {
                ValueOrder::Least => var.at_most(lower),
                ValueOrder::Greatest => var.at_least(upper),
                ValueOrder::LowerHalf => var.at_most(lower + (upper - lower) / 2),
                ValueOrder::UpperHalf => var.at_least(lower + (upper - lower) / 2 + 1),
            });
        }
        None
    }
}
