//! Packing the bits of a set that a mask selects, planned once for many sets.

use super::bits;
use crate::simd::Isa;

#[derive(Clone, Default)]
pub(super) struct Compression {
    /// The selected bits, ascending.
    pub kept: Vec<u32>,
    pieces: Vec<Piece>,
}

/// Bits of one word that all go to one word.
#[derive(Clone, Copy)]
struct Piece {
    mask: u64,
    from: u16,
    to: u16,
    shift: u32,
}

impl Compression {
    #[inline(always)]
    pub fn plan(&mut self, mask: &[u64]) {
        self.kept.clear();
        self.pieces.clear();
        for (&mask, from) in mask.iter().zip(0..).filter(|&(&mask, _)| mask != 0) {
            let (first, base) = (self.kept.len(), 64 * u32::from(from));
            let mut rest = mask;
            self.kept.extend((0..mask.count_ones()).map(|_| base + bits::pop_lowest(&mut rest)));
            let (to, shift) = ((first / 64) as u16, first as u32 % 64);
            // What does not fit starts the next word.
            let late = self.kept.get(first / 64 * 64 + 64).map_or(0, |bit| u64::MAX << (bit % 64));
            self.pieces.push(Piece { mask: mask & !late, from, to, shift });
            if late != 0 {
                self.pieces.push(Piece { mask: mask & late, from, to: to + 1, shift: 0 });
            }
        }
    }

    /// Packs the set whose words `get` gives. The last value that `put` gets for a word is whole.
    #[inline(always)]
    pub fn apply(
        &self,
        isa: impl Isa,
        get: impl Fn(usize) -> u64,
        mut put: impl FnMut(usize, u64),
    ) {
        let mut packed = 0;
        for &Piece { mask, from, to, shift } in &self.pieces {
            let earlier = if shift == 0 { 0 } else { packed };
            packed = earlier | isa.extract(get(from.into()), mask) << shift;
            put(to.into(), packed);
        }
    }
}
