//! Counts the pairs of words, one from each of two lists, that share none of their low bits.
//!
//! Both lists are sorted by a key: the highest of those bits, which are the likeliest to clash. The
//! longer list is then cut into blocks. Neighbours have much the same key, so the words of a block
//! all have some key bits in common, and every run of the other list with one of those bits can be
//! passed over. Only the remaining runs probe the block.

use super::block::{Block, CAPACITY};
use super::kernel::Limits;
use super::list::List;
use super::sort::{Key, Sorter};
use super::squares::Shared;
use crate::poll::Poller;
use crate::simd::Isa;

#[derive(Default)]
pub(super) struct Joiner {
    sorters: [Sorter; 2],
    block: Block,
}

impl Joiner {
    /// The number of pairs that have no shared bit in common, unless told to stop. Those in which
    /// both words have a mark are counted twice.
    pub fn count<I: Isa>(
        &mut self,
        isa: I,
        [a, b]: [List<'_>; 2],
        shared: Shared,
        limits: &Limits,
        poller: &mut Poller<'_>,
    ) -> Option<u64> {
        let (short, long) = if a.len < b.len { (a, b) } else { (b, a) };
        let runs = if long.len > limits.unsorted_len { short.len / limits.run_len + 1 } else { 1 };
        let key_bits = runs.ilog2().clamp(shared.marks, shared.bits);
        let key = Key { shift: shared.bits - key_bits, bits: key_bits, marks: shared.marks };

        let [short_sorter, long_sorter] = &mut self.sorters;
        let probes = short_sorter.sort(isa, short, key, 0);
        poller.spend(short.len)?;
        // Marks clash less than the rest of the key, so a block gains less by sharing one.
        let stored = long_sorter.sort(isa, long, key, key.marks).list.words();

        let mut count = 0;
        for block in stored.chunks(CAPACITY) {
            poller.spend(probes.list.len + CAPACITY)?;
            count += self.block.count(isa, block, probes);
        }
        Some(count)
    }
}
