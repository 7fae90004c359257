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
        let key = Key { shift: shared.bits - key_bits, bits: key_bits };

        let [short_sorter, long_sorter] = &mut self.sorters;
        let probes = short_sorter.sort(isa, short, key);
        poller.spend(short.len)?;
        let stored = long_sorter.sort(isa, long, key).list.words();

        // Marks are the highest bits of a key, so the words without one come first.
        let marked_keys = 1 << (key_bits - shared.marks);
        let (plain, marked) =
            stored.split_at(stored.partition_point(|&word| key.of(word) < marked_keys));
        let mut count = 0;
        for (words, doubled_from) in [(plain, usize::MAX), (marked, marked_keys)] {
            for block in words.chunks(CAPACITY) {
                poller.spend(probes.list.len + CAPACITY)?;
                count += self.block.count(isa, block, probes, doubled_from);
            }
        }
        Some(count)
    }
}
