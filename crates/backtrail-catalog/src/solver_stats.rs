//! Where the solver stands.

use std::time::Duration;

use backtrail_problems::model::Value;

/// What the solver has found and proven, on its way or at its end.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SolverStats {
    /// Which of several objectives the next two fields are about, from 0. The earlier ones are proven.
    pub rank: usize,
    /// The objective of the best solution so far.
    pub objective: Option<Value>,
    /// A value of the objective that no solution beats.
    pub bound: Option<Value>,
    /// The solutions of this run that were an improvement when a round ended.
    pub solutions: u64,
    /// The decisions of this run.
    pub decisions: u64,
    /// The conflicts of this run.
    pub conflicts: u64,
    /// The time of all runs.
    pub elapsed: Duration,
}

impl SolverStats {
    /// How far the objective is from the bound, as a share of the larger of the two in size.
    pub fn gap(&self) -> Option<f64> {
        let float = |value: &Option<Value>| match *value {
            Some(Value::Int(integer)) => Some(integer as f64),
            Some(Value::Float(float)) if float.is_finite() => Some(float),
            _ => None,
        };
        let (objective, bound) = (float(&self.objective)?, float(&self.bound)?);
        let size = objective.abs().max(bound.abs());
        Some(if size == 0.0 { 0.0 } else { (objective - bound).abs() / size })
    }
}
