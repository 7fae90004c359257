//! What a kernel may ask of an instruction set.
//!
//! A vector is 512 bits everywhere, held in as many registers as that takes. So data has one
//! layout, a cache line to a vector, and narrow CPUs get their loops unrolled.

#![allow(unsafe_code)]

use std::mem::transmute_copy;
use std::ops::{BitAnd, BitOr, BitXor};
use std::slice;

use super::shorts::{Part, Shorts};

/// The number of 64-bit words in a vector.
pub(crate) const LANES: usize = 8;

/// A vector in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Line(pub [u64; LANES]);

impl Line {
    /// The words of `lines`, end to end.
    #[inline(always)]
    pub fn words(lines: &[Self]) -> &[u64] {
        // SAFETY: a line is `LANES` words with no padding, and the result borrows `lines`.
        unsafe { slice::from_raw_parts(lines.as_ptr().cast(), lines.len() * LANES) }
    }

    /// The words of `lines`, end to end, for writing.
    #[inline(always)]
    pub fn words_mut(lines: &mut [Self]) -> &mut [u64] {
        // SAFETY: as in `words`, and any words make a valid line.
        unsafe { slice::from_raw_parts_mut(lines.as_mut_ptr().cast(), lines.len() * LANES) }
    }
}

/// Proof that the CPU has an instruction set, and the only source of its vectors.
pub(crate) trait Isa: Copy {
    type Vector: Vector;
    type Shorts: Shorts;

    /// Calls `work` from a function that is compiled for this instruction set. Only inlined code
    /// gains by that, so mark the closure, and whatever it calls, `#[inline(always)]`.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    /// A vector with `word` in every lane.
    fn splat(self, word: u64) -> Self::Vector;

    #[inline(always)]
    fn load(self, line: &Line) -> Self::Vector {
        const { assert!(size_of::<Self::Vector>() == size_of::<Line>()) };
        // SAFETY: a vector is 64 bytes of registers, valid with any content.
        unsafe { transmute_copy(line) }
    }

    /// A vector with `value` in every lane.
    fn shorts(self, value: u16) -> Self::Shorts;

    /// A vector whose part number `i` is `part(i)`.
    fn gather(self, part: impl Fn(usize) -> Part) -> Self::Shorts;

    /// The bits of `word` that `mask` selects, packed at the bottom. Where there is no instruction
    /// for it, it takes a step for each one that is set.
    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        let (mut rest, mut packed) = (word & mask, 0);
        while rest != 0 {
            packed |= 1 << (mask & !rest & (rest - 1)).count_ones();
            rest &= rest - 1;
        }
        packed
    }
}

/// [`LANES`] words, operated on together. It holds registers and nothing else.
pub(crate) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    #[inline(always)]
    fn to_line(self) -> Line {
        // SAFETY: as in `load`, the other way.
        unsafe { transmute_copy(&self) }
    }

    /// Shifts each lane by `bits`, which is below 64.
    fn shift_left(self, bits: u32) -> Self;

    /// Shifts each lane by `bits`, which is below 64.
    fn shift_right(self, bits: u32) -> Self;

    /// Clears the lowest set bit of each lane that has one.
    fn without_lowest(self) -> Self;

    /// The wrapping sum of each pair of lanes.
    fn plus(self, other: Self) -> Self;

    /// Adds the number of set bits in each lane of `bits` to the same lane of `self`.
    fn add_ones(self, bits: Self) -> Self;

    /// Adds `a` and `b` to `self` in every bit position on its own, and returns the carries.
    #[inline(always)]
    fn add_with_carry(&mut self, a: Self, b: Self) -> Self {
        let odd = a ^ b;
        let carries = (a & b) | (odd & *self);
        *self = *self ^ odd;
        carries
    }

    /// The smaller of each pair of lanes, or that of `self` where `reject` is not zero. The lanes
    /// of `self` and `other` must be below 2³².
    fn min_unless(self, other: Self, reject: Self) -> Self;

    /// Each pair of lanes joined by `|`, or that of `self` where `reject` is not zero.
    fn or_unless(self, other: Self, reject: Self) -> Self;

    /// All lanes joined by `|`.
    #[inline(always)]
    fn union(self) -> u64 {
        self.to_line().0.into_iter().fold(0, BitOr::bitor)
    }

    /// The smallest lane, of lanes below 2³².
    #[inline(always)]
    fn least(self) -> u32 {
        self.to_line().0.into_iter().fold(u32::MAX, |least, lane| least.min(lane as u32))
    }

    /// Packs the lanes in which `reject` is zero at the front of `out`, in order, and returns
    /// their number. The rest of `out` may be overwritten.
    fn compress(self, reject: Self, out: &mut [u64; LANES]) -> usize;
}

/// Defines methods of a vector that wraps an array of registers, from what each does to one
/// register of each vector. An argument after `;` is a `u32`.
macro_rules! by_register {
    ($($method:ident($own:ident $(, $other:ident)* $(; $number:ident)?) => $result:expr;)*) => {$(
        #[inline(always)]
        #[allow(unsafe_code, unused_unsafe)]
        fn $method(mut self $(, $other: Self)* $(, $number: u32)?) -> Self {
            $crate::simd::vector::each_register!(i, self.0.len(), {
                let $own = self.0[i];
                $(let $other = $other.0[i];)*
                // SAFETY: a vector exists only where the CPU has its instructions.
                self.0[i] = unsafe { $result };
            });
            self
        }
    )*};
}

/// Implements `&`, `|` and `^` for such a vector, or else the operators that are named.
macro_rules! operators {
    ($vector:ident, $($operator:ident::$method:ident = $instruction:path),*) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;

            by_register! { $method(own, other) => $instruction(own, other); }
        }
    )*};
    ($vector:ident, $and:path, $or:path, $xor:path) => {
        operators!($vector, BitAnd::bitand = $and, BitOr::bitor = $or, BitXor::bitxor = $xor);
    };
}

/// Runs `$body` for each register of a vector.
#[cfg(not(target_family = "wasm"))]
macro_rules! each_register {
    ($index:ident, $len:expr, $body:block) => {
        for $index in 0..$len $body
    };
}

/// The playground is optimised for size, so its compiler unrolls no loop, and would keep vectors in
/// memory. It has only the plain ones, which have eight registers.
#[cfg(target_family = "wasm")]
macro_rules! each_register {
    ($index:ident, $len:expr, $body:block) => {
        $crate::simd::vector::each_register!(@ $index, $body, 0 1 2 3 4 5 6 7)
    };
    (@ $index:ident, $body:block, $($number:literal)*) => {{$({
        let $index = $number;
        $body
    })*}};
}

pub(super) use {by_register, each_register, operators};
