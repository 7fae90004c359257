//! Lists the ways to fill a half board, each as the union of its squares' words.
//!
//! Backtracking would pass through many partial boards for each full one. Instead the rows are cut
//! into two quarters, and the fillings of each are grouped by the columns they use. A half is then
//! one filling from a group and one from the complementary group, with no bit in common: a filter
//! over a list, with no columns left to check.

use std::mem;

use backtrail::Bits;

use super::kernel::Pacer;
use super::list::{Buffer, List};
use super::squares::{CLOSED, Half, MAX_ROWS};
use super::subsets::Subsets;
use crate::simd::{Isa, LANES};

/// The fillings of some rows, as a list for each set of that many columns.
#[derive(Default)]
struct Groups {
    buffer: Buffer,
    /// The start and length of each set's list, indexed by the set.
    spans: Vec<(u32, u32)>,
    longest: usize,
}

#[derive(Default)]
pub(super) struct Lister {
    quarters: [Groups; 2],
    spare: Groups,
    /// The sets of columns of each size, in rising order, for the largest half.
    sets: Vec<Vec<u16>>,
    columns: usize,
}

impl Lister {
    /// Writes the fillings of `half` to `out`, unless they outnumber `max_len` or `pacer` says stop.
    pub fn list<'a, I: Isa>(
        &mut self,
        isa: I,
        half: &Half,
        out: &'a mut Buffer,
        max_len: usize,
        pacer: &mut Pacer<'_>,
    ) -> Option<List<'a>> {
        if self.sets.is_empty() || self.columns < half.size {
            let all = (1 << half.size) - 1;
            let of_size = |size| Subsets::new(0, all, size).map(|set| set as u16).collect();
            self.sets = (0..=half.size.div_ceil(2) as u32).map(of_size).collect();
            self.columns = half.size;
        }
        let sets = |size: usize| {
            let sets = &self.sets[size][..];
            &sets[..sets.partition_point(|set| set >> half.size == 0)]
        };

        let (few_rows, more_rows) = half.words[..half.size].split_at(half.size / 2);
        for (quarter, rows) in self.quarters.iter_mut().zip([few_rows, more_rows]) {
            quarter.reset(half.size);
            for (filled, row) in rows.iter().enumerate() {
                self.spare.extend(isa, quarter, row, sets(filled + 1), half.size);
                mem::swap(quarter, &mut self.spare);
            }
        }

        let [few, more] = &self.quarters;
        let (sets, all) = (sets(few_rows.len()), (1 << half.size) - 1);
        let len = isa.enable(
            #[inline(always)]
            || {
                let mut len = 0;
                for &set in sets {
                    let (short, long) = (few.group(set), more.group(all ^ set));
                    pacer.spend(short.len * long.lines.len())?;
                    let mut writer = out.writer(len, short.len * long.len);
                    for &word in short.words() {
                        writer.push_unions(isa, long, word);
                    }
                    len = Some(writer.end).filter(|&len| len <= max_len)?;
                }
                Some(out.writer(len, 0).finish())
            },
        )?;
        Some(out.list(0, len))
    }
}

impl Groups {
    #[inline(always)]
    fn group(&self, set: u16) -> List<'_> {
        let (start, len) = self.spans[usize::from(set)];
        self.buffer.list(start as usize, len as usize)
    }

    /// Leaves the one way to fill no rows.
    fn reset(&mut self, columns: usize) {
        self.spans.resize(1 << columns, (0, 0));
        let mut writer = self.buffer.writer(0, 1);
        writer.push(0);
        writer.finish();
        (self.spans[0], self.longest) = ((0, 1), 1);
    }

    /// Becomes the fillings of the rows of `shorter` and one more, whose columns are one of `sets`.
    fn extend<I: Isa>(
        &mut self,
        isa: I,
        shorter: &Self,
        row: &[u64; MAX_ROWS],
        sets: &[u16],
        columns: usize,
    ) {
        self.spans.resize(1 << columns, (0, 0));
        self.longest = shorter.longest * sets[0].count_ones() as usize;
        isa.enable(
            #[inline(always)]
            || {
                let mut writer = self.buffer.writer(0, sets.len() * (self.longest + LANES));
                for &set in sets {
                    let start = writer.end;
                    for column in Bits(set.into()) {
                        let word = row[column as usize];
                        if word != CLOSED {
                            writer.push_unions(isa, shorter.group(set ^ 1 << column), word);
                        }
                    }
                    self.spans[usize::from(set)] = (start as u32, (writer.finish() - start) as u32);
                }
            },
        );
    }
}
