//! Cuts a large split into parts, by deciding which half has the queen of a diagonal, if either.
//!
//! Placing a queen shortens one half's list and does little else. Deciding a diagonal shortens both
//! and rules out the pairs that clash on it, as the join itself would have. So parts cost little
//! more than their split would as a whole.

use backtrail::Bits;

use super::position::Position;
use super::symmetry::parts_long_diagonals;

/// Rising diagonals are numbered from 0, and falling ones from here.
pub(super) const FALLING: usize = 128;

/// Where the queen of a diagonal is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holder {
    Top,
    Bottom,
    Neither,
}

impl Holder {
    pub const ALL: [Self; 3] = [Self::Top, Self::Bottom, Self::Neither];

    pub fn half(is_top: bool) -> Self {
        if is_top { Self::Top } else { Self::Bottom }
    }
}

/// The rising and the falling diagonal through a square.
#[inline(always)]
pub(super) fn diagonals(row: usize, column: u32) -> [usize; 2] {
    [column as usize + row, FALLING + column as usize + 63 - row]
}

/// The rising and the falling diagonal from corner to corner.
pub(super) fn long_diagonals(n: usize) -> [usize; 2] {
    [n - 1, FALLING + 63]
}

/// The first undecided diagonal with the most pairs of an open square in each half.
pub(super) fn next_diagonal(position: &Position) -> usize {
    let mut loads = [[0u32; 2]; 2 * FALLING];
    for &row in position.empty_rows() {
        for column in Bits(position.open_columns(row)) {
            for diagonal in diagonals(row, column) {
                loads[diagonal][usize::from(position.is_top(row))] += 1;
            }
        }
    }
    // The join sorts by the long diagonals in any case, where they tell what counts double.
    if parts_long_diagonals(position) {
        for diagonal in long_diagonals(position.size()) {
            loads[diagonal] = [0; 2];
        }
    }
    let is_undecided = |&diagonal: &usize| position.decided.iter().all(|&(d, _)| d != diagonal);
    let clashes = |&diagonal: &usize| loads[diagonal][0] * loads[diagonal][1];
    (0..2 * FALLING).rev().filter(is_undecided).max_by_key(clashes).expect("few are decided")
}

/// The columns of `row` on a diagonal that its half is to leave empty.
#[inline]
pub(super) fn banned(position: &Position, row: usize) -> u64 {
    let mut columns = 0;
    for &(diagonal, holder) in &position.decided {
        if holder != Holder::half(position.is_top(row)) {
            let leftmost = diagonals(row, 0)[diagonal / FALLING];
            columns |= 1u64.unbounded_shl(diagonal.wrapping_sub(leftmost) as u32);
        }
    }
    columns
}

/// The diagonals on which a half is to have a queen, and has none yet.
pub(super) fn owed(position: &Position, is_top: bool) -> impl Iterator<Item = usize> {
    let is_empty = |diagonal: &usize| {
        // A leading queen belongs to neither half.
        let mut queens = position.queens().skip(position.leading_rows());
        queens.all(|(row, column)| !diagonals(row, column as u32).contains(diagonal))
    };
    let held = position.decided.iter().filter(move |(_, holder)| *holder == Holder::half(is_top));
    held.map(|&(diagonal, _)| diagonal).filter(is_empty)
}

/// Whether a full board belongs to its part.
pub(super) fn is_kept(position: &Position) -> bool {
    [true, false].into_iter().all(|is_top| owed(position, is_top).next().is_none())
}
