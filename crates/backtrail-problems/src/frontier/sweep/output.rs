//! What one thread adds to the next level.

use std::mem::{replace, take};

use backtrail::{Tally, add_tally};

use super::key::Key;
use super::level::{Level, Page};
use super::pool::Spares;

#[derive(Debug)]
pub(super) struct Output<'a> {
    /// The page that each part is filling. Its counts have `limbs` limbs.
    open: Vec<Vec<u64>>,
    pub limbs: usize,
    /// The pages that are finished, each with its part.
    pub closed: Vec<(usize, Page)>,
    pub closed_bytes: usize,
    /// The words of a key.
    key_words: usize,
    /// In all pages that have been closed since the last handover.
    records: usize,
    pub tally: Tally,
    pub spares: Spares<'a>,
}

impl<'a> Output<'a> {
    pub fn new(key_words: usize, spares: Spares<'a>) -> Self {
        let (open, closed, tally) = Default::default();
        Self { open, limbs: 1, closed, closed_bytes: 0, key_words, records: 0, tally, spares }
    }

    pub fn start(&mut self, parts: usize) {
        self.open.resize_with(parts, Vec::new);
    }

    #[inline(always)]
    pub fn push<K: Key>(&mut self, key: K, count: &[u64]) {
        // The high half of the hash picks the part, which leaves the low half for merging.
        let part = (((key.hash() >> 32) * self.open.len() as u64) >> 32) as usize;
        let words = K::WORDS + count.len();
        if self.open[part].capacity() - self.open[part].len() < words {
            self.turn_page(part, words);
        }
        self.open[part].extend((0..words).map(|index| match index.checked_sub(K::WORDS) {
            None => key.word(index),
            Some(limb) => count[limb],
        }));
    }

    #[cold]
    fn turn_page(&mut self, part: usize, words: usize) {
        let full = replace(&mut self.open[part], self.spares.take(words));
        self.close(part, full);
    }

    fn close(&mut self, part: usize, words: Vec<u64>) {
        if !words.is_empty() {
            let page = Page { limbs: self.limbs, words };
            self.records += page.records(self.key_words);
            self.closed_bytes += page.bytes();
            self.closed.push((part, page));
        }
    }

    pub fn close_all(&mut self) {
        for part in 0..self.open.len() {
            let words = take(&mut self.open[part]);
            self.close(part, words);
        }
    }

    pub fn hand_over(&mut self, level: &mut Level, tally: &mut Tally) {
        self.close_all();
        for (part, page) in self.closed.drain(..) {
            level.parts[part].push(page);
        }
        self.closed_bytes = 0;
        level.records += take(&mut self.records);
        add_tally(tally, take(&mut self.tally));
    }
}
