//! What has no structure that the solver knows, and is left to the evaluator or the user's function.

use std::collections::BTreeSet;
use std::sync::Arc;

use backtrail_cp::{Lit, Var};

use super::cases::MOST_ROWS;
use super::flattener::Flattener;
use super::formula::Formula;
use super::logic::all_different;
use super::number::Number;
use super::variable::Variable;
use crate::model::Model;
use crate::model::expression::{Datum, Evaluator, Expression, Scope};
use crate::model::plan::{Condition, Predicate, Test};

/// The solver has to guess the result of a checked expression, so that may have only so many values.
const MOST_RESULTS: f64 = 4096.0;

impl Flattener<'_> {
    /// What is left to enforce of a whole constraint.
    pub fn constraint(&mut self, expression: &Expression) -> Formula {
        if let Scope::One(only) = expression.scope
            && self.is_better_by_cases(expression)
        {
            self.keep_where(only, |this, position| {
                expression.at(this.domains, position).is_some_and(|value| value.is_true())
            });
            return Lit::TRUE.into();
        } else if expression.kind.is_global() && self.state_global(&expression.kind).is_some() {
            return Lit::TRUE.into();
        }
        self.formula(expression)
    }

    /// That `expression` is true, by evaluating it now or during the search.
    pub fn evaluated(&mut self, expression: &Expression) -> Formula {
        let Some(cases) = self.cases(expression) else {
            let truth = |value: Datum| Some(value.is_true().into());
            return self.checked(expression, 0, 1, truth).at_least(1).into();
        };
        let is_true = |key: i64| {
            let at = cases.values.binary_search_by_key(&key, |case| case.0);
            (key, at.is_ok_and(|at| cases.values[at].1.is_true()))
        };
        self.among(cases.var, self.solver.values(cases.var).into_iter().map(is_true))
    }

    /// The value of `expression`, if it is an integer within narrow bounds.
    pub fn checked_number(&mut self, expression: &Expression) -> Option<Number> {
        let bounds = Evaluator { domains: self.domains, position: &|_| None }.bounds(expression);
        let is_narrow = (0.0..MOST_RESULTS).contains(&(bounds.high - bounds.low));
        (bounds.is_integers() && is_narrow && bounds.size() < 1e9).then_some(())?;
        let integer = |value| if let Datum::Int(it) = value { it.try_into().ok() } else { None };
        let result = self.checked(expression, bounds.low as i64, bounds.high as i64, integer);
        self.whole(result)
    }

    pub fn state_predicate(&mut self, predicate: &Predicate) {
        let mut scope = predicate.variables.clone();
        scope.sort_unstable();
        scope.dedup();
        let vars: Vec<_> = scope.iter().map(|&it| self.variables[it].var).collect();
        let rows = self.rows(MOST_ROWS, &scope);
        let (Predicate { variables: arguments, function }, variables) =
            (predicate.clone(), Arc::clone(&self.variables));
        let (guards, model) = (self.guards(&scope), self.model.clone());
        let holds = move |keys: &[i64]| {
            let position = |&it: &usize| {
                variables[it].position(keys[scope.partition_point(|&other| other < it)])
            };
            let evaluator = Evaluator {
                domains: &model.0.definition.domains,
                position: &|it| Some(position(&it)),
            };
            guards.iter().all(|guard| evaluator.satisfies(guard))
                && function(&Vec::from_iter(arguments.iter().map(position)))
        };
        let Some(mut rows) = rows else { return self.solver.predicate(&vars, holds) };
        // The function may be slow.
        rows.retain(|row| !self.should_stop(512) && holds(row));
        self.solver.table(&vars, &rows);
    }

    /// The expressions on no other variables than these. A function may count on them to guard it.
    fn guards(&mut self, scope: &[usize]) -> Vec<Expression> {
        let conditions = &self.model.0.definition.conditions;
        if self.conditions_on.is_empty() {
            self.conditions_on = vec![Vec::new(); self.domains.len()];
            for (number, condition) in conditions.iter().enumerate() {
                let listed = match condition.test {
                    Test::Expression(_) => 1,
                    Test::AllDifferent(_) => usize::MAX,
                    Test::Predicate(_) => 0,
                };
                condition
                    .scope
                    .iter()
                    .take(listed)
                    .for_each(|&it| self.conditions_on[it].push(number));
            }
        }
        let numbers: BTreeSet<_> = scope.iter().flat_map(|&it| &self.conditions_on[it]).collect();
        let is_within =
            |variables: &[usize]| variables.iter().all(|it| scope.binary_search(it).is_ok());
        let guard = |condition: &Condition| match &condition.test {
            Test::Expression(expression) => is_within(&condition.scope).then(|| expression.clone()),
            Test::AllDifferent(terms) => {
                let within = terms.iter().filter(|term| is_within(&term.variables()));
                Some(all_different(&Vec::from_iter(within.cloned())))
            }
            Test::Predicate(_) => None,
        };
        numbers.into_iter().filter_map(|&number| guard(&conditions[number])).collect()
    }

    /// Keeps a declared variable to the positions that pass a test.
    fn keep_where(&mut self, variable: usize, test: impl Fn(&Self, usize) -> bool) {
        let var = self.variables[variable].var;
        let mut keys = self.solver.values(var);
        self.should_stop(keys.len());
        keys.retain(|&key| test(self, self.variables[variable].position(key)));
        self.solver.restrict(var, &keys);
    }

    /// A variable from `low` to `high` with what `result` makes of the value of `expression`.
    fn checked(
        &mut self,
        expression: &Expression,
        low: i64,
        high: i64,
        result: fn(Datum) -> Option<i64>,
    ) -> Var {
        let bounds = Evaluator { domains: self.domains, position: &|_| None }.bounds(expression);
        let may_fault = bounds.may_fail || expression.may_fault();
        let var = self.solver.int(low - i64::from(may_fault), high);
        self.add_fault(var.at_most(low - 1));
        let scope = expression.variables().into_iter().map(|it| self.variables[it].var);
        let vars: Vec<_> = scope.chain([var]).collect();
        let evaluate = evaluator(self.model, &self.variables, expression);
        self.solver.predicate(&vars, move |keys| {
            evaluate(keys).and_then(result).unwrap_or(low - 1) == keys[keys.len() - 1]
        });
        var
    }
}

/// The function from the keys of an expression's variables, ascending, to its value.
pub fn evaluator(
    model: &Model,
    variables: &Arc<[Variable]>,
    expression: &Expression,
) -> impl Fn(&[i64]) -> Option<Datum> + Send + Sync + 'static {
    let (model, variables) = (model.clone(), Arc::clone(variables));
    let (scope, expression) = (expression.variables(), expression.clone());
    move |keys| {
        let position =
            &|it: usize| Some(variables[it].position(keys[scope.binary_search(&it).ok()?]));
        Evaluator { domains: &model.0.definition.domains, position }.evaluate(&expression).ok()
    }
}
