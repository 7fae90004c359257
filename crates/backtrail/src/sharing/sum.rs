//! An exact sum that stays in machine words for as long as it can.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::Count;

#[derive(Clone, Default)]
pub(super) struct Sum {
    small: u128,
    large: Option<Box<BigUint>>,
}

impl Sum {
    #[inline]
    pub fn add(&mut self, count: u128) {
        match self.small.checked_add(count) {
            Some(sum) => self.small = sum,
            None => self.add_large(&count.into()),
        }
    }

    #[inline]
    pub fn add_count(&mut self, count: &Count) {
        match count.0.to_u128() {
            Some(count) => self.add(count),
            None => self.add_large(&count.0),
        }
    }

    #[inline]
    pub fn absorb(&mut self, other: Self) {
        self.add(other.small);
        if let Some(large) = other.large {
            self.add_large(&large);
        }
    }

    #[cold]
    fn add_large(&mut self, count: &BigUint) {
        **self.large.get_or_insert_default() += count;
    }

    /// The sum, if it has never outgrown 128 bits.
    #[inline]
    pub fn small(&self) -> Option<u128> {
        self.large.is_none().then_some(self.small)
    }

    pub fn to_count(&self) -> Count {
        Count(self.large.as_deref().unwrap_or(&BigUint::ZERO) + self.small)
    }
}
