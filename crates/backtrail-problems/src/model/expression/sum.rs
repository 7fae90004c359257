//! Python's `sum`, which keeps what each addition of floats rounds away and adds it back at the end.
//!
//! The method is Neumaier's. The details follow `builtin_sum_impl` in CPython 3.14.

use super::datum::{Datum, Fault};
use super::{Evaluator, Expression, Operator, Scope};
use crate::model::domain::Domain;

/// Multiples of `1 / PARTS` add up exactly, as long as their sizes come to less than `LARGEST`.
const PARTS: f64 = (1u64 << 16) as f64;
const LARGEST: f64 = (1u64 << 36) as f64;

/// A term is tried on each value of its variable, if that has so few.
const FEW_VALUES: usize = 4096;

/// A sum that is under way.
pub enum Total {
    /// Only integers so far, and all within 64 bits.
    Whole(i64),
    Float {
        rounded: f64,
        lost: f64,
    },
    /// An integer left the 64 bits before any float came. Python then compensates for nothing.
    Plain(Datum),
}

impl Total {
    pub fn add(self, term: Datum) -> Result<Self, Fault> {
        match (&self, &term, term.to_float()) {
            (&Self::Float { rounded, lost }, _, Some(term)) => {
                let lost = lost + rounding_error(rounded, term);
                return Ok(Self::Float { rounded: rounded + term, lost });
            }
            (&Self::Whole(sum), &Datum::Float(term), _) => {
                return Ok(Self::Float { rounded: sum as f64 + term, lost: 0.0 });
            }
            (&Self::Whole(sum), &Datum::Int(term), _) => {
                if let Some(sum) = term.try_into().ok().and_then(|term| sum.checked_add(term)) {
                    return Ok(Self::Whole(sum));
                }
            }
            _ => {}
        }
        Operator::Add.apply(self.value(), term).map(Self::Plain)
    }

    pub fn value(self) -> Datum {
        match self {
            Self::Whole(sum) => Datum::Int(sum.into()),
            Self::Float { rounded, lost } if lost.is_finite() => Datum::Float(rounded + lost),
            Self::Float { rounded, .. } => Datum::Float(rounded),
            Self::Plain(sum) => sum,
        }
    }
}

/// What `a + b` rounds away.
#[inline(always)]
pub fn rounding_error(a: f64, b: f64) -> f64 {
    let (larger, smaller) = if a.abs() >= b.abs() { (a, b) } else { (b, a) };
    (larger - (a + b)) + smaller
}

/// Whether the sum of `terms` may differ from adding them with `+`.
pub fn needs_compensation(terms: &[Expression], domains: &[Domain]) -> bool {
    let evaluator = Evaluator { domains, position: &|_| None };
    let bounds: Vec<_> = terms.iter().map(|term| evaluator.bounds(term)).collect();
    // Nothing is kept of the first float's addition, and what one more loses is too small to add.
    if !bounds.iter().rev().skip(2).any(|bounds| bounds.has_floats()) {
        return false;
    }
    let is_exact = bounds.iter().map(|bounds| bounds.size()).sum::<f64>() < LARGEST
        && terms
            .iter()
            .zip(bounds)
            .all(|(term, bounds)| !bounds.has_floats() || is_round(term, domains));
    !is_exact
}

/// Whether a term plainly has only values such as 0.5 and 1.25.
fn is_round(term: &Expression, domains: &[Domain]) -> bool {
    let positions = match term.scope {
        Scope::Constant => 1,
        Scope::One(only) if domains[only].len() <= FEW_VALUES => domains[only].len(),
        _ => return false,
    };
    let mut values = (0..positions).filter_map(|position| term.at(domains, position)?.to_float());
    values.all(|value| (value * PARTS).fract() == 0.0)
}
