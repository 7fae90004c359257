//! Lists the ways to fill a half board, each as the union of its squares' words.
//!
//! Backtracking would pass through many partial boards for each full one. Instead the rows are cut
//! into two quarters, and the fillings of each are grouped by the columns they use. A half is then
//! one filling from a group and one from the complementary group, with no bit in common: a filter
//! over a list, with no columns left to check. The groups are built a row at a time, likewise.

use std::mem;

use backtrail::Bits;

use super::list::{Buffer, List};
use super::squares::Row;
use super::subsets::Subsets;
use crate::poll::Poller;
use crate::simd::{Isa, LANES};

#[derive(Default)]
pub(super) struct Lister {
    quarters: [Groups; 2],
    spare: Groups,
    /// For each number of columns, and each size, the sets of that size.
    sets: Vec<Vec<Vec<u16>>>,
}

/// The fillings of some rows, as a list for each set of that many columns.
#[derive(Default)]
struct Groups {
    buffer: Buffer,
    /// The first line and the length of each set's list, indexed by the set.
    spans: Vec<(u32, u32)>,
    /// A bound on those lengths.
    longest: usize,
}

impl Lister {
    /// Lists in `out` the fillings of two or more rows, unless they outnumber `max_len` or `poller`
    /// says stop.
    pub fn list<'a, I: Isa>(
        &mut self,
        isa: I,
        rows: &[Row],
        out: &'a mut Buffer,
        max_len: usize,
        poller: &mut Poller<'_>,
    ) -> Option<List<'a>> {
        let (size, all) = (rows.len(), (1 << rows.len()) - 1);
        self.sets.resize(self.sets.len().max(size + 1), Vec::new());
        let sets = &mut self.sets[size];
        if sets.is_empty() {
            let of_size = |k| Subsets::new(0, all.into(), k).map(|set| set as u16).collect();
            sets.extend((0..=size.div_ceil(2) as u32).map(of_size));
        }

        for (quarter, rows) in self.quarters.iter_mut().zip(<[_; 2]>::from(rows.split_at(size / 2)))
        {
            quarter.start(size);
            for (row, sets) in rows.iter().zip(&sets[1..]) {
                self.spare.extend(isa, quarter, row, sets);
                mem::swap(quarter, &mut self.spare);
            }
        }

        let [outer, inner] = &self.quarters;
        let len = isa.enable(
            #[inline(always)]
            || {
                let mut len = 0;
                for &set in &sets[size / 2] {
                    let (short, long) = (outer.group(set), inner.group(all ^ set));
                    poller.spend(short.len * long.lines.len())?;
                    let mut writer = out.writer(len, short.len * long.len);
                    for line in long.lines {
                        for &word in short.words() {
                            writer.push_unions(isa, line, word);
                        }
                    }
                    len = writer.end;
                    if len > max_len {
                        return None;
                    }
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
        let (line, len) = self.spans[usize::from(set)];
        self.buffer.list(line as usize, len as usize)
    }

    /// Becomes the one way to fill no rows, out of so many columns.
    fn start(&mut self, columns: usize) {
        self.spans.resize(1 << columns, (0, 0));
        self.buffer.words_mut(1)[0] = 0;
        self.buffer.writer(1, 0).finish();
        (self.spans[0], self.longest) = ((0, 1), 1);
    }

    /// Becomes the fillings of the rows of `before` and one more, given the sets of that size.
    fn extend<I: Isa>(&mut self, isa: I, before: &Self, row: &Row, sets: &[u16]) {
        self.spans.resize(before.spans.len(), (0, 0));
        self.longest = before.longest * sets[0].count_ones() as usize;
        let mut writer = self.buffer.writer(0, sets.len() * (self.longest + LANES));
        let spans = &mut self.spans[..];
        let (old_spans, old_lines) = (&before.spans[..], before.buffer.lines());
        let are_short = before.longest <= LANES;
        isa.enable(
            #[inline(always)]
            move || {
                for &set in sets {
                    let start = writer.end;
                    for column in Bits(set.into()) {
                        let (first, len) = old_spans[usize::from(set) ^ 1 << column];
                        let word = row[column as usize];
                        // Even an empty list has a line. Reading it beats a mispredicted branch.
                        writer.push_unions(isa, &old_lines[first as usize], word);
                        if !are_short {
                            for line in first + 1..first + len.div_ceil(LANES as u32) {
                                writer.push_unions(isa, &old_lines[line as usize], word);
                            }
                        }
                    }
                    spans[usize::from(set)] =
                        ((start / LANES) as u32, (writer.finish() - start) as u32);
                }
            },
        );
    }
}
