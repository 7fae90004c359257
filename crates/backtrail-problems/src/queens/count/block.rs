//! Tests a word against 512 others in a few loads.
//!
//! The stored words are transposed, so that a vector tells which of them lack a given bit. The
//! bits are then taken a few at a time, and a table for each group gives, for any value of those
//! bits, the stored words that do not clash with it. The partners of a probe are the intersection
//! of one entry from each table: the method of the Four Russians.

use std::array;

use backtrail::Bits;

use super::sort::{Key, Sorted};
use super::subsets::subsets_of;
use super::tally::Tally;
use super::transpose::transpose;
use crate::simd::{Isa, LANES, Line, Vector};

/// The most words in a block: one for each bit of a vector.
pub(super) const CAPACITY: usize = 64 * LANES;

/// With a key this long, a block has probes enough to repay the widest tables.
const LONG_KEY: u32 = 12;

pub(super) struct Block {
    /// For each bit, the stored words that lack it. There are enough for whole tables.
    lacking: [Line; 66],
    /// The places in a vector that stand for a stored word.
    present: Line,
    tables: Vec<Line>,
}

impl Default for Block {
    fn default() -> Self {
        Self { lacking: [Line::default(); 66], present: Line::default(), tables: Vec::new() }
    }
}

impl Block {
    /// The number of pairs of a stored word and a probe that share no bit in or below the key.
    /// Those in which both have a mark count twice.
    pub fn count<I: Isa>(&mut self, isa: I, stored: &[u64], probes: Sorted<'_>) -> u64 {
        let common = isa.enable(
            #[inline(always)]
            || self.store(isa, stored, probes.key),
        );
        // Wider tables save a load on each probe, but take longer to fill and crowd the cache.
        let probe = match (probes.key.shift, probes.key.bits) {
            (..=24, _) => Self::probe::<I, 4, 6>,
            (25..=28, 1..) => Self::probe::<I, 4, 7>,
            (29..=32, LONG_KEY..) => Self::probe::<I, 4, 8>,
            (33..=36, LONG_KEY..) => Self::probe::<I, 4, 9>,
            (..=30, _) => Self::probe::<I, 5, 6>,
            (..=36, _) => Self::probe::<I, 6, 6>,
            (..=40, 1..) => Self::probe::<I, 5, 8>,
            (..=48, 1..) => Self::probe::<I, 6, 8>,
            _ => Self::probe::<I, 11, 6>,
        };
        probe(self, isa, probes, common)
    }

    /// Takes in the words of `stored`, and returns the key bits that they all have.
    #[inline(always)]
    fn store<I: Isa>(&mut self, isa: I, stored: &[u64], key: Key) -> usize {
        // Word i comes to stand at bit i / LANES of lane i % LANES.
        let in_lane = |lane| (stored.len() + LANES - 1 - lane) / LANES;
        self.present = Line(array::from_fn(|lane| !u64::MAX.unbounded_shl(in_lane(lane) as u32)));
        let present = isa.load(&self.present);

        let bits = (key.shift + key.bits) as usize;
        let matrix: &mut [Line; 64] =
            self.lacking.first_chunk_mut().expect("there is a line for each bit");
        Line::words_mut(matrix)[..stored.len()].copy_from_slice(stored);
        transpose(isa, matrix, bits);
        for line in &mut self.lacking[..bits] {
            *line = ((isa.load(line) ^ present) & present).to_line();
        }
        self.lacking[bits..].fill(self.present);
        key.of(stored.iter().fold(u64::MAX, |common, word| common & word))
    }

    /// The stored words that have no bit of `bits << shift`.
    #[inline(always)]
    fn without<I: Isa>(&self, isa: I, bits: u64, shift: u32) -> I::Vector {
        let mut words = isa.load(&self.present);
        for bit in Bits(bits) {
            words = words & isa.load(&self.lacking[(shift + bit) as usize]);
        }
        words
    }

    /// Counts the partners of the probes whose key has no bit of `common`, with `TABLES` tables of
    /// `WIDTH` bits each for the bits below the key.
    fn probe<I: Isa, const TABLES: usize, const WIDTH: usize>(
        &mut self,
        isa: I,
        probes: Sorted<'_>,
        common: usize,
    ) -> u64 {
        self.tables.resize(self.tables.len().max(TABLES << WIDTH), Line::default());
        isa.enable(
            #[inline(always)]
            move || {
                let tables = &mut self.tables[..TABLES << WIDTH];
                for (i, table) in tables.chunks_exact_mut(1 << WIDTH).enumerate() {
                    tabulate(isa, &self.lacking[i * WIDTH..][..WIDTH], table);
                }
                let tables = &self.tables[..TABLES << WIDTH];

                let Key { shift, bits, marks } = probes.key;
                let (present, all_marks) = (isa.load(&self.present), (1 << marks) - 1);
                let marked = present ^ self.without(isa, all_marks, shift + bits - marks);
                let mut count = 0;
                for probe_marks in subsets_of(all_marks) {
                    let mut tally = Tally::new(isa, (probe_marks != 0).then_some(marked));
                    for rest in subsets_of((probes.key.mask() >> marks & !common) as u64) {
                        let key = probe_marks << (bits - marks) | rest;
                        let run = probes.run(key as usize);
                        if run.is_empty() {
                            continue;
                        }
                        let fit_key = self.without(isa, key, shift);
                        if fit_key.union() == 0 {
                            continue;
                        }
                        tally.add_each(
                            run,
                            #[inline(always)]
                            |probe| {
                                let mut partners = fit_key;
                                for i in 0..TABLES {
                                    let entry = (probe >> (i * WIDTH)) as usize % (1 << WIDTH);
                                    partners = partners & isa.load(&tables[(i << WIDTH) + entry]);
                                }
                                partners
                            },
                        );
                    }
                    count += tally.total();
                }
                count
            },
        )
    }
}

/// Fills `table` with the intersection of each subset of `lines`, of which there are three or more.
#[inline(always)]
fn tabulate<I: Isa>(isa: I, lines: &[Line], table: &mut [Line]) {
    // Entries are made eight at a time, from the one that their higher bits select.
    table[0] = Line([u64::MAX; LANES]);
    let (a, b, c) = (isa.load(&lines[0]), isa.load(&lines[1]), isa.load(&lines[2]));
    for high in 0..table.len() / 8 {
        let mut x = isa.load(&table[8 * (high & high.wrapping_sub(1))]);
        if high > 0 {
            x = x & isa.load(&lines[3 + high.trailing_zeros() as usize]);
        }
        let entries = [x, x & a, x & b, x & a & b, x & c, x & a & c, x & b & c, x & a & b & c];
        for (line, entry) in table[8 * high..][..8].iter_mut().zip(entries) {
            *line = entry.to_line();
        }
    }
}
