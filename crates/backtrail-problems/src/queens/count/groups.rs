//! The fillings of a quarter of the board, grouped by the columns they use.
//!
//! A filling is the union of its squares' words. If those are `WIDE`, their high 64 bits are kept
//! in a second buffer, at the same places as the low ones in the first.

use backtrail::Bits;

use super::list::{Buffer, List};
use super::squares::Row;
use crate::simd::{Isa, LANES};

/// The fillings of some rows, as a list for each set of that many columns.
#[derive(Default)]
pub(super) struct Groups {
    low: Buffer,
    high: Buffer,
    /// The first line and the length of each set's list, indexed by the set.
    spans: Vec<(u32, u32)>,
    /// The greatest of those lengths, and their sum.
    longest: usize,
    total: usize,
}

impl Groups {
    /// The low and the high words of a set's fillings. Narrow ones have the low words twice.
    #[inline(always)]
    pub fn group<const WIDE: bool>(&self, set: u16) -> [List<'_>; 2] {
        let (line, len) = self.spans[usize::from(set)];
        let high = if WIDE { &self.high } else { &self.low };
        [self.low.list(line as usize, len as usize), high.list(line as usize, len as usize)]
    }

    #[inline(always)]
    pub fn len_of(&self, set: u16) -> usize {
        self.spans[usize::from(set)].1 as usize
    }

    /// Becomes the one way to fill no rows, out of so many columns.
    pub fn start(&mut self, columns: usize) {
        self.spans.resize(1 << columns, (0, 0));
        for buffer in [&mut self.low, &mut self.high] {
            buffer.words_mut(1)[0] = 0;
            buffer.writer(1, 0).finish();
        }
        (self.spans[0], self.longest, self.total) = ((0, 1), 1, 1);
    }

    /// Becomes the fillings of the rows of `before` and one more, given the sets of that size.
    pub fn extend<I: Isa, const WIDE: bool>(
        &mut self,
        isa: I,
        before: &Self,
        row: &Row,
        sets: &[u16],
    ) {
        self.spans.resize(before.spans.len(), (0, 0));
        let unused_columns = before.spans.len().ilog2() + 1 - sets[0].count_ones();
        let room = before.total * unused_columns as usize + sets.len() * LANES;
        let mut low = self.low.writer(0, room);
        let mut high = self.high.writer(0, if WIDE { room } else { 0 });
        let spans = &mut self.spans[..];
        let (old_spans, old_low, old_high) =
            (&before.spans[..], before.low.lines(), before.high.lines());
        let are_short = before.longest <= LANES;
        (self.longest, self.total) = isa.enable(
            #[inline(always)]
            move || {
                let (mut longest, mut total) = (0, 0);
                for &set in sets {
                    let start = low.end;
                    for column in Bits(set.into()) {
                        let (first, len) = old_spans[usize::from(set) ^ 1 << column];
                        let word = row[column as usize];
                        let (low_word, high_word) =
                            (isa.splat(word as u64), isa.splat((word >> 64) as u64));
                        // Even an empty list has a line. Reading it beats a mispredicted branch.
                        let mut line = first as usize;
                        loop {
                            let low_words = isa.load(&old_low[line]);
                            let mut clashes = low_words & low_word;
                            if WIDE {
                                let high_words = isa.load(&old_high[line]);
                                clashes = clashes | high_words & high_word;
                                high.push(high_words | high_word, clashes);
                            }
                            low.push(low_words | low_word, clashes);
                            line += 1;
                            if are_short || (line - first as usize) * LANES >= len as usize {
                                break;
                            }
                        }
                    }
                    if WIDE {
                        high.finish();
                    }
                    let len = low.finish() - start;
                    spans[usize::from(set)] = ((start / LANES) as u32, len as u32);
                    (longest, total) = (len.max(longest), total + len);
                }
                (longest, total)
            },
        );
    }
}
