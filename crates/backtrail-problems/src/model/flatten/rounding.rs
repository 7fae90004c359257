//! The best solution where the objective rounds, as `0.1 * x + 0.2 * y` does.
//!
//! The solver minimises the true sum. Solutions that tie on that may still round differently, so
//! each way of rounding is evaluated once.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use backtrail::Watch;
use backtrail_cp::{self as cp, Search, Status, Sum, Var};

use super::objective::Reading;
use super::{Flattened, refusal};
use crate::model::expression::{Datum, Expression, Kind, Operator, Scope};
use crate::model::{Error, Solution};

/// So many solutions that are nearly the best are found by a search each, and the rest are listed.
const MOST_SEARCHES: usize = 16;

/// The values of a term are counted if its variable has at most so many.
const MOST_COUNTED: u64 = 64;

/// Integers and floats add alike below this, with room to spare.
const EXACT: f64 = (1u64 << 50) as f64;

/// A term of a sum, with its value for each key of its one variable.
struct Term {
    var: Var,
    values: Vec<(i64, f64)>,
    is_always_float: bool,
    /// Whether it can be an integer other than 0.
    has_integer: bool,
}

impl Flattened {
    /// From the solver's optimal solution, finds the model's, by evaluating those within a rounding
    /// error of it. `search` sets up each search. Also says whether none of them was stopped.
    pub fn settle(
        &self,
        mut best: Solution,
        search: impl Fn(&cp::Model) -> Search<'_>,
        watch: &Watch<'_>,
    ) -> Result<(Solution, bool), Error> {
        let (Some(objective), Some(value)) = (&self.objective, best.objective()) else {
            return Ok((best, true));
        };
        let Reading::Near { sources, .. } = &objective.reading else { return Ok((best, true)) };
        let mut near = self.solver.clone();
        near.require(objective.no_worse_than(&value));
        let sources = self.counts(&mut near).unwrap_or_else(|| sources.clone());
        let (mut least, mut better) = (objective.rank(Some(value)), None);
        let mut consider = |found: &cp::Solution| {
            let rank = objective.rank(self.unverified(found).objective());
            if rank < least {
                (least, better) = (rank, Some(found.clone()));
            }
        };
        let is_finished =
            visit_all(near, &sources, search, watch, &mut consider).map_err(|it| refusal(&it))?;
        if let Some(found) = better {
            best = self.solution(&found)?;
        }
        Ok((best, is_finished))
    }

    /// If the objective is a sum of simple terms, variables that settle how it rounds. They count
    /// how often each value is added, within each group of terms whose order does not matter.
    fn counts(&self, near: &mut cp::Model) -> Option<Vec<Var>> {
        let (terms, groups) = match &self.model.0.definition.goals.first()?.expression.kind {
            Kind::Sum(terms) => {
                let terms = terms.iter().map(|term| self.term(Operator::Add, term));
                let terms: Vec<_> = terms.collect::<Option<_>>()?;
                let groups = groups_of_compensated_sum(&terms)?;
                (terms, groups)
            }
            Kind::Fold(first, rest) => {
                let rest = rest.iter().map(|(operator, term)| self.term(*operator, term));
                let terms = [self.term(Operator::Add, first)].into_iter().chain(rest);
                let terms: Vec<_> = terms.collect::<Option<_>>()?;
                let groups = groups_of_plain_sum(&terms);
                (terms, groups)
            }
            _ => return None,
        };
        (total_size(&terms) < EXACT).then_some(())?;
        let (mut sources, mut counts) = (Vec::new(), BTreeMap::<_, Sum>::new());
        for (term, group) in terms.iter().zip(groups) {
            let Some(group) = group else {
                sources.push(term.var);
                continue;
            };
            for &(key, value) in term.values.iter().filter(|it| it.1 != 0.0) {
                let is_added = near.equals(term.var, key);
                *counts.entry((group, value.to_bits())).or_default() += near.indicator(is_added);
            }
        }
        sources.extend(counts.into_values().map(|count| near.variable_for(count)));
        sources.sort_unstable();
        sources.dedup();
        Some(sources)
    }

    fn term(&self, operator: Operator, expression: &Expression) -> Option<Term> {
        let sign = match operator {
            Operator::Add => 1.0,
            Operator::Subtract => -1.0,
            _ => return None,
        };
        let variable = match expression.scope {
            Scope::Constant => None,
            Scope::One(only) => Some(&self.variables[only]),
            Scope::Many => return None,
        };
        let var = variable.map_or(Var::ZERO, |variable| variable.var);
        (self.solver.size(var) <= MOST_COUNTED).then_some(())?;
        let mut term = Term { var, values: Vec::new(), is_always_float: true, has_integer: false };
        for key in self.solver.values(var) {
            let position = variable.map_or(0, |variable| variable.position(key));
            // A division by zero is not near the best.
            let Some(datum) = expression.at(&self.model.0.definition.domains, position) else {
                continue;
            };
            let value = datum.to_float().filter(|value| value.is_finite())?;
            term.values.push((key, sign * value));
            if !matches!(datum, Datum::Float(_)) {
                term.is_always_float = false;
                term.has_integer |= value != 0.0;
            }
        }
        Some(term)
    }
}

impl Term {
    fn nonzero(&self) -> impl Iterator<Item = f64> {
        self.values.iter().map(|it| it.1).filter(|&value| value != 0.0)
    }

    /// The value that it adds, if it adds either that or nothing.
    fn only_value(&self) -> Option<u64> {
        let first = self.nonzero().next()?.to_bits();
        self.nonzero().all(|value| value.to_bits() == first).then_some(first)
    }
}

/// With `+`, only neighbours that add the same value or nothing can change places.
fn groups_of_plain_sum(terms: &[Term]) -> Vec<Option<usize>> {
    let is_like = |a: &Term, b: &Term| a.only_value().is_some() && a.only_value() == b.only_value();
    let runs = terms.chunk_by(is_like).enumerate();
    runs.flat_map(|(number, run)| vec![Some(number); run.len()]).collect()
}

/// `sum` rounds only once, in any order, as long as the errors that it keeps add up exactly. But it
/// loses the error of adding its first float to an integer, so terms up to there are in no group.
fn groups_of_compensated_sum(terms: &[Term]) -> Option<Vec<Option<usize>>> {
    let smallest = terms.iter().flat_map(Term::nonzero).map(f64::abs).fold(1.0, f64::min);
    (terms.len() as f64 * total_size(terms) < EXACT * smallest).then_some(())?;
    let first_float = terms.iter().position(|term| term.is_always_float).unwrap_or(terms.len());
    let starts_exactly = !terms[..first_float].iter().any(|term| term.has_integer);
    Some((0..terms.len()).map(|at| (starts_exactly || at > first_float).then_some(0)).collect())
}

/// No partial sum is larger than this.
fn total_size(terms: &[Term]) -> f64 {
    terms.iter().map(|term| term.nonzero().map(f64::abs).fold(0.0, f64::max)).sum()
}

/// Shows `visit` a solution for each assignment of `vars`, and says whether it got to the end.
fn visit_all(
    mut model: cp::Model,
    vars: &[Var],
    search: impl Fn(&cp::Model) -> Search<'_>,
    watch: &Watch<'_>,
    visit: &mut dyn FnMut(&cp::Solution),
) -> Result<bool, cp::Error> {
    // There are usually very few, and a whole search proves that far sooner than a listing does.
    for _ in 0..MOST_SEARCHES {
        let outcome = search(&model).solve(watch)?;
        let Some(found) = outcome.solution else { return Ok(outcome.status == Status::Infeasible) };
        visit(&found);
        let differs =
            |&var: &Var| [var.at_most(found.value(var) - 1), var.at_least(found.value(var) + 1)];
        model.clause(vars.iter().flat_map(differs));
    }
    search(&model).for_each(vars, watch, |found| {
        visit(found);
        ControlFlow::Continue(())
    })
}
