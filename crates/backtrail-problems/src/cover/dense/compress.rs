//! Packing the bits of a set that a mask selects, planned once for many sets.

use super::bits;
use crate::simd::{Isa, LANES, Line};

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

    /// Packs many sets, each of which has a word in the same lane of successive `lines`. Each group of
    /// `starts` tells where their first words are, and fills an equal share of `packed`, which is zero.
    #[inline(always)]
    pub fn apply_to_lanes(
        &self,
        isa: impl Isa,
        lines: &[Line],
        starts: &[[usize; LANES]],
        packed: &mut [Line],
    ) {
        let words = self.kept.len().div_ceil(64);
        for &Piece { mask, from, to, shift } in &self.pieces {
            let source = Line::words(&lines[from.into()..]);
            for (group, starts) in starts.iter().enumerate() {
                let line = &mut packed[group * words + usize::from(to)];
                for (word, &start) in line.0.iter_mut().zip(starts) {
                    *word |= isa.extract(source[start], mask) << shift;
                }
            }
        }
    }

    /// Packs the set at the start of `whole`.
    #[inline(always)]
    pub fn apply(&self, isa: impl Isa, whole: &[u64], packed: &mut [u64]) {
        let (mut word, mut at) = (0, 0);
        for &Piece { mask, from, to, shift } in &self.pieces {
            if usize::from(to) != at {
                (packed[at], word, at) = (word, 0, at + 1);
            }
            word |= isa.extract(whole[usize::from(from)], mask) << shift;
        }
        packed[at] = word;
    }
}
