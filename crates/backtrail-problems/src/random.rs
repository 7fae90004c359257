//! The random numbers behind a seed. Any change here changes every generated Sudoku and every sample.

/// SplitMix64.
pub(crate) struct Random(u64);

impl Random {
    /// The stream with this number, of those that the seed gives.
    pub(crate) fn new(seed: u64, number: u64) -> Self {
        // Mixing twice keeps neighbouring seeds and numbers from sharing a stream.
        Self(Self(Self(seed).next() ^ number).next())
    }

    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    /// The numbers below `count`, shuffled.
    pub(crate) fn order(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        for last in (1..count).rev() {
            order.swap(last, self.below(last + 1));
        }
        order
    }
}
