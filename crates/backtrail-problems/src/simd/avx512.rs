//! AVX-512, using nothing newer than Skylake-SP: a register has a vector of words, or 32 shorts.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::shorts::{Part, Shorts};
use super::vector::{Isa, LANES, Vector, by_register, operators};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(());

#[derive(Clone, Copy)]
pub(super) struct Words([__m512i; 1]);

#[derive(Clone, Copy)]
pub(super) struct Register([__m512i; 1]);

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
    type Shorts = Register;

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
    fn extract(self, word: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u64(word, mask) }
    }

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

operators!(Words, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Vector for Words {
    by_register! {
        shift_left(own; bits) => _mm512_sll_epi64(own, _mm_cvtsi32_si128(bits as i32));
        shift_right(own; bits) => _mm512_srl_epi64(own, _mm_cvtsi32_si128(bits as i32));
        without_lowest(own) => _mm512_and_si512(own, _mm512_add_epi64(own, _mm512_set1_epi8(-1)));
        or_unless(own, other, reject) =>
            _mm512_mask_or_epi64(own, _mm512_testn_epi64_mask(reject, reject), own, other);
        min_unless(own, other, reject) =>
            _mm512_mask_min_epu64(own, _mm512_testn_epi64_mask(reject, reject), own, other);
        plus(own, other) => _mm512_add_epi64(own, other);
        add_ones(own, bits) => {
            let nibble = _mm512_set1_epi8(0xf);
            let ones_in = _mm512_broadcast_i32x4(super::avx2::ONES_IN_NIBBLE);
            let low = _mm512_shuffle_epi8(ones_in, _mm512_and_si512(bits, nibble));
            let high = _mm512_and_si512(_mm512_srli_epi16(bits, 4), nibble);
            let bytes = _mm512_add_epi8(low, _mm512_shuffle_epi8(ones_in, high));
            _mm512_add_epi64(own, _mm512_sad_epu8(bytes, _mm512_setzero_si512()))
        };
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
    fn least(self) -> u32 {
        // SAFETY: `self` proves AVX-512, and so AVX2.
        unsafe {
            let high = _mm512_extracti64x4_epi64(self.0[0], 1);
            super::avx2::least_of([_mm512_castsi512_si256(self.0[0]), high])
        }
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

operators!(Register, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);
operators!(Register, Add::add = _mm512_add_epi16, Sub::sub = _mm512_sub_epi16);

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

    by_register! {
        min(own, other) => _mm512_min_epu16(own, other);
        max(own, other) => _mm512_max_epu16(own, other);
        shift_left(own; bits) => _mm512_sll_epi16(own, _mm_cvtsi32_si128(bits as i32));
        where_zero(own, test) => _mm512_maskz_mov_epi16(_mm512_testn_epi16_mask(test, test), own);
        unless_zero(own, test) => _mm512_maskz_mov_epi16(_mm512_test_epi16_mask(test, test), own);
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
