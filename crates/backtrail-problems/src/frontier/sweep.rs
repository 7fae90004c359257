//! The same count, breadth first: every distinct frontier at one vertex, then at the next.
//!
//! The search keeps the counts of all vertices at once, in a cache far larger than the processor's.
//! A sweep needs only two levels, so it is several times quicker and reaches larger boards. But it
//! has no path to save or to split.

use backtrail::{Bits, Count, Watch};

use super::PathCounting;
use super::degrees::Degrees;
use super::plan::{Plan, Step};
use super::step::Outcome;
use crate::Simd;

/// So many frontiers are expanded before their children are filed, which lets the cache misses
/// overlap.
const BATCH: usize = 64;
const BATCHES_PER_POLL: usize = 64;

/// A record is a frontier, and then these words: its degrees, and the two halves of its count.
const AFTER_FRONTIER: usize = 3;

impl PathCounting {
    /// Counts from the root by a direct method, telling `report` the share that is done. It gives
    /// `None` if told to stop, or if it would need more than `memory` bytes or 128-bit counts. A
    /// search has neither limit.
    pub fn sweep(
        &self,
        memory: usize,
        watch: &Watch<'_>,
        mut report: impl FnMut(f64),
    ) -> Option<Count> {
        let plan = &*self.plan;
        if plan.steps.is_empty() {
            return Some(u64::from(self.nodes[0].is_solution).into());
        }
        let stride = plan.words + AFTER_FRONTIER;
        let mut level = [&plan.first_frontier[..], &[0, 1, 0]].concat();
        let mut next = Level { records: Vec::new(), index: Vec::new(), stride, len: 0 };
        let (mut children, mut total, simd) = (Vec::new(), 0_u128, Simd::default());

        for (vertex, step) in plan.steps.iter().enumerate() {
            next.clear(level.len() / stride);
            for (number, batch) in level.chunks(BATCH * stride).enumerate() {
                if number % BATCHES_PER_POLL == 0 {
                    let within = (number * BATCH * stride) as f64 / level.len() as f64;
                    report((vertex as f64 + within) / plan.steps.len() as f64);
                    (!watch.should_stop()).then_some(())?;
                }
                children.clear();
                // One word is by far the commonest size, and gains much from being a constant.
                let whole = match plan.words {
                    1 => simd.enable(
                        #[inline(always)]
                        || plan.expand(1, vertex, step, batch, &mut children),
                    ),
                    words => plan.expand(words, vertex, step, batch, &mut children),
                };
                total = total.checked_add(whole?)?;
                let spare = memory.checked_sub(size_of_val(&level[..]))?;
                next.make_room(children.len(), spare, watch)?;
                match plan.words {
                    1 => simd.enable(
                        #[inline(always)]
                        || next.add_all(1, &children),
                    )?,
                    words => next.add_all(words, &children)?,
                }
            }
            std::mem::swap(&mut level, &mut next.records);
        }
        let total = Count::from_le_bytes(&total.to_le_bytes());
        Some(total * Count::from(1 + u64::from(plan.has_two_directions)))
    }
}

impl Plan {
    /// Appends the children of some records, and returns the number of paths that end here.
    #[inline(always)]
    fn expand(
        &self,
        words: usize,
        vertex: usize,
        step: &Step,
        records: &[u64],
        children: &mut Vec<u64>,
    ) -> Option<u128> {
        let (stride, mut whole) = (words + AFTER_FRONTIER, 0_u128);
        for record in records.chunks_exact(stride) {
            let (frontier, degrees) = (&record[..words], Degrees::unpack(record[words]));
            if self.is_infeasible(vertex as u32, frontier, degrees) {
                continue;
            }
            for way in Bits(self.ways(step, frontier)) {
                let (start, mut degrees) = (children.len(), degrees);
                children.extend_from_slice(record);
                let child = &mut children[start..][..stride];
                match self.take(step, way, &mut child[..words], &mut degrees) {
                    Outcome::Open => child[words] = degrees.moved_on().pack(),
                    Outcome::Whole => {
                        whole = whole.checked_add(count_in(record))?;
                        children.truncate(start);
                    }
                    Outcome::Dead => children.truncate(start),
                }
            }
        }
        Some(whole)
    }
}

/// Records with different frontiers, and a hash table of their numbers, from 1.
struct Level {
    records: Vec<u64>,
    index: Vec<u32>,
    stride: usize,
    len: usize,
}

impl Level {
    /// Empties it, for about `expected` records.
    fn clear(&mut self, expected: usize) {
        self.records.clear();
        self.index.clear();
        self.index.resize((3 * expected).max(4 * BATCH), 0);
        self.len = 0;
    }

    /// Gets ready for so many more words of records, within `memory` bytes.
    fn make_room(&mut self, words: usize, memory: usize, watch: &Watch<'_>) -> Option<()> {
        let most = self.len + words / self.stride;
        let slots = if 3 * most > 2 * self.index.len() { 3 * most } else { self.index.len() };
        let bytes = 8 * (self.records.len() + words) + 4 * slots;
        (bytes <= memory && most < u32::MAX as usize).then_some(())?;
        self.records.try_reserve(words).ok()?;
        if slots > self.index.len() {
            self.index.clear();
            self.index.resize(slots, 0);
            for (record, number) in self.records.chunks_exact(self.stride).zip(1..) {
                (number % (1 << 16) != 0 || !watch.should_stop()).then_some(())?;
                let mut slot = first_slot(&record[..self.stride - AFTER_FRONTIER], slots);
                while self.index[slot] != 0 {
                    slot = if slot + 1 == slots { 0 } else { slot + 1 };
                }
                self.index[slot] = number;
            }
        }
        Some(())
    }

    /// Files records, adding up the counts of equal frontiers unless one overflows.
    #[inline(always)]
    fn add_all(&mut self, words: usize, new: &[u64]) -> Option<()> {
        let (stride, slots) = (words + AFTER_FRONTIER, self.index.len());
        // With no branch to mispredict, this loop has many loads in flight at once.
        let first_word = |record: &[u64]| {
            let number = self.index[first_slot(&record[..words], slots)] as usize;
            self.records.get(number.saturating_sub(1) * stride).copied().unwrap_or(0)
        };
        std::hint::black_box(new.chunks_exact(stride).map(first_word).fold(0, |a, b| a ^ b));

        for record in new.chunks_exact(stride) {
            let mut slot = first_slot(&record[..words], slots);
            loop {
                let Some(number) = (self.index[slot] as usize).checked_sub(1) else {
                    self.records.extend_from_slice(record);
                    self.len += 1;
                    self.index[slot] = self.len as u32;
                    break;
                };
                let old = &mut self.records[number * stride..][..stride];
                if old[..words].iter().eq(&record[..words]) {
                    let count = count_in(old).checked_add(count_in(record))?;
                    old[words + 1..].copy_from_slice(&[count as u64, (count >> 64) as u64]);
                    break;
                }
                slot = if slot + 1 == slots { 0 } else { slot + 1 };
            }
        }
        Some(())
    }
}

#[inline(always)]
fn first_slot(frontier: &[u64], slots: usize) -> usize {
    let mix = |hash: u64, &word: &u64| {
        (hash ^ word ^ word >> 29)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(32)
            .wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    ((u128::from(frontier.iter().fold(0, mix)) * slots as u128) >> 64) as usize
}

#[inline(always)]
fn count_in(record: &[u64]) -> u128 {
    let &[low, high] = record.last_chunk().expect("a record ends with its count");
    u128::from(high) << 64 | u128::from(low)
}
