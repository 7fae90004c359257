//! What a grid has left to do. These loops vectorise because they take in the padding, which must
//! be zero.

use super::grid::{CELLS, Grid};

/// An arbitrary odd factor for each cell.
const FACTORS: [u32; 96] = {
    let (mut factors, mut cell, mut state) = ([0; 96], 0, 1_u64);
    while cell < CELLS {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        factors[cell] = (state >> 32) as u32 | 1;
        cell += 1;
    }
    factors
};

#[inline(always)]
fn drop_lowest(digits: u16) -> u16 {
    digits & digits.wrapping_sub(1)
}

#[inline(always)]
fn if_open(digits: u16) -> u16 {
    if drop_lowest(digits) == 0 { 0 } else { digits }
}

impl Grid {
    #[inline(always)]
    pub(super) fn hash_of_open_cells(&self) -> u32 {
        let mut hash = 0_u32;
        for (&digits, &factor) in self.0.iter().zip(&FACTORS) {
            hash = hash.wrapping_add(u32::from(if_open(digits)).wrapping_mul(factor));
        }
        hash
    }

    #[inline(always)]
    pub(super) fn has_same_open_cells(&self, other: &Self) -> bool {
        let mut differences = 0;
        for (&own, &other) in self.0.iter().zip(&other.0) {
            differences |= if_open(own) ^ if_open(other);
        }
        differences == 0
    }

    /// The first open cell in reading order. There must be one.
    #[inline(always)]
    pub(super) fn first_open_cell(&self) -> usize {
        let mut first = u16::MAX;
        for (cell, &digits) in (0..).zip(&self.0) {
            first = first.min(if drop_lowest(digits) == 0 { u16::MAX } else { cell });
        }
        first.into()
    }
}
