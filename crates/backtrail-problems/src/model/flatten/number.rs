//! Numbers as linear sums over a common denominator, with a bound on what floats round away.

use backtrail_cp::{self as cp, Sum};
use num_integer::Integer;

use crate::model::expression::Datum;

/// Below this, integers and floats compute alike and exactly, so a number need not know its type.
const LIMIT: i128 = 1 << 53;

/// A float that is no short fraction is rounded to a multiple of one over this.
const FINEST: i64 = 1_000_000;

/// Covers the rounding in the computation of an error itself.
pub const MARGIN: f64 = 1.0 + 1e-9;

/// Python's value is within `error` of `sum / scale`.
#[derive(Clone, Debug)]
pub struct Number {
    pub sum: Sum,
    pub scale: i64,
    pub error: f64,
    /// The sizes of the terms of `sum` add up to at most this.
    size: i128,
}

impl Number {
    pub fn new(solver: &cp::Model, sum: Sum, scale: i64, error: f64) -> Option<Self> {
        let mut size = sum.constant().saturating_abs();
        for &(coefficient, var) in sum.terms() {
            let (low, high) = solver.bounds(var);
            let largest = low.abs().max(high.abs()).max(1);
            size = size.saturating_add(coefficient.saturating_abs().saturating_mul(largest.into()));
        }
        (size < LIMIT).then_some(Self { sum, scale, error, size })
    }

    pub fn constant(datum: &Datum) -> Option<Self> {
        let (numerators, scale, error) = fractions([datum].into_iter())?;
        Some(Self { sum: numerators[0].into(), scale, error, size: numerators[0].abs().into() })
    }

    pub fn is_exact(&self) -> bool {
        self.error == 0.0
    }

    pub fn is_whole(&self) -> bool {
        self.is_exact() && self.scale == 1
    }

    /// Its numerator, if it has no variables.
    pub fn as_constant(&self) -> Option<i64> {
        self.sum.terms().is_empty().then_some(self.sum.constant() as i64)
    }

    /// Python's value is no larger than this, either way.
    pub fn magnitude(&self) -> f64 {
        self.size as f64 / self.scale as f64 + self.error
    }

    /// The error, in whole steps of `sum`.
    pub fn slack(&self) -> Option<i64> {
        let slack = self.error * self.scale as f64 * MARGIN;
        (slack < LIMIT as f64).then_some(slack as i64)
    }

    #[must_use]
    pub fn negated(self) -> Self {
        Self { sum: -self.sum, ..self }
    }

    /// The same over a multiple of its denominator.
    pub fn over(self, scale: i64) -> Option<Self> {
        if scale == self.scale {
            return Some(self);
        }
        let factor = scale / self.scale;
        let size = self.size * i128::from(factor);
        (size < LIMIT).then(|| Self { sum: self.sum * factor, scale, size, ..self })
    }

    /// The true sum, with no rounding.
    pub fn plus(self, other: Self) -> Option<Self> {
        let scale = common_scale(self.scale, other.scale)?;
        let (a, b) = (self.over(scale)?, other.over(scale)?);
        let (size, error) = (a.size + b.size, (a.error + b.error) * MARGIN);
        (size < LIMIT).then(|| Self { sum: a.sum + b.sum, scale, error, size })
    }

    /// The true product with a constant, with no rounding.
    pub fn times(self, constant: &Self) -> Option<Self> {
        let (factor, error) = (constant.as_constant()?, self.error_of_product(constant));
        let size = self.size * i128::from(factor.abs());
        let scale = self.scale.checked_mul(constant.scale).filter(|&it| i128::from(it) < LIMIT)?;
        (size < LIMIT).then(|| Self { sum: self.sum * factor, scale, error, size })
    }

    pub fn error_of_product(&self, other: &Self) -> f64 {
        (self.magnitude() * other.error + other.magnitude() * self.error) * MARGIN
    }

    /// One over a constant that is clearly not 0, with no rounding.
    pub fn reciprocal(&self) -> Option<Self> {
        let numerator = self.as_constant()?;
        let size = numerator.abs() as f64 / self.scale as f64;
        (size > 2.0 * self.error).then(|| Self {
            sum: (self.scale * numerator.signum()).into(),
            scale: numerator.abs(),
            error: 2.0 * self.error / (size * size) * MARGIN,
            size: self.scale.into(),
        })
    }

    /// What Python makes of this true result. A multiple of a power of two that is below the
    /// limit is a float already.
    #[must_use]
    pub fn rounded(mut self) -> Self {
        if !self.is_exact() || self.scale.count_ones() != 1 {
            self.error += self.magnitude().max(1e-100) * f64::EPSILON;
        }
        self
    }
}

pub fn common_scale(a: i64, b: i64) -> Option<i64> {
    (a / a.gcd(&b)).checked_mul(b).filter(|&scale| i128::from(scale) < LIMIT)
}

/// Numerators for some numbers, their denominator, and how far off any of them may be.
pub fn fractions<'a>(
    data: impl Iterator<Item = &'a Datum> + Clone,
) -> Option<(Vec<i64>, i64, f64)> {
    let floats: Vec<_> = data.map(Datum::to_float).collect::<Option<_>>()?;
    if !floats.iter().all(|float| float.abs() < LIMIT as f64) {
        return None;
    }
    let largest = floats.iter().fold(0.0, |largest, float| float.abs().max(largest));
    let off_by = |scale: i64| {
        let scaled = floats.iter().map(|float| float * scale as f64);
        scaled.fold(0.0, |off, scaled| (scaled - scaled.round()).abs().max(off)) / scale as f64
    };
    let rounding = 4.0 * f64::EPSILON * largest;
    let (scale, error) = match (0..=16).map(|bits| 1 << bits).find(|&scale| off_by(scale) == 0.0) {
        Some(scale) => (scale, 0.0),
        None => {
            let mut decimals = (1..6).map(|digits| 10i64.pow(digits));
            let scale = decimals.find(|&scale| off_by(scale) <= rounding).unwrap_or(FINEST);
            (scale, off_by(scale) * MARGIN + rounding.max(1e-100))
        }
    };
    let numerators = floats.iter().map(|float| (float * scale as f64).round() as i64).collect();
    (largest * (scale as f64) < LIMIT as f64).then_some((numerators, scale, error))
}
