//! The objective as one integer variable, and what that variable's values say of it.

use backtrail::Cost;
use backtrail_cp::{Lit, MAX_VALUE, Sum, Var};

use super::cases::Shape;
use super::flattener::Flattener;
use super::number::{MARGIN, Number};
use crate::model::compiled::Goal;
use crate::model::expression::{Datum, Evaluator, Expression};
use crate::model::{Error, Value};

/// An objective that is no sum is ranked by a table of up to so many rows.
const MOST_RANKED: u64 = 1 << 16;

#[derive(Clone)]
pub struct Objective {
    /// The solver minimises this. Where the model maximises, the solver maximises its negative.
    cost: Var,
    /// A greater cost stands for a division by zero.
    worst: i64,
    /// -1 where the model maximises, and otherwise 1.
    sign: i64,
    pub reading: Reading,
}

/// What a cost says of the objective, times the sign.
#[derive(Clone)]
pub enum Reading {
    /// It is `cost / scale`.
    Exact { scale: i64, is_integer: bool },
    /// It is `(cost + offset) / scale`, give or take `slack` in the cost. The `sources` settle it.
    Near { offset: f64, scale: f64, slack: f64, sources: Vec<Var> },
    /// The cost is a place in this list of its values, which are without the sign.
    Ranked(Vec<Value>),
}

impl Objective {
    /// What a bound from the solver says of the model's objective.
    pub fn bound(&self, bound: i64) -> Option<Value> {
        let (cost, sign) = (bound * self.sign, self.sign as f64);
        match self.reading {
            _ if cost > self.worst => None,
            Reading::Exact { is_integer: true, scale } => Some(Value::Int((bound / scale).into())),
            Reading::Exact { scale, .. } => Some(Value::Float(bound as f64 / scale as f64)),
            Reading::Near { offset, scale, slack, .. } => {
                Some(Value::Float(sign * (cost as f64 - slack + offset) / scale))
            }
            Reading::Ranked(ref values) => values.get(cost.max(0) as usize).cloned(),
        }
    }

    /// A literal that holds wherever the objective is `value` or better.
    pub fn no_worse_than(&self, value: &Value) -> Lit {
        self.cost.at_most(self.cost_of(value))
    }

    /// A literal that holds wherever the objective is `value` or worse.
    pub fn no_better_than(&self, value: &Value) -> Lit {
        match self.reading {
            Reading::Near { .. } => Lit::TRUE,
            _ => self.cost.at_least(self.cost_of(value)),
        }
    }

    /// The greatest cost at which the objective can be `value`.
    fn cost_of(&self, value: &Value) -> i64 {
        let signed = Datum::from(value.clone()).to_float().unwrap_or(0.0) * self.sign as f64;
        let cost = match self.reading {
            Reading::Exact { scale, .. } => (signed * scale as f64) as i64,
            Reading::Near { offset, scale, slack, .. } => {
                (signed * scale - offset + slack).floor() as i64
            }
            Reading::Ranked(ref values) => {
                let rank = |value: &Value| self.rank(Some(value.clone()));
                values.partition_point(|it| rank(it) < rank(value)) as i64
            }
        };
        cost.min(self.worst)
    }

    /// Is less for better values.
    pub fn rank(&self, value: Option<Value>) -> i128 {
        value.map_or(i128::MAX, |value| value.rank() * i128::from(self.sign))
    }
}

impl Flattener<'_> {
    pub fn objective(&mut self, goal: &Goal) -> Result<Objective, Error> {
        let (expression, sign) = (&goal.expression, if goal.is_maximum { -1 } else { 1 });
        let number = self.shaped_number(expression, Shape::Variable);
        let stated = match number.map(|it| if goal.is_maximum { it.negated() } else { it }) {
            Some(number) if number.is_exact() && self.has_room(&number.sum) => {
                let bounds =
                    Evaluator { domains: self.domains, position: &|_| None }.bounds(expression);
                Some((
                    number.sum,
                    Reading::Exact { scale: number.scale, is_integer: bounds.is_integers() },
                ))
            }
            Some(number) => Some(self.near(number)),
            None => self.ranked(expression, sign),
        };
        let too_hard =
            || Error::new("the objective's numbers are too large or too fine for the solver");
        let (mut sum, reading) = stated.ok_or_else(too_hard)?;
        let worst = self.solver.sum_bounds(&sum.clone().merged()).1 as i64;
        if !self.faults.is_empty() {
            let fault = self.solver.or(std::mem::take(&mut self.faults));
            let (past, cost) = self.whole(worst + 1).zip(self.whole(sum)).ok_or_else(too_hard)?;
            sum = self.choose(fault, past, cost).ok_or_else(too_hard)?.sum;
        }
        let cost = self.variable_for(sum.clone()).ok_or_else(too_hard)?;
        if goal.is_maximum {
            self.solver.maximize(-sum);
        } else {
            self.solver.minimize(sum);
        }
        Ok(Objective { cost, worst, sign, reading })
    }

    /// Whether a variable can hold `sum`, and one more for a fault.
    fn has_room(&self, sum: &Sum) -> bool {
        let (low, high) = self.solver.sum_bounds(&sum.clone().merged());
        low.abs().max(high.abs()) < MAX_VALUE.into()
    }

    /// Divides the coefficients by whatever makes the cost fit a variable.
    fn near(&mut self, number: Number) -> (Sum, Reading) {
        if number.is_exact() {
            self.sources = vec![number.sum.clone()];
        }
        let sum = number.sum.clone().merged();
        let size = |var| self.solver.bounds(var).1.max(self.solver.bounds(-var).1) as f64;
        let total: f64 = sum.terms().iter().map(|&(it, var)| it.abs() as f64 * size(var)).sum();
        let divisor = (2.0 * total / MAX_VALUE as f64) as i128 + 1;
        let (mut cost, mut lost) = (Sum::default(), number.error * number.scale as f64);
        for &(coefficient, var) in sum.terms() {
            cost += var * (coefficient / divisor) as i64;
            lost += (coefficient % divisor).abs() as f64 * size(var);
        }
        // This covers the floats that turn costs into values and back.
        lost += (total + sum.constant().abs() as f64) * 8.0 * f64::EPSILON;
        let mut sources = Vec::new();
        for source in std::mem::take(&mut self.sources) {
            match (source.terms().len(), self.has_room(&source)) {
                (2.., true) => sources.push(self.solver.variable_for(source)),
                _ => sources.extend(source.terms().iter().map(|term| term.1)),
            }
        }
        sources.sort_unstable();
        sources.dedup();
        let [offset, scale, slack] = [sum.constant() as f64, number.scale as f64, lost * MARGIN]
            .map(|it| it / divisor as f64);
        (cost, Reading::Near { offset, scale, slack, sources })
    }

    fn ranked(&mut self, expression: &Expression, sign: i64) -> Option<(Sum, Reading)> {
        self.faults.clear();
        let cases = self.cases_up_to(MOST_RANKED, expression)?;
        let rank = |value: &Value| value.clone().rank() * i128::from(sign);
        let mut values: Vec<_> =
            cases.values.iter().filter_map(|it| value_of(it.1.clone())).collect();
        values.sort_by_key(rank);
        values.dedup_by_key(|value| rank(value));
        let place = |datum| {
            values.partition_point(|it| {
                value_of(Datum::clone(datum)).is_none_or(|value| rank(it) < rank(&value))
            })
        };
        let pairs = cases.values.iter().map(|(key, datum)| (*key, place(datum) as i64)).collect();
        // NaN is as bad as a fault.
        let is_nan = |key| {
            cases
                .values
                .binary_search_by_key(&key, |it| it.0)
                .is_ok_and(|at| value_of(cases.values[at].1.clone()).is_none())
        };
        let nan = self.among(
            cases.var,
            self.solver.values(cases.var).into_iter().map(|key| (key, is_nan(key))),
        );
        let nan = self.literal(&nan);
        self.add_fault(nan);
        Some((self.function(cases.var, pairs, Shape::Variable)?, Reading::Ranked(values)))
    }
}

/// A value of the objective, unless it is NaN.
pub fn value_of(datum: Datum) -> Option<Value> {
    match datum {
        Datum::Int(integer) => Some(Value::Int(integer)),
        other => other.to_float().filter(|float| !float.is_nan()).map(Value::Float),
    }
}
