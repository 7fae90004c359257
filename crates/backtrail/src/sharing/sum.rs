//! An exact sum that stays in machine words for as long as it can.

use crate::Count;

#[derive(Default)]
pub(super) struct Sum {
    small: u128,
    large: Option<Box<Count>>,
}

impl Sum {
    #[inline]
    pub fn add(&mut self, count: u128) {
        match self.small.checked_add(count) {
            Some(sum) => self.small = sum,
            None => self.add_large(&Count::from_u128(count)),
        }
    }

    #[inline]
    pub fn add_count(&mut self, count: &Count) {
        match count.to_u128() {
            Some(count) => self.add(count),
            None => self.add_large(count),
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
    fn add_large(&mut self, count: &Count) {
        self.large.get_or_insert_default().add_ref(count);
    }

    /// The sum, if it has never outgrown 128 bits.
    #[inline]
    pub fn small(&self) -> Option<u128> {
        self.large.is_none().then_some(self.small)
    }

    pub fn to_count(&self) -> Count {
        let mut count = Count::from_u128(self.small);
        self.large.iter().for_each(|large| count.add_ref(large));
        count
    }
}
