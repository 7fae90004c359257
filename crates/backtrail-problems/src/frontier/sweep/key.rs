//! A frontier, packed into as few words as hold it.
//!
//! A key is a row of equal fields, and then the length of the pieces so far if that matters. Each
//! vertex on the frontier has a field, whose number is its *code*. The field holds the code of the
//! far end of the vertex's piece of path. So an unused vertex holds its own code, and joining two
//! pieces is the same two reads and two writes whatever they are.

use std::array::from_fn;

/// The value of a vertex that can take no more edges, and of a field that no vertex has.
/// The field with this number says which free ends are taken.
pub(super) const FULL: u32 = 0;
/// The far end is an end of the whole path. The field with this number is scratch space.
pub(super) const END: u32 = 1;
pub(super) const FIRST_CODE: u32 = 2;

/// The widest key, whose fields are bytes.
pub(super) type Widest = [u64; 9];

/// Where things are in a key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// The number of fields.
    pub codes: u32,
    pub field_bits: u32,
    pub field_mask: u32,
    pub code_mask: u32,
    /// The bit of a field that marks the first vertex of a directed piece, or 0.
    pub needs_in: u32,
    pub length_shift: u32,
    pub length_mask: u32,
    /// The words that a key needs.
    pub words: u32,
}

impl Layout {
    pub fn new(codes: u32, is_directed: bool, most_length: u32) -> Self {
        let bits_for = |most: u32| u32::BITS - most.leading_zeros();
        let (code_bits, length_bits) = (bits_for(codes - 1), bits_for(most_length));
        let mut field_bits = code_bits + u32::from(is_directed);
        let mut length_shift = codes * field_bits;
        if length_shift + length_bits > u128::BITS {
            // In an array, nothing may straddle two words.
            (field_bits, length_shift) = (8, (8 * codes).next_multiple_of(32));
        }
        Self {
            codes,
            field_bits,
            field_mask: (1 << field_bits) - 1,
            code_mask: (1 << code_bits) - 1,
            needs_in: u32::from(is_directed) << code_bits,
            length_shift: if length_bits == 0 { 0 } else { length_shift },
            length_mask: ((1_u64 << length_bits) - 1) as u32,
            words: (length_shift + length_bits).div_ceil(u64::BITS),
        }
    }

    #[inline(always)]
    pub fn get<K: Key>(self, key: K, code: u32) -> u32 {
        key.bits_from(code * self.field_bits) & self.field_mask
    }

    /// The key that is empty but for one field.
    #[inline(always)]
    pub fn only<K: Key>(self, code: u32, value: u32) -> K {
        K::shifted(value, code * self.field_bits)
    }

    /// All the bits of a field.
    #[inline(always)]
    pub fn field<K: Key>(self, code: u32) -> K {
        self.only(code, self.field_mask)
    }

    #[inline(always)]
    pub fn set<K: Key>(self, key: K, code: u32, value: u32) -> K {
        key.without(self.field(code)).plus(self.only(code, value))
    }

    #[inline(always)]
    pub fn length<K: Key>(self, key: K) -> u32 {
        key.bits_from(self.length_shift) & self.length_mask
    }
}

/// A row of bits.
pub(super) trait Key: Copy + Eq + Send + Sync {
    const WORDS: usize;
    const ZERO: Self;

    fn shifted(value: u32, shift: u32) -> Self;
    fn bits_from(self, shift: u32) -> u32;
    fn without(self, bits: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn word(self, index: usize) -> u64;
    fn load(words: &[u64]) -> Self;

    #[inline(always)]
    fn hash(self) -> u64 {
        (0..Self::WORDS).fold(0, |hash, index| {
            let product = u128::from(hash ^ self.word(index)) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
    }
}

macro_rules! integer_key {
    ($type:ty) => {
        impl Key for $type {
            const WORDS: usize = size_of::<Self>() / 8;
            const ZERO: Self = 0;

            #[inline(always)]
            fn shifted(value: u32, shift: u32) -> Self {
                Self::from(value) << shift
            }

            #[inline(always)]
            fn bits_from(self, shift: u32) -> u32 {
                (self >> shift) as u32
            }

            #[inline(always)]
            fn without(self, bits: Self) -> Self {
                self & !bits
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self + other
            }

            #[inline(always)]
            fn word(self, index: usize) -> u64 {
                (self >> (64 * index)) as u64
            }

            #[inline(always)]
            fn load(words: &[u64]) -> Self {
                (0..Self::WORDS).map(|index| Self::from(words[index]) << (64 * index)).sum()
            }
        }
    };
}

integer_key!(u64);
integer_key!(u128);

impl<const N: usize> Key for [u64; N] {
    const WORDS: usize = N;
    const ZERO: Self = [0; N];

    fn shifted(value: u32, shift: u32) -> Self {
        from_fn(|index| u64::from(value) << (shift % 64) & mask(index == shift as usize / 64))
    }

    fn bits_from(self, shift: u32) -> u32 {
        (self[shift as usize / 64] >> (shift % 64)) as u32
    }

    fn without(self, bits: Self) -> Self {
        from_fn(|index| self[index] & !bits[index])
    }

    fn plus(self, other: Self) -> Self {
        from_fn(|index| self[index] + other[index])
    }

    fn word(self, index: usize) -> u64 {
        self[index]
    }

    fn load(words: &[u64]) -> Self {
        from_fn(|index| words[index])
    }
}

fn mask(is_set: bool) -> u64 {
    u64::from(is_set).wrapping_neg()
}
