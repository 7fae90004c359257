//! The steps of the search, at one node of a table.

use super::bits;
use super::clashes::Finder;
use super::table::Table;
use crate::cover::path::{Move, Path};
use crate::simd::Isa;

pub(super) struct Node<'a, I> {
    pub table: &'a Table,
    pub clashes: Finder<'a, I>,
    pub live: &'a mut [u64],
    /// The options taken since the table was made.
    pub taken: &'a mut [u64],
    pub path: &'a mut Path,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Solved,
    /// Its moves are on offer, if it has any.
    Unsolved,
    /// It branches, and should do so in a smaller table.
    Roomy,
}

impl<I: Isa> Node<'_, I> {
    #[inline(always)]
    pub fn make(&mut self, step: Move) {
        match step {
            Move::Take(bit) => self.take(bit),
            Move::Skip(bit) => bits::remove(self.live, bit),
            Move::Leave(item) => self.close(item),
        }
    }

    /// Takes the options that items cannot do without, and offers the next moves.
    #[inline(always)]
    pub fn settle(&mut self) -> Verdict {
        while let Some((spare, slot)) = self.table.scarcest(self.clashes.isa, self.live, self.taken)
        {
            if spare < 0 {
                return Verdict::Unsolved;
            }
            if spare > 0 {
                return self.offer(slot);
            }
            self.take(lowest(self.table.live_in(slot, self.live)));
        }
        if self.live.iter().all(|&word| word == 0) {
            return Verdict::Solved;
        }
        self.offer_unneeded();
        Verdict::Unsolved
    }

    #[inline(always)]
    fn take(&mut self, bit: u32) {
        let (matrix, option) = (self.clashes.matrix, self.table.options[bit as usize]);
        bits::remove_all(self.live, self.clashes.of_option(bit, self.taken.len()));
        bits::insert(self.taken, bit);
        self.path.taken.push(option);
        if matrix.counted_end > 0 {
            for &item in matrix.counted.get(option) {
                let room = &mut self.clashes.sparse.items[item as usize].room;
                *room -= 1;
                if *room == 0 {
                    self.close(item);
                }
            }
        }
    }

    #[inline(always)]
    fn close(&mut self, item: u32) {
        bits::remove_all(self.live, self.clashes.of_counted_item(item, self.taken.len()));
    }

    #[inline(always)]
    fn offer(&mut self, slot: usize) -> Verdict {
        let words = self.live.len();
        if words > 1 && bits::count(self.live.iter().copied()) <= 64 * (words / 2) {
            return Verdict::Roomy;
        }
        let (item, options) = (self.table.items[slot], self.table.live_in(slot, self.live));
        if self.clashes.sparse.items[item as usize].room > 1 {
            self.path.offer_both(lowest(options), true);
        } else {
            self.path.offer_each(item, true, bits::members(options));
        }
        Verdict::Unsolved
    }

    /// Every need is met, but there is room for more.
    #[inline(always)]
    fn offer_unneeded(&mut self) {
        let bit = lowest(self.live.iter().copied());
        let item = self.clashes.matrix.first_primary(self.table.options[bit as usize]);
        if self.clashes.sparse.items[item as usize].room > 1 {
            return self.path.offer_both(bit, false);
        }
        let column = self.clashes.of_counted_item(item, self.live.len());
        let options = column.iter().zip(&*self.live).map(|(column, live)| column & live);
        self.path.offer_each(item, false, bits::members(options));
    }
}

/// The lowest member of a set that has one.
#[inline(always)]
fn lowest(words: impl Iterator<Item = u64>) -> u32 {
    let mut bit = 0;
    for word in words {
        bit += word.trailing_zeros();
        if word != 0 {
            break;
        }
    }
    bit
}
