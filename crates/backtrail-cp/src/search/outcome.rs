//! What a search finds.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Lit, Model, Var};

/// A value for every variable of a model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) values: Arc<[i64]>,
    objective: Option<i64>,
}

impl Solution {
    pub(crate) fn new(model: &Model, values: Arc<[i64]>) -> Self {
        let objective = model.objective.as_ref().map(|it| it.as_stated(it.cost.value_in(&values)));
        Self { values, objective }
    }

    /// The value of a variable.
    pub fn value(&self, var: Var) -> i64 {
        var.value_in(&self.values)
    }

    /// Whether a literal holds.
    pub fn holds(&self, literal: Lit) -> bool {
        literal.holds_in(&self.values)
    }

    /// The value of the objective, if the model has one.
    pub fn objective(&self) -> Option<i64> {
        self.objective
    }
}

/// How much a search has settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// No solution is better than the one found. With no objective, any solution is.
    Optimal,
    /// It was stopped with a solution, and there may be a better one.
    Feasible,
    /// There is no solution.
    Infeasible,
    /// It was stopped with neither a solution nor a proof that there is none.
    Unknown,
}

/// Where a search stands, on its way or at its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// How much is settled.
    pub status: Status,
    /// The best solution found.
    pub solution: Option<Solution>,
    /// A value of the objective that no solution beats, if there is an objective.
    pub bound: Option<i64>,
    /// The decisions made, by all strategies together.
    pub decisions: u64,
    /// The conflicts met.
    pub conflicts: u64,
    /// The steps that its rounds were given, as [`most_work`](super::Search::most_work) counts them.
    pub work: u64,
}

/// What is worth keeping of a search: its best solution, its bounds and its short clauses.
///
/// It means something only for the very model that it came from, as this release builds it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Snapshot {
    /// The model's fingerprint.
    pub(crate) model: u64,
    pub(crate) solution: Option<Vec<i64>>,
    /// These hold in every solution that is better than that one. Some have just one literal.
    pub(crate) clauses: Vec<Box<[Lit]>>,
}
