//! Refusing, before the search, an expression that some assignment would make fail.
//!
//! A search that stopped at a fault would meet it or not, depending on its pruning and threads. So
//! this looks for one first. Bounds clear nearly every expression at once; where they do not, it
//! tries values until each case is clear or one is a witness.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::datum::{Datum, Fault};
use super::evaluate::{Evaluator, Halt};
use super::{Bounds, Expression, Kind};
use crate::model::Error;
use crate::model::domain::Domain;
use crate::model::error::cut;

/// About a second, in nodes of the expression and looks at a variable.
const BUDGET: usize = 40_000_000;

/// A cost must leave room in its rank to be compared exactly with floats.
const MOST_COST_BITS: u64 = 100;

const MOST_WITNESSES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Constraint,
    Objective,
}

impl Use {
    fn accepts(self, values: Bounds) -> bool {
        let is_cost = values.is_numbers() && !values.has_integers_of(MOST_COST_BITS);
        !values.may_fail && (self == Self::Constraint || is_cost)
    }
}

pub fn validate(
    expression: &Expression,
    purpose: Use,
    text: &str,
    names: &[String],
    domains: &[Domain],
) -> Result<(), Error> {
    if purpose.accepts(Evaluator { domains, position: &|_| None }.bounds(expression)) {
        return Ok(());
    }
    // Parts that are clear by themselves spare trying their combinations.
    if let (Use::Constraint, Kind::And(parts)) = (purpose, &expression.kind)
        && parts.iter().all(|part| validate(part, purpose, text, names, domains).is_ok())
    {
        return Ok(());
    }
    let variables = expression.variables();
    if variables.iter().any(|&variable| domains[variable].len() == 0) {
        return Ok(());
    }
    // Guards test these, so fixing them settles the most.
    let mixed: Vec<_> =
        variables.into_iter().filter(|&v| !domains[v].bounds.is_numbers()).collect();
    let (mut positions, mut path) = (BTreeMap::new(), Vec::new());
    let (work, size) = (Cell::new(0), expression.size());
    while work.replace(work.get() + size) < BUDGET {
        let position = &|variable| {
            work.set(work.get() + 1);
            positions.get(&variable).copied()
        };
        let evaluator = Evaluator { domains, position };
        let (why, span) = match evaluator.evaluate(expression) {
            Err(Halt::Fault(Fault::Refused(why), span)) => (why, span),
            Ok(value) if !purpose.accepts(Bounds::of(&value)) => {
                (no_cost(&value), expression.span.clone())
            }
            Err(Halt::Unassigned(needed)) if !purpose.accepts(evaluator.bounds(expression)) => {
                let variable = mixed.get(path.len()).copied().unwrap_or(needed);
                positions.insert(variable, 0);
                path.push(variable);
                continue;
            }
            _ if advance(&mut positions, &mut path, domains) => continue,
            _ => return Ok(()),
        };
        let witness = |(&variable, &at): (&usize, &usize)| {
            format!("{} = {}", names[variable], cut(&domains[variable].value(at).to_string()))
        };
        let witnesses: Vec<_> = positions.iter().take(MOST_WITNESSES).map(witness).collect();
        let when = if witnesses.is_empty() { "" } else { ", when " };
        return Err(Error::inside(text, span, format!("{why}{when}{}", witnesses.join(", "))));
    }
    let why = "there are too many cases to rule out a mix of types, a negative shift or too large a \
               number; narrow the variables, or simplify this";
    Err(Error::inside(text, expression.span.clone(), why))
}

/// Moves to the next case, if there is one.
fn advance(
    positions: &mut BTreeMap<usize, usize>,
    path: &mut Vec<usize>,
    domains: &[Domain],
) -> bool {
    while let Some(&variable) = path.last() {
        let next = positions.remove(&variable).unwrap_or_default() + 1;
        if next < domains[variable].len() {
            positions.insert(variable, next);
            return true;
        }
        path.pop();
    }
    false
}

fn no_cost(value: &Datum) -> String {
    format!(
        "an objective must be a number, of under {MOST_COST_BITS} bits if whole, and this is {value}"
    )
}
