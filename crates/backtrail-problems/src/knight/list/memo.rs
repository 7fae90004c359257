//! The endings of the latest positions.
//!
//! Most look-ups fail, and most that succeed are for a recent position. So the entries are kept in
//! order of age, behind an index that is small enough to stay in the processor's cache.

use super::bitboard::Position;
use super::trie::Tree;

pub(super) struct Memo {
    /// An entry's place in the low bits, and a part of its hash in the others.
    index: Vec<u32>,
    entries: Vec<Entry>,
    oldest: usize,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    unvisited: u64,
    head: u32,
    endings: Tree,
}

impl Memo {
    /// Room for `1 << bits` positions.
    pub fn new(bits: usize) -> Self {
        Self { index: vec![0; 1 << bits], entries: vec![Entry::default(); 1 << bits], oldest: 0 }
    }

    pub fn clear(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.unvisited = 0);
    }

    #[inline]
    pub fn get(&self, position: &Position) -> Option<Tree> {
        let (slot, tag) = self.hash(position);
        // A wrong tag leaves high bits set, which are past the end.
        let entry = self.entries.get((self.index[slot] ^ tag) as usize)?;
        (entry.unvisited == position.unvisited && entry.head == position.head)
            .then_some(entry.endings)
    }

    #[inline]
    pub fn insert(&mut self, position: &Position, endings: Tree) {
        let (slot, tag) = self.hash(position);
        self.index[slot] = tag | self.oldest as u32;
        self.entries[self.oldest] =
            Entry { unvisited: position.unvisited, head: position.head, endings };
        self.oldest = (self.oldest + 1) & (self.entries.len() - 1);
    }

    #[inline]
    fn hash(&self, position: &Position) -> (usize, u32) {
        let key = position.unvisited ^ u64::from(position.head) << 58;
        let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
        let (hash, mask) =
            ((product >> 64) as u32 ^ (product >> 32) as u32, self.index.len() as u32 - 1);
        ((hash & mask) as usize, hash & !mask)
    }
}
