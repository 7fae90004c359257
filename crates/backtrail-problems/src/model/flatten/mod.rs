//! A model, restated for the solver in `backtrail_cp` with exactly the same solutions.
//!
//! A condition becomes a `Formula` of literals and linear constraints, and a value becomes a
//! `Number`, which is a linear sum. Each part of an expression is stated in the first way that fits:
//!
//! 1. By its structure, in `logic`, `arithmetic`, `element` and `globals`.
//! 2. By evaluating it on each of its few assignments, in `cases`. This comes first for a part that
//!    has one variable and is not linear.
//! 3. By a constraint that calls the evaluator during the search, in `checked`.
//!
//! Then `cliques`, `cages`, `tours`, `routes` and `loads` find the global constraints that were written
//! out by hand, `used_values` bounds a count of values, and `symmetry` finds the values that are
//! interchangeable.

mod arithmetic;
mod cages;
mod cases;
mod checked;
mod cliques;
mod comparison;
mod element;
mod fewest_bins;
mod flattener;
mod formula;
mod fractional_packing;
mod globals;
mod loads;
mod logic;
mod number;
mod objective;
mod operations;
mod rounding;
mod routes;
mod symmetry;
mod tasks;
#[cfg(test)]
mod tests;
mod tours;
mod used_values;
mod variable;

use std::sync::Arc;

use backtrail::{Cost, Watch};
use backtrail_cp::{self as cp, Var};
use foldhash::HashMap;

use self::flattener::Flattener;
use self::objective::{Objective, Reading};
use self::variable::Variable;
use super::domain::Domain;
use super::error::quoted;
use super::expression::Evaluator;
use super::plan::{Condition, Test};
use super::{Error, Model, Solution, Value};

/// A [`Model`] in the solver's terms, and the way back from the solver's answers.
#[derive(Clone)]
pub struct Flattened {
    model: Model,
    solver: cp::Model,
    variables: Arc<[Variable]>,
    vars: Vec<Var>,
    objective: Option<Objective>,
    /// The size and the number of the largest `all_different` that each variable is in.
    largest_cliques: HashMap<Var, (usize, usize)>,
}

impl Flattened {
    /// Flattens a model, or gives `None` if told to stop. The error is for one that is past the
    /// solver's limits, which its tree can still search.
    pub fn new(model: &Model, watch: &Watch<'_>) -> Option<Result<Self, Error>> {
        let mut flattener = Flattener::new(model, watch);
        let objective = flattener.state_all();
        if watch.should_stop() {
            return None;
        }
        let Flattener { mut solver, variables, patterns, .. } = flattener;
        let mut largest_cliques = HashMap::default();
        for (number, clique) in patterns.different.iter().enumerate() {
            for &var in clique {
                let largest = largest_cliques.entry(var).or_default();
                *largest = (clique.len(), number).max(*largest);
            }
        }
        let vars: Vec<_> = variables.iter().map(|variable| variable.var).collect();
        solver.declare_decisions(&vars);
        Some(objective.and_then(|objective| {
            solver.error().map_or(Ok(()), |error| Err(refusal(error)))?;
            Ok(Self { model: model.clone(), solver, variables, vars, objective, largest_cliques })
        }))
    }

    /// What the solver is to search, with the objective if there is one.
    pub fn solver(&self) -> &cp::Model {
        &self.solver
    }

    /// The same, where any solution will do.
    #[must_use]
    pub fn without_objective(mut self) -> Self {
        self.solver.clear_objective();
        self.objective = None;
        self
    }

    /// The solver's variable for each declared one.
    pub fn variables(&self) -> &[Var] {
        &self.vars
    }

    /// For these declared variables, ones whose values are the positions in their lists.
    pub fn in_order(&mut self, order: &[usize]) -> Vec<Var> {
        order
            .iter()
            .map(|&number| self.variables[number].position_variable(&mut self.solver))
            .collect()
    }

    /// The solver's solution in the model's terms, once the plain evaluator has verified it.
    pub fn solution(&self, found: &cp::Solution) -> Result<Solution, Error> {
        self.model.verified(self.unverified(found).positions)
    }

    /// The values of the solver's variables in a solution.
    pub fn hint(&self, solution: &Solution) -> Vec<(Var, i64)> {
        let pairs = self.variables.iter().zip(solution.positions());
        pairs.map(|(variable, position)| (variable.var, variable.key(position))).collect()
    }

    /// A value of the model's objective that no solution beats, given such a bound from the solver.
    pub fn bound(&self, bound: i64) -> Option<Value> {
        self.objective.as_ref()?.bound(bound)
    }

    /// Whether the solver's best solutions are the model's. They may not be where the objective
    /// rounds, as `0.1 * x + 0.2 * y` does, and then the last step is to [`settle`](Self::settle).
    pub fn is_exact(&self) -> bool {
        !matches!(self.objective, Some(Objective { reading: Reading::Near { .. }, .. }))
    }

    /// The same with no objective, and only the solutions that are as good as an optimal one.
    #[must_use]
    pub fn as_good_as(&self, best: &Solution) -> Self {
        let mut flattened = self.clone().without_objective();
        let definition = &self.model.0.definition;
        if let (Some(objective), Some(goal), Some(value)) =
            (&self.objective, definition.goals.first(), best.objective())
        {
            flattened.solver.require(objective.no_worse_than(&value));
            let (scope, rank) = (goal.expression.variables(), value.rank());
            let vars: Vec<_> = scope.iter().map(|&number| self.vars[number]).collect();
            let evaluate = checked::evaluator(&self.model, &self.variables, &goal.expression);
            flattened.solver.predicate(&vars, move |keys| {
                evaluate(keys).and_then(objective::value_of).is_some_and(|it| it.rank() == rank)
            });
        }
        flattened
    }

    /// Spares the solver the proof that no solution beats `best`.
    pub(super) fn take_as_optimal(&mut self, best: &Solution) {
        if let (Some(objective), Some(value)) = (&self.objective, best.objective()) {
            self.solver.require(objective.no_better_than(&value));
        }
    }

    /// Leaves out one solution.
    pub(super) fn exclude(&mut self, solution: &Solution) {
        let differs = |(var, key): (Var, i64)| [var.at_most(key - 1), var.at_least(key + 1)];
        self.solver.clause(self.hint(solution).into_iter().flat_map(differs));
    }

    fn unverified(&self, found: &cp::Solution) -> Solution {
        let position = |variable: &Variable| variable.position(found.value(variable.var)) as u64;
        Solution {
            model: self.model.clone(),
            positions: self.variables.iter().map(position).collect(),
        }
    }
}

impl Model {
    /// The solution with these positions, one within each variable's list, if it satisfies the
    /// plain evaluator.
    pub fn verified(&self, positions: Box<[u64]>) -> Result<Solution, Error> {
        let domains = &self.0.definition.domains;
        let fits = |(&at, domain): (&u64, &Domain)| at < domain.len() as u64;
        if positions.len() != domains.len() || !positions.iter().zip(domains).all(fits) {
            return Err(Error::new("the solution's values are not those of the model"));
        }
        match self.broken_condition(&positions) {
            None => Ok(Solution { model: self.clone(), positions }),
            Some(broken) => Err(Error::new(format!(
                "the solver's solution breaks {}; unless that is a function whose answers change, \
                 this is a fault in Backtrail",
                match broken.origin < self.0.definition.instance_count() {
                    true => quoted(&self.instance(broken.origin).to_string()),
                    false => "a constraint".to_owned(),
                }
            ))),
        }
    }

    fn broken_condition(&self, positions: &[u64]) -> Option<&Condition> {
        self.0.definition.conditions.iter().find(|it| !self.satisfies(it, positions))
    }

    pub(super) fn satisfies(&self, condition: &Condition, positions: &[u64]) -> bool {
        let definition = &self.0.definition;
        let position = |variable: usize| positions[variable] as usize;
        let evaluator =
            Evaluator { domains: &definition.domains, position: &|it| Some(position(it)) };
        match &condition.test {
            Test::Expression(expression) => evaluator.satisfies(expression),
            Test::AllDifferent(terms) => evaluator.satisfies(&logic::all_different(terms)),
            Test::Predicate(predicate) => {
                let positions: Vec<_> =
                    predicate.variables.iter().map(|&it| position(it)).collect();
                (predicate.function)(&positions)
            }
        }
    }
}

fn refusal(error: &cp::Error) -> Error {
    Error::new(error.to_string())
}
