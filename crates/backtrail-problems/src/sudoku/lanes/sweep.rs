//! Removes candidates in every lane at once, with no branches.
//!
//! A *triad* is the three cells where a line meets a box. It holds exactly three digits, and a
//! digit that it must hold is in no other triad of its line or its box. One pass over the nine
//! triads of a band finds what each must hold, which covers singles and locked candidates alike.

use super::grid::{ALL_DIGITS, CellVectors};
use super::nine_times;
use super::status::{open_cells, status, sum};
use crate::simd::{Isa, Shorts};

/// What a sweep says of an open grid that its last pass changed. Of one that it did not, it says 0.
const CHANGED: u16 = 1;

/// The rules of a pass. Each set includes the one before, and takes longer.
const LOCKED: u8 = 0;
const HIDDEN: u8 = 1;
const COUNTS: u8 = 2;

/// Sweeps the bands and the stacks three times, and returns the [`status`] of each lane, joined with
/// [`CHANGED`].
#[inline(always)]
pub(super) fn sweep<I: Isa>(isa: I, cells: &mut CellVectors<I::Shorts>) -> I::Shorts {
    for _ in 0..2 {
        bands::<I, HIDDEN>(isa, cells);
        stacks::<I, LOCKED>(isa, cells);
    }
    bands::<I, COUNTS>(isa, cells);
    let before = out_of_line(
        isa,
        #[inline(always)]
        || sum(isa, cells),
    );
    stacks::<I, COUNTS>(isa, cells);
    out_of_line(
        isa,
        #[inline(always)]
        || isa.shorts(CHANGED).min(before ^ sum(isa, cells)) | status(isa, cells),
    )
}

/// A shorter sweep, for loose grids. It returns the [`status`] joined with [`open_cells`].
#[inline(always)]
pub(super) fn settle<I: Isa>(isa: I, cells: &mut CellVectors<I::Shorts>) -> I::Shorts {
    for _ in 0..2 {
        bands::<I, HIDDEN>(isa, cells);
        stacks::<I, HIDDEN>(isa, cells);
    }
    let open = out_of_line(
        isa,
        #[inline(always)]
        || open_cells(isa, cells),
    );
    out_of_line(
        isa,
        #[inline(always)]
        || open | status(isa, cells),
    )
}

#[inline(always)]
fn bands<I: Isa, const RULES: u8>(isa: I, cells: &mut CellVectors<I::Shorts>) {
    out_of_line(
        isa,
        #[inline(always)]
        move || {
            for band in 0..3 {
                pass::<I, 9, 1, RULES>(isa, &mut cells[27 * band..][..27]);
            }
        },
    );
}

#[inline(always)]
fn stacks<I: Isa, const RULES: u8>(isa: I, cells: &mut CellVectors<I::Shorts>) {
    out_of_line(
        isa,
        #[inline(always)]
        move || {
            for stack in 0..3 {
                pass::<I, 1, 9, RULES>(isa, &mut cells[3 * stack..][..75]);
            }
        },
    );
}

/// Keeps the steps of a sweep apart. Else the compiler loads whole grids early, and spills them.
#[inline(never)]
fn out_of_line<I: Isa, T>(isa: I, step: impl FnOnce() -> T) -> T {
    isa.enable(step)
}

/// Clears the lowest set bit.
#[inline(always)]
pub(super) fn drop_lowest<I: Isa>(isa: I, digits: I::Shorts) -> I::Shorts {
    digits & (digits - isa.shorts(1))
}

/// Clears the lanes with several digits.
#[inline(always)]
pub(super) fn if_single<I: Isa>(isa: I, digits: I::Shorts) -> I::Shorts {
    // One saturating subtraction: a second digit would make `less` the larger.
    let less = digits - isa.shorts(1);
    (digits ^ less).max(less) - less
}

/// Narrows three lines that are `LINE` cells apart, and whose cells are `STEP` apart. A solved
/// cell's digit stays in the rest of its triad until the pass that crosses this one.
#[inline(always)]
fn pass<I: Isa, const LINE: usize, const STEP: usize, const RULES: u8>(
    isa: I,
    cells: &mut [I::Shorts],
) {
    // The digits that each triad may hold, and those that it can do without.
    let (mut may, mut spare) = ([isa.shorts(0); 9], [isa.shorts(0); 9]);
    nine_times!(|triad| {
        let [a, b, c] = cells_of::<LINE, STEP>(triad);
        may[triad] = cells[a] | cells[b] | cells[c];
    });
    nine_times!(|triad| {
        let [p, q, r, s] = rivals(&may, triad);
        let mut must = isa.shorts(0);
        for cell in cells_of::<LINE, STEP>(triad) {
            must = must | if_single(isa, cells[cell]);
        }
        if RULES >= COUNTS {
            let past_three = drop_lowest(isa, drop_lowest(isa, drop_lowest(isa, may[triad])));
            must = must | may[triad].where_zero(past_three);
        }
        spare[triad] = ((p | q) & (r | s)).without(must);
    });
    nine_times!(|triad| {
        let [p, q, r, s] = rivals(&spare, triad);
        let mut allowed = p & q & r & s;
        if RULES >= COUNTS {
            let must = isa.shorts(ALL_DIGITS) ^ spare[triad];
            let past_two = drop_lowest(isa, drop_lowest(isa, must));
            allowed = allowed.without(spare[triad].unless_zero(past_two));
        }
        let [a, b, c] = cells_of::<LINE, STEP>(triad);
        // Any other digit has only one cell left, and takes it.
        let unforced = spare[triad] | (cells[a] & cells[b]) | ((cells[a] | cells[b]) & cells[c]);
        for cell in [a, b, c] {
            let forced = cells[cell].without(unforced);
            cells[cell] = cells[cell] & allowed;
            if RULES >= HIDDEN {
                cells[cell] = cells[cell].without(unforced.unless_zero(forced));
            }
        }
    });
}

#[inline(always)]
fn cells_of<const LINE: usize, const STEP: usize>(triad: usize) -> [usize; 3] {
    let first = triad / 3 * LINE + triad % 3 * 3 * STEP;
    [first, first + STEP, first + 2 * STEP]
}

/// The other two triads in the same line, and then those in the same box.
#[inline(always)]
fn rivals<V: Shorts>(digits: &[V; 9], triad: usize) -> [V; 4] {
    let line = triad - triad % 3;
    [
        digits[line + (triad + 1) % 3],
        digits[line + (triad + 2) % 3],
        digits[(triad + 3) % 9],
        digits[(triad + 6) % 9],
    ]
}
