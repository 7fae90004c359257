//! Vectors in one AVX-512 register, using nothing newer than Skylake-SP.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::vector::{Isa, LANES, Line, Vector, bit_operators};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(());

#[derive(Clone, Copy)]
pub(super) struct Words([__m512i; 1]);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let found = super::avx2::Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        found.then_some(Self(()))
    }
}

impl Isa for Avx512 {
    type Vector = Words;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` came from `detect`, which saw these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Words {
        // SAFETY: `self` proves AVX-512.
        Words([unsafe { _mm512_set1_epi64(word as i64) }])
    }

    #[inline(always)]
    fn load(self, line: &Line) -> Words {
        // SAFETY: both types are 64 bytes, valid with any content.
        unsafe { transmute::<Line, Words>(*line) }
    }

    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u64(word, mask) }
    }
}

bit_operators!(Words, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Vector for Words {
    #[inline(always)]
    fn to_line(self) -> Line {
        // SAFETY: both types are 64 bytes, valid with any content.
        unsafe { transmute::<Words, Line>(self) }
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self([unsafe { _mm512_sll_epi64(self.0[0], _mm_cvtsi32_si128(bits as i32)) }])
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self([unsafe { _mm512_srl_epi64(self.0[0], _mm_cvtsi32_si128(bits as i32)) }])
    }

    #[inline(always)]
    fn add_ones(self, Self([bits]): Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let nibble = _mm512_set1_epi8(0xf);
            let ones_in = _mm512_broadcast_i32x4(super::avx2::ONES_IN_NIBBLE);
            let low = _mm512_and_si512(bits, nibble);
            let high = _mm512_and_si512(_mm512_srli_epi16(bits, 4), nibble);
            let bytes = _mm512_add_epi8(
                _mm512_shuffle_epi8(ones_in, low),
                _mm512_shuffle_epi8(ones_in, high),
            );
            Self([_mm512_add_epi64(self.0[0], _mm512_sad_epu8(bytes, _mm512_setzero_si512()))])
        }
    }

    #[inline(always)]
    fn add_with_carry(&mut self, Self([a]): Self, Self([b]): Self) -> Self {
        const MAJORITY: i32 = 0b1110_1000;
        const PARITY: i32 = 0b1001_0110;
        let [sum] = self.0;
        // SAFETY: `self` proves AVX-512.
        unsafe {
            self.0 = [_mm512_ternarylogic_epi64(sum, a, b, PARITY)];
            Self([_mm512_ternarylogic_epi64(sum, a, b, MAJORITY)])
        }
    }

    #[inline(always)]
    fn min_unless(self, Self([other]): Self, Self([reject]): Self) -> Self {
        let [own] = self.0;
        // SAFETY: `self` proves AVX-512.
        Self([unsafe {
            _mm512_mask_min_epu64(own, _mm512_testn_epi64_mask(reject, reject), own, other)
        }])
    }

    #[inline(always)]
    fn least(self) -> u32 {
        // SAFETY: `self` proves AVX-512, and so AVX2.
        unsafe {
            let high = _mm512_extracti64x4_epi64(self.0[0], 1);
            super::avx2::least_of([_mm512_castsi512_si256(self.0[0]), high])
        }
    }

    #[inline(always)]
    fn or_unless(self, Self([other]): Self, Self([reject]): Self) -> Self {
        let [own] = self.0;
        // SAFETY: `self` proves AVX-512.
        Self([unsafe {
            _mm512_mask_or_epi64(own, _mm512_testn_epi64_mask(reject, reject), own, other)
        }])
    }

    #[inline(always)]
    fn compress(self, Self([reject]): Self, out: &mut [u64; LANES]) -> usize {
        // SAFETY: `self` proves AVX-512, and `out` has room for a whole register.
        unsafe {
            let keep = _mm512_testn_epi64_mask(reject, reject);
            // Compressing straight to memory is microcoded on Zen 4, and zeroing the unused lanes
            // makes it wait for the register's last value.
            let packed = _mm512_mask_compress_epi64(self.0[0], keep, self.0[0]);
            _mm512_storeu_si512(out.as_mut_ptr().cast(), packed);
            keep.count_ones() as usize
        }
    }
}
