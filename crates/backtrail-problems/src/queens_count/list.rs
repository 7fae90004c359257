//! Lists of words, and the one vector operation that builds them all: filtering.
//!
//! A list is padded to whole lines with a word that no filter lets through, so no loop has a tail.

use crate::simd::{Isa, LANES, Line, Vector};

/// The number of bits that a word may use. The last one marks padding.
pub(super) const WORD_BITS: u32 = 63;

const PADDING: u64 = 1 << WORD_BITS;

/// A finished list.
#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    pub lines: &'a [Line],
    /// The number of words, without the padding.
    pub len: usize,
}

impl<'a> List<'a> {
    /// The list of `len` words that starts at `lines`.
    #[inline(always)]
    pub fn new(lines: &'a [Line], len: usize) -> Self {
        Self { lines: &lines[..len.div_ceil(LANES)], len }
    }

    #[inline(always)]
    pub fn words(self) -> &'a [u64] {
        &Line::words(self.lines)[..self.len]
    }
}

/// Memory for lists. It grows on demand and is kept from call to call.
#[derive(Default)]
pub(super) struct Buffer(Vec<Line>);

impl Buffer {
    /// A writer that keeps the first `start` words, with room for `more` and their padding.
    #[inline(always)]
    pub fn writer(&mut self, start: usize, more: usize) -> Writer<'_> {
        let lines = (start + more) / LANES + 2;
        if self.0.len() < lines {
            self.grow(lines);
        }
        Writer { words: Line::words_mut(&mut self.0), end: start }
    }

    /// The list of `len` words from the word `start`, which begins a line.
    #[inline(always)]
    pub fn list(&self, start: usize, len: usize) -> List<'_> {
        List::new(&self.0[start / LANES..], len)
    }

    #[cold]
    fn grow(&mut self, lines: usize) {
        self.0.resize(lines, Line::default());
    }
}

/// Appends to a list.
pub(super) struct Writer<'a> {
    words: &'a mut [u64],
    /// The index in the buffer of the next word.
    pub end: usize,
}

impl Writer<'_> {
    #[inline(always)]
    pub fn push(&mut self, word: u64) {
        self.words[self.end] = word;
        self.end += 1;
    }

    /// Appends the union of `word` with each word of `list` that shares no bit with it.
    #[inline(always)]
    pub fn push_unions<I: Isa>(&mut self, isa: I, list: List<'_>, word: u64) {
        let (clashes, word) = (isa.splat(word | PADDING), isa.splat(word));
        for line in list.lines {
            let words = isa.load(line);
            self.end += (words | word).compress(words & clashes, self.window());
        }
    }

    /// Appends each word of `list` in which the bit number `bit` is `value`.
    #[inline(always)]
    pub fn push_where<I: Isa>(&mut self, isa: I, list: List<'_>, bit: u32, value: bool) {
        let (tested, wanted) = (isa.splat(1 << bit | PADDING), isa.splat(u64::from(value) << bit));
        for line in list.lines {
            let words = isa.load(line);
            self.end += words.compress((words ^ wanted) & tested, self.window());
        }
    }

    /// Pads the list, and returns where it ended. The next list starts on a new line.
    #[inline(always)]
    pub fn finish(&mut self) -> usize {
        let end = self.end;
        *self.window() = [PADDING; LANES];
        self.end = end.next_multiple_of(LANES);
        end
    }

    #[inline(always)]
    fn window(&mut self) -> &mut [u64; LANES] {
        self.words[self.end..].first_chunk_mut().expect("the writer was given room")
    }
}
