//! What is kept while a model is flattened, and the order of the work.

use std::sync::Arc;

use backtrail::Watch;
use backtrail_cp::{self as cp, Lit, Sum, Var};
use foldhash::{HashMap, HashSet};

use super::cliques::Task;
use super::formula::Formula;
use super::objective::Objective;
use super::operations::Operation;
use super::tours::Step;
use super::used_values::UsedValue;
use super::variable::Variable;
use crate::model::domain::Domain;
use crate::model::expression::Expression;
use crate::model::plan::{Condition, Test};
use crate::model::{Error, Model};

/// The watch is asked after about so many evaluations or terms.
const WORK_BETWEEN_LOOKS: usize = 4096;

pub struct Flattener<'a> {
    pub model: &'a Model,
    pub domains: &'a [Domain],
    pub solver: cp::Model,
    pub variables: Arc<[Variable]>,
    /// If any of these holds, the expression at hand divides by zero.
    pub faults: Vec<Lit>,
    /// Sums whose values settle those of the rounded numbers in the expression at hand.
    pub sources: Vec<Sum>,
    /// The variable that has been made for each operation, so that equal ones share it.
    pub results: HashMap<Operation, Var>,
    /// The variable and the value of each literal `x = v`.
    pub equalities: HashMap<Lit, (Var, i64)>,
    /// For each variable, the conditions that may guard a function of it. Filled when first needed.
    pub conditions_on: Vec<Vec<usize>>,
    /// The variables of each `all_different` that has no other terms. Filled when first needed.
    pub distinct: Option<HashSet<Vec<usize>>>,
    pub patterns: Patterns,
    watch: &'a Watch<'a>,
    work: usize,
    is_stopped: bool,
}

/// Constraints that may be parts of a global one.
#[derive(Default)]
pub struct Patterns {
    /// Pairs that differ, which are not yet stated.
    pub unequal: Vec<[Var; 2]>,
    /// Pairs that do not overlap, which are not yet stated.
    pub apart: Vec<[Task; 2]>,
    /// The variables of each `all_different`.
    pub different: Vec<Vec<Var>>,
    /// The step that follows from a variable's taking a value.
    pub steps: HashMap<(Var, i64), Step>,
    /// Long sums that are not positive.
    pub limits: Vec<Sum>,
    /// Sums that are 0.
    pub equations: Vec<Sum>,
    /// Each maximum, and what it is the greatest of.
    pub maxima: Vec<(Var, Vec<Var>)>,
    /// For each variable, those that must be greater, and by how much at least.
    pub successors: HashMap<Var, Vec<(Var, i128)>>,
    /// For each value, the latest test of whether it is used that was taken as a number.
    pub used: HashMap<i64, UsedValue>,
}

impl<'a> Flattener<'a> {
    pub fn new(model: &'a Model, watch: &'a Watch<'a>) -> Self {
        let (domains, mut solver) = (&model.0.definition.domains, cp::Model::new());
        let variables = domains.iter().map(|domain| Variable::new(&mut solver, domain)).collect();
        Self {
            model,
            domains,
            solver,
            variables,
            faults: Vec::new(),
            sources: Vec::new(),
            results: HashMap::default(),
            equalities: HashMap::default(),
            conditions_on: Vec::new(),
            distinct: None,
            patterns: Patterns::default(),
            watch,
            work: 0,
            is_stopped: false,
        }
    }

    /// States the constraints and the objective. What it leaves is of no use if it was stopped.
    pub fn state_all(&mut self) -> Result<Option<Objective>, Error> {
        if self.solver.error().is_some() || self.domains.iter().any(|domain| domain.len() == 0) {
            return Ok(None);
        }
        let definition = &self.model.0.definition;
        for condition in in_order(&definition.conditions) {
            if self.should_stop(8 + condition.scope.len()) {
                return Ok(None);
            }
            self.state(condition);
        }
        self.state_cliques();
        let objective = definition.goals.first().map(|goal| self.objective(goal)).transpose()?;
        self.add_cages();
        self.add_circuits();
        self.add_clique_bound();
        self.add_total_loads();
        Ok(objective)
    }

    /// Counts some work, and says whether to give up.
    pub fn should_stop(&mut self, work: usize) -> bool {
        self.work += work;
        if self.work >= WORK_BETWEEN_LOOKS {
            (self.work, self.is_stopped) = (0, self.watch.should_stop());
        }
        self.is_stopped
    }

    /// Makes the faults from `first` on count only where `is_reached` holds, as in a short circuit.
    pub fn guard_faults(&mut self, first: usize, is_reached: impl FnOnce(&mut Self) -> Lit) {
        if self.faults.len() > first {
            let fault = self.solver.or(self.faults.split_off(first));
            let is_reached = is_reached(self);
            let fault = self.solver.and([fault, is_reached]);
            self.add_fault(fault);
        }
    }

    pub fn add_fault(&mut self, fault: Lit) {
        if self.solver.truth(fault) != Some(false) {
            self.faults.push(fault);
        }
    }

    /// The literal `var = key`.
    pub fn equals(&mut self, var: Var, key: i64) -> Lit {
        let literal = self.solver.equals(var, key);
        self.equalities.insert(literal, (var, key));
        literal
    }

    fn state(&mut self, condition: &Condition) {
        let formula = match &condition.test {
            Test::Expression(expression) => self.constraint(expression),
            Test::AllDifferent(terms) => self.state_all_different(terms),
            Test::Predicate(predicate) => return self.state_predicate(predicate),
        };
        for fault in std::mem::take(&mut self.faults) {
            self.solver.require(!fault);
        }
        self.sources.clear();
        self.enforce(&[], formula);
    }

    /// States it as one constraint if it can, and returns whatever is left to enforce.
    fn state_all_different(&mut self, terms: &[Expression]) -> Formula {
        let Some(vars) = self.comparable(terms) else {
            self.faults.clear();
            return self.formula(&super::logic::all_different(terms));
        };
        let mut sorted = vars.clone();
        sorted.sort_unstable();
        self.solver.all_different(&sorted);
        self.patterns.different.push(vars);
        Lit::TRUE.into()
    }
}

/// Conditions on one variable go first, since they leave the others fewer values to consider. The
/// `all_different`s are sorted among themselves, so that how they were written does not steer the search.
fn in_order(conditions: &[Condition]) -> Vec<&Condition> {
    let is_all_different = |it: &Condition| matches!(it.test, Test::AllDifferent(_));
    let mut sorted = Vec::from_iter(conditions.iter().filter(|it| is_all_different(it)));
    sorted.sort_by_key(|condition| &condition.scope);
    let mut all = Vec::from_iter(conditions);
    for (place, condition) in all.iter_mut().filter(|it| is_all_different(it)).zip(sorted) {
        *place = condition;
    }
    all.sort_by_key(|condition| condition.scope.len() > 1);
    all
}
