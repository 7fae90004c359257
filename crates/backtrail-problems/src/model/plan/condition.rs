//! Constraints, split into the smallest conditions that must all hold.

use std::sync::Arc;

use crate::model::expression::{Comparison, Expression, Kind};

/// A caller's function of the positions of some variables.
#[derive(Clone)]
pub struct Predicate {
    pub variables: Vec<usize>,
    pub function: Arc<Function>,
}

pub type Function = dyn Fn(&[usize]) -> bool + Send + Sync;

#[derive(Clone)]
pub enum Test {
    Expression(Expression),
    AllDifferent(Vec<Expression>),
    Predicate(Predicate),
}

#[derive(Clone)]
pub struct Condition {
    pub test: Test,
    /// Its variables that have several values, each once.
    pub scope: Vec<usize>,
    /// The number of the constraint that it is part of.
    pub origin: usize,
}

impl Condition {
    pub fn of(expression: Expression, origin: usize) -> Self {
        Self { scope: expression.variables(), test: Test::Expression(expression), origin }
    }

    /// A part that Python would have skipped may fault. That only makes it false, as the whole is.
    pub fn split(constraint: Expression, origin: usize, into: &mut Vec<Self>) {
        match constraint.kind {
            Kind::And(parts) => parts.into_iter().for_each(|part| Self::split(part, origin, into)),
            Kind::Compare(first, rest, None) if rest.len() > 1 => {
                rest.into_iter().fold(*first, |left, (comparison, right)| {
                    into.push(Self::of(
                        Expression::comparing(left, comparison, right.clone()),
                        origin,
                    ));
                    right
                });
            }
            Kind::AllDifferent(ref terms) if terms.len() > 1 => {
                let test = Test::AllDifferent(terms.clone());
                into.push(Self { test, scope: constraint.variables(), origin });
            }
            _ => into.push(Self::of(constraint, origin)),
        }
    }

    /// That each two of `terms` differ.
    pub fn pairs(terms: &[Expression], origin: usize) -> impl Iterator<Item = Self> {
        (1..terms.len()).flat_map(move |later| {
            terms[..later].iter().map(move |earlier| {
                let (left, right) = (earlier.clone(), terms[later].clone());
                Self::of(Expression::comparing(left, Comparison::Unequal, right), origin)
            })
        })
    }
}
