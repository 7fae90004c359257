//! Adding up the counts of equal keys in one part of a level.

use std::hint::select_unpredictable;

use super::key::Key;
use super::level::Page;

/// A table up to this size is kept very sparse, since a collision costs more than clearing it.
const SPARSE_SLOTS: usize = 1 << 16;

/// The distinct keys of a part, and their counts. Index 0 is unused, and marks an empty slot.
#[derive(Debug)]
pub(super) struct Merged<K> {
    keys: Vec<K>,
    counts: Vec<u64>,
    table: Vec<u32>,
    end: usize,
}

impl<K: Key> Merged<K> {
    pub fn new() -> Self {
        Self { keys: Vec::new(), counts: Vec::new(), table: Vec::new(), end: 1 }
    }

    /// How many records can be merged in so many bytes, their pages included.
    pub fn most_records(bytes: usize, limbs: usize) -> usize {
        (bytes / (16 * (K::WORDS + limbs) + 16)).min(1 << 30)
    }

    pub fn keys(&self) -> &[K] {
        &self.keys[1..self.end]
    }

    pub fn counts(&self, limbs: usize) -> &[u64] {
        &self.counts[limbs..self.end * limbs]
    }

    /// Returns whether every sum fitted its limbs.
    #[inline(always)]
    pub fn merge(&mut self, pages: &[Page], records: usize, limbs: usize) -> bool {
        self.keys.resize(self.keys.len().max(records + 1), K::ZERO);
        self.counts.clear();
        self.counts.resize((records + 1) * limbs, 0);
        self.table.clear();
        self.table.resize(slots(records), 0);

        let (keys, counts, table) = (&mut self.keys[..], &mut self.counts[..], &mut self.table[..]);
        let (mask, mut end, mut has_overflowed) = (table.len() - 1, 1, false);
        for page in pages {
            for record in page.words.chunks_exact(K::WORDS + limbs) {
                // Whether a key is new cannot be predicted. So it is always written after the
                // others, and an empty slot finds it there.
                let key = K::load(record);
                keys[end] = key;
                let mut slot = key.hash() as usize & mask;
                let index = loop {
                    let index = select_unpredictable(table[slot] == 0, end, table[slot] as usize);
                    if keys[index] == key {
                        break index;
                    }
                    slot = (slot + 1) & mask;
                };
                table[slot] = index as u32;
                end += usize::from(index == end);
                has_overflowed |= add(&mut counts[index * limbs..][..limbs], &record[K::WORDS..]);
            }
        }
        self.end = end;
        !has_overflowed
    }
}

fn slots(records: usize) -> usize {
    (8 * records).min(SPARSE_SLOTS).max(2 * records).next_power_of_two()
}

/// Returns the carry.
#[inline(always)]
fn add(sum: &mut [u64], term: &[u64]) -> bool {
    let mut carry = false;
    for (sum, &term) in sum.iter_mut().zip(term) {
        let wide = u128::from(*sum) + u128::from(term) + u128::from(carry);
        (*sum, carry) = (wide as u64, wide >> 64 != 0);
    }
    carry
}
