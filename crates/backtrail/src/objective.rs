//! What makes one solution better than another.

use std::cmp::Reverse;

use crate::{Problem, Watch};

/// A problem whose solutions have a cost, for [`Search::best`](crate::Search::best) to minimise.
/// To maximise, wrap the cost in [`Reverse`].
pub trait Objective: Problem {
    /// An integer, a float, or the [`Reverse`] of one.
    type Cost: Cost;

    /// The cost of the current state, which is a solution.
    fn cost(&self) -> Self::Cost;

    /// A cost that no solution at or below this node beats. The search skips the nodes whose bound
    /// cannot improve on its best solution so far.
    #[inline]
    fn bound(&self) -> Option<Self::Cost> {
        None
    }

    /// A kernel: whether it can prove that no solution at or below this node has a cost that
    /// `improves` on the best so far. If not, the engine walks on. The state must be left as it was
    /// found, and a slow kernel asks `watch` as [`count_subtree`](Problem::count_subtree) does.
    #[inline]
    fn rules_out(&mut self, improves: impl Fn(Self::Cost) -> bool, watch: &Watch<'_>) -> bool {
        let _ = (improves, watch);
        false
    }
}

/// A value that threads, checkpoints and shards can compare as one integer.
pub trait Cost {
    /// An integer that is smaller for a better cost, and equal for an equal one.
    fn rank(self) -> i128;

    /// The rank, with text that orders the costs that share it. Only a type with more values than an
    /// `i128` needs its own.
    #[inline]
    fn exact_rank(self) -> ExactRank
    where
        Self: Sized,
    {
        ExactRank { rank: self.rank(), tiebreak: String::new() }
    }
}

/// The place of a cost among more values than an integer can number, such as all the fractions.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ExactRank {
    /// It is no greater for a better cost.
    pub rank: i128,
    /// Among costs of one rank, it sorts earlier for a better one.
    pub tiebreak: String,
}

impl Cost for ExactRank {
    fn rank(self) -> i128 {
        self.rank
    }

    fn exact_rank(self) -> Self {
        self
    }
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            #[inline]
            fn rank(self) -> i128 {
                self as i128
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
}

/// Panics on NaN.
impl Cost for f32 {
    #[inline]
    fn rank(self) -> i128 {
        f64::from(self).rank()
    }
}

impl<C: Cost> Cost for Reverse<C> {
    #[inline]
    fn rank(self) -> i128 {
        !self.0.rank()
    }
}
