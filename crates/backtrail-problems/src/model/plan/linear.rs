//! Seeing an expression as a sum of integers that each depend on one variable.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::domain::{Domain, Values};
use crate::model::expression::{Datum, Expression, Kind, Operator, Scope};
use crate::model::live::Positions;

/// The sizes of the terms add up to less than this, so no sum of them or limit on it overflows.
const LARGEST: u128 = 1 << 60;

/// A term that is not a multiple of a range is tabulated, if its variable has so few values.
const MOST_TABULATED: usize = 1 << 16;

pub struct Linear {
    pub constant: i64,
    pub terms: BTreeMap<usize, Weights>,
}

/// What a variable adds, at each of its positions.
#[derive(Clone)]
pub enum Weights {
    Even { first: i64, step: i64 },
    List(Arc<[i64]>),
}

/// Expressions of at most one variable, each with its factor.
type Parts<'a> = Vec<(i64, &'a Expression)>;

impl Linear {
    /// The sum of some expressions, each times a factor.
    pub fn new(sum: &[(i64, &Expression)], domains: &[Domain]) -> Option<Self> {
        let mut by_variable = BTreeMap::<Option<usize>, Parts>::new();
        for &(factor, expression) in sum {
            collect(factor, expression, &mut by_variable)?;
        }
        let constant = total(&by_variable.remove(&None).unwrap_or_default(), domains, 0)?;
        let (mut size, mut terms) = (u128::from(constant.unsigned_abs()), BTreeMap::new());
        for (variable, parts) in by_variable {
            let (variable, at) = (variable?, |position| total(&parts, domains, position));
            let len = domains[variable].len();
            let is_even = matches!(domains[variable].values, Values::Range { .. })
                && parts.iter().all(|(_, part)| matches!(part.kind, Kind::Variable(_)));
            let (weights, largest) = if is_even {
                let (first, last) = (at(0)?, at(len - 1)?);
                let step = at(1)?.checked_sub(first)?;
                (Weights::Even { first, step }, first.unsigned_abs().max(last.unsigned_abs()))
            } else if len <= MOST_TABULATED {
                let list: Arc<[i64]> = (0..len).map(at).collect::<Option<_>>()?;
                let largest = list.iter().map(|weight| weight.unsigned_abs()).max()?;
                (Weights::List(list), largest)
            } else {
                return None;
            };
            size += u128::from(largest);
            terms.insert(variable, weights);
        }
        (size < LARGEST).then_some(Self { constant, terms })
    }
}

impl Weights {
    #[inline]
    pub fn at(&self, position: usize) -> i64 {
        match self {
            Self::Even { first, step } => first + step * position as i64,
            Self::List(list) => list[position],
        }
    }

    /// The least and the greatest at the positions in `live`, of which there are some.
    pub fn extremes(&self, live: Positions<'_>) -> [i64; 2] {
        let widen = |[low, high]: [i64; 2], position: u32| {
            [low.min(self.at(position as usize)), high.max(self.at(position as usize))]
        };
        let enough = if let Self::Even { .. } = self { 1 } else { usize::MAX };
        live.iter().take(enough).chain(live.last()).fold([i64::MAX, i64::MIN], widen)
    }
}

fn collect<'a>(
    factor: i64,
    expression: &'a Expression,
    into: &mut BTreeMap<Option<usize>, Parts<'a>>,
) -> Option<()> {
    if let Some(parts) = open_up(factor, expression) {
        return parts.into_iter().try_for_each(|(factor, part)| collect(factor, part, into));
    }
    let variable = match expression.scope {
        Scope::Constant => None,
        Scope::One(only) => Some(only),
        Scope::Many => return None,
    };
    into.entry(variable).or_default().push((factor, expression));
    Some(())
}

/// The parts of a sum, or the one factor of a product that is not constant.
fn open_up(mut factor: i64, expression: &Expression) -> Option<Parts<'_>> {
    let Kind::Fold(first, rest) = &expression.kind else { return None };
    let signed = |(operator, _): &(Operator, _)| match operator {
        Operator::Add => Some(factor),
        Operator::Subtract => factor.checked_neg(),
        _ => None,
    };
    let operands = || [&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand));
    if let Some(factors) = rest.iter().map(signed).collect::<Option<Vec<_>>>() {
        return Some([factor].into_iter().chain(factors).zip(operands()).collect());
    }
    let (constants, others): (Vec<_>, Vec<_>) =
        operands().partition(|part| part.scope == Scope::Constant);
    if others.len() != 1 || rest.iter().any(|(operator, _)| *operator != Operator::Multiply) {
        return None;
    }
    for constant in constants {
        factor = total(&[(factor, constant)], &[], 0)?;
    }
    Some(vec![(factor, others[0])])
}

fn total(parts: &[(i64, &Expression)], domains: &[Domain], position: usize) -> Option<i64> {
    parts.iter().try_fold(0i64, |sum, (factor, part)| {
        let Datum::Int(value) = part.at(domains, position)? else { return None };
        sum.checked_add(factor.checked_mul(value.try_into().ok()?)?)
    })
}
