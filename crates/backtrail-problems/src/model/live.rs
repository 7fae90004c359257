//! The positions that a variable still has.

/// The set bits of some words, ascending. It owns a copy, and allocates only for several words.
#[derive(Clone)]
pub struct Live {
    word: u64,
    /// The number of words passed.
    passed: u32,
    later: Option<Box<[u64]>>,
}

impl Live {
    pub(super) const NONE: Self = Self { word: 0, passed: 0, later: None };

    #[inline]
    pub(super) fn new(words: &[u64]) -> Self {
        Self { word: words[0], passed: 0, later: (words.len() > 1).then(|| words[1..].into()) }
    }

    #[inline]
    fn next_word(&mut self) -> Option<()> {
        self.word = *self.later.as_ref()?.get(self.passed as usize)?;
        self.passed += 1;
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
        let position = 64 * self.passed + self.word.trailing_zeros();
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

pub(super) fn count(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}
