//! Removes candidates in every lane at once, with no branches.
//!
//! A *triad* is the three cells where a line meets a box. It holds exactly three digits, and a
//! digit that it must hold is in no other triad of its line or its box. One pass over the nine
//! triads of a band finds what each must hold, which covers singles and locked candidates alike.

use super::grid::{ALL_DIGITS, CELLS, CellVectors};
use super::nine_times;
use crate::simd::{Isa, Shorts};

/// What a sweep says of a lane. Any smaller number is the number of cells that its last pass
/// changed, in a grid that is still open.
pub(super) const SOLVED: u16 = 0x100;
pub(super) const DEAD: u16 = 0x200;

/// Sweeps the bands and the stacks twice, and returns the status of each lane.
#[inline(always)]
pub(super) fn sweep<I: Isa>(isa: I, cells: &mut CellVectors<I::Shorts>) -> I::Shorts {
    for band in 0..3 {
        pass::<I, 9, 1, false>(isa, &mut cells[27 * band..][..27]);
    }
    for stack in 0..3 {
        pass::<I, 1, 9, false>(isa, &mut cells[3 * stack..][..75]);
    }
    let mut changed = isa.shorts(0);
    for band in 0..3 {
        pass::<I, 9, 1, true>(isa, &mut cells[27 * band..][..27]);
    }
    for stack in 0..3 {
        changed = changed + pass::<I, 1, 9, true>(isa, &mut cells[3 * stack..][..75]);
    }
    changed | status(isa, cells)
}

/// Clears the lowest set bit.
#[inline(always)]
pub(super) fn drop_lowest<I: Isa>(isa: I, digits: I::Shorts) -> I::Shorts {
    digits & (digits - isa.shorts(1))
}

/// Narrows three lines that are `LINE` cells apart, and whose cells are `STEP` apart. Counting the
/// digits of triads is the slowest rule, and applies only if `COUNTS`. Returns the number of cells
/// changed.
#[inline(always)]
fn pass<I: Isa, const LINE: usize, const STEP: usize, const COUNTS: bool>(
    isa: I,
    cells: &mut [I::Shorts],
) -> I::Shorts {
    let (zero, one, all) = (isa.shorts(0), isa.shorts(1), isa.shorts(ALL_DIGITS));
    let (mut may, mut must, mut singles) = ([zero; 9], [zero; 9], [[zero; 3]; 9]);

    nine_times!(|triad| {
        for (place, cell) in cells_of::<LINE, STEP>(triad).into_iter().enumerate() {
            singles[triad][place] = cells[cell].where_zero(drop_lowest(isa, cells[cell]));
            may[triad] = may[triad] | cells[cell];
            must[triad] = must[triad] | singles[triad][place];
        }
    });
    nine_times!(|triad| {
        let [in_line, in_box] = elsewhere(&may, triad);
        must[triad] = must[triad] | all.without(in_line & in_box);
        if COUNTS {
            let past_three = drop_lowest(isa, drop_lowest(isa, drop_lowest(isa, may[triad])));
            must[triad] = must[triad] | may[triad].where_zero(past_three);
        }
    });

    let mut changed = zero;
    nine_times!(|triad| {
        let (must_here, [in_line, in_box]) = (must[triad], elsewhere(&must, triad));
        let mut banned = in_line | in_box;
        if COUNTS {
            banned = banned
                | (all ^ must_here).unless_zero(drop_lowest(isa, drop_lowest(isa, must_here)));
        }
        let ([a, b, c], [p, q, r]) = (cells_of::<LINE, STEP>(triad), singles[triad]);
        let x = cells[a].without(banned | q | r);
        let y = cells[b].without(banned | p | r);
        let z = cells[c].without(banned | p | q);
        for (cell, own, others) in [(a, x, y | z), (b, y, x | z), (c, z, x | y)] {
            let only_here = must_here.without(others);
            let narrowed = own & (only_here | all.where_zero(only_here));
            changed = changed + one.unless_zero(narrowed ^ cells[cell]);
            cells[cell] = narrowed;
        }
    });
    changed
}

#[inline(always)]
fn cells_of<const LINE: usize, const STEP: usize>(triad: usize) -> [usize; 3] {
    let first = triad / 3 * LINE + triad % 3 * 3 * STEP;
    [first, first + STEP, first + 2 * STEP]
}

/// The digits of the other two triads in the same line, and of those in the same box.
#[inline(always)]
fn elsewhere<V: Shorts>(digits: &[V; 9], triad: usize) -> [V; 2] {
    let line = triad - triad % 3;
    [
        digits[line + (triad + 1) % 3] | digits[line + (triad + 2) % 3],
        digits[(triad + 3) % 9] | digits[(triad + 6) % 9],
    ]
}

/// [`DEAD`] where a cell has no digit or a digit has no cell in some house, else [`SOLVED`] or 0.
#[inline(always)]
fn status<I: Isa>(isa: I, cells: &CellVectors<I::Shorts>) -> I::Shorts {
    let (zero, all) = (isa.shorts(0), isa.shorts(ALL_DIGITS));
    let (mut least, mut sum, mut everywhere, mut columns) = (all, zero, all, [zero; 9]);
    for band in cells[..CELLS].as_chunks::<27>().0 {
        let mut boxes = [zero; 3];
        for line in band.as_chunks::<9>().0 {
            let mut row = zero;
            for (column, &cell) in line.iter().enumerate() {
                (least, sum, row) = (least.min(cell), sum + cell, row | cell);
                columns[column] = columns[column] | cell;
                boxes[column / 3] = boxes[column / 3] | cell;
            }
            everywhere = everywhere & row;
        }
        everywhere = everywhere & boxes[0] & boxes[1] & boxes[2];
    }
    for column in columns {
        everywhere = everywhere & column;
    }
    // Full rows have the least possible sum only if no digit has two places in any of them.
    let solved = isa.shorts(SOLVED).where_zero(sum ^ isa.shorts(9 * ALL_DIGITS));
    solved | isa.shorts(DEAD).where_zero(least.where_zero(everywhere ^ all))
}
