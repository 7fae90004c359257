//! Expressions with few assignments, each of which is evaluated.

use std::collections::BTreeMap;

use backtrail_cp::{Lit, Sum, Var};

use super::arithmetic::fits;
use super::flattener::Flattener;
use super::formula::Formula;
use super::number::{Number, fractions};
use super::operations::Operation;
use crate::model::domain::Stored;
use crate::model::expression::{Datum, Evaluator, Expression, Scope};

/// A part with one variable is evaluated on so many values, in preference to its structure.
const MODEST_SIZE: u64 = 1024;

/// Failing all else, it is evaluated on so many.
pub const LARGE_SIZE: u64 = 1 << 16;

/// A part with several variables becomes a table of up to so many rows.
pub const MOST_ROWS: u64 = 2048;

/// Up to so many values of a set, or outside it, are named one by one and not by their bounds.
const MOST_NAMED: usize = 3;

/// The value of an expression for each key of a variable, ascending. Those that fault are left out.
pub struct Cases {
    pub var: Var,
    pub values: Vec<(i64, Datum)>,
}

/// A key, and the value there unless that is a fault.
pub type Case = (i64, Option<Datum>);

/// How a function of a variable is best stated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// By a variable of its own, whose bounds follow the argument's values.
    Variable,
    /// By a term for each value, which is what the relaxation of a long sum needs.
    Terms,
}

impl Flattener<'_> {
    /// A list is part of the model's text, so going through it costs little more than reading did.
    pub fn has_modest_size(&self, variable: usize) -> bool {
        let domain = &self.domains[variable];
        self.solver.size(self.variables[variable].var) <= MODEST_SIZE
            || (matches!(domain.values, Stored::List { .. })
                && self.variables[variable].value(domain).is_none())
    }

    /// Evaluates `expression` on all its assignments, if they are few.
    pub fn cases(&mut self, expression: &Expression) -> Option<Cases> {
        self.cases_up_to(MOST_ROWS, expression)
    }

    pub fn cases_up_to(&mut self, most_rows: u64, expression: &Expression) -> Option<Cases> {
        let (var, all) = match expression.scope {
            Scope::Constant => (Var::ZERO, vec![(0, expression.at(self.domains, 0))]),
            Scope::One(only) => {
                let var = self.variables[only].var;
                (self.has_modest_size(only) || self.solver.size(var) <= LARGE_SIZE).then_some(())?;
                let (keys, size, mut all) =
                    (self.solver.values(var), expression.size(), Vec::new());
                for key in keys {
                    (!self.should_stop(size)).then_some(())?;
                    all.push((
                        key,
                        expression.at(self.domains, self.variables[only].position(key)),
                    ));
                }
                (var, all)
            }
            Scope::Many => {
                let first_fault = self.faults.len();
                self.indexed_cases(expression).or_else(|| {
                    self.faults.truncate(first_fault);
                    self.tabulate(most_rows, expression)
                })?
            }
        };
        Some(self.without_faults(var, all))
    }

    /// Notes the faults among the cases for all the keys of `var`, and gives the others.
    pub fn without_faults(&mut self, var: Var, all: Vec<Case>) -> Cases {
        if all.iter().any(|case| case.1.is_none()) {
            let fault = self.among(var, all.iter().map(|(key, value)| (*key, value.is_none())));
            let fault = self.literal(&fault);
            self.add_fault(fault);
        }
        let values = all.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
        Cases { var, values }
    }

    /// Each combination of the keys of some declared variables, if there are at most `most`.
    pub fn rows(&self, most: u64, scope: &[usize]) -> Option<Vec<Vec<i64>>> {
        let vars = || scope.iter().map(|&it| self.variables[it].var);
        vars().try_fold(1u64, |count, var| {
            count.checked_mul(self.solver.size(var)).filter(|&it| it <= most)
        })?;
        let mut rows = vec![Vec::new()];
        for keys in vars().map(|var| self.solver.values(var)) {
            let longer = |row: &Vec<i64>, key| [&row[..], &[key]].concat();
            rows = rows.iter().flat_map(|row| keys.iter().map(|&key| longer(row, key))).collect();
        }
        Some(rows)
    }

    pub fn number_by_cases(&mut self, cases: &Cases, shape: Shape) -> Option<Number> {
        let (numerators, scale, error) = fractions(cases.values.iter().map(|case| &case.1))?;
        let pairs =
            cases.values.iter().map(|case| case.0).zip(numerators.iter().copied()).collect();
        let sum = self.function(cases.var, pairs, shape)?;
        if error > 0.0 {
            // Floats that were rounded to one numerator are told apart only by the key.
            let mut floats = BTreeMap::new();
            let is_faithful = numerators
                .iter()
                .zip(&cases.values)
                .all(|(numerator, (_, value))| *floats.entry(numerator).or_insert(value) == value);
            self.sources.push(if is_faithful { sum.clone() } else { cases.var.into() });
        }
        Number::new(&self.solver, sum, scale, error)
    }

    /// A sum with the value that `pairs` give for each key of `var`, and any value for other keys.
    pub fn function(&mut self, var: Var, pairs: Vec<(i64, i64)>, shape: Shape) -> Option<Sum> {
        let Some(&(first_key, first)) = pairs.first() else { return Some(Sum::default()) };
        let slope = pairs.get(1).map_or(0, |&(key, value)| (value - first) / (key - first_key));
        let on_line =
            |key: i64| i128::from(first) + i128::from(slope) * i128::from(key - first_key);
        if pairs.iter().all(|&(key, value)| on_line(key) == value.into()) {
            return Some((var - first_key) * slope + first);
        }
        let mut keys_by_value = BTreeMap::<_, Vec<_>>::new();
        for key in self.solver.values(var) {
            let at = pairs.partition_point(|pair| pair.0 < key).min(pairs.len() - 1);
            keys_by_value.entry(pairs[at].1).or_default().push(key);
        }
        let (&least, &greatest) = (keys_by_value.keys().next()?, keys_by_value.keys().last()?);
        if keys_by_value.len() == 2 {
            let keys = self.solver.values(var).into_iter();
            let is_greatest =
                keys.map(|key| (key, keys_by_value[&greatest].binary_search(&key).is_ok()));
            let formula = self.among(var, is_greatest);
            return Some(self.count(&formula) * (greatest - least) + least);
        } else if shape == Shape::Terms || !fits(least.into(), greatest.into()) {
            let mut sum = Sum::from(least);
            for (value, keys) in keys_by_value.into_iter().skip(1) {
                for key in keys {
                    let is_taken = self.equals(var, key);
                    sum += self.solver.indicator(is_taken) * (value - least);
                }
            }
            return Some(sum);
        }
        let operation = Operation::Function(var, pairs);
        Some(self.shared(operation, |this| this.image(var, &keys_by_value)).into())
    }

    /// That `var` has one of the keys that are marked. All its keys are given, ascending.
    pub fn among(&mut self, var: Var, keys: impl Iterator<Item = (i64, bool)>) -> Formula {
        let keys: Vec<_> = keys.collect();
        let inside = keys.iter().filter(|key| key.1).count();
        let is_inside = 2 * inside <= keys.len();
        let named = if is_inside { inside } else { keys.len() - inside };
        let mut parts = Vec::new();
        let mut start = 0;
        for run in keys.chunk_by(|a, b| a.1 == b.1) {
            let (is_first, is_last) = (start == 0, start + run.len() == keys.len());
            start += run.len();
            if run[0].1 != is_inside {
                continue;
            } else if run.len() == 1 || named <= MOST_NAMED {
                parts.extend(run.iter().map(|key| Formula::from(self.equals(var, key.0))));
                continue;
            }
            let low = if is_first { Lit::TRUE } else { var.at_least(run[0].0) };
            let high = if is_last { Lit::TRUE } else { var.at_most(run[run.len() - 1].0) };
            parts.push(self.solver.and([low, high]).into());
        }
        let any = if parts.len() == 1 { parts.remove(0) } else { Formula::Any(parts) };
        if is_inside { any } else { !any }
    }

    /// 1 where a formula from [`among`](Self::among) holds. Its alternatives exclude each other.
    fn count(&mut self, formula: &Formula) -> Sum {
        match formula {
            Formula::Any(parts) => parts.iter().map(|part| self.count(part)).sum(),
            Formula::All(_) => -self.count(&!formula.clone()) + 1,
            _ => {
                let holds = self.literal(formula);
                self.solver.indicator(holds)
            }
        }
    }

    /// A variable that takes each value where `var` has one of its keys.
    fn image(&mut self, var: Var, keys_by_value: &BTreeMap<i64, Vec<i64>>) -> Var {
        let image = self.solver.int_in(&Vec::from_iter(keys_by_value.keys().copied()));
        if keys_by_value.values().flatten().is_sorted() {
            for (&value, keys) in keys_by_value {
                self.solver.equivalent(image.at_least(value), var.at_least(keys[0]));
            }
            if self.solver.size(var) > MODEST_SIZE / 4 {
                return image;
            }
        }
        for (&value, keys) in keys_by_value {
            let is_value = self.solver.equals(image, value);
            let is_key: Vec<_> = keys.iter().map(|&key| self.solver.equals(var, key)).collect();
            is_key.iter().for_each(|&is_key| self.solver.implies(is_key, is_value));
            self.solver.clause(is_key.into_iter().chain([!is_value]));
        }
        image
    }

    /// A variable with a key for each value of `expression`, which a table ties to its variables.
    fn tabulate(&mut self, most_rows: u64, expression: &Expression) -> Option<(Var, Vec<Case>)> {
        let (scope, size) = (expression.variables(), expression.size());
        let mut rows = self.rows(most_rows, &scope)?;
        let (mut keys, mut all) = (foldhash::HashMap::default(), Vec::new());
        for row in &mut rows {
            (!self.should_stop(size)).then_some(())?;
            let position =
                &|it: usize| Some(self.variables[it].position(row[scope.binary_search(&it).ok()?]));
            let value = Evaluator { domains: self.domains, position }.evaluate(expression).ok();
            let class = value.clone().map(|it| (matches!(it, Datum::Float(_)), it.class()));
            row.push(*keys.entry(class).or_insert_with(|| {
                all.push((all.len() as i64, value));
                all.len() as i64 - 1
            }));
        }
        let var = self.solver.int(0, all.len() as i64 - 1);
        let vars: Vec<_> = scope.iter().map(|&it| self.variables[it].var).chain([var]).collect();
        self.solver.table(&vars, &rows);
        Some((var, all))
    }
}
