//! Sets of the frontiers in a batch, a bit for each. One operation then decides for all of them.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

const WORDS: usize = 8;

/// The most frontiers in a batch.
pub(super) const LANES: usize = 64 * WORDS;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub [u64; WORDS]);

impl Lanes {
    pub const NONE: Self = Self([0; WORDS]);

    /// The keys that pass a test.
    #[inline(always)]
    pub fn of<K: Copy>(keys: &[K], test: impl Fn(K) -> bool) -> Self {
        let mut lanes = Self::NONE;
        let (whole, rest) = keys.as_chunks::<64>();
        // A known length lets the compiler use vectors throughout.
        for (word, keys) in lanes.0.iter_mut().zip(whole) {
            *word = passing(keys, &test);
        }
        if !rest.is_empty() {
            lanes.0[whole.len()] = passing(rest, &test);
        }
        lanes
    }

    #[inline(always)]
    pub fn first(len: usize) -> Self {
        Self(from_fn(|word| !u64::MAX.unbounded_shl(len.saturating_sub(64 * word) as u32)))
    }

    /// These, or none.
    #[inline(always)]
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
}

#[inline(always)]
fn passing<K: Copy>(keys: &[K], test: impl Fn(K) -> bool) -> u64 {
    let mut word = 0;
    for (lane, &key) in keys.iter().enumerate() {
        word |= u64::from(test(key)) << lane;
    }
    word
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}

/// A count for each lane, as the lanes where it has reached one, two and three.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AtLeast {
    pub one: Lanes,
    pub two: Lanes,
    pub three: Lanes,
}

impl AtLeast {
    #[inline(always)]
    pub fn add(&mut self, lanes: Lanes) {
        self.three = self.three | self.two & lanes;
        self.two = self.two | self.one & lanes;
        self.one = self.one | lanes;
    }
}
