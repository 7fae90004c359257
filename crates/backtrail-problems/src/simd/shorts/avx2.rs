//! 16 lanes in an AVX2 register.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{MakesShorts, Part, Shorts, operators};
use crate::simd::avx2::Avx2;
use crate::simd::vector::bit_operators;

#[derive(Clone, Copy)]
pub(in crate::simd) struct Register([__m256i; 1]);

impl MakesShorts for Avx2 {
    type Shorts = Register;

    #[inline(always)]
    fn shorts(self, value: u16) -> Register {
        // SAFETY: `self` proves AVX2.
        Register([unsafe { _mm256_set1_epi16(value as i16) }])
    }

    #[inline(always)]
    fn gather(self, part: impl Fn(usize) -> Part) -> Register {
        // SAFETY: `self` proves AVX2, and both types are 32 bytes, valid with any content.
        unsafe {
            let [low, high] = transmute::<[Part; 2], [__m128i; 2]>([part(0), part(1)]);
            Register([_mm256_set_m128i(high, low)])
        }
    }
}

operators!(
    Register,
    _mm256_and_si256,
    _mm256_or_si256,
    _mm256_xor_si256,
    _mm256_add_epi16,
    _mm256_sub_epi16
);

impl Shorts for Register {
    const LANES: usize = 16;

    #[inline(always)]
    fn part(self, index: usize) -> Part {
        // SAFETY: `self` proves AVX2, and both types are 16 bytes, valid with any content.
        unsafe {
            transmute::<__m128i, Part>(match index {
                0 => _mm256_castsi256_si128(self.0[0]),
                _ => _mm256_extracti128_si256(self.0[0], 1),
            })
        }
    }

    #[inline(always)]
    fn min(self, Self([other]): Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self([unsafe { _mm256_min_epu16(self.0[0], other) }])
    }

    #[inline(always)]
    fn max(self, Self([other]): Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self([unsafe { _mm256_max_epu16(self.0[0], other) }])
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self([unsafe { _mm256_sll_epi16(self.0[0], _mm_cvtsi32_si128(bits as i32)) }])
    }

    #[inline(always)]
    fn where_zero(self, Self([test]): Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self([unsafe {
            _mm256_and_si256(self.0[0], _mm256_cmpeq_epi16(test, _mm256_setzero_si256()))
        }])
    }

    #[inline(always)]
    fn unless_zero(self, Self([test]): Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self([unsafe { _mm256_sign_epi16(self.0[0], test) }])
    }

    #[inline(always)]
    fn interleave(self, Self([other]): Self) -> [Self; 2] {
        let [own] = self.0;
        // SAFETY: `self` proves AVX2.
        unsafe {
            [Self([_mm256_unpacklo_epi16(own, other)]), Self([_mm256_unpackhi_epi16(own, other)])]
        }
    }
}
