//! Eight lanes in plain Rust: the portable fallback, and the meaning of each operation.

use super::{MakesShorts, Part, Shorts, operators};
use crate::simd::scalar::Scalar;
use crate::simd::vector::bit_operators;

#[derive(Clone, Copy)]
pub(in crate::simd) struct Register(Part);

impl MakesShorts for Scalar {
    type Shorts = Register;

    #[inline(always)]
    fn shorts(self, value: u16) -> Register {
        Register([value; 8])
    }

    #[inline(always)]
    fn gather(self, part: impl Fn(usize) -> Part) -> Register {
        Register(part(0))
    }
}

operators!(Register, u16::bitand, u16::bitor, u16::bitxor, u16::wrapping_add, u16::wrapping_sub);

impl Register {
    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..8 {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Shorts for Register {
    const LANES: usize = 8;

    #[inline(always)]
    fn part(self, _: usize) -> Part {
        self.0
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u16::min)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, u16::max)
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self.zip(self, |lane, _| lane << bits)
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        self.zip(test, |lane, test| if test == 0 { lane } else { 0 })
    }

    #[inline(always)]
    fn unless_zero(self, test: Self) -> Self {
        self.zip(test, |lane, test| if test == 0 { 0 } else { lane })
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        [
            Self([a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]]),
            Self([a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]]),
        ]
    }
}
