//! Tests a word against 512 others in a few loads.
//!
//! The stored words are transposed, so that a vector tells which of them have a given bit. The
//! bits are then taken a few at a time, and a table for each group gives, for any value of those
//! bits, the stored words that clash with it. A probe is the union of one entry from each table
//! (the method of the Four Russians), and the bits left clear in that union are its partners.

use std::array;

use super::list::List;
use crate::simd::{Isa, LANES, Line, Vector};

/// The most words in a block: one for each bit of a vector.
pub(super) const CAPACITY: usize = 64 * LANES;

#[derive(Default)]
pub(super) struct Block {
    slices: Vec<Line>,
    tables: Vec<Line>,
}

impl Block {
    /// The number of pairs of a probe and a stored word that share none of the lowest `bits`.
    pub fn count<I: Isa>(&mut self, isa: I, probes: List<'_>, stored: List<'_>, bits: u32) -> u64 {
        self.slices.resize(66, Line::default());
        isa.enable(
            #[inline(always)]
            || transpose(isa, stored, bits, self.slices.first_chunk_mut().unwrap()),
        );
        self.slices[bits as usize..].fill(Line::default());
        match bits {
            0..=24 => self.count_with::<I, 4, 6>(isa, probes, stored.len),
            25..=30 => self.count_with::<I, 5, 6>(isa, probes, stored.len),
            31..=36 => self.count_with::<I, 6, 6>(isa, probes, stored.len),
            37..=42 => self.count_with::<I, 7, 6>(isa, probes, stored.len),
            _ => self.count_with::<I, 11, 6>(isa, probes, stored.len),
        }
    }

    fn count_with<I: Isa, const TABLES: usize, const WIDTH: usize>(
        &mut self,
        isa: I,
        probes: List<'_>,
        stored: usize,
    ) -> u64 {
        if self.tables.len() < TABLES << WIDTH {
            self.tables.resize(TABLES << WIDTH, Line::default());
        }
        isa.enable(
            #[inline(always)]
            || {
                let tables = &mut self.tables[..TABLES << WIDTH];
                let present = Line(array::from_fn(|lane| {
                    !u64::MAX.unbounded_shl(((stored + LANES - 1 - lane) / LANES) as u32)
                }));
                let ones = isa.splat(u64::MAX);
                for (table, slices) in
                    tables.chunks_exact_mut(1 << WIDTH).zip(self.slices.chunks_exact(WIDTH))
                {
                    let mut low = [isa.load(&present); 8];
                    for bit in 0..3 {
                        let without = isa.load(&slices[bit]) ^ ones;
                        for i in 0..1 << bit {
                            low[(1 << bit) + i] = low[i] & without;
                        }
                    }
                    for (high, entries) in table.chunks_exact_mut(8).enumerate() {
                        let mut fits = ones;
                        for bit in 3..WIDTH {
                            if high >> (bit - 3) & 1 == 1 {
                                fits = fits & (isa.load(&slices[bit]) ^ ones);
                            }
                        }
                        for i in 0..8 {
                            entries[i] = (low[i] & fits).to_line();
                        }
                    }
                }
                let tables = &*tables;
                let zero = isa.splat(0);
                let (mut ones, mut twos, mut fours, mut eights) = (zero, zero, zero, zero);
                let (groups, rest) = probes.words().as_chunks::<8>();
                for group in groups {
                    let mut carries = [zero; 2];
                    for i in 0..2 {
                        let a = add(
                            &mut ones,
                            partners::<I, TABLES, WIDTH>(isa, tables, group[4 * i]),
                            partners::<I, TABLES, WIDTH>(isa, tables, group[4 * i + 1]),
                        );
                        let b = add(
                            &mut ones,
                            partners::<I, TABLES, WIDTH>(isa, tables, group[4 * i + 2]),
                            partners::<I, TABLES, WIDTH>(isa, tables, group[4 * i + 3]),
                        );
                        carries[i] = add(&mut twos, a, b);
                    }
                    eights = eights.add_ones(add(&mut fours, carries[0], carries[1]));
                }
                let mut total = eights
                    .shift_left(1)
                    .add_ones(fours)
                    .shift_left(1)
                    .add_ones(twos)
                    .shift_left(1)
                    .add_ones(ones);
                for &probe in rest {
                    total = total.add_ones(partners::<I, TABLES, WIDTH>(isa, tables, probe));
                }
                total.to_line().0.iter().sum()
            },
        )
    }
}

#[inline(always)]
fn partners<I: Isa, const TABLES: usize, const WIDTH: usize>(
    isa: I,
    tables: &[Line],
    probe: u64,
) -> I::Vector {
    let mut partners = isa.splat(u64::MAX);
    for table in 0..TABLES {
        let entry = (probe >> (table * WIDTH)) as usize % (1 << WIDTH);
        partners = partners & isa.load(&tables[(table << WIDTH) + entry]);
    }
    partners
}

/// Adds `a` and `b` to `sum` in every bit position, and returns the carries.
#[inline(always)]
fn add<V: Vector>(sum: &mut V, a: V, b: V) -> V {
    let odd = a ^ b;
    let carries = (a & b) | (odd & *sum);
    *sum = *sum ^ odd;
    carries
}

#[inline(always)]
fn transpose<I: Isa>(isa: I, stored: List<'_>, bits: u32, slices: &mut [Line; 64]) {
    slices[..stored.lines.len()].copy_from_slice(stored.lines);
    for group in 0..8 {
        exchange::<I, 8>(isa, slices, group);
    }
    for group in 0..bits.div_ceil(8) as usize {
        exchange::<I, 1>(isa, slices, 8 * group);
    }
}

#[inline(always)]
fn exchange<I: Isa, const STRIDE: usize>(isa: I, lines: &mut [Line; 64], first: usize) {
    let mut vectors = [isa.splat(0); 8];
    for i in 0..8 {
        vectors[i] = isa.load(&lines[first + i * STRIDE]);
    }
    for step in [4, 2, 1] {
        let distance = (step * STRIDE) as u32;
        let low_bits = isa.splat(u64::MAX / ((1 << distance) + 1));
        for pair in 0..4 {
            let i = pair / step * 2 * step + pair % step;
            let (low, high) = (vectors[i], vectors[i + step]);
            let change = (low.shift_right(distance) ^ high) & low_bits;
            vectors[i] = low ^ change.shift_left(distance);
            vectors[i + step] = high ^ change;
        }
    }
    for i in 0..8 {
        lines[first + i * STRIDE] = vectors[i].to_line();
    }
}
