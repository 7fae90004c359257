//! Seeing an expression as a sum of terms that each depend on one variable.
//!
//! The terms are integers. A sum with floats in it is scaled up and rounded, which serves for pruning.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::model::domain::{Domain, Stored};
use crate::model::expression::{Datum, Expression, Kind, Operator, Scope};
use crate::model::live::Positions;

/// The sizes of the terms add up to less than this, so floats hold them exactly.
const LARGEST: f64 = (1u64 << 50) as f64;

/// Factors and values stay so far from 0 and infinity that no product of them leaves the floats.
const ORDINARY: RangeInclusive<f64> = 1e-40..=1e40;

/// A term that is not a multiple of a range is tabulated, if its variable has so few values.
const MOST_TABULATED: usize = 1 << 16;

pub struct Linear {
    pub constant: i64,
    pub terms: BTreeMap<usize, Weights>,
    /// How far the sum may be from Python's, at its scale. It is 0 where the sum is exact.
    pub error: i64,
}

/// What a variable adds, at each of its positions.
#[derive(Clone)]
pub enum Weights {
    Even { first: i64, step: i64 },
    List(Arc<[i64]>),
}

/// Expressions of at most one variable, each with its factor.
type Parts<'a> = Vec<(f64, &'a Expression)>;

struct Reader<'a> {
    domains: &'a [Domain],
    has_floats: bool,
}

impl Linear {
    /// The sum of some expressions, each times a factor.
    pub fn new(sum: &[(f64, &Expression)], domains: &[Domain]) -> Option<Self> {
        let (mut reader, mut by_variable) =
            (Reader { domains, has_floats: false }, BTreeMap::new());
        for &(factor, expression) in sum {
            reader.collect(factor, expression, &mut by_variable)?;
        }
        let (constant, mut size) =
            reader.total(&by_variable.remove(&None).unwrap_or_default(), 0)?;
        let mut terms = Vec::new();
        for (variable, parts) in by_variable {
            let (variable, len) = (variable?, domains[variable?].len());
            let is_even = matches!(domains[variable].values, Stored::Range { .. })
                && parts.iter().all(|(_, part)| matches!(part.kind, Kind::Variable(_)));
            let positions = match is_even {
                true => vec![0, 1, len - 1],
                false if len <= MOST_TABULATED => (0..len).collect(),
                false => return None,
            };
            let totals: Vec<_> =
                positions.into_iter().map(|at| reader.total(&parts, at)).collect::<Option<_>>()?;
            size += totals.iter().fold(0.0, |largest, (_, size)| size.max(largest));
            terms.push((variable, is_even, totals));
        }

        let is_exact = !reader.has_floats && size < LARGEST;
        let scale = if is_exact || size == 0.0 { 1.0 } else { LARGEST / size };
        let scaled = |number: f64| (number * scale).round() as i64;
        // Each operation rounds by less than a unit, and so does each step along a range.
        let mut error: usize = sum.iter().map(|(_, expression)| 2 * expression.size()).sum();
        let terms = terms.into_iter().map(|(variable, is_even, totals)| match is_even {
            true => {
                error += 2 * domains[variable].len();
                (
                    variable,
                    Weights::Even {
                        first: scaled(totals[0].0),
                        step: scaled(totals[1].0 - totals[0].0),
                    },
                )
            }
            false => {
                (variable, Weights::List(totals.iter().map(|total| scaled(total.0)).collect()))
            }
        });
        let terms = terms.collect();
        Some(Self {
            constant: scaled(constant),
            terms,
            error: if is_exact { 0 } else { error as i64 },
        })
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

impl<'a> Reader<'a> {
    fn collect(
        &mut self,
        factor: f64,
        expression: &'a Expression,
        into: &mut BTreeMap<Option<usize>, Parts<'a>>,
    ) -> Option<()> {
        if let Some(parts) = self.open_up(factor, expression) {
            return parts
                .into_iter()
                .try_for_each(|(factor, part)| self.collect(factor, part, into));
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
    fn open_up(&mut self, mut factor: f64, expression: &'a Expression) -> Option<Parts<'a>> {
        if let Kind::Sum(terms) = &expression.kind {
            return Some(terms.iter().map(|term| (factor, term)).collect());
        }
        let Kind::Fold(first, rest) = &expression.kind else { return None };
        let signed = |(operator, operand): &'a (Operator, _)| match operator {
            Operator::Add => Some((factor, operand)),
            Operator::Subtract => Some((-factor, operand)),
            _ => None,
        };
        if let Some(parts) =
            [Some((factor, &**first))].into_iter().chain(rest.iter().map(signed)).collect()
        {
            return Some(parts);
        }
        let mut varying = None;
        let rest = rest.iter().map(|(operator, operand)| (*operator, operand));
        for (operator, operand) in [(Operator::Multiply, &**first)].into_iter().chain(rest) {
            match (operator, operand.scope) {
                (Operator::Multiply, Scope::Constant) => {
                    factor = ordinary(factor * self.number(operand, 0)?)?
                }
                (Operator::Divide, Scope::Constant) => {
                    (factor, self.has_floats) =
                        (ordinary(factor / self.number(operand, 0)?)?, true);
                }
                (Operator::Multiply, _) if varying.is_none() => varying = Some(operand),
                _ => return None,
            }
        }
        Some(vec![(factor, varying?)])
    }

    /// The sum of the parts at a position, and that of their sizes.
    fn total(&mut self, parts: &Parts<'_>, position: usize) -> Option<(f64, f64)> {
        parts.iter().try_fold((0.0, 0.0), |(sum, size), (factor, part)| {
            let term = factor * self.number(part, position)?;
            Some((sum + term, size + term.abs()))
        })
    }

    fn number(&mut self, expression: &Expression, position: usize) -> Option<f64> {
        let value = expression.at(self.domains, position)?;
        self.has_floats |= matches!(value, Datum::Float(_));
        ordinary(value.to_float()?)
    }
}

fn ordinary(number: f64) -> Option<f64> {
    (number == 0.0 || ORDINARY.contains(&number.abs())).then_some(number)
}
