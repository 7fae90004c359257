//! From an instance to the solver's model.
//!
//! A variable that a constraint defines becomes whatever the solver has for that definition: `b` in
//! `int_le_reif(x, 5, b)` is just the literal `x <= 5`. Only the others are new variables.

mod conditions;
mod equations;
mod functions;
mod globals;
mod order;

use backtrail::Watch;
use backtrail_cp::{Lit, Model, Relation, Solution, Sum, Var};

use crate::bounds::Limits;
use crate::instance::{Condition, Constraint, Kind, Term};
use crate::{Error, Instance};

/// What stands for a variable in the model.
#[derive(Clone, Copy)]
enum View {
    Int(Var),
    Bool(Lit),
}

pub(crate) struct Translation<'a> {
    instance: &'a Instance,
    pub limits: &'a Limits,
    views: Vec<Option<View>>,
    pub model: Model,
    /// These tell apart the solutions whose output differs.
    pub outputs: Vec<Var>,
    pub hints: Vec<(Var, i64)>,
}

impl<'a> Translation<'a> {
    /// Gives nothing if `watch` says stop.
    pub fn new(
        instance: &'a Instance,
        limits: &'a Limits,
        watch: &Watch<'_>,
    ) -> Result<Option<Self>, Error> {
        let (views, model) = (vec![None; instance.variables.len()], Model::new());
        let mut this = Self { instance, limits, views, model, outputs: vec![], hints: vec![] };
        let definitions = order::definitions(instance);
        for variable in (0..definitions.len()).filter(|&it| definitions[it].is_none()) {
            this.view(Term::Variable(variable));
        }
        for at in order::definitions_first(instance, &definitions) {
            if watch.should_stop() {
                return Ok(None);
            }
            this.post(&instance.constraints[at]);
            if let Some(error) = this.model.error() {
                return Err(Error::at(instance.constraints[at].line, error));
            }
        }
        this.set_goal();
        Ok(Some(this))
    }

    /// The values of the instance's variables.
    pub fn values(&self, solution: &Solution) -> Vec<i64> {
        let value = |view: &Option<View>| match view.expect("every variable has been translated") {
            View::Int(var) => solution.value(var),
            View::Bool(literal) => solution.holds(literal).into(),
        };
        self.views.iter().map(value).collect()
    }

    fn post(&mut self, constraint: &Constraint) {
        match &constraint.kind {
            Kind::Holds(Condition::Linear(terms, Relation::Equal)) if constraint.is_by_value => {
                let sum = self.linear_sum(terms);
                self.equation_by_value(sum);
            }
            Kind::Holds(Condition::Odd(pair)) if pair.len() == 2 => {
                let (known, new) = self.known_first(pair[0], pair[1]);
                let known = self.literal(known);
                self.define(new, View::Bool(!known));
            }
            &Kind::Equal(one, other) => {
                let (known, new) = self.known_first(one, other);
                let known = self.view(known);
                self.define(new, known);
            }
            Kind::Holds(condition) => self.enforce(condition, Lit::TRUE, Lit::FALSE),
            Kind::Implied(condition, flag) => {
                let flag = self.literal(*flag);
                self.enforce(condition, flag, Lit::FALSE);
            }
            Kind::Reified(condition, flag) if self.is_new(*flag) => {
                let literal = self.reify(condition);
                self.define(*flag, View::Bool(literal));
            }
            Kind::Reified(condition, flag) => {
                let flag = self.literal(*flag);
                self.enforce(condition, flag, !flag);
            }
            Kind::Function(function, arguments, result) => {
                self.function(*function, arguments, *result);
            }
            Kind::Element { index, array, result } => self.element(*index, array, *result),
            Kind::Global(global) => self.global(global),
        }
    }

    fn set_goal(&mut self) {
        let instance = self.instance;
        if let Some(objective) = instance.objective {
            let sum = self.sum(objective.term);
            if objective.is_maximized { self.model.maximize(sum) } else { self.model.minimize(sum) }
        }
        for (terms, var_order, value_order) in &instance.branchings {
            let vars: Vec<_> = terms.iter().filter_map(|&it| Some(self.shifted(it)?.0)).collect();
            self.model.branch_on(&vars, *var_order, *value_order);
        }
        let outputs = instance.outputs.iter().flat_map(|output| output.terms.iter());
        self.outputs = outputs.filter_map(|&term| Some(self.shifted(term)?.0)).collect();
        self.model.declare_decisions(&self.outputs);
        for &(term, value) in &instance.hints {
            let hint = self.shifted(term).map(|(var, shift)| (var, value.saturating_sub(shift)));
            self.hints.extend(hint);
        }
    }

    fn is_new(&self, term: Term) -> bool {
        term.variable().is_some_and(|variable| self.views[variable].is_none())
    }

    fn known_first(&self, one: Term, other: Term) -> (Term, Term) {
        if self.is_new(other) { (one, other) } else { (other, one) }
    }

    /// Makes `term` equal to `view`. That takes no constraint if nothing has used the term yet.
    fn define(&mut self, term: Term, view: View) {
        if let Some(variable) = term.variable().filter(|_| self.is_new(term)) {
            self.views[variable] = Some(view);
            return self.keep_in_domain(variable, view);
        }
        match (self.view(term), view) {
            (View::Bool(one), View::Bool(other)) => self.model.equivalent(one, other),
            (one, other) => {
                let (one, other) = (self.sum_of(one), self.sum_of(other));
                self.model.linear(one, Relation::Equal, other);
            }
        }
    }

    fn keep_in_domain(&mut self, variable: usize, view: View) {
        let (low, high) = self.limits.0[variable];
        let domain = self.instance.variables[variable].domain.as_ref();
        match view {
            View::Int(var) => {
                self.model.require(var.at_least(low));
                self.model.require(var.at_most(high));
                for (first, last) in domain.iter().flat_map(|domain| domain.gaps()) {
                    self.model.exclude(var, first, last);
                }
            }
            View::Bool(literal) => {
                for (value, other) in [(0, literal), (1, !literal)] {
                    if domain.is_some_and(|domain| !domain.contains(value)) {
                        self.model.require(other);
                    }
                }
            }
        }
    }

    fn view(&mut self, term: Term) -> View {
        match term {
            Term::Constant(value) => View::Int(self.model.constant(value)),
            Term::Variable(variable) => self.views[variable].unwrap_or_else(|| {
                let (low, high) = self.limits.0[variable];
                let view = View::Int(self.model.int(low, high));
                self.define(term, view);
                view
            }),
        }
    }

    fn literal(&mut self, term: Term) -> Lit {
        let literal = match self.view(term) {
            View::Int(var) => var.at_least(1),
            View::Bool(literal) => literal,
        };
        self.model.truth(literal).map_or(literal, Lit::from)
    }

    fn sum_of(&mut self, view: View) -> Sum {
        match view {
            View::Int(var) => var.into(),
            View::Bool(literal) => self.model.indicator(literal),
        }
    }

    fn sum(&mut self, term: Term) -> Sum {
        if let Term::Constant(value) = term {
            return value.into();
        }
        let view = self.view(term);
        self.sum_of(view)
    }

    fn var(&mut self, term: Term) -> Var {
        match self.view(term) {
            View::Int(var) => var,
            view => {
                let sum = self.sum_of(view);
                self.model.variable_for(sum)
            }
        }
    }

    fn vars(&mut self, terms: &[Term]) -> Vec<Var> {
        terms.iter().map(|&term| self.var(term)).collect()
    }

    /// A variable and a constant that add up to `term`, unless it is a constant.
    fn shifted(&mut self, term: Term) -> Option<(Var, i64)> {
        let sum = self.sum(term);
        let &(sign, var) = sum.terms().first()?;
        Some((if sign < 0 { -var } else { var }, sum.constant() as i64))
    }
}
