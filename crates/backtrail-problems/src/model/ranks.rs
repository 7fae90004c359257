//! Several objectives, most important first. They are solved one at a time, each as a model of its
//! own that keeps the earlier ones at their best.

use std::sync::Arc;

use backtrail::Cost;

use super::compiled::{Compiled, Definition, Goal};
use super::expression::{Comparison, Expression, Kind};
use super::plan::Condition;
use super::{Model, Solution, Value};

/// The origin of a condition that limits an objective, and so comes from no constraint.
const NO_ORIGIN: usize = usize::MAX;

impl Model {
    /// The number of its objectives.
    pub fn objective_count(&self) -> usize {
        self.0.definition.goals.len()
    }

    /// The model with only objective number `rank`, from 0, in which the earlier ones are at least as
    /// good as in `best`.
    #[must_use]
    pub fn at_rank(&self, rank: usize, best: Option<&Solution>) -> Self {
        if self.objective_count() <= 1 {
            return self.clone();
        }
        let values = best.map_or(Vec::new(), |best| self.objectives(&best.positions));
        self.changed(|Definition { goals, conditions, .. }| {
            for (goal, value) in goals[..rank].iter().zip(values) {
                conditions.extend(value.map(|value| goal.compared(Comparison::AtMost, value)));
            }
            *goals = vec![goals[rank].clone()];
        })
    }

    /// A copy with some change.
    pub(super) fn changed(&self, change: impl FnOnce(&mut Definition)) -> Self {
        let mut definition = self.0.definition.clone();
        change(&mut definition);
        Self(Arc::new(Compiled { definition, simd: self.0.simd }))
    }

    /// The same values as those of `solution`, which is one of a model that [`at_rank`](Self::at_rank)
    /// made from this.
    pub fn adopt(&self, solution: Solution) -> Solution {
        Solution { model: self.clone(), ..solution }
    }

    /// Is less for a better solution.
    pub(super) fn costs(&self, positions: &[u64]) -> Vec<i128> {
        let goals = self.0.definition.goals.iter();
        goals.zip(self.objectives(positions)).map(|(goal, value)| goal.cost(value)).collect()
    }
}

impl Goal {
    /// Is less for a better value. One that is undefined is worst.
    pub fn cost(&self, value: Option<Value>) -> i128 {
        value.map_or(i128::MAX, |value| if self.is_maximum { -value.rank() } else { value.rank() })
    }

    /// That the objective compares so with `value`, where less means better.
    pub fn compared(&self, comparison: Comparison, value: Value) -> Condition {
        let value = Expression::new(Kind::Literal(value.into()), self.expression.span.clone());
        let (left, right) = match self.is_maximum {
            true => (value, self.expression.clone()),
            false => (self.expression.clone(), value),
        };
        Condition::of(Expression::comparing(left, comparison, right), NO_ORIGIN)
    }
}
