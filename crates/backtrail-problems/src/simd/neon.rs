//! NEON: a vector of words takes four registers, and one has eight shorts.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;
use std::mem::transmute;

use super::shorts::{Part, Shorts};
use super::vector::{Isa, LANES, Vector, by_register, operators};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Neon(());

#[derive(Clone, Copy)]
pub(super) struct Words([uint64x2_t; 4]);

#[derive(Clone, Copy)]
pub(super) struct Register([uint16x8_t; 1]);

impl Neon {
    pub fn detect() -> Option<Self> {
        is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

impl Isa for Neon {
    type Vector = Words;
    type Shorts = Register;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "neon")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` came from `detect`, which saw this feature.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Words {
        // SAFETY: `self` proves NEON.
        Words([unsafe { vdupq_n_u64(word) }; 4])
    }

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

operators!(Words, vandq_u64, vorrq_u64, veorq_u64);

impl Vector for Words {
    by_register! {
        shift_left(own; bits) => vshlq_u64(own, vdupq_n_s64(i64::from(bits)));
        shift_right(own; bits) => vshlq_u64(own, vdupq_n_s64(-i64::from(bits)));
        without_lowest(own) => vandq_u64(own, vsubq_u64(own, vdupq_n_u64(1)));
        or_unless(own, other, reject) => vorrq_u64(own, vandq_u64(other, vceqzq_u64(reject)));
        min_unless(own, other, reject) => {
            let other = vreinterpretq_u32_u64(vorrq_u64(other, vtstq_u64(reject, reject)));
            vreinterpretq_u64_u32(vminq_u32(vreinterpretq_u32_u64(own), other))
        };
        plus(own, other) => vaddq_u64(own, other);
        add_ones(own, bits) => {
            let bytes = vcntq_u8(vreinterpretq_u8_u64(bits));
            vpadalq_u32(own, vpaddlq_u16(vpaddlq_u8(bytes)))
        };
    }

    #[inline(always)]
    fn compress(self, reject: Self, out: &mut [u64; LANES]) -> usize {
        // With two words a register, a shuffle would save nothing over a store for each lane.
        let (words, reject) = (self.to_line().0, reject.to_line().0);
        let mut kept = 0;
        for lane in 0..LANES {
            out[kept] = words[lane];
            kept += usize::from(reject[lane] == 0);
        }
        kept
    }
}

operators!(Register, vandq_u16, vorrq_u16, veorq_u16);
operators!(Register, Add::add = vaddq_u16, Sub::sub = vsubq_u16);

impl Shorts for Register {
    const LANES: usize = 8;

    #[inline(always)]
    fn part(self, _: usize) -> Part {
        // SAFETY: both types are 16 bytes, valid with any content.
        unsafe { transmute::<Register, Part>(self) }
    }

    by_register! {
        min(own, other) => vminq_u16(own, other);
        max(own, other) => vmaxq_u16(own, other);
        shift_left(own; bits) => vshlq_u16(own, vdupq_n_s16(bits as i16));
        where_zero(own, test) => vandq_u16(own, vceqzq_u16(test));
        unless_zero(own, test) => vandq_u16(own, vtstq_u16(test, test));
    }

    #[inline(always)]
    fn interleave(self, Self([other]): Self) -> [Self; 2] {
        let [own] = self.0;
        // SAFETY: `self` proves NEON.
        unsafe { [Self([vzip1q_u16(own, other)]), Self([vzip2q_u16(own, other)])] }
    }
}
