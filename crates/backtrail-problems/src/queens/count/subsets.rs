//! The sets of bits of one size, in rising order, with a jump to any of them.

use std::iter;

use backtrail::Bits;

/// Each way to add a fixed number of the bits of `optional` to those of `required`.
#[derive(Clone, Debug, Default)]
pub(super) struct Subsets {
    required: u64,
    optional: u64,
    /// The optional bits of the next set.
    chosen: u64,
    remaining: u64,
}

impl Subsets {
    /// The sets of `size` bits that hold all of `required`, and otherwise only bits of `optional`.
    #[inline]
    pub fn new(required: u64, optional: u64, size: u32) -> Self {
        debug_assert_eq!(required & optional, 0);
        let Some(extra) = size.checked_sub(required.count_ones()) else { return Self::default() };
        let remaining = binomial(optional.count_ones(), extra);
        Self { required, optional, chosen: lowest(optional, extra), remaining }
    }

    /// Moves on by `skip` sets, fewer than remain. A set's rank is the sum of C(place, i) over its
    /// i-th bits, so the bits of a rank can be found greedily from the top.
    fn jump(&mut self, skip: u64) {
        let (places, mut size) = (self.optional.count_ones(), self.chosen.count_ones());
        self.remaining -= skip;
        let mut rank = binomial(places, size) - self.remaining;
        let mut unseen = self.optional;
        self.chosen = 0;
        for place in (0..places).rev() {
            let bit = 1 << unseen.ilog2();
            unseen ^= bit;
            if let Some(rest) = rank.checked_sub(binomial(place, size)) {
                self.chosen |= bit;
                (rank, size) = (rest, size - 1);
            }
        }
    }
}

impl Iterator for Subsets {
    type Item = u64;

    #[inline(always)]
    fn next(&mut self) -> Option<u64> {
        self.remaining = self.remaining.checked_sub(1)?;
        let set = self.chosen;
        // Gosper's step: the lowest run of bits carries one place up, and its rest drops down.
        let carried = (set | !self.optional).wrapping_add(set & set.wrapping_neg()) & self.optional;
        let dropped = (set & !carried).count_ones().saturating_sub(1);
        self.chosen = carried | lowest(self.optional, dropped);
        Some(self.required | set)
    }

    #[inline]
    fn nth(&mut self, skip: usize) -> Option<u64> {
        if skip as u64 >= self.remaining {
            self.remaining = 0;
        } else if skip > 0 {
            self.jump(skip as u64);
        }
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = usize::try_from(self.remaining).ok();
        (len.unwrap_or(usize::MAX), len)
    }
}

/// Every subset of `set`, from itself down to zero.
#[inline(always)]
pub(super) fn subsets_of(set: u64) -> impl Iterator<Item = u64> {
    iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

/// The `count` lowest bits of `set`.
#[inline]
fn lowest(set: u64, count: u32) -> u64 {
    Bits(set).take(count as usize).fold(0, |bits, bit| bits | 1 << bit)
}

fn binomial(n: u32, k: u32) -> u64 {
    if k > n {
        return 0;
    }
    let (n, k) = (u128::from(n), u128::from(k.min(n - k)));
    (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1)) as u64
}
