//! Counts the pairs of words, one from each of two lists, that share none of their low bits.
//!
//! Split one list on a bit. Its words with the bit can pair only with the other list's words
//! without it, which saves about a third of the pairs, and in neither part does the bit matter any
//! more. This repeats, likeliest clash first, until the list fits in a [`Block`].

use super::block::{Block, CAPACITY};
use super::kernel::Pacer;
use super::list::{Buffer, List};
use crate::simd::{Isa, LANES};

#[derive(Default)]
pub(super) struct Joiner {
    /// Two buffers for each level of splitting.
    levels: Vec<[Buffer; 2]>,
    block: Block,
}

impl Joiner {
    /// The number of pairs that have none of the lowest `bits` in common, unless told to stop.
    pub fn count<I: Isa>(
        &mut self,
        isa: I,
        [a, b]: [List<'_>; 2],
        bits: u32,
        limits: &super::kernel::Limits,
        pacer: &mut Pacer<'_>,
    ) -> Option<u64> {
        self.levels.resize_with(limits.splits, Default::default);
        let (probes, stored) = if a.len < b.len { (a, b) } else { (b, a) };
        let mut join =
            Join { isa, block: &mut self.block, pacer, block_len: limits.block_len.min(CAPACITY) };
        join.split(probes, stored, bits, &mut self.levels)
    }
}

struct Join<'a, 'w, I> {
    isa: I,
    block: &'a mut Block,
    pacer: &'a mut Pacer<'w>,
    block_len: usize,
}

impl<I: Isa> Join<'_, '_, I> {
    fn split(
        &mut self,
        probes: List<'_>,
        stored: List<'_>,
        bits: u32,
        levels: &mut [[Buffer; 2]],
    ) -> Option<u64> {
        if probes.len == 0 || stored.len <= self.block_len || bits == 0 || levels.is_empty() {
            return self.probe(probes, stored, bits);
        }
        let ([probe_buffer, stored_buffer], deeper) = levels.split_first_mut()?;
        let bit = bits - 1;

        let without = select(self.isa, stored, bit, false, stored_buffer);
        let count = self.split(probes, without, bit, deeper)?;

        let with = select(self.isa, stored, bit, true, stored_buffer);
        let fitting = select(self.isa, probes, bit, false, probe_buffer);
        Some(count + self.split(fitting, with, bit, deeper)?)
    }

    fn probe(&mut self, probes: List<'_>, stored: List<'_>, bits: u32) -> Option<u64> {
        let mut count = 0;
        if probes.len > 0 {
            for chunk in stored.words().chunks(CAPACITY) {
                self.pacer.spend(probes.len + CAPACITY)?;
                let first = (chunk.as_ptr() as usize - stored.lines.as_ptr() as usize) / 8 / LANES;
                let chunk = List::new(&stored.lines[first..], chunk.len());
                count += self.block.count(self.isa, probes, chunk, bits);
            }
        }
        Some(count)
    }
}

/// The words of `list` in which the bit number `bit` is `value`.
fn select<'a, I: Isa>(
    isa: I,
    list: List<'_>,
    bit: u32,
    value: bool,
    out: &'a mut Buffer,
) -> List<'a> {
    let len = isa.enable(
        #[inline(always)]
        || {
            let mut writer = out.writer(0, list.len);
            writer.push_where(isa, list, bit, value);
            writer.finish()
        },
    );
    out.list(0, len)
}
