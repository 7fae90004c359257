//! The steps of the search, at one node of a table.

use super::bits;
use super::clashes::Finder;
use super::table::{FEW_WORDS, Scan, Table};
use crate::cover::path::{Move, offer_both, offer_each};
use crate::simd::{Isa, Vector};

pub(super) struct Node<'a, 'b, I> {
    pub table: &'a Table,
    pub clashes: &'a mut Finder<'b, I>,
    pub live: &'a mut [u64],
    /// The options taken since the table was made.
    pub taken: &'a mut [u64],
    pub moves: &'a mut Vec<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Solved,
    Dead,
    /// Its moves are on offer.
    Branched,
    /// It branches, and should do so in a smaller table.
    Compress,
}

impl<I: Isa> Node<'_, '_, I> {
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
        let (table, isa) = (self.table, self.clashes.isa);
        while self.live.iter().any(|&word| word != 0) {
            if self.live.len() > 1 && table.has_bare_item(isa, self.live, self.taken) {
                return Verdict::Dead;
            }
            let Some(Scan { spare, slot, forced }) = table.scan(isa, self.live, self.taken) else {
                return self.offer_unneeded();
            };
            match (spare, &*self.live) {
                (..0, _) => return Verdict::Dead,
                (1.., _) => return self.offer(slot),
                (0, &[live]) => {
                    // If one of these rules out another, the next scan finds the item left short.
                    let mut forced = forced.union() & live;
                    while forced != 0 {
                        self.take(forced.trailing_zeros());
                        forced &= self.live[0];
                    }
                }
                (0, _) => self.take(lowest(table.live_in(slot, self.live))),
            }
        }
        if table.scan(isa, &[], self.taken).is_none() { Verdict::Solved } else { Verdict::Dead }
    }

    #[inline(always)]
    fn take(&mut self, bit: u32) {
        let matrix = self.clashes.matrix;
        if matrix.is_plain && self.live.len() <= FEW_WORDS {
            self.table.remove_neighbours(self.clashes.isa, bit, self.live);
        } else {
            bits::remove_all(self.live, self.clashes.of_option(bit, self.taken.len()));
        }
        bits::insert(self.taken, bit);
        if matrix.counted_end > 0 {
            for &item in matrix.counted.get(self.table.options[bit as usize]) {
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
            return Verdict::Compress;
        }
        let (item, options) = (self.table.items[slot], self.table.live_in(slot, self.live));
        if self.clashes.sparse.items[item as usize].room > 1 {
            offer_both(self.moves, lowest(options), true);
        } else {
            offer_each(self.moves, item, true, bits::members(options));
        }
        Verdict::Branched
    }

    /// Every need is met, but there is room for more.
    #[inline(always)]
    fn offer_unneeded(&mut self) -> Verdict {
        let bit = lowest(self.live.iter().copied());
        let item = self.clashes.matrix.first_primary(self.table.options[bit as usize]);
        if self.clashes.sparse.items[item as usize].room > 1 {
            offer_both(self.moves, bit, false);
            return Verdict::Branched;
        }
        let column = self.clashes.of_counted_item(item, self.live.len());
        let options = column.iter().zip(&*self.live).map(|(column, live)| column & live);
        offer_each(self.moves, item, false, bits::members(options));
        Verdict::Branched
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
