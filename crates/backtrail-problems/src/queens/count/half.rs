//! Lists the ways to fill a half board, each as the union of its squares' words.
//!
//! Backtracking would pass through many partial boards for each full one. Instead the rows are cut
//! into two quarters, and the fillings of each are grouped by the columns they use. A half is then
//! one filling from a group and one from the complementary group, with no bit in common: a filter
//! over a list, with no columns left to check. The groups are built a row at a time, likewise.
//!
//! If the half owes a queen to some diagonals, each is the debt of exactly one quarter. So the groups
//! are divided further, by the owed diagonals they have, and again only complements are paired.

use std::mem;

use super::groups::Groups;
use super::list::{Buffer, List};
use super::squares::Half;
use super::subsets::{Subsets, subsets_of};
use crate::poll::Poller;
use crate::simd::{Isa, LANES, Vector};

#[derive(Default)]
pub(super) struct Lister {
    quarters: [Groups; 2],
    spare: Groups,
    /// For each quarter, the low and the high words of some of a group.
    selected: [[Buffer; 2]; 2],
    /// For each number of columns, and each size, the sets of that size.
    sets: Vec<Vec<Vec<u16>>>,
}

impl Lister {
    /// Lists in `out` the low words of the fillings of two or more rows, unless they look set to
    /// outnumber `max_len` or `poller` says stop.
    pub fn list<'a, I: Isa>(
        &mut self,
        isa: I,
        half: &Half,
        out: &'a mut Buffer,
        max_len: usize,
        poller: &mut Poller<'_>,
    ) -> Option<List<'a>> {
        let len = match half.is_wide {
            true => self.fill::<I, true>(isa, half, out, max_len, poller),
            false => self.fill::<I, false>(isa, half, out, max_len, poller),
        }?;
        Some(out.list(0, len))
    }

    fn fill<I: Isa, const WIDE: bool>(
        &mut self,
        isa: I,
        half: &Half,
        out: &mut Buffer,
        max_len: usize,
        poller: &mut Poller<'_>,
    ) -> Option<usize> {
        let rows = half.rows();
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
                self.spare.extend::<I, WIDE>(isa, quarter, row, sets);
                mem::swap(quarter, &mut self.spare);
            }
        }

        let ([outer, inner], [some_short, some_long]) = (&self.quarters, &mut self.selected);
        let pairs_of = |&set: &u16| (outer.len_of(set) * inner.len_of(all ^ set)) as u64;
        let all_pairs: u64 = sets[size / 2].iter().map(pairs_of).sum();
        isa.enable(
            #[inline(always)]
            || {
                let (mut len, mut pairs) = (0, 0);
                for &set in &sets[size / 2] {
                    let (short, long) = (outer.group::<WIDE>(set), inner.group::<WIDE>(all ^ set));
                    poller.spend(short[0].len * long[0].lines.len())?;
                    if half.owed == 0 {
                        len = pair::<I, WIDE>(isa, short, long, out, len);
                    } else {
                        for had in subsets_of(half.owed) {
                            let short = select::<I, WIDE>(isa, short, half.owed, had, some_short);
                            if short[0].len > 0 {
                                let long = select::<I, WIDE>(
                                    isa,
                                    long,
                                    half.owed,
                                    half.owed ^ had,
                                    some_long,
                                );
                                len = pair::<I, WIDE>(isa, short, long, out, len);
                            }
                        }
                    }
                    // A list that will be too long shows it early.
                    pairs += pairs_of(&set);
                    if len > max_len / 16 && len as u64 * all_pairs > max_len as u64 * pairs {
                        return None;
                    }
                }
                Some(out.writer(len, 0).finish())
            },
        )
    }
}

/// Adds to the `len` words of `out` the union of each two fillings that fit. Returns the new length.
#[inline(always)]
fn pair<I: Isa, const WIDE: bool>(
    isa: I,
    [short_low, short_high]: [List<'_>; 2],
    [long_low, long_high]: [List<'_>; 2],
    out: &mut Buffer,
    len: usize,
) -> usize {
    let mut writer = out.writer(len, short_low.len * long_low.len);
    for (low, high) in long_low.lines.iter().zip(long_high.lines) {
        let (low, high) = (isa.load(low), isa.load(high));
        for (&low_word, &high_word) in short_low.words().iter().zip(short_high.words()) {
            let mut clashes = low & isa.splat(low_word);
            if WIDE {
                clashes = clashes | high & isa.splat(high_word);
            }
            // A sum, as compilers turn a packed `|` into two shuffles.
            writer.push(low.plus(isa.splat(low_word)), clashes);
        }
    }
    writer.end
}

/// The fillings of a group whose bits among `owed` are exactly `had`.
#[inline(always)]
fn select<'a, I: Isa, const WIDE: bool>(
    isa: I,
    group: [List<'_>; 2],
    owed: u64,
    had: u64,
    buffers: &'a mut [Buffer; 2],
) -> [List<'a>; 2] {
    // Padding has every bit, so it passes when all are wanted.
    let padding = if had == owed { group[0].lines.len() * LANES - group[0].len } else { 0 };
    let mut len = 0;
    for (list, buffer) in group.iter().zip(&mut *buffers).take(1 + usize::from(WIDE)) {
        let mut writer = buffer.writer(0, list.len + LANES);
        for (line, low) in list.lines.iter().zip(group[0].lines) {
            writer.push(isa.load(line), (isa.load(low) & isa.splat(owed)) ^ isa.splat(had));
        }
        len = writer.finish() - padding;
    }
    [buffers[0].list(0, len), buffers[usize::from(WIDE)].list(0, len)]
}
