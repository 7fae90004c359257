//! Picks the cell to guess at, in every lane at once.
//!
//! Of the cells with fewest candidates it takes the one that shares a digit with the most peers,
//! where a pair counts for more the nearer both are to being solved. On hard puzzles that takes a
//! third fewer guesses than going by open cells alone.

use super::grid::{CELLS, CellVectors};
use super::nine_times;
use super::sweep::drop_lowest;
use crate::simd::{Isa, Shorts};

/// A key holds, from the top: two bits for few candidates, seven for the score, and seven for the
/// cell. A tag holds a cell's digits above seven bits for its weight less one.
const LOW_BITS: u32 = 7;
const LOW: u16 = (1 << LOW_BITS) - 1;
const PEERS: u16 = 20;

/// The number of each lane's cell. Every grid must have a cell with several candidates.
#[inline(always)]
pub(super) fn pick<I: Isa>(isa: I, cells: &CellVectors<I::Shorts>) -> I::Shorts {
    let (one, low) = (isa.shorts(1), isa.shorts(LOW));
    let (mut weights, mut tags) = ([one; CELLS], [one; CELLS]);
    for cell in 0..CELLS {
        // Four points for two candidates, two for three, and one for more.
        let past_one = drop_lowest(isa, cells[cell]);
        let past_two = drop_lowest(isa, past_one);
        let weight = isa.shorts(4).unless_zero(past_one)
            - isa.shorts(2).unless_zero(past_two)
            - one.unless_zero(drop_lowest(isa, past_two));
        weights[cell] = weight;
        tags[cell] = (cells[cell].shift_left(LOW_BITS) | (weight - one)).unless_zero(weight);
    }
    // Each peer adds its points less one.
    let mut scores = [isa.shorts(PEERS); CELLS];
    for house in 0..9 {
        score::<_, 3, 1, false>(9 * house, low, &tags, &mut scores);
    }
    for house in 0..9 {
        score::<_, 27, 9, false>(house, low, &tags, &mut scores);
    }
    for house in 0..9 {
        score::<_, 9, 1, true>(house / 3 * 27 + house % 3 * 3, low, &tags, &mut scores);
    }
    let (mut best, mut number) = (isa.shorts(0), isa.shorts(0));
    for cell in 0..CELLS {
        let fewness = weights[cell].min(isa.shorts(3)).shift_left(LOW_BITS);
        best = best.max((fewness | (scores[cell] & low)).shift_left(LOW_BITS) | number);
        number = number + one;
    }
    best & low
}

/// Scores the pairs of a house, whose triads are `TRIAD` apart and their cells `STEP` apart. In a
/// `BOX`, the pairs that also share a line are left out.
#[inline(always)]
fn score<V: Shorts, const TRIAD: usize, const STEP: usize, const BOX: bool>(
    first: usize,
    low: V,
    tags: &[V; CELLS],
    scores: &mut [V; CELLS],
) {
    let span = first..=first + 2 * TRIAD + 2 * STEP;
    let (tags, scores) = (&tags[span.clone()], &mut scores[span]);
    nine_times!(|i| {
        nine_times!(|j| {
            if i < j && !(BOX && (i / 3 == j / 3 || i % 3 == j % 3)) {
                let (a, b) = (i / 3 * TRIAD + i % 3 * STEP, j / 3 * TRIAD + j % 3 * STEP);
                // The low bits are the lesser weight less one, or −1 if no digit is shared.
                let points = (tags[a] & tags[b]).max(low);
                (scores[a], scores[b]) = (scores[a] + points, scores[b] + points);
            }
        });
    });
}
