//! Vectors in two AVX2 registers.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::vector::{Isa, LANES, Line, Vector, bit_operators};

// SAFETY: both types are 16 bytes, valid with any content.
pub(super) const ONES_IN_NIBBLE: __m128i =
    unsafe { transmute([0u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]) };

/// For each set of a register's four words, the 32-bit shuffle that moves them to the front.
static PACKINGS: [__m256i; 16] = {
    let mut packings = [[0u32; 8]; 16];
    let mut set = 0;
    while set < 16 {
        let (mut rest, mut slot) = (set, 0);
        while rest != 0 {
            packings[set][slot] = 2 * rest.trailing_zeros();
            packings[set][slot + 1] = 2 * rest.trailing_zeros() + 1;
            rest &= rest - 1;
            slot += 2;
        }
        set += 1;
    }
    // SAFETY: both types are 16 times 32 bytes, valid with any content.
    unsafe { transmute(packings) }
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

#[derive(Clone, Copy)]
pub(super) struct Words([__m256i; 2]);

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }
}

impl Isa for Avx2 {
    type Vector = Words;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` came from `detect`, which saw these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Words {
        // SAFETY: `self` proves AVX2.
        Words([unsafe { _mm256_set1_epi64x(word as i64) }; 2])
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

/// The smallest of eight words below 2³².
///
/// # Safety
///
/// The CPU must have AVX2.
#[inline(always)]
pub(super) unsafe fn least_of([low, high]: [__m256i; 2]) -> u32 {
    // SAFETY: the caller vouches for AVX2.
    unsafe {
        let four = _mm256_min_epu32(low, high);
        let two = _mm_min_epu32(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
        _mm_cvtsi128_si32(_mm_min_epu32(two, _mm_srli_si128(two, 8))) as u32
    }
}

bit_operators!(Words, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Vector for Words {
    #[inline(always)]
    fn to_line(self) -> Line {
        // SAFETY: both types are 64 bytes, valid with any content.
        unsafe { transmute::<Words, Line>(self) }
    }

    #[inline(always)]
    fn shift_left(mut self, bits: u32) -> Self {
        for register in &mut self.0 {
            // SAFETY: `self` proves AVX2.
            *register = unsafe { _mm256_sll_epi64(*register, _mm_cvtsi32_si128(bits as i32)) };
        }
        self
    }

    #[inline(always)]
    fn shift_right(mut self, bits: u32) -> Self {
        for register in &mut self.0 {
            // SAFETY: `self` proves AVX2.
            *register = unsafe { _mm256_srl_epi64(*register, _mm_cvtsi32_si128(bits as i32)) };
        }
        self
    }

    #[inline(always)]
    fn add_ones(mut self, bits: Self) -> Self {
        for i in 0..2 {
            // SAFETY: `self` proves AVX2.
            self.0[i] = unsafe {
                let nibble = _mm256_set1_epi8(0xf);
                let ones_in = _mm256_broadcastsi128_si256(ONES_IN_NIBBLE);
                let low = _mm256_and_si256(bits.0[i], nibble);
                let high = _mm256_and_si256(_mm256_srli_epi16(bits.0[i], 4), nibble);
                let bytes = _mm256_add_epi8(
                    _mm256_shuffle_epi8(ones_in, low),
                    _mm256_shuffle_epi8(ones_in, high),
                );
                _mm256_add_epi64(self.0[i], _mm256_sad_epu8(bytes, _mm256_setzero_si256()))
            };
        }
        self
    }

    #[inline(always)]
    fn min_unless(mut self, other: Self, reject: Self) -> Self {
        for i in 0..2 {
            // SAFETY: `self` proves AVX2.
            self.0[i] = unsafe {
                let is_kept = _mm256_cmpeq_epi64(reject.0[i], _mm256_setzero_si256());
                let beyond = _mm256_andnot_si256(is_kept, _mm256_set1_epi8(-1));
                _mm256_min_epu32(self.0[i], _mm256_or_si256(other.0[i], beyond))
            };
        }
        self
    }

    #[inline(always)]
    fn least(self) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe { least_of(self.0) }
    }

    #[inline(always)]
    fn or_unless(self, other: Self, mut reject: Self) -> Self {
        for register in &mut reject.0 {
            // SAFETY: `self` proves AVX2.
            *register = unsafe { _mm256_cmpeq_epi64(*register, _mm256_setzero_si256()) };
        }
        self | (other & reject)
    }

    #[inline(always)]
    fn compress(self, reject: Self, out: &mut [u64; LANES]) -> usize {
        let mut kept = 0;
        for i in 0..2 {
            // SAFETY: `self` proves AVX2. Four words are written after at most four, in `out`.
            unsafe {
                let is_zero = _mm256_cmpeq_epi64(reject.0[i], _mm256_setzero_si256());
                let keep = _mm256_movemask_pd(_mm256_castsi256_pd(is_zero)) as usize;
                let packed = _mm256_permutevar8x32_epi32(self.0[i], PACKINGS[keep]);
                _mm256_storeu_si256(out.as_mut_ptr().add(kept).cast(), packed);
                kept += keep.count_ones() as usize;
            }
        }
        kept
    }
}
