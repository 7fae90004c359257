//! Sets of options, as slices of words.

use std::iter;

use crate::simd::Isa;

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
            let bit = base + word.trailing_zeros();
            word &= word - 1;
            Some(bit)
        },
    )
}

/// Packs the bits of `words` that `mask` selects, and hands out each word of the result in turn.
#[inline(always)]
pub(super) fn squeeze(
    isa: impl Isa,
    words: impl Iterator<Item = u64>,
    mask: &[u64],
    mut put: impl FnMut(usize, u64),
) {
    let (mut packed, mut filled, mut index) = (0, 0, 0);
    for (word, &mask) in words.zip(mask) {
        let (bits, width) = (isa.extract(word, mask), mask.count_ones());
        packed |= bits << filled;
        if filled + width >= 64 {
            put(index, packed);
            (packed, index) = (bits >> 1 >> (63 - filled), index + 1);
        }
        filled = (filled + width) % 64;
    }
    if filled > 0 {
        put(index, packed);
    }
}
