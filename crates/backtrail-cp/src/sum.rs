//! Linear expressions.

use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use crate::Var;

/// A constant plus multiples of variables, such as `x * 3 - y + 7`.
///
/// It computes in 128 bits and remembers an overflow, which a [`Model`](crate::Model) then refuses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sum {
    pub(crate) terms: Vec<(i128, Var)>,
    pub(crate) constant: i128,
    /// Some number in it has been too large, even if later ones cancelled it.
    pub(crate) has_overflowed: bool,
}

impl Sum {
    /// Its terms, each a coefficient and a variable.
    pub fn terms(&self) -> &[(i128, Var)] {
        &self.terms
    }

    /// Its constant.
    pub fn constant(&self) -> i128 {
        self.constant
    }

    /// The same sum with each variable once, in order, not negated and with a coefficient other than 0.
    #[must_use]
    pub fn merged(mut self) -> Self {
        let mut terms = std::mem::take(&mut self.terms);
        terms.sort_unstable_by_key(|&(_, var)| var);
        for (coefficient, var) in terms {
            let sign = if var.is_negated() { -1 } else { 1 };
            let (coefficient, var) = (self.times(coefficient, sign), Var::numbered(var.number()));
            let earlier = self.terms.pop_if(|last| last.1 == var).map_or(0, |last| last.0);
            let coefficient = self.plus(earlier, coefficient);
            if coefficient != 0 && var != Var::ZERO {
                self.terms.push((coefficient, var));
            }
        }
        self
    }

    fn plus(&mut self, a: i128, b: i128) -> i128 {
        self.has_overflowed |= a.checked_add(b).is_none();
        a.saturating_add(b)
    }

    fn times(&mut self, a: i128, b: i128) -> i128 {
        self.has_overflowed |= a.checked_mul(b).is_none();
        a.saturating_mul(b)
    }
}

impl From<Var> for Sum {
    fn from(var: Var) -> Self {
        Self { terms: vec![(1, var)], ..Self::default() }
    }
}

impl From<i64> for Sum {
    fn from(constant: i64) -> Self {
        Self { constant: constant.into(), ..Self::default() }
    }
}

impl<T: Into<Sum>> AddAssign<T> for Sum {
    fn add_assign(&mut self, other: T) {
        let other = other.into();
        self.terms.extend(other.terms);
        self.constant = self.plus(self.constant, other.constant);
        if other.has_overflowed {
            self.has_overflowed = true;
        }
    }
}

impl<T: Into<Sum>> Add<T> for Sum {
    type Output = Self;

    fn add(mut self, other: T) -> Self {
        self += other;
        self
    }
}

impl<T: Into<Sum>> Sub<T> for Sum {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.add(other.into().neg())
    }
}

impl Mul<i64> for Sum {
    type Output = Self;

    fn mul(mut self, factor: i64) -> Self {
        for at in 0..self.terms.len() {
            self.terms[at].0 = self.times(self.terms[at].0, factor.into());
        }
        self.constant = self.times(self.constant, factor.into());
        self
    }
}

impl Neg for Sum {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl<T: Into<Sum>> std::iter::Sum<T> for Sum {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}

impl<T: Into<Sum>> Add<T> for Var {
    type Output = Sum;

    fn add(self, other: T) -> Sum {
        Sum::from(self) + other
    }
}

impl<T: Into<Sum>> Sub<T> for Var {
    type Output = Sum;

    fn sub(self, other: T) -> Sum {
        Sum::from(self) - other
    }
}

impl Mul<i64> for Var {
    type Output = Sum;

    fn mul(self, factor: i64) -> Sum {
        Sum::from(self) * factor
    }
}
