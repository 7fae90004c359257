//! Vectors in plain Rust: the portable fallback, and the meaning of each operation.

use std::array;

use super::vector::{Isa, LANES, Line, Vector, bit_operators};

#[derive(Clone, Copy)]
pub(super) struct Scalar;

#[derive(Clone, Copy)]
pub(super) struct Words([u64; LANES]);

impl Isa for Scalar {
    type Vector = Words;

    #[inline]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Words {
        Words([word; LANES])
    }

    #[inline(always)]
    fn load(self, line: &Line) -> Words {
        Words(line.0)
    }
}

bit_operators!(Words, u64::bitand, u64::bitor, u64::bitxor);

impl Vector for Words {
    #[inline(always)]
    fn to_line(self) -> Line {
        Line(self.0)
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(array::from_fn(|lane| self.0[lane] << bits))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(array::from_fn(|lane| self.0[lane] >> bits))
    }

    #[inline(always)]
    fn add_ones(self, bits: Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane] + u64::from(bits.0[lane].count_ones())))
    }

    #[inline(always)]
    fn min_unless(self, other: Self, reject: Self) -> Self {
        let rival = |lane: usize| if reject.0[lane] == 0 { other.0[lane] } else { u64::MAX };
        Self(array::from_fn(|lane| self.0[lane].min(rival(lane))))
    }

    #[inline(always)]
    fn or_unless(self, other: Self, reject: Self) -> Self {
        self | Self(array::from_fn(|lane| if reject.0[lane] == 0 { other.0[lane] } else { 0 }))
    }

    #[inline(always)]
    fn compress(self, reject: Self, out: &mut [u64; LANES]) -> usize {
        let mut kept = 0;
        for lane in 0..LANES {
            // Writing every lane spares a branch that could not be predicted.
            out[kept] = self.0[lane];
            kept += usize::from(reject.0[lane] == 0);
        }
        kept
    }
}
