//! Rows, in exact integers.
//!
//! A *column* is a variable of the model, by its number, less the least value that the model gives
//! it. So every column runs from 0 to its range.

use num_integer::Integer;

use crate::engine::Domains;
use crate::{Lit, Var};

/// No row's terms may add up past this, which keeps a combination of rows within `i128`.
const LARGEST_SUM: i128 = 1 << 61;

/// The value of each variable at which its column is 0, and how far the column goes.
#[derive(Clone)]
pub(super) struct Columns {
    pub origins: Vec<i64>,
    pub ranges: Vec<i64>,
}

impl Columns {
    pub fn bounds(&self, column: usize, domains: &Domains) -> (i64, i64) {
        let (var, origin) = (Var::numbered(column), self.origins[column]);
        (domains.lower(var) - origin, domains.upper(var) - origin)
    }

    pub fn at_least(&self, column: usize, value: i64) -> Lit {
        Var::numbered(column).at_least(self.origins[column] + value)
    }

    /// The least and the greatest that `terms` can add up to, unless they are too large.
    pub fn span(&self, terms: &[(usize, i128)]) -> Option<(i128, i128)> {
        let (mut least, mut greatest) = (0i128, 0i128);
        for &(column, coefficient) in terms {
            let end = coefficient.checked_mul(self.ranges[column].into())?;
            least = least.checked_add(end.min(0))?;
            greatest = greatest.checked_add(end.max(0))?;
        }
        (greatest.checked_sub(least)? <= LARGEST_SUM).then_some((least, greatest))
    }
}

/// Columns with coefficients, and a constant.
#[derive(Clone, Default)]
pub(super) struct Expression {
    pub terms: Vec<(usize, i128)>,
    pub constant: i128,
}

impl Expression {
    pub fn constant(constant: impl Into<i128>) -> Self {
        Self { terms: Vec::new(), constant: constant.into() }
    }

    pub fn add_var(&mut self, coefficient: impl Into<i128>, var: Var, columns: &Columns) {
        let coefficient = coefficient.into() * if var.is_negated() { -1 } else { 1 };
        self.constant += coefficient * i128::from(columns.origins[var.number()]);
        if columns.ranges[var.number()] > 0 {
            self.terms.push((var.number(), coefficient));
        }
    }

    /// Adds `coefficient` times the truth of `literal`, if that is constant or its variable has two
    /// values. Returns whether it could.
    pub fn add_literal(&mut self, coefficient: i128, literal: Lit, columns: &Columns) -> bool {
        let var = literal.var();
        let (origin, range) = (columns.origins[var.number()], columns.ranges[var.number()]);
        let low = if var.is_negated() { -origin - range } else { origin };
        if literal.bound() <= low {
            self.constant += coefficient;
        } else if literal.bound() <= low + range {
            if range > 1 {
                return false;
            }
            self.add_var(coefficient, var, columns);
            self.constant -= coefficient * i128::from(low);
        }
        true
    }

    pub fn add(&mut self, factor: i128, other: &Self) {
        self.terms.extend(other.terms.iter().map(|&(column, it)| (column, factor * it)));
        self.constant += factor * other.constant;
    }

    pub fn add_row(&mut self, factor: i128, row: &Row) {
        self.terms.extend(row.terms.iter().map(|&(column, it)| (column, factor * i128::from(it))));
    }

    /// Sorts the terms, and leaves at most one for each column.
    pub fn merge(&mut self) {
        self.terms.sort_unstable_by_key(|term| term.0);
        self.terms.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        self.terms.retain(|term| term.1 != 0);
    }
}

/// In every solution, the terms add up to something from `low` to `high`.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// Ascending by column.
    pub terms: Vec<(usize, i64)>,
    pub low: i64,
    pub high: i64,
}

impl Row {
    /// The row `sum <= 0`, unless it always holds or is too large. Its first coefficient is positive,
    /// so that the two halves of an equation have the same terms.
    pub fn not_positive(mut sum: Expression, columns: &Columns) -> Option<Self> {
        sum.merge();
        let sign = sum.terms.first()?.1.signum();
        let divisor =
            sum.terms.iter().fold(0, |it, term| if it == 1 { 1 } else { term.1.gcd(&it) });
        if divisor > 1 {
            sum.terms.iter_mut().for_each(|term| term.1 /= divisor);
        }
        let (least, greatest) = columns.span(&sum.terms)?;
        let bound = (-sum.constant).div_euclid(divisor).max(least);
        let (low, high) = if sign > 0 { (least, bound) } else { (-bound, -least) };
        let terms = sum.terms.iter().map(|&(column, it)| (column, (sign * it) as i64));
        (bound < greatest).then(|| Self {
            terms: terms.collect(),
            low: low as i64,
            high: high as i64,
        })
    }

    /// What the terms add up to at these `values`.
    pub fn activity(&self, values: &[f64]) -> f64 {
        self.terms.iter().map(|&(column, it)| it as f64 * values[column]).sum()
    }

    pub fn length(&self) -> f64 {
        self.terms.iter().map(|&(_, it)| it as f64 * it as f64).sum::<f64>().max(1.0).sqrt()
    }

    /// How far the point with these `values` is outside it, or 0.
    pub fn distance(&self, values: &[f64]) -> f64 {
        let activity = self.activity(values);
        let excess = (activity - self.high as f64).max(self.low as f64 - activity);
        if excess > 0.0 { excess / self.length() } else { 0.0 }
    }

    pub fn always_holds(&self, columns: &Columns) -> bool {
        let ends = self.terms.iter().map(|&(column, it)| it * columns.ranges[column]);
        ends.clone().map(|end| end.min(0)).sum::<i64>() >= self.low
            && ends.map(|end| end.max(0)).sum::<i64>() <= self.high
    }

    /// Takes out the columns that `fixed` gives a value.
    pub fn substitute(&mut self, fixed: &[Option<i64>]) {
        self.terms.retain(|&(column, coefficient)| {
            let part = coefficient * fixed[column].unwrap_or(0);
            (self.low, self.high) = (self.low - part, self.high - part);
            fixed[column].is_none()
        });
    }
}
