//! A counting sort that brings together the words with the same key.

use super::list::{Buffer, List};
use crate::simd::Isa;

/// Neighbouring words tend to share a key, and would queue for its counter. So each key has this
/// many, used by turns.
const WAYS: usize = 4;

/// The bits of a word by which it is sorted.
#[derive(Clone, Copy)]
pub(super) struct Key {
    /// The number of bits below the key.
    pub shift: u32,
    pub bits: u32,
    /// How many of its highest bits are marks.
    pub marks: u32,
}

/// A list in which the words with each key form a run.
#[derive(Clone, Copy)]
pub(super) struct Sorted<'a> {
    pub list: List<'a>,
    pub key: Key,
    /// The start and end of each key's run.
    runs: &'a [(u32, u32)],
}

#[derive(Default)]
pub(super) struct Sorter {
    buffer: Buffer,
    counters: Vec<[u32; WAYS]>,
    runs: Vec<(u32, u32)>,
}

impl Key {
    #[inline(always)]
    pub fn mask(self) -> usize {
        (1 << self.bits) - 1
    }

    #[inline(always)]
    pub fn of(self, word: u64) -> usize {
        word.wrapping_shr(self.shift) as usize & self.mask()
    }

    /// The key with this rank in a Gray code in which the `minor` highest bits vary fastest.
    #[inline(always)]
    fn at(self, rank: usize, minor: u32) -> usize {
        let code = rank ^ rank >> 1;
        (code >> minor | code << (self.bits - minor)) & self.mask()
    }
}

impl<'a> Sorted<'a> {
    #[inline(always)]
    pub fn run(self, key: usize) -> &'a [u64] {
        let (start, end) = self.runs[key];
        &self.list.words()[start as usize..end as usize]
    }
}

impl Sorter {
    /// Sorts the keys as a Gray code does, so that neighbouring runs differ in only one key bit.
    /// The `minor` highest bits count least.
    pub fn sort<'a, I: Isa>(
        &'a mut self,
        isa: I,
        list: List<'a>,
        key: Key,
        minor: u32,
    ) -> Sorted<'a> {
        self.runs.clear();
        self.runs.resize(1 << key.bits, (0, list.len as u32));
        if key.bits == 0 {
            return Sorted { list, key, runs: &self.runs };
        }
        self.counters.clear();
        self.counters.resize(1 << key.bits, [0; WAYS]);
        let (runs, counters) = (&mut self.runs[..], &mut self.counters[..]);
        let sorted = self.buffer.words_mut(list.len);
        isa.enable(
            #[inline(always)]
            move || {
                let counters = &mut counters[..=key.mask()];
                by_turns(list.words(), |way, word| counters[key.of(word)][way] += 1);

                let mut end = 0;
                for rank in 0..runs.len() {
                    let (key, start) = (key.at(rank, minor), end);
                    for counter in &mut counters[key] {
                        (*counter, end) = (end, end + *counter);
                    }
                    runs[key] = (start, end);
                }

                by_turns(list.words(), |way, word| {
                    let counter = &mut counters[key.of(word)][way];
                    let place = *counter as usize;
                    *counter += 1;
                    sorted[place] = word;
                });
            },
        );
        Sorted { list: self.buffer.list(0, list.len), key, runs: &self.runs }
    }
}

/// Visits each word, with the number of the counter that it is to use.
#[inline(always)]
fn by_turns(words: &[u64], mut visit: impl FnMut(usize, u64)) {
    let (rounds, rest) = words.as_chunks::<WAYS>();
    for round in rounds {
        for (way, &word) in round.iter().enumerate() {
            visit(way, word);
        }
    }
    for &word in rest {
        visit(0, word);
    }
}
