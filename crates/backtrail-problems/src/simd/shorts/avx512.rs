//! 32 lanes in an AVX-512 register.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{MakesShorts, Part, Shorts, operators};
use crate::simd::avx512::Avx512;
use crate::simd::vector::bit_operators;

#[derive(Clone, Copy)]
pub(in crate::simd) struct Register([__m512i; 1]);

impl MakesShorts for Avx512 {
    type Shorts = Register;

    #[inline(always)]
    fn shorts(self, value: u16) -> Register {
        // SAFETY: `self` proves AVX-512.
        Register([unsafe { _mm512_set1_epi16(value as i16) }])
    }

    #[inline(always)]
    fn gather(self, part: impl Fn(usize) -> Part) -> Register {
        // SAFETY: `self` proves AVX-512, and both types are 64 bytes, valid with any content.
        unsafe {
            let [a, b, c, d] =
                transmute::<[Part; 4], [__m128i; 4]>([part(0), part(1), part(2), part(3)]);
            let low = _mm512_castsi256_si512(_mm256_set_m128i(b, a));
            Register([_mm512_inserti64x4(low, _mm256_set_m128i(d, c), 1)])
        }
    }
}

operators!(
    Register,
    _mm512_and_si512,
    _mm512_or_si512,
    _mm512_xor_si512,
    _mm512_add_epi16,
    _mm512_sub_epi16
);

impl Shorts for Register {
    const LANES: usize = 32;

    #[inline(always)]
    fn part(self, index: usize) -> Part {
        // SAFETY: `self` proves AVX-512, and both types are 16 bytes, valid with any content.
        unsafe {
            transmute::<__m128i, Part>(match index {
                0 => _mm512_castsi512_si128(self.0[0]),
                1 => _mm512_extracti32x4_epi32(self.0[0], 1),
                2 => _mm512_extracti32x4_epi32(self.0[0], 2),
                _ => _mm512_extracti32x4_epi32(self.0[0], 3),
            })
        }
    }

    #[inline(always)]
    fn min(self, Self([other]): Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self([unsafe { _mm512_min_epu16(self.0[0], other) }])
    }

    #[inline(always)]
    fn max(self, Self([other]): Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self([unsafe { _mm512_max_epu16(self.0[0], other) }])
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self([unsafe { _mm512_sll_epi16(self.0[0], _mm_cvtsi32_si128(bits as i32)) }])
    }

    #[inline(always)]
    fn where_zero(self, Self([test]): Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self([unsafe { _mm512_maskz_mov_epi16(_mm512_testn_epi16_mask(test, test), self.0[0]) }])
    }

    #[inline(always)]
    fn unless_zero(self, Self([test]): Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self([unsafe { _mm512_maskz_mov_epi16(_mm512_test_epi16_mask(test, test), self.0[0]) }])
    }

    #[inline(always)]
    fn interleave(self, Self([other]): Self) -> [Self; 2] {
        let [own] = self.0;
        // SAFETY: `self` proves AVX-512.
        unsafe {
            [Self([_mm512_unpacklo_epi16(own, other)]), Self([_mm512_unpackhi_epi16(own, other)])]
        }
    }
}
