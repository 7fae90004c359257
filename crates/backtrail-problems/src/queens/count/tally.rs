//! Counts the set bits of many vectors, with one population count for every eight.
//!
//! This is Harley and Seal's method: each bit position keeps a three-bit counter, spread over three
//! vectors and updated by logic alone, and only what overflows is counted.

use crate::simd::{Isa, Vector};

pub(super) struct Tally<V> {
    ones: V,
    twos: V,
    fours: V,
    /// The number of overflows, in each lane.
    eights: V,
    /// The number of bits that went past the counters, in each lane.
    strays: V,
    /// The positions at which a bit counts twice, if any.
    doubled: Option<V>,
}

impl<V: Vector> Tally<V> {
    #[inline(always)]
    pub fn new(isa: impl Isa<Vector = V>, doubled: Option<V>) -> Self {
        let zero = isa.splat(0);
        Self { ones: zero, twos: zero, fours: zero, eights: zero, strays: zero, doubled }
    }

    /// Adds the bits of the vector that `bits` gives for each of `words`.
    #[inline(always)]
    pub fn add_each(&mut self, words: &[u64], bits: impl Fn(u64) -> V) {
        let (octets, rest) = words.as_chunks();
        for &[a, b, c, d, e, f, g, h] in octets {
            let ab = self.ones.add_with_carry(bits(a), bits(b));
            let cd = self.ones.add_with_carry(bits(c), bits(d));
            let abcd = self.twos.add_with_carry(ab, cd);
            let ef = self.ones.add_with_carry(bits(e), bits(f));
            let gh = self.ones.add_with_carry(bits(g), bits(h));
            let efgh = self.twos.add_with_carry(ef, gh);
            let overflows = self.fours.add_with_carry(abcd, efgh);
            self.eights = self.add_ones(self.eights, overflows);
        }
        for &word in rest {
            self.strays = self.add_ones(self.strays, bits(word));
        }
    }

    #[inline(always)]
    pub fn total(&self) -> u64 {
        let mut sums = self.eights;
        for digit in [self.fours, self.twos, self.ones] {
            sums = self.add_ones(sums.shift_left(1), digit);
        }
        sums.to_line().0.iter().chain(&self.strays.to_line().0).sum()
    }

    #[inline(always)]
    fn add_ones(&self, sums: V, bits: V) -> V {
        match self.doubled {
            Some(doubled) => sums.add_ones(bits).add_ones(bits & doubled),
            None => sums.add_ones(bits),
        }
    }
}
