//! The key under which equal subtrees share a count.
//!
//! What is left to solve is the live options, and how often each primary item has been used. If
//! every item is to be covered exactly once, the second tells the first, and is the whole key.

use smallvec::{SmallVec, smallvec};

use super::matrix::Matrix;

/// An instance whose keys would be longer has none.
const MOST_WORDS: usize = 256;

pub(super) struct KeyLayout {
    /// The words at the start that hold a bit for each option.
    live_words: usize,
    words: usize,
    fields: Vec<Field>,
}

/// Where an item's uses are counted, up to the number past which they no longer matter.
#[derive(Clone, Copy, Default)]
struct Field {
    word: usize,
    one: u64,
    mask: u64,
    full: u64,
}

impl KeyLayout {
    pub fn new(matrix: &Matrix) -> Option<Self> {
        let live_words = if matrix.is_plain { 0 } else { matrix.options.len().div_ceil(64) };
        let (mut fields, mut bit) = (Vec::new(), 64 * live_words);
        for (item, number) in matrix.items.iter().zip(0..) {
            let can_fill = item.upper > 1 && (item.upper as usize) < matrix.degree(number);
            let most = if can_fill { item.upper } else { item.lower } as u64;
            let width = (u64::BITS - most.leading_zeros()) as usize;
            if bit % 64 + width > 64 {
                bit = bit.next_multiple_of(64);
            }
            let (word, one) = (bit / 64, 1 << (bit % 64));
            let field = Field { word, one, mask: ((1 << width) - 1) * one, full: most * one };
            fields.push(if most == 0 { Field::default() } else { field });
            bit += width;
            (bit <= 64 * MOST_WORDS).then_some(())?;
        }
        Some(Self { live_words, words: bit.div_ceil(64).max(1), fields })
    }

    pub fn has_live_options(&self) -> bool {
        self.live_words > 0
    }

    /// The key for these `taken` options, with none live.
    pub fn of_uses(&self, matrix: &Matrix, taken: &[u32]) -> SmallVec<[u64; 8]> {
        let mut key: SmallVec<_> = smallvec![0; self.words];
        let words = key.as_mut_slice();
        for entry in taken.iter().flat_map(|&option| matrix.options.get(option)) {
            let Field { word, one, mask, full } = self.fields[entry.item as usize];
            words[word] += if words[word] & mask < full { one } else { 0 };
        }
        key
    }
}
