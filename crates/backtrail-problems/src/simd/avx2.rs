//! AVX2: a vector of words takes two registers, and one has 16 shorts.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::shorts::{Part, Shorts};
use super::vector::{Isa, LANES, Vector, by_register, operators};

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

#[derive(Clone, Copy)]
pub(super) struct Register([__m256i; 1]);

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
    type Shorts = Register;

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
    fn extract(self, word: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u64(word, mask) }
    }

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

operators!(Words, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Vector for Words {
    by_register! {
        shift_left(own; bits) => _mm256_sll_epi64(own, _mm_cvtsi32_si128(bits as i32));
        shift_right(own; bits) => _mm256_srl_epi64(own, _mm_cvtsi32_si128(bits as i32));
        without_lowest(own) => _mm256_and_si256(own, _mm256_add_epi64(own, _mm256_set1_epi8(-1)));
        or_unless(own, other, reject) => {
            let is_kept = _mm256_cmpeq_epi64(reject, _mm256_setzero_si256());
            _mm256_or_si256(own, _mm256_and_si256(other, is_kept))
        };
        min_unless(own, other, reject) => {
            let is_kept = _mm256_cmpeq_epi64(reject, _mm256_setzero_si256());
            let beyond = _mm256_andnot_si256(is_kept, _mm256_set1_epi8(-1));
            _mm256_min_epu32(own, _mm256_or_si256(other, beyond))
        };
        plus(own, other) => _mm256_add_epi64(own, other);
        add_ones(own, bits) => {
            let nibble = _mm256_set1_epi8(0xf);
            let ones_in = _mm256_broadcastsi128_si256(ONES_IN_NIBBLE);
            let low = _mm256_shuffle_epi8(ones_in, _mm256_and_si256(bits, nibble));
            let high = _mm256_and_si256(_mm256_srli_epi16(bits, 4), nibble);
            let bytes = _mm256_add_epi8(low, _mm256_shuffle_epi8(ones_in, high));
            _mm256_add_epi64(own, _mm256_sad_epu8(bytes, _mm256_setzero_si256()))
        };
    }

    #[inline(always)]
    fn least(self) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe { least_of(self.0) }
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

operators!(Register, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);
operators!(Register, Add::add = _mm256_add_epi16, Sub::sub = _mm256_sub_epi16);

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

    by_register! {
        min(own, other) => _mm256_min_epu16(own, other);
        max(own, other) => _mm256_max_epu16(own, other);
        shift_left(own; bits) => _mm256_sll_epi16(own, _mm_cvtsi32_si128(bits as i32));
        where_zero(own, test) =>
            _mm256_and_si256(own, _mm256_cmpeq_epi16(test, _mm256_setzero_si256()));
        unless_zero(own, test) => _mm256_sign_epi16(own, test);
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
