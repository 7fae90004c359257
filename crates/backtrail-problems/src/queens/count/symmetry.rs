//! Which boards the tree leaves out, and how many each of the others stands for.
//!
//! Only a free board has symmetries. Three rules use them.
//!
//! - **An odd board with an empty centre.** The queens of the middle row and of the middle column
//!   are at different distances from the centre, or they would share a diagonal. So in exactly one
//!   of a board's eight images the first is on the left, and the second is above and further out.
//! - **Any other.** Mirroring reverses the top half's set of columns, and turning the board upside
//!   down swaps it for the bottom half's. Of these four sets, only the smallest is searched.
//! - **An even board with a queen on each long diagonal.** Transposing it moves just one of the two
//!   to the other half. So they are kept in different halves, and the board counts double. The
//!   images of the previous rule keep them apart too, so the two rules do not interfere.
//!
//! To count classes, each board is also weighted by its *stabiliser*, the number of symmetries
//! that leave it unchanged. Every class then weighs eight (Burnside's lemma).

use backtrail::{Bits, Watch};

use super::parts;
use super::position::Position;

/// The number of rotations and reflections of a square.
pub(super) const SYMMETRIES: u64 = 8;

/// The columns of `row` in which a queen would make a board that another stands for.
#[inline]
pub(super) fn banned(position: &Position, row: usize) -> u64 {
    let n = position.size();
    match position.middle_queen() {
        Some(column) if row >= column => 1 << (n / 2),
        None if position.is_free() && n % 2 == 1 => u64::MAX << (n / 2) << 1,
        None if long_diagonal_queen(position, position.is_top(row)).is_some() => {
            1 << row | 1 << (n - 1 - row)
        }
        _ => 0,
    }
}

/// Whether the rule of the long diagonals applies.
#[inline]
pub(super) fn parts_long_diagonals(position: &Position) -> bool {
    position.is_free() && position.size().is_multiple_of(2)
}

/// The square of a half's queen on a long diagonal, if it has one and their rule applies.
#[inline]
pub(super) fn long_diagonal_queen(position: &Position, is_top: bool) -> Option<(usize, usize)> {
    if !parts_long_diagonals(position) {
        return None;
    }
    let mut in_half = position.queens().filter(|&(row, _)| position.is_top(row) == is_top);
    in_half.find(|&(row, column)| row == column || row + column + 1 == position.size())
}

/// Whether a full board also stands for its transpose.
pub(super) fn counts_double(position: &Position) -> bool {
    [true, false].into_iter().all(|is_top| long_diagonal_queen(position, is_top).is_some())
}

/// Whether this split is searched, and not left to one of its images.
#[inline]
pub(super) fn is_canonical(position: &Position, top_columns: u64) -> bool {
    split_images(position, top_columns)
        .is_none_or(|sets| sets.iter().all(|&set| top_columns <= set))
}

/// How many boards are counted for each one below the position's split.
pub(super) fn images(position: &Position) -> u64 {
    let top_columns = position.top_columns.expect("the columns are split");
    match split_images(position, top_columns) {
        Some(sets) => 4 / sets.iter().filter(|&&set| set == top_columns).count() as u64,
        None if position.is_free() => SYMMETRIES,
        None => 1,
    }
}

/// The top half's columns as they are, mirrored, upside down and half turned, where those
/// symmetries are still unused.
#[inline]
fn split_images(position: &Position, top: u64) -> Option<[u64; 4]> {
    let n = position.size();
    let centre = match position.middle_queen() {
        None if position.is_free() => 0,
        Some(column) if column == n / 2 => 1 << column,
        _ => return None,
    };
    let spare = 64 - n as u32;
    let mirrored = top.reverse_bits().unbounded_shr(spare);
    let shared = u64::MAX.unbounded_shr(spare) ^ centre;
    Some([top, mirrored, shared ^ top, shared ^ mirrored])
}

/// The number of symmetries that leave a full board unchanged.
pub(super) fn stabiliser(position: &Position) -> u64 {
    let mut columns = [0; 64];
    position.queens().for_each(|(row, column)| columns[row] = column);
    let reflect = |line, is_on| if is_on { position.size() - 1 - line } else { line };
    let keeps_board = |symmetry: &u64| {
        position.queens().all(|(row, column)| {
            let (row, column) = if symmetry & 1 == 0 { (row, column) } else { (column, row) };
            columns[reflect(row, symmetry & 2 != 0)] == reflect(column, symmetry & 4 != 0)
        })
    };
    (0..SYMMETRIES).filter(keeps_board).count() as u64
}

/// The sum of `stabiliser - 1` over the completions of a free board, or `None` if told to stop.
///
/// A solution with any symmetry has the half turn. Those are few enough to visit one by one, as
/// the top half dictates the bottom. None counts double: a queen on a long diagonal would attack
/// its own image.
pub(super) fn correction(position: &mut Position, watch: &Watch<'_>) -> Option<u64> {
    let top = position.top_columns?;
    match split_images(position, top) {
        Some([.., half_turned]) if half_turned == top => half_turn_correction(position, watch),
        _ => Some(0),
    }
}

fn half_turn_correction(position: &mut Position, watch: &Watch<'_>) -> Option<u64> {
    /// Below this many empty rows, a subtree takes well under a millisecond.
    const ROWS_BETWEEN_POLLS: usize = 12;

    let Some(row) = position.next_row() else {
        return Some(if parts::is_kept(position) { stabiliser(position) - 1 } else { 0 });
    };
    if position.empty_rows().len() >= ROWS_BETWEEN_POLLS && watch.should_stop() {
        return None;
    }
    let mut columns = position.open_columns(row);
    if !position.is_top(row) {
        let (_, opposite) = position.queens().last().expect("the opposite row comes just before");
        columns &= 1 << (position.size() - 1 - opposite);
    }
    let mut sum = 0;
    for column in Bits(columns) {
        position.place(column);
        let below = half_turn_correction(position, watch);
        position.lift();
        sum += below?;
    }
    Some(sum)
}
