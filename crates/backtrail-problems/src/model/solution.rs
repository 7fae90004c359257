//! A value for every variable.

use std::fmt;

use num_traits::ToPrimitive;

use super::compiled::Goal;
use super::expression::{Datum, Evaluator};
use super::{Model, Value};

/// One solution of a model.
#[derive(Clone)]
pub struct Solution {
    pub(super) model: Model,
    pub(super) positions: Box<[u64]>,
}

impl Solution {
    /// The value of a variable, if the model has it.
    pub fn get(&self, name: &str) -> Option<Value> {
        let definition = &self.model.0.definition;
        let variable = definition.number(name)?;
        Some(definition.domains[variable].value(self.positions[variable] as usize))
    }

    /// The variables and their values, as they were declared.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, Value)> {
        let values = self.model.0.definition.domains.iter().zip(self.positions());
        self.model.names().zip(values.map(|(domain, position)| domain.value(position)))
    }

    /// Where each variable's value is in its list.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = usize> {
        self.positions.iter().map(|&position| position as usize)
    }

    /// The value of the first objective, unless there is none or it divides by zero.
    pub fn objective(&self) -> Option<Value> {
        self.model.objective(&self.positions)
    }

    /// The value of each objective, most important first. One that divides by zero has none.
    pub fn objectives(&self) -> Vec<Option<Value>> {
        self.model.objectives(&self.positions)
    }
}

impl Model {
    pub(super) fn objective(&self, positions: &[u64]) -> Option<Value> {
        self.value_of(self.0.definition.goals.first()?, positions)
    }

    pub(super) fn objectives(&self, positions: &[u64]) -> Vec<Option<Value>> {
        self.0.definition.goals.iter().map(|goal| self.value_of(goal, positions)).collect()
    }

    fn value_of(&self, goal: &Goal, positions: &[u64]) -> Option<Value> {
        let domains = &self.0.definition.domains;
        let evaluator = Evaluator { domains, position: &|v| positions[v].to_usize() };
        match evaluator.evaluate(&goal.expression).ok()? {
            Datum::Int(integer) => Some(Value::Int(integer)),
            other => other.to_float().filter(|float| !float.is_nan()).map(Value::Float),
        }
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
