//! The memory of pages, which is used again and again.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::level::Page;
use super::lock;

const PAGE_WORDS: usize = 1 << 9;
/// A thread takes and returns so many empty pages at a time.
const BATCH: usize = 64;

/// What the threads share.
#[derive(Debug, Default)]
pub(super) struct Pool {
    free: Mutex<Vec<Vec<u64>>>,
    /// Of the pages that are not in `free`.
    bytes: AtomicUsize,
}

impl Pool {
    pub fn bytes_in_use(&self) -> usize {
        self.bytes.load(Relaxed)
    }
}

/// One thread's empty pages. The last one freed is the first reused, while it is in the cache.
#[derive(Debug)]
pub(super) struct Spares<'a> {
    pool: &'a Pool,
    free: Vec<Vec<u64>>,
}

impl<'a> Spares<'a> {
    pub fn new(pool: &'a Pool) -> Self {
        Self { pool, free: Vec::new() }
    }

    pub fn take(&mut self, least_words: usize) -> Vec<u64> {
        if self.free.is_empty() {
            let mut shared = lock(&self.pool.free);
            let start = shared.len().saturating_sub(BATCH);
            self.free.extend(shared.drain(start..));
            self.pool.bytes.fetch_add(bytes_of(&self.free), Relaxed);
        }
        let mut words = self.free.pop().unwrap_or_default();
        let had = words.capacity();
        if had < least_words {
            words.reserve_exact(least_words.next_multiple_of(PAGE_WORDS));
            self.pool.bytes.fetch_add(8 * (words.capacity() - had), Relaxed);
        }
        words
    }

    pub fn give(&mut self, Page { mut words, .. }: Page) {
        words.clear();
        self.free.push(words);
        if self.free.len() >= 3 * BATCH {
            self.pool.bytes.fetch_sub(bytes_of(&self.free[..BATCH]), Relaxed);
            lock(&self.pool.free).extend(self.free.drain(..BATCH));
        }
    }

    /// The same records as `page`, with counts of so many limbs.
    pub fn widen(&mut self, page: Page, key_words: usize, limbs: usize, into: &mut Vec<Page>) {
        let (old, new) = (key_words + page.limbs, key_words + limbs);
        for records in page.words.chunks(old * (PAGE_WORDS / new).max(1)) {
            let mut words = self.take(records.len() / old * new);
            for record in records.chunks_exact(old) {
                words.extend_from_slice(record);
                words.resize(words.len() + new - old, 0);
            }
            into.push(Page { limbs, words });
        }
        self.give(page);
    }
}

fn bytes_of(pages: &[Vec<u64>]) -> usize {
    pages.iter().map(|page| 8 * page.capacity()).sum()
}
