//! One search's candidates in memory, and many searches' side by side in vectors.

use crate::simd::{Isa, MOST_SHORTS, Part, Shorts};

pub(super) const CELLS: usize = 81;
pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// The cells, rounded up to whole parts.
const PARTS: usize = CELLS.div_ceil(8);

/// The candidates of each cell, with bit 0 for the digit 1. The rest is padding.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::sudoku) struct Grid(pub(super) [u16; 96]);

impl Grid {
    pub(super) const BLANK: Self = Self([0; 96]);

    #[inline(always)]
    pub fn cells(&mut self) -> &mut [u16] {
        &mut self.0[..CELLS]
    }

    /// The number of splits above this grid, which is kept in the padding.
    #[inline(always)]
    pub(super) fn depth(&mut self) -> &mut u16 {
        &mut self.0[CELLS]
    }

    /// Takes its candidates from 81 values, where 0 is a blank.
    #[inline(always)]
    pub fn set_givens(&mut self, values: &[u8]) {
        for (cell, &value) in self.cells().iter_mut().zip(&values[..CELLS]) {
            *cell = if value == 0 { ALL_DIGITS } else { (1_u32 << (value & 15) >> 1) as u16 };
        }
    }

    /// The values of a solved grid.
    #[inline(always)]
    pub fn values(&self) -> [u8; CELLS] {
        let mut values = [0; CELLS];
        for (value, &cell) in values.iter_mut().zip(&self.0) {
            // The exponent of a float is the one logarithm that every instruction set vectorises.
            *value = ((f32::from(cell).to_bits() >> 23) - 126) as u8;
        }
        values
    }

    /// Makes `first` a copy with the lowest candidate of `cell`, and keeps the others.
    #[inline(always)]
    pub(super) fn split(&mut self, cell: usize, first: &mut Self) {
        let digits = self.0[cell];
        *first = *self;
        self.0[cell] = digits & (digits - 1);
        first.0[cell] = digits & digits.wrapping_neg();
    }

    #[inline(always)]
    fn part(&self, index: usize) -> Part {
        self.0.as_chunks().0[index]
    }
}

/// A vector for each cell, with one grid in each lane.
pub(super) type CellVectors<V> = [V; 8 * PARTS];

/// Where each lane's grid is.
pub(super) type Places = [usize; MOST_SHORTS];

#[inline(always)]
pub(super) fn load<I: Isa>(
    isa: I,
    grids: &[Grid],
    places: &Places,
    out: &mut CellVectors<I::Shorts>,
) {
    let mut lanes = [&grids[0]; MOST_SHORTS];
    for lane in 0..I::Shorts::LANES {
        lanes[lane] = &grids[places[lane]];
    }
    for (index, block) in out.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut rows = [isa.shorts(0); 8];
        for (row, vector) in rows.iter_mut().enumerate() {
            *vector = isa.gather(
                #[inline(always)]
                |part| lanes[8 * part + row].part(index),
            );
        }
        *block = transposed(rows);
    }
}

#[inline(always)]
pub(super) fn store<V: Shorts>(vectors: &CellVectors<V>, grids: &mut [Grid], places: &Places) {
    for (index, &block) in vectors.as_chunks::<8>().0.iter().enumerate() {
        for (row, vector) in transposed(block).into_iter().enumerate() {
            for part in 0..V::LANES / 8 {
                grids[places[8 * part + row]].0.as_chunks_mut().0[index] = vector.part(part);
            }
        }
    }
}

/// Transposes the 8 × 8 matrix in each part, by three perfect shuffles.
#[inline(always)]
fn transposed<V: Shorts>(mut rows: [V; 8]) -> [V; 8] {
    for _ in 0..3 {
        let before = rows;
        for row in 0..4 {
            [rows[2 * row], rows[2 * row + 1]] = before[row].interleave(before[row + 4]);
        }
    }
    rows
}
