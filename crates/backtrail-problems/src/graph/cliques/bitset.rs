//! Sets of small numbers as words, and matrices whose rows are such sets.

use backtrail::Bits;

/// The set of the numbers below `len`, in `width` words.
#[inline(always)]
pub fn below(len: usize, width: usize) -> impl Iterator<Item = u64> {
    (0..width).map(move |word| match len.saturating_sub(64 * word) {
        bits @ 0..64 => (1 << bits) - 1,
        _ => u64::MAX,
    })
}

#[inline(always)]
pub fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

#[inline(always)]
pub fn remove(set: &mut [u64], member: usize) {
    set[member / 64] &= !(1 << (member % 64));
}

#[inline(always)]
pub fn contains(set: &[u64], member: usize) -> bool {
    set[member / 64] >> (member % 64) & 1 == 1
}

#[inline(always)]
pub fn is_empty(set: &[u64]) -> bool {
    set.iter().fold(0, |any, word| any | word) == 0
}

#[inline(always)]
pub fn count(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

#[inline(always)]
pub fn count_common(one: &[u64], other: &[u64]) -> usize {
    one.iter().zip(other).map(|(one, other)| (one & other).count_ones() as usize).sum()
}

/// The members of a set that is given word by word, ascending.
#[inline(always)]
pub fn members(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    let of_word = |(at, word)| Bits(word).map(move |bit| 64 * at + bit as usize);
    words.into_iter().enumerate().flat_map(of_word)
}

/// The members of both sets, ascending.
#[inline(always)]
pub fn common(one: &[u64], other: &[u64]) -> impl Iterator<Item = usize> {
    members(one.iter().zip(other).map(|(one, other)| one & other))
}

/// Rows of bits, end to end.
#[derive(Clone, Debug, Default)]
pub struct Matrix {
    /// The words in a row.
    pub width: usize,
    pub words: Vec<u64>,
}

impl Matrix {
    /// A matrix of zeros.
    pub fn new(rows: usize, width: usize) -> Self {
        Self { width, words: vec![0; rows * width] }
    }

    /// Makes it a matrix of zeros, in the memory that it has.
    pub fn reset(&mut self, rows: usize, width: usize) {
        self.width = width;
        self.words.clear();
        self.words.resize(rows * width, 0);
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, column: usize) {
        insert(&mut self.words, row * self.width * 64 + column);
    }
}
