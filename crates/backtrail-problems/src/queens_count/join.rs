//! Counts the pairs of words, one from each of two lists, that share none of their low bits.
//!
//! Both lists are sorted by a key: the highest of those bits, which are the likeliest to clash. The
//! longer list is then cut into blocks. Neighbours have much the same key, so the words of a block
//! all have some key bits in common, and every run of the other list with one of those bits can be
//! passed over. Only the remaining runs probe the block.

use super::block::{Block, CAPACITY};
use super::kernel::Limits;
use super::list::List;
use super::pacer::Pacer;
use super::sort::{Key, Sorter};
use crate::simd::{Isa, LANES};

#[derive(Default)]
pub(super) struct Joiner {
    sorters: [Sorter; 2],
    block: Block,
}

impl Joiner {
    /// The number of pairs that have none of the lowest `bits` in common, unless told to stop.
    pub fn count<I: Isa>(
        &mut self,
        isa: I,
        [a, b]: [List<'_>; 2],
        bits: u32,
        limits: &Limits,
        pacer: &mut Pacer<'_>,
    ) -> Option<u64> {
        let (short, long) = if a.len < b.len { (a, b) } else { (b, a) };
        let runs = if long.len > limits.unsorted_len { short.len / limits.run_len + 1 } else { 1 };
        let key_bits = runs.ilog2().min(bits);
        let key = Key { shift: bits - key_bits, bits: key_bits };

        let [short_sorter, long_sorter] = &mut self.sorters;
        let probes = short_sorter.sort(isa, short, key);
        pacer.spend(short.len)?;
        let stored = long_sorter.sort(isa, long, key).list;

        let mut count = 0;
        for start in (0..stored.len).step_by(CAPACITY) {
            pacer.spend(probes.list.len + CAPACITY)?;
            let words = List::new(&stored.lines[start / LANES..], CAPACITY.min(stored.len - start));
            count += self.block.count(isa, words, probes);
        }
        Some(count)
    }
}
