//! What to optimise, and where to branch.

use super::Model;
use crate::{Sum, Var};

/// A cost to minimise, which is the user's objective or its negative.
#[derive(Clone, Debug)]
pub(crate) struct Objective {
    pub cost: Var,
    /// Positive coefficients and their variables, which with `constant` add up to the cost.
    pub terms: Vec<(i64, Var)>,
    pub constant: i64,
    pub is_maximized: bool,
}

impl Objective {
    /// The value of the user's objective at this cost.
    pub fn as_stated(&self, cost: i64) -> i64 {
        if self.is_maximized { -cost } else { cost }
    }
}

/// Which of some variables to branch on next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VarOrder {
    /// The first that is not fixed.
    Given,
    /// The one whose bounds are closest.
    Narrowest,
    /// The one whose bounds are furthest apart.
    Widest,
    /// The one with the least lower bound.
    Smallest,
    /// The one with the greatest upper bound.
    Largest,
}

/// Which of a variable's values to try first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueOrder {
    /// The least.
    Least,
    /// The greatest.
    Greatest,
    /// The lower half.
    LowerHalf,
    /// The upper half.
    UpperHalf,
}

#[derive(Clone, Debug)]
pub(crate) struct Branching {
    pub vars: Vec<Var>,
    pub var_order: VarOrder,
    pub value_order: ValueOrder,
}

impl Model {
    /// Asks for a solution in which `objective` is least.
    pub fn minimize(&mut self, objective: impl Into<Sum>) {
        self.set_cost(objective.into(), false);
    }

    /// Asks for a solution in which `objective` is greatest.
    pub fn maximize(&mut self, objective: impl Into<Sum>) {
        self.set_cost(-objective.into(), true);
    }

    /// Takes the objective back, so that any solution will do.
    pub fn clear_objective(&mut self) {
        self.objective = None;
    }

    /// Suggests an order of branching, after any that were suggested before. The solver alternates
    /// between it and its own.
    pub fn branch_on(&mut self, vars: &[Var], var_order: VarOrder, value_order: ValueOrder) {
        self.branchings.push(Branching { vars: vars.to_vec(), var_order, value_order });
    }

    /// Says that these variables are the real decisions, whose values settle the others. The search
    /// for better solutions changes a few of them at a time.
    pub fn declare_decisions(&mut self, vars: &[Var]) {
        self.declared.extend(vars);
    }

    /// Says that other variables settle these by propagation, which a linear relaxation cannot see.
    /// Neither it nor the search for better solutions then chooses their values.
    pub fn declare_derived(&mut self, vars: &[Var]) {
        self.derived.extend(vars);
    }

    fn set_cost(&mut self, cost: Sum, is_maximized: bool) {
        let sum = self.simplified(cost);
        let positive = |&(coefficient, var): &(i128, Var)| {
            (coefficient.abs() as i64, if coefficient < 0 { -var } else { var })
        };
        let (terms, constant) = (sum.terms.iter().map(positive).collect(), sum.constant as i64);
        self.objective =
            Some(Objective { cost: self.variable_for(sum), terms, constant, is_maximized });
    }
}
