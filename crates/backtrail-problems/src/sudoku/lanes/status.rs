//! What the grid in each lane has come to.

use super::grid::{ALL_DIGITS, CELLS, CellVectors};
use super::nine_times;
use super::sweep::if_single;
use crate::simd::{Isa, Shorts};

pub(super) const SOLVED: u16 = 0x100;
pub(super) const DEAD: u16 = 0x200;

/// The sum of the cells, which falls with every candidate removed.
#[inline(always)]
pub(super) fn sum<I: Isa>(isa: I, cells: &CellVectors<I::Shorts>) -> I::Shorts {
    let mut sums = [isa.shorts(0); 3];
    for &[a, b, c] in cells[..CELLS].as_chunks::<3>().0 {
        sums = [sums[0] + a, sums[1] + b, sums[2] + c];
    }
    sums[0] + sums[1] + sums[2]
}

/// [`DEAD`] where a cell has no digit or a digit has no cell in some house, else [`SOLVED`] or 0.
#[inline(always)]
pub(super) fn status<I: Isa>(isa: I, cells: &CellVectors<I::Shorts>) -> I::Shorts {
    let (zero, all) = (isa.shorts(0), isa.shorts(ALL_DIGITS));
    let (mut least, mut everywhere, mut columns) = (all, all, [zero; 9]);
    for band in cells[..CELLS].as_chunks::<27>().0 {
        let mut boxes = [zero; 3];
        for line in band.as_chunks::<9>().0 {
            let mut row = zero;
            for (block, &[a, b, c]) in line.as_chunks::<3>().0.iter().enumerate() {
                least = least.min(a.min(b).min(c));
                row = row | (a | b | c);
                boxes[block] = boxes[block] | (a | b | c);
            }
            nine_times!(|column| { columns[column] = columns[column] | line[column] });
            everywhere = everywhere & row;
        }
        everywhere = everywhere & boxes[0] & boxes[1] & boxes[2];
    }
    for column in columns {
        everywhere = everywhere & column;
    }
    // Full rows have the least possible sum only if no digit has two places in any of them.
    let solved = isa.shorts(SOLVED).where_zero(sum(isa, cells) ^ isa.shorts(9 * ALL_DIGITS));
    solved | isa.shorts(DEAD).where_zero(least.where_zero(everywhere ^ all))
}

/// The number of open cells in a grid that is not dead, or 0 while a solved cell shares its digit
/// with a peer.
#[inline(always)]
pub(super) fn open_cells<I: Isa>(isa: I, cells: &CellVectors<I::Shorts>) -> I::Shorts {
    let (zero, one, all) = (isa.shorts(0), isa.shorts(1), isa.shorts(ALL_DIGITS));
    // Of a house: the sum of its solved cells, and the union of the others. If it has every digit,
    // the two add up to just that only where no solved digit occurs twice.
    let join =
        |[sum, union]: [I::Shorts; 2], [solved, open]: [I::Shorts; 2]| [sum + solved, union | open];
    let excess = |[sum, union]: [I::Shorts; 2]| (sum + union) ^ all;
    let (mut count, mut unsettled, mut columns) = (zero, zero, [[zero; 2]; 9]);
    for band in cells[..CELLS].as_chunks::<27>().0 {
        let mut boxes = [[zero; 2]; 3];
        for line in band.as_chunks::<9>().0 {
            let mut row = [zero; 2];
            nine_times!(|column| {
                let solved = if_single(isa, line[column]);
                let cell = [solved, line[column] ^ solved];
                count = count + one.min(cell[1]);
                row = join(row, cell);
                columns[column] = join(columns[column], cell);
                boxes[column / 3] = join(boxes[column / 3], cell);
            });
            unsettled = unsettled | excess(row);
        }
        unsettled = unsettled | excess(boxes[0]) | excess(boxes[1]) | excess(boxes[2]);
    }
    for column in columns {
        unsettled = unsettled | excess(column);
    }
    count.where_zero(unsettled)
}
