//! Picks the cell to guess at, in every lane at once.
//!
//! Of the cells with fewest candidates it takes the one that shares a digit with the most peers,
//! where a peer counts for more the nearer it is to being solved. On hard puzzles that takes a
//! third fewer guesses than going by open cells alone.

use super::grid::{CELLS, CellVectors};
use super::nine_times;
use super::sweep::drop_lowest;
use crate::simd::{Isa, Shorts};

/// A key holds, from the top: two bits for few candidates, seven for the score, and the cell.
const CELL_BITS: u32 = 7;
const POINT: u16 = 1 << CELL_BITS;

/// The number of each lane's cell. Every grid must have a cell with several candidates.
#[inline(always)]
pub(super) fn pick<I: Isa>(isa: I, cells: &CellVectors<I::Shorts>) -> I::Shorts {
    let (mut weights, mut keys) = ([isa.shorts(0); CELLS], [isa.shorts(0); CELLS]);
    for cell in 0..CELLS {
        // Four points for two candidates, two for three, and one for more.
        let past_one = drop_lowest(isa, cells[cell]);
        let past_two = drop_lowest(isa, past_one);
        weights[cell] = isa.shorts(4 * POINT).unless_zero(past_one)
            - isa.shorts(2 * POINT).unless_zero(past_two)
            - isa.shorts(POINT).unless_zero(drop_lowest(isa, past_two));
    }
    for house in 0..9 {
        score::<_, 3, 1, false>(9 * house, cells, &weights, &mut keys);
    }
    for house in 0..9 {
        score::<_, 27, 9, false>(house, cells, &weights, &mut keys);
    }
    for house in 0..9 {
        score::<_, 9, 1, true>(house / 3 * 27 + house % 3 * 3, cells, &weights, &mut keys);
    }
    let (mut best, mut number) = (isa.shorts(0), isa.shorts(0));
    for cell in 0..CELLS {
        let fewness = weights[cell].min(isa.shorts(3 * POINT)).shift_left(7);
        best = best.max(fewness | keys[cell] | number);
        number = number + isa.shorts(1);
    }
    best & isa.shorts(POINT - 1)
}

/// Scores the pairs of a house, whose triads are `TRIAD` apart and their cells `STEP` apart. In a
/// `BOX`, the pairs that also share a line are left out.
#[inline(always)]
fn score<V: Shorts, const TRIAD: usize, const STEP: usize, const BOX: bool>(
    first: usize,
    cells: &CellVectors<V>,
    weights: &[V; CELLS],
    keys: &mut [V; CELLS],
) {
    let span = first..=first + 2 * TRIAD + 2 * STEP;
    let (cells, weights, keys) = (&cells[span.clone()], &weights[span.clone()], &mut keys[span]);
    nine_times!(|i| {
        nine_times!(|j| {
            if i < j && !(BOX && (i / 3 == j / 3 || i % 3 == j % 3)) {
                let (a, b) = (i / 3 * TRIAD + i % 3 * STEP, j / 3 * TRIAD + j % 3 * STEP);
                let shared = cells[a] & cells[b];
                keys[a] = keys[a] + weights[b].unless_zero(shared);
                keys[b] = keys[b] + weights[a].unless_zero(shared);
            }
        });
    });
}
