//! A set of small numbers as a list of choices.

/// The positions of the set bits of a word, lowest first: the fastest kind of
/// [`Choices`](crate::Problem::Choices).
///
/// ```
/// assert!(backtrail::Bits(0b10110).eq([1, 2, 4]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bits(pub u64);

impl Iterator for Bits {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Bits {}
