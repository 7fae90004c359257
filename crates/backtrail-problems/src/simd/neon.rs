//! Vectors in four NEON registers.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;
use std::mem::transmute;

use super::vector::{Isa, LANES, Line, Vector, bit_operators};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Neon(());

#[derive(Clone, Copy)]
pub(super) struct Words([uint64x2_t; 4]);

impl Neon {
    pub fn detect() -> Option<Self> {
        is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

impl Isa for Neon {
    type Vector = Words;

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
    fn load(self, line: &Line) -> Words {
        // SAFETY: both types are 64 bytes, valid with any content.
        unsafe { transmute::<Line, Words>(*line) }
    }
}

bit_operators!(Words, vandq_u64, vorrq_u64, veorq_u64);

impl Words {
    /// Shifts left, or right where `bits` is negative.
    #[inline(always)]
    fn shift(mut self, bits: i64) -> Self {
        for register in &mut self.0 {
            // SAFETY: `self` proves NEON.
            *register = unsafe { vshlq_u64(*register, vdupq_n_s64(bits)) };
        }
        self
    }
}

impl Vector for Words {
    #[inline(always)]
    fn to_line(self) -> Line {
        // SAFETY: both types are 64 bytes, valid with any content.
        unsafe { transmute::<Words, Line>(self) }
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self.shift(i64::from(bits))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self.shift(-i64::from(bits))
    }

    #[inline(always)]
    fn add_ones(mut self, bits: Self) -> Self {
        for i in 0..4 {
            // SAFETY: `self` proves NEON.
            self.0[i] = unsafe {
                let bytes = vcntq_u8(vreinterpretq_u8_u64(bits.0[i]));
                vpadalq_u32(self.0[i], vpaddlq_u16(vpaddlq_u8(bytes)))
            };
        }
        self
    }

    #[inline(always)]
    fn min_unless(mut self, other: Self, reject: Self) -> Self {
        for i in 0..4 {
            // SAFETY: `self` proves NEON.
            self.0[i] = unsafe {
                let rival = vorrq_u64(other.0[i], vtstq_u64(reject.0[i], reject.0[i]));
                let halves =
                    vminq_u32(vreinterpretq_u32_u64(self.0[i]), vreinterpretq_u32_u64(rival));
                vreinterpretq_u64_u32(halves)
            };
        }
        self
    }

    #[inline(always)]
    fn or_unless(self, other: Self, mut reject: Self) -> Self {
        for register in &mut reject.0 {
            // SAFETY: `self` proves NEON.
            *register = unsafe { vceqzq_u64(*register) };
        }
        self | (other & reject)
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
