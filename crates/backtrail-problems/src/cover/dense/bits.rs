//! Sets of options, as slices of words.

use std::iter;

#[inline(always)]
pub(super) fn insert(set: &mut [u64], bit: u32) {
    set[bit as usize / 64] |= 1 << (bit % 64);
}

#[inline(always)]
pub(super) fn remove(set: &mut [u64], bit: u32) {
    set[bit as usize / 64] &= !(1 << (bit % 64));
}

#[inline(always)]
pub(super) fn remove_all(set: &mut [u64], others: &[u64]) {
    set.iter_mut().zip(others).for_each(|(word, other)| *word &= !other);
}

#[inline(always)]
pub(super) fn count(words: impl Iterator<Item = u64>) -> usize {
    words.map(|word| word.count_ones() as usize).sum()
}

/// The members, ascending.
#[inline(always)]
pub(super) fn members(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = u32> {
    let mut word = words.next().unwrap_or(0);
    let mut base = 0;
    iter::from_fn(
        #[inline(always)]
        move || {
            while word == 0 {
                (word, base) = (words.next()?, base + 64);
            }
            Some(base + pop_lowest(&mut word))
        },
    )
}

#[inline(always)]
pub(super) fn pop_lowest(word: &mut u64) -> u32 {
    let bit = word.trailing_zeros();
    *word &= word.wrapping_sub(1);
    bit
}
