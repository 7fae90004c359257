//! Variables, and the literals that bound them.

use std::fmt;
use std::ops::{Neg, Not};

use serde::{Deserialize, Serialize};

/// The largest value of a variable. The smallest is its negative.
pub const MAX_VALUE: i64 = 100_000_000_000;

/// The most variables in a model.
pub const MAX_VARIABLES: usize = 1 << (63 - BOUND_BITS);

const BOUND_BITS: u32 = 38;
const BOUND_OFFSET: i64 = 1 << (BOUND_BITS - 1);

/// An integer variable, or its negative.
///
/// `-x` is a variable like any other, whose lower bound is minus the upper bound of `x`. So the
/// solver needs to speak only of lower bounds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    /// The constant 0, which every model has.
    pub const ZERO: Self = Self(0);

    /// The literal `self >= bound`.
    #[inline]
    pub const fn at_least(self, bound: i64) -> Lit {
        // Past these two, every literal is always true or always false.
        let bound = if bound < -MAX_VALUE { -MAX_VALUE } else { bound };
        let bound = if bound > MAX_VALUE { MAX_VALUE + 1 } else { bound };
        Lit((self.0 as u64) << BOUND_BITS | (bound + BOUND_OFFSET) as u64)
    }

    /// The literal `self <= bound`.
    #[inline]
    pub fn at_most(self, bound: i64) -> Lit {
        (-self).at_least(bound.saturating_neg())
    }

    #[inline]
    pub(crate) fn numbered(number: usize) -> Self {
        Self(2 * number as u32)
    }

    /// Its place among the model's variables, which its negative shares.
    #[inline]
    pub(crate) fn number(self) -> usize {
        self.0 as usize / 2
    }

    /// Its place in a table with an entry for each variable and each negative.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    /// Its value, given those of the variables by their numbers.
    #[inline]
    pub(crate) fn value_in(self, values: &[i64]) -> i64 {
        if self.is_negated() { -values[self.number()] } else { values[self.number()] }
    }
}

impl Neg for Var {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Debug for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", if self.is_negated() { "-" } else { "" }, self.number())
    }
}

/// The statement that a variable is at least some bound. A Boolean is a variable from 0 to 1, and
/// its literal says that it is at least 1.
///
/// A literal is only this pair, packed into a word. None has to be made before it is used, so a
/// range of a billion values costs nothing, and a clause means the same on every thread. Of two
/// literals on one variable, the greater implies the smaller.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Lit(pub(crate) u64);

impl Lit {
    /// It always holds.
    pub const TRUE: Self = Var::ZERO.at_least(0);

    /// It never holds.
    pub const FALSE: Self = Var(1).at_least(1);

    /// The variable that it bounds.
    #[inline]
    pub fn var(self) -> Var {
        Var((self.0 >> BOUND_BITS) as u32)
    }

    /// The least value for which it holds.
    #[inline]
    pub fn bound(self) -> i64 {
        (self.0 & ((1 << BOUND_BITS) - 1)) as i64 - BOUND_OFFSET
    }

    #[inline]
    pub(crate) fn holds_in(self, values: &[i64]) -> bool {
        self.var().value_in(values) >= self.bound()
    }
}

impl Not for Lit {
    type Output = Self;

    /// Not `x >= b` is `-x >= 1 - b`.
    #[inline]
    fn not(self) -> Self {
        // Flipping the bits of the bound turns `b` into `-1 - b`.
        Self((self.0 ^ ((2 << BOUND_BITS) - 1)) + 2)
    }
}

impl From<bool> for Lit {
    fn from(holds: bool) -> Self {
        if holds { Self::TRUE } else { Self::FALSE }
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.var() {
            var if var.is_negated() => write!(f, "{:?}<={}", -var, -self.bound()),
            var => write!(f, "{var:?}>={}", self.bound()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn negation_is_the_opposite_bound_even_at_the_limits() {
        let x = Var::numbered(MAX_VARIABLES - 1);
        for bound in [i64::MIN + 1, -MAX_VALUE, -1, 0, 1, MAX_VALUE, MAX_VALUE + 1, i64::MAX] {
            assert_eq!(!x.at_least(bound), x.at_most(bound - 1));
            assert_eq!(!!x.at_least(bound), x.at_least(bound));
        }
        assert_eq!(!Lit::TRUE, Lit::FALSE);
    }
}
