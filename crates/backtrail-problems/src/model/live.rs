//! The positions that a variable still has.

use std::vec;

/// A bit for each, in words that follow `skipped` words of zeros. The last word is not zero.
#[derive(Clone, Copy)]
pub(super) struct Positions<'a> {
    pub skipped: usize,
    pub words: &'a [u64],
}

/// The same positions, ascending. It owns a copy, and allocates only for several words.
#[derive(Clone)]
pub struct Live {
    word: u64,
    /// The position of its lowest bit.
    base: u32,
    later: Option<Box<vec::IntoIter<u64>>>,
}

impl Positions<'_> {
    #[inline(always)]
    pub fn iter(self) -> Live {
        let later = (self.words.len() > 1).then(|| copied(&self.words[1..]));
        Live { word: self.words[0], base: 64 * self.skipped as u32, later }
    }

    #[inline]
    pub fn count(self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn last(self) -> Option<u32> {
        Some(
            self.words.last()?.checked_ilog2()? + 64 * (self.skipped + self.words.len() - 1) as u32,
        )
    }
}

impl Live {
    pub(super) const NONE: Self = Self { word: 0, base: 0, later: None };

    #[inline]
    fn next_word(&mut self) -> Option<()> {
        (self.word, self.base) = (self.later.as_mut()?.next()?, self.base + 64);
        Some(())
    }
}

impl Iterator for Live {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        while self.word == 0 {
            self.next_word()?;
        }
        let position = self.base + self.word.trailing_zeros();
        self.word &= self.word - 1;
        Some(position)
    }

    fn nth(&mut self, mut skip: usize) -> Option<u32> {
        while let Some(rest) = skip.checked_sub(self.word.count_ones() as usize) {
            (skip, self.word) = (rest, 0);
            self.next_word()?;
        }
        (0..skip).for_each(|_| self.word &= self.word - 1);
        self.next()
    }
}

#[cold]
fn copied(words: &[u64]) -> Box<vec::IntoIter<u64>> {
    Box::new(Vec::from(words).into_iter())
}
