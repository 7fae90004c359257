//! Costs, and the ranks by which the engine compares them.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

/// A value that threads, checkpoints and shards can compare as one integer.
pub trait Cost: Clone + Send {
    /// An integer that is smaller for a better cost, and equal for an equal one.
    fn rank(self) -> i128;

    /// The rank, with text that orders the costs that share it. Only a type with more values than an
    /// `i128` needs its own.
    #[inline]
    fn exact_rank(self) -> ExactRank {
        self.rank().into()
    }

    /// The cost that has this rank, if there is one.
    fn from_rank(rank: ExactRank) -> Option<Self>;

    /// How a trace writes it. By default that is its rank.
    fn text(self) -> String {
        self.rank().to_string()
    }
}

/// The place of a cost among more values than an integer can number, such as all the fractions.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ExactRank {
    /// It is no greater for a better cost.
    pub rank: i128,
    /// Among costs of one rank, it sorts earlier for a better one.
    pub tiebreak: String,
}

impl ExactRank {
    /// The nearest cost that is worse, if there is one. The ranks of floats lie a power of two apart.
    pub(crate) fn next_worse<C: Cost>(&self) -> Option<C> {
        (0..64).find_map(|power| C::from_rank(self.rank.checked_add(1 << power)?.into()))
    }
}

impl From<i128> for ExactRank {
    #[inline]
    fn from(rank: i128) -> Self {
        Self { rank, tiebreak: String::new() }
    }
}

impl Cost for ExactRank {
    fn rank(self) -> i128 {
        self.rank
    }

    fn exact_rank(self) -> Self {
        self
    }

    fn from_rank(rank: Self) -> Option<Self> {
        Some(rank)
    }
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            #[inline]
            fn rank(self) -> i128 {
                self as i128
            }

            fn from_rank(ExactRank { rank, .. }: ExactRank) -> Option<Self> {
                rank.try_into().ok()
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 usize i8 i16 i32 i64 i128 isize);

/// Panics on NaN, which is neither better nor worse than anything.
impl Cost for f64 {
    #[inline]
    fn rank(self) -> i128 {
        assert!(!self.is_nan(), "a cost or a bound is NaN");
        let size = i128::from(self.abs().to_bits());
        if self < 0.0 { -size } else { size }
    }

    fn from_rank(ExactRank { rank, .. }: ExactRank) -> Option<Self> {
        let bits = i64::try_from(rank.unsigned_abs()).ok()?;
        let size = Self::from_bits(bits.cast_unsigned());
        (!size.is_nan()).then_some(if rank < 0 { -size } else { size })
    }

    fn text(self) -> String {
        format!("{self:?}")
    }
}

/// Panics on NaN.
impl Cost for f32 {
    #[inline]
    fn rank(self) -> i128 {
        f64::from(self).rank()
    }

    fn from_rank(rank: ExactRank) -> Option<Self> {
        let wide = f64::from_rank(rank)?;
        Some(wide as Self).filter(|&narrow| f64::from(narrow) == wide)
    }

    fn text(self) -> String {
        format!("{self:?}")
    }
}

impl<C: Cost> Cost for Reverse<C> {
    #[inline]
    fn rank(self) -> i128 {
        !self.0.rank()
    }

    fn from_rank(ExactRank { rank, .. }: ExactRank) -> Option<Self> {
        C::from_rank((!rank).into()).map(Reverse)
    }

    fn text(self) -> String {
        self.0.text()
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Debug;

    use super::*;

    fn assert_next<C: Cost + PartialEq + Debug>(cost: C, next: Option<C>) {
        assert_eq!(C::from_rank(cost.clone().exact_rank()), Some(cost.clone()));
        assert_eq!(cost.exact_rank().next_worse(), next);
    }

    #[test]
    fn a_cost_to_maximise_is_written_with_its_own_sign() {
        assert_eq!(
            [Reverse(7u8).text(), Reverse(-0.1f32).text(), 2.5.text()],
            ["7", "-0.1", "2.5"]
        );
    }

    #[test]
    fn a_rank_gives_back_its_cost_and_the_next_worse_one() {
        assert_next(-1, Some(0));
        assert_next(u8::MAX, None);
        assert_next(i128::MAX, None);
        assert_next(Reverse(7u64), Some(Reverse(6)));
        assert_next(Reverse(0u64), None);
        assert_next(f64::INFINITY, None);
        for float in [-2.5, -0.1, 1.0, 3e30] {
            assert_next(float, Some(f64::next_up(float)));
            assert_next(float as f32, Some((float as f32).next_up()));
            assert_next(Reverse(float as f32), Some(Reverse((float as f32).next_down())));
        }
    }
}
