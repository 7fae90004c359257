//! Vectors of 16-bit lanes, one register wide, for kernels that keep dozens of them at hand.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// The most lanes in any vector.
pub(crate) const MOST_SHORTS: usize = 32;

/// Eight lanes: the unit in which vectors are loaded, stored and interleaved.
pub(crate) type Part = [u16; 8];

/// Unsigned 16-bit numbers, operated on together. Sums and differences wrap.
pub(crate) trait Shorts:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    const LANES: usize;

    fn part(self, index: usize) -> Part;

    fn min(self, other: Self) -> Self;

    fn max(self, other: Self) -> Self;

    /// Shifts each lane by `bits`, which is below 16.
    fn shift_left(self, bits: u32) -> Self;

    /// Clears the lanes in which `test` is not zero.
    fn where_zero(self, test: Self) -> Self;

    /// Clears the lanes in which `test`, which is below 2¹⁵, is zero.
    fn unless_zero(self, test: Self) -> Self;

    /// Within each part, takes lanes from `self` and `other` by turns: the first four of each, and
    /// then the last four.
    fn interleave(self, other: Self) -> [Self; 2];

    /// Clears the bits that are set in `other`.
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self ^ (self & other)
    }

    /// The lanes, followed by zeros.
    #[inline(always)]
    fn to_array(self) -> [u16; MOST_SHORTS] {
        let mut lanes = [0; MOST_SHORTS];
        for index in 0..Self::LANES / 8 {
            lanes[8 * index..][..8].copy_from_slice(&self.part(index));
        }
        lanes
    }
}
