//! What an expression means, one assignment at a time.

use std::collections::HashSet;
use std::ops::Range;

use smallvec::SmallVec;

use super::datum::{Comparison, Datum, Fault};
use super::globals::as_index;
use super::sum::Total;
use super::{Expression, Kind, Membership, Operator};
use crate::model::domain::Domain;

/// An assignment, which may be partial.
#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub domains: &'a [Domain],
    /// The position of a variable's value, if it has one.
    pub position: &'a dyn Fn(usize) -> Option<usize>,
}

/// Why an expression has no value.
#[derive(Debug)]
pub enum Halt {
    /// It needs this variable.
    Unassigned(usize),
    /// A fault, in these bytes of the text.
    Fault(Fault, Range<usize>),
}

impl Expression {
    /// Its value where each of its variables is at `position`.
    pub fn at(&self, domains: &[Domain], position: usize) -> Option<Datum> {
        Evaluator { domains, position: &|_| Some(position) }.evaluate(self).ok()
    }
}

impl Evaluator<'_> {
    /// Whether a constraint is satisfied.
    pub fn satisfies(self, constraint: &Expression) -> bool {
        self.evaluate(constraint).is_ok_and(|value| value.is_true())
    }

    pub fn evaluate(self, expression: &Expression) -> Result<Datum, Halt> {
        match &expression.kind {
            Kind::Literal(datum) => Ok(datum.clone()),
            &Kind::Variable(variable) => {
                let position = (self.position)(variable).ok_or(Halt::Unassigned(variable))?;
                Ok(self.domains[variable].datum(position))
            }
            Kind::Fold(first, rest) => {
                rest.iter().try_fold(self.evaluate(first)?, |value, (operator, operand)| {
                    let result = operator.apply(value, self.evaluate(operand)?);
                    result.map_err(|fault| Halt::Fault(fault, first.span.start..operand.span.end))
                })
            }
            Kind::Sum(terms) => {
                // Python builds the whole list first, so a division by zero comes before any other fault.
                let values = terms.iter().map(|term| self.evaluate(term));
                let values = values.collect::<Result<SmallVec<[_; 8]>, _>>()?;
                let total = values.into_iter().try_fold(Total::Whole(0), Total::add);
                total.map(Total::value).map_err(|fault| Halt::Fault(fault, expression.span.clone()))
            }
            Kind::Abs(operand) => {
                let value = self.evaluate(operand)?;
                let is_negative = value.to_float().is_some_and(|number| number < 0.0);
                let sign = if is_negative { Operator::Subtract } else { Operator::Add };
                sign.apply(Datum::Int(0), value)
                    .map_err(|fault| Halt::Fault(fault, expression.span.clone()))
            }
            Kind::Compare(first, rest, membership) => {
                self.chain(first, rest, membership.as_deref()).map(Datum::from)
            }
            Kind::And(operands) => self.first_that_is(false, operands),
            Kind::Or(operands) => self.first_that_is(true, operands),
            Kind::If(parts) => {
                self.evaluate(&parts[if self.evaluate(&parts[0])?.is_true() { 1 } else { 2 }])
            }
            Kind::AllDifferent(terms) => {
                let (mut seen, mut are_different) = (HashSet::new(), true);
                for term in terms {
                    let value = self.evaluate(term)?;
                    are_different &= !value.equals(&value) || seen.insert(value.class());
                }
                Ok(are_different.into())
            }
            Kind::Element(index, items) => {
                let item = as_index(self.evaluate(index)?, index)?.and_then(|at| items.get(at));
                self.evaluate(item.ok_or(Halt::Fault(Fault::NoSuchItem, index.span.clone()))?)
            }
            Kind::Position(key, positions) => positions
                .get(self.evaluate(key)?)
                .ok_or(Halt::Fault(Fault::NoSuchItem, key.span.clone())),
            Kind::NoOverlap { .. }
            | Kind::Cumulative { .. }
            | Kind::Circuit(_)
            | Kind::InTable { .. } => {
                self.global(&expression.kind, &|it| self.evaluate(it).map(Some)).map(Datum::from)
            }
        }
    }

    fn chain(
        self,
        first: &Expression,
        rest: &[(Comparison, Expression)],
        membership: Option<&Membership>,
    ) -> Result<bool, Halt> {
        let (mut left, mut start) = (self.evaluate(first)?, first.span.start);
        for (comparison, operand) in rest {
            let right = self.evaluate(operand)?;
            let holds = comparison.holds(&left, &right);
            if !holds.map_err(|fault| Halt::Fault(fault, start..operand.span.end))? {
                return Ok(false);
            }
            (left, start) = (right, operand.span.start);
        }
        let Some(Membership { is_negated, items }) = membership else { return Ok(true) };
        // Python builds the whole list first, so a later item can still divide by zero.
        let mut is_member = false;
        for item in items {
            is_member |= self.evaluate(item)?.equals(&left);
        }
        Ok(is_member != *is_negated)
    }

    /// The first operand of this truth, or else the last.
    fn first_that_is(self, truth: bool, operands: &[Expression]) -> Result<Datum, Halt> {
        let mut value = Datum::from(!truth);
        for operand in operands {
            value = self.evaluate(operand)?;
            if value.is_true() == truth {
                break;
            }
        }
        Ok(value)
    }
}
