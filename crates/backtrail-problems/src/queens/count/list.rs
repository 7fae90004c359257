//! Lists of words, and the vector operation that builds them.
//!
//! A list is padded to whole lines with a word that clashes with every other, so no loop has a tail.

use crate::simd::{LANES, Line, Vector};

/// The word that stands for no filling at all. It clashes with every word that has a queen.
pub(super) const NOTHING: u64 = u64::MAX;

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

    /// The first `len` words, to be written in any order.
    pub fn words_mut(&mut self, len: usize) -> &mut [u64] {
        &mut self.writer(0, len).words[..len]
    }

    #[inline(always)]
    pub fn lines(&self) -> &[Line] {
        &self.0
    }

    #[inline(always)]
    pub fn list(&self, first_line: usize, len: usize) -> List<'_> {
        List::new(&self.0[first_line..], len)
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
    /// Appends the lanes of `words` in which `reject` is zero.
    #[inline(always)]
    pub fn push<V: Vector>(&mut self, words: V, reject: V) {
        self.end += words.compress(reject, self.window());
    }

    /// Pads the list with at least one word, and returns where it ended. The next list starts on a
    /// new line.
    #[inline(always)]
    pub fn finish(&mut self) -> usize {
        let end = self.end;
        *self.window() = [NOTHING; LANES];
        self.end = (end / LANES + 1) * LANES;
        end
    }

    #[inline(always)]
    fn window(&mut self) -> &mut [u64; LANES] {
        // The loop-invariant part is apart, to leave one comparison in a caller's loop.
        assert!(self.words.len() >= LANES);
        assert!(self.end <= self.words.len() - LANES, "the writer was given too little room");
        self.words[self.end..].first_chunk_mut().expect("checked above")
    }
}
