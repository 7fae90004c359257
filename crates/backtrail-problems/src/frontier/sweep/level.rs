//! The frontiers after some step, each with its count.
//!
//! A level is plain data. A *record* is a key and then a count, in as many words, or *limbs*, as the
//! largest count needs. Records are appended to the *part* that their hash picks, so equal keys meet
//! in one part, and each part can be merged alone, within the processor's cache.

use std::mem::{replace, take};

use super::key::Key;
use crate::poll::Poller;

const PAGE_WORDS: usize = 1 << 9;
const RECORDS_PER_PART: usize = 1 << 12;
/// Writing to more places at once would miss the cache every time.
const MOST_PARTS: usize = 1 << 11;

type Page = Vec<u64>;

/// The pages that are not in use. The last one freed is the first reused, while it is in the cache.
#[derive(Debug, Default)]
pub(super) struct Pool {
    free: Vec<Page>,
    /// Of all pages, in use or not.
    pub bytes: usize,
}

impl Pool {
    fn page(&mut self, least_words: usize) -> Page {
        let mut page = self.free.pop().unwrap_or_default();
        self.bytes -= 8 * page.capacity();
        page.clear();
        page.reserve_exact(least_words.next_multiple_of(PAGE_WORDS));
        self.bytes += 8 * page.capacity();
        page
    }
}

/// Records in no order, some of which may have the same key.
#[derive(Debug, Default)]
pub(super) struct Part {
    last: Page,
    full: Vec<Page>,
}

impl Part {
    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.full.iter().chain([&self.last])
    }

    pub fn words(&self) -> usize {
        self.pages().map(Vec::len).sum()
    }

    pub fn clear(&mut self, pool: &mut Pool) {
        pool.free.append(&mut self.full);
        pool.free.extend(Some(take(&mut self.last)).filter(|page| page.capacity() > 0));
    }

    /// A page with room for so many more words.
    #[inline(always)]
    fn room(&mut self, words: usize, pool: &mut Pool) -> &mut Page {
        if self.last.capacity() - self.last.len() < words {
            self.turn_page(words, pool);
        }
        &mut self.last
    }

    #[cold]
    fn turn_page(&mut self, words: usize, pool: &mut Pool) {
        let page = replace(&mut self.last, pool.page(words));
        self.full.extend(Some(page).filter(|page| page.capacity() > 0));
    }
}

#[derive(Debug, Default)]
pub(super) struct Level {
    pub parts: Vec<Part>,
    pub limbs: usize,
}

impl Level {
    /// Gets an empty level ready for about so many records.
    pub fn prepare(&mut self, records: usize, limbs: usize) {
        self.parts
            .resize_with(records.div_ceil(RECORDS_PER_PART).clamp(1, MOST_PARTS), Part::default);
        self.limbs = limbs;
    }

    pub fn records<K: Key>(&self) -> usize {
        self.parts.iter().map(Part::words).sum::<usize>() / (K::WORDS + self.limbs)
    }

    #[inline(always)]
    pub fn push<K: Key>(&mut self, key: K, count: &[u64], pool: &mut Pool) {
        // The high half of the hash picks the part, which leaves the low half for merging.
        let part = ((key.hash() >> 32) * self.parts.len() as u64) >> 32;
        let words = K::WORDS + count.len();
        let page = self.parts[part as usize].room(words, pool);
        page.extend((0..words).map(|index| match index.checked_sub(K::WORDS) {
            None => key.word(index),
            Some(limb) => count[limb],
        }));
    }

    /// Gives every count another limb, or `None` if told to stop.
    pub fn widen<K: Key>(&mut self, pool: &mut Pool, poller: &mut Poller<'_>) -> Option<()> {
        let words = K::WORDS + self.limbs;
        for part in &mut self.parts {
            poller.spend(part.words())?;
            let mut old = take(part);
            for record in old.pages().flat_map(|page| page.chunks_exact(words)) {
                let page = part.room(words + 1, pool);
                page.extend_from_slice(record);
                page.push(0);
            }
            old.clear(pool);
        }
        self.limbs += 1;
        Some(())
    }
}
