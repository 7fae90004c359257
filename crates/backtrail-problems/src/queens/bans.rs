//! Banned squares as sparse rows of bits.

use crate::Square;

/// The banned squares, 64 to a word. Words with none are left out.
#[derive(Debug)]
pub(super) struct Bans {
    /// Where each row starts in `words`, up to the end of the last row with a ban.
    starts: Vec<usize>,
    /// The index of a word in its row, and its bits.
    words: Vec<(usize, u64)>,
}

impl Bans {
    pub fn new(squares: impl Iterator<Item = Square>) -> Self {
        let mut squares: Vec<Square> = squares.collect();
        squares.sort_unstable();
        let (mut starts, mut words) = (Vec::new(), Vec::new());
        for word in squares.chunk_by(|a, b| a.row == b.row && a.column / 64 == b.column / 64) {
            let bits = word.iter().fold(0, |bits, square| bits | 1 << (square.column % 64));
            starts.resize(word[0].row + 1, words.len());
            words.push((word[0].column / 64, bits));
        }
        starts.push(words.len());
        Self { starts, words }
    }

    /// The banned squares among the 64 of `row` from column `64 * index`.
    #[inline]
    pub fn word(&self, row: usize, index: usize) -> u64 {
        let Some(&[start, end]) = self.starts.get(row..row + 2) else { return 0 };
        let words = &self.words[start..end];
        words.binary_search_by_key(&index, |word| word.0).map_or(0, |found| words[found].1)
    }

    #[inline]
    pub fn contains(&self, row: usize, column: usize) -> bool {
        self.word(row, column / 64) >> (column % 64) & 1 == 1
    }
}
