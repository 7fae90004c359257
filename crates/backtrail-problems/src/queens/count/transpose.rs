//! Transposes a 64 × 64 matrix of bits in each lane.
//!
//! A matrix is transposed by exchanging its two off-diagonal quarters, and doing the same within
//! each quarter. The six rounds run three at a time, on eight rows that stay in registers.

use crate::simd::{Isa, Line, Vector};

/// Moves bit `j` of row `i` to bit `i` of row `j`, for each `j` below `wanted`. The other rows are
/// left with no meaning.
#[inline(always)]
pub(super) fn transpose<I: Isa>(isa: I, rows: &mut [Line; 64], wanted: usize) {
    for first in 0..8 {
        three_rounds::<I, 8>(isa, &mut rows[first..]);
    }
    for first in (0..wanted).step_by(8) {
        three_rounds::<I, 1>(isa, &mut rows[first..]);
    }
}

#[inline(always)]
fn three_rounds<I: Isa, const STRIDE: usize>(isa: I, rows: &mut [Line]) {
    let mut held = [isa.splat(0); 8];
    for i in 0..8 {
        held[i] = isa.load(&rows[i * STRIDE]);
    }
    round::<I, 4>(isa, &mut held, 4 * STRIDE as u32);
    round::<I, 2>(isa, &mut held, 2 * STRIDE as u32);
    round::<I, 1>(isa, &mut held, STRIDE as u32);
    for i in 0..8 {
        rows[i * STRIDE] = held[i].to_line();
    }
}

/// Exchanges squares of side `side` between the rows that are `GAP` apart.
#[inline(always)]
fn round<I: Isa, const GAP: usize>(isa: I, rows: &mut [I::Vector; 8], side: u32) {
    let low_squares = isa.splat(u64::MAX / ((1 << side) + 1));
    for pair in 0..4 {
        let i = pair / GAP * 2 * GAP + pair % GAP;
        let change = (rows[i].shift_right(side) ^ rows[i + GAP]) & low_squares;
        rows[i] = rows[i] ^ change.shift_left(side);
        rows[i + GAP] = rows[i + GAP] ^ change;
    }
}
