//! The length of a route that is written as an order of its stops, as in
//! `sum(distance[order[i], order[i + 1]] for i in ...)`.
//!
//! A leg of that sum could be any two stops, so its bounds say nothing. If the order is a permutation,
//! the same sum is that of the distances from each stop to its successor, and the successors form a
//! `circuit`. An open route is closed through an extra stop, which is at no distance from any.

use backtrail_cp::{Relation, Var};
use foldhash::HashMap;

use super::cases::Shape;
use super::flattener::Flattener;
use super::number::Number;
use crate::model::expression::{Datum, Evaluator, Expression, Kind, Operator, Scope};
use crate::model::plan::Test;

/// Each leg is evaluated on every two stops.
const MOST_STOPS: usize = 256;

/// The length of a leg for each two stops, or `None` where it faults.
type Distances = Vec<Vec<Option<Datum>>>;

/// A term of the sum, and its two variables.
type Leg<'e> = (&'e Expression, [usize; 2]);

impl Flattener<'_> {
    /// The value of `expression`, if it is a sum that has the legs of a route among its terms.
    pub fn route_length(&mut self, expression: &Expression) -> Option<Number> {
        let mut terms = Vec::new();
        add_terms(expression, &mut terms);
        let (mut legs, mut others) = (Vec::new(), Vec::new());
        for &term in &terms {
            match (term.scope == Scope::Many && term.has_element())
                .then(|| term.variables())
                .as_deref()
            {
                Some(&[one, other]) => legs.push((term, [one, other])),
                _ => others.push(term),
            }
        }
        let (order, legs) = in_line(&legs).filter(|line| self.is_permutation(&line.0))?;
        let distances = self.distances(legs[0])?;
        for &leg in &legs[1..] {
            (self.distances(leg)? == distances).then_some(())?;
        }
        let mut total = self.whole(0)?;
        let successors = self.successors(&order, legs.len() == order.len());
        for (next, row) in successors.into_iter().zip(distances) {
            let case = |to: i64| (to, row.get(to as usize).cloned().unwrap_or(Some(Datum::Int(0))));
            let cases = self.solver.values(next).into_iter().map(case).collect();
            let cases = self.without_faults(next, cases);
            let distance = self.number_by_cases(&cases, Shape::Terms)?;
            total = self.apply(total, Operator::Add, distance)?;
        }
        for term in others {
            let number = self.shaped_number(term, Shape::Terms)?;
            total = self.apply(total, Operator::Add, number)?;
        }
        if !total.is_exact() {
            // Python adds in another order, on which its rounding depends.
            total.error += 2.0 * f64::EPSILON * terms.len() as f64 * total.magnitude();
            let vars = expression.variables().into_iter().map(|it| self.variables[it].var.into());
            self.sources.extend(vars);
        }
        Some(total)
    }

    /// Whether these variables take each of their common values once.
    fn is_permutation(&mut self, order: &[usize]) -> bool {
        let (domain, conditions) = (&self.domains[order[0]], &self.model.0.definition.conditions);
        let distinct = self.distinct.get_or_insert_with(|| {
            let is_variable = |term: &Expression| matches!(term.kind, Kind::Variable(_));
            let plain = conditions.iter().filter(
                |it| matches!(&it.test, Test::AllDifferent(terms) if terms.iter().all(is_variable)),
            );
            plain.map(|condition| condition.scope.to_vec()).collect()
        });
        let mut scope = order.to_vec();
        scope.sort_unstable();
        domain.len() == order.len()
            && distinct.contains(&scope)
            && order.iter().all(|&variable| self.domains[variable] == *domain)
    }

    fn distances(&mut self, (term, [from, _]): Leg<'_>) -> Option<Distances> {
        let (stops, domains) = (self.domains[from].len(), self.domains);
        (!self.should_stop(stops * stops)).then_some(())?;
        let distance = |here: usize, there: usize| {
            let position = &|variable| Some(if variable == from { here } else { there });
            Evaluator { domains, position }.evaluate(term).ok().filter(|_| here != there)
        };
        Some((0..stops).map(|here| (0..stops).map(|it| distance(here, it)).collect()).collect())
    }

    /// For each stop, a variable for the one after it.
    fn successors(&mut self, order: &[usize], is_closed: bool) -> Vec<Var> {
        let (stops, extra) = (order.len(), order.len() as i64);
        let last = extra - i64::from(is_closed);
        let mut derived = Vec::from_iter(order[1..].iter().map(|&it| self.variables[it].var));
        let order: Vec<_> = order.iter().map(|&variable| self.stop(variable)).collect();
        let mut next: Vec<_> = (0..stops).map(|_| self.solver.int(0, last)).collect();
        if !is_closed {
            for (stop, &next) in (0..).zip(&next) {
                let is_last = self.solver.equals(order[stops - 1], stop);
                self.solver.tie_equality(next, extra, is_last);
            }
            next.push(order[0]);
        }
        self.solver.circuit(&next);
        for at in 0..stops - usize::from(!is_closed) {
            let following = self.solver.element(order[at], &next[..stops]);
            self.solver.linear(following, Relation::Equal, order[(at + 1) % stops]);
            derived.push(following);
        }
        // A short cut changes few successors, but moves many stops along the order.
        derived.extend(&order[1..]);
        derived.retain(|var| !next.contains(var));
        self.solver.declare_decisions(&next);
        self.solver.declare_derived(&derived);
        next
    }

    /// The position of a variable's value, which numbers the stop.
    fn stop(&mut self, variable: usize) -> Var {
        let (var, stops) = (self.variables[variable].var, self.domains[variable].len());
        let keys: Vec<_> = (0..stops).map(|at| self.variables[variable].key(at)).collect();
        if keys.iter().copied().eq(0..stops as i64) {
            return var;
        }
        let stop = self.solver.int(0, stops as i64 - 1);
        for (position, key) in (0..).zip(keys) {
            let is_taken = self.equals(var, key);
            self.solver.tie_equality(stop, position, is_taken);
        }
        stop
    }
}

/// Adds the terms of a sum, and of the sums among them.
fn add_terms<'e>(expression: &'e Expression, terms: &mut Vec<&'e Expression>) {
    match &expression.kind {
        Kind::Fold(_, rest) if rest.iter().any(|it| it.0 != Operator::Add) => {
            terms.push(expression)
        }
        Kind::Fold(..) | Kind::Sum(_) => {
            expression.kind.visit_operands(&mut |term| add_terms(term, terms));
        }
        _ => terms.push(expression),
    }
}

/// The variables in order, and each leg pointing forwards, if the legs form one path or one cycle.
fn in_line<'e>(legs: &[Leg<'e>]) -> Option<(Vec<usize>, Vec<Leg<'e>>)> {
    (3..=MOST_STOPS).contains(&legs.len()).then_some(())?;
    let mut degrees = HashMap::<usize, usize>::default();
    legs.iter().flat_map(|leg| leg.1).for_each(|it| *degrees.entry(it).or_default() += 1);
    let ends = degrees.iter().filter(|it| *it.1 == 1).map(|it| *it.0);
    let mut here = ends.min().unwrap_or(legs[0].1[0]);
    let (mut left, mut order, mut line) = (legs.to_vec(), vec![here], Vec::new());
    while !left.is_empty() {
        let (term, [one, other]) = left.remove(left.iter().position(|leg| leg.1.contains(&here))?);
        let there = if one == here { other } else { one };
        line.push((term, [here, there]));
        order.push(there);
        here = there;
    }
    if order[0] == here {
        order.pop();
    }
    (order.len() == degrees.len()).then_some((order, line))
}
