//! Eight lanes in a NEON register.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{MakesShorts, Part, Shorts, operators};
use crate::simd::neon::Neon;
use crate::simd::vector::bit_operators;

#[derive(Clone, Copy)]
pub(in crate::simd) struct Register([uint16x8_t; 1]);

impl MakesShorts for Neon {
    type Shorts = Register;

    #[inline(always)]
    fn shorts(self, value: u16) -> Register {
        // SAFETY: `self` proves NEON.
        Register([unsafe { vdupq_n_u16(value) }])
    }

    #[inline(always)]
    fn gather(self, part: impl Fn(usize) -> Part) -> Register {
        // SAFETY: both types are 16 bytes, valid with any content.
        unsafe { transmute::<Part, Register>(part(0)) }
    }
}

operators!(Register, vandq_u16, vorrq_u16, veorq_u16, vaddq_u16, vsubq_u16);

impl Shorts for Register {
    const LANES: usize = 8;

    #[inline(always)]
    fn part(self, _: usize) -> Part {
        // SAFETY: both types are 16 bytes, valid with any content.
        unsafe { transmute::<Register, Part>(self) }
    }

    #[inline(always)]
    fn min(self, Self([other]): Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self([unsafe { vminq_u16(self.0[0], other) }])
    }

    #[inline(always)]
    fn max(self, Self([other]): Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self([unsafe { vmaxq_u16(self.0[0], other) }])
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves NEON.
        Self([unsafe { vshlq_u16(self.0[0], vdupq_n_s16(bits as i16)) }])
    }

    #[inline(always)]
    fn where_zero(self, Self([test]): Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self([unsafe { vandq_u16(self.0[0], vceqzq_u16(test)) }])
    }

    #[inline(always)]
    fn unless_zero(self, Self([test]): Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self([unsafe { vandq_u16(self.0[0], vtstq_u16(test, test)) }])
    }

    #[inline(always)]
    fn interleave(self, Self([other]): Self) -> [Self; 2] {
        let [own] = self.0;
        // SAFETY: `self` proves NEON.
        unsafe { [Self([vzip1q_u16(own, other)]), Self([vzip2q_u16(own, other)])] }
    }
}
