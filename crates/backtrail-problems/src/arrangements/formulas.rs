//! How many arrangements there are of a multiset, given as the number of copies of each value.
//!
//! A function that takes a watch returns `None` if it is told to stop.

use std::iter;

use backtrail::Watch;
use num_bigint::BigUint;
use num_traits::{One, Zero};

/// Work on fewer terms than this is over too soon to be worth a look at the clock.
const FEW_TERMS: usize = 32;

/// Numbers of up to so many bits multiply in about a tenth of a second.
const MOST_BITS: u64 = 1 << 22;

/// Dividing by a product of more factors takes too long to go without a look at the clock.
const MOST_DIVISORS: usize = 4096;

fn poll(watch: &Watch<'_>, terms: usize) -> Option<()> {
    (terms < FEW_TERMS || !watch.should_stop()).then_some(())
}

/// Multiplies by halves, as big integers multiply fastest when they are of a size.
fn product(factors: &[usize], watch: &Watch<'_>) -> Option<BigUint> {
    if factors.len() < FEW_TERMS {
        return Some(factors.iter().product());
    }
    let (left, right) = factors.split_at(factors.len() / 2);
    let (left, right) = (product(left, watch)?, product(right, watch)?);
    poll(watch, factors.len())?;
    multiply(&left, &right, watch)
}

/// Nothing can interrupt one multiplication, so a long one is split in three by Karatsuba's method.
fn multiply(a: &BigUint, b: &BigUint, watch: &Watch<'_>) -> Option<BigUint> {
    let half = a.bits().max(b.bits()) / 2;
    if half < MOST_BITS / 2 {
        return Some(a * b);
    }
    let multiply = |a: &BigUint, b: &BigUint| {
        if watch.should_stop() { None } else { multiply(a, b, watch) }
    };
    let mask = (BigUint::one() << half) - 1u8;
    let [(a_high, a_low), (b_high, b_low)] = [a, b].map(|number| (number >> half, number & &mask));
    let (high, low) = (multiply(&a_high, &b_high)?, multiply(&a_low, &b_low)?);
    let middle = multiply(&(a_high + a_low), &(b_high + b_low))? - &high - &low;
    Some((((high << half) + middle) << half) + low)
}

/// n! / (n − k)!, the sequences of `k` out of `n` different items, for k ≤ n.
pub(super) fn falling(n: usize, k: usize, watch: &Watch<'_>) -> Option<BigUint> {
    product(&Vec::from_iter(n - k + 1..=n), watch)
}

/// The orders of a whole multiset: n! over the factorial of each multiplicity.
pub(super) fn multinomial(copies: &[usize], watch: &Watch<'_>) -> Option<BigUint> {
    let mut copies = copies.to_vec();
    copies.sort_unstable();
    // The largest factorial cancels.
    copies.pop().map_or(Some(BigUint::one()), |most| {
        let others = Vec::from_iter(copies.iter().flat_map(|&copies| 1..=copies));
        if others.len() > MOST_DIVISORS {
            copies.push(most);
            return product(&prime_factors_of_multinomial(&copies), watch);
        }
        Some(falling(most + others.len(), others.len(), watch)? / product(&others, watch)?)
    })
}

/// By Legendre's formula for the power of a prime in a factorial. `copies` is ascending.
fn prime_factors_of_multinomial(copies: &[usize]) -> Vec<usize> {
    let items = copies.iter().sum();
    let (mut is_composite, mut factors) = (vec![false; items + 1], Vec::new());
    for prime in 2..=items {
        if is_composite[prime] {
            continue;
        }
        (prime.saturating_mul(prime)..=items).step_by(prime).for_each(|at| is_composite[at] = true);
        let power_in_factorial = |n: usize| -> usize {
            iter::successors(Some(n / prime), |&rest| (rest > 0).then(|| rest / prime)).sum()
        };
        let with_prime = copies.iter().rev().take_while(|&&copies| copies >= prime);
        let cancelled: usize = with_prime.map(|&copies| power_in_factorial(copies)).sum();
        factors.extend(iter::repeat_n(prime, power_in_factorial(items) - cancelled));
    }
    factors
}

/// The sequences of each length that can be drawn from a multiset.
#[derive(Clone)]
pub(super) struct Sequences {
    by_length: Vec<BigUint>,
}

impl Sequences {
    /// Counts those of up to `length` items.
    pub fn new(copies: &[usize], length: usize, watch: &Watch<'_>) -> Option<Self> {
        let singles = copies.iter().filter(|&&copies| copies == 1).count();
        let mut by_length = vec![BigUint::one()];
        for shorter in 0..length {
            poll(watch, length)?;
            by_length.push(&by_length[shorter] * singles.saturating_sub(shorter));
        }
        for &copies in copies.iter().filter(|&&copies| copies > 1) {
            for old in (0..length).rev() {
                let mut ways = by_length[old].clone();
                if ways.is_zero() {
                    continue;
                }
                for added in 1..=copies.min(length - old) {
                    if added % FEW_TERMS == 1 {
                        poll(watch, length)?;
                    }
                    interleave_one_more(&mut ways, old, added);
                    by_length[old + added] += &ways;
                }
            }
        }
        Some(Self { by_length })
    }

    /// The number of the longest sequences.
    pub fn count(&self) -> &BigUint {
        self.by_length.last().expect("the empty sequence is counted")
    }

    /// The ways to go on after starting with a value that has `copies` copies.
    ///
    /// Only the sequences that use all those copies are lost. They are found by running the loop
    /// of [`new`](Self::new) backwards, which gives the sequences that do without the value.
    pub fn after(&self, copies: usize, watch: &Watch<'_>) -> Option<Self> {
        let mut by_length = self.by_length[..self.by_length.len() - 1].to_vec();
        let mut without = by_length[..by_length.len().saturating_sub(copies)].to_vec();
        for old in 0..without.len() {
            poll(watch, without.len())?;
            let mut ways = std::mem::take(&mut without[old]);
            for added in 1..=copies {
                interleave_one_more(&mut ways, old, added);
                if let Some(longer) = without.get_mut(old + added) {
                    *longer -= &ways;
                }
            }
            by_length[old + copies] -= ways;
        }
        Some(Self { by_length })
    }
}

/// There are C(old + added, added) ways to put `added` equal items among `old` others. This steps
/// a multiple of that number up from `added − 1`.
fn interleave_one_more(ways: &mut BigUint, old: usize, added: usize) {
    *ways *= old + added;
    if added > 1 {
        *ways /= added;
    }
}

/// The selections from a multiset, in which order does not matter.
pub(super) enum Selections {
    /// The coefficients of the product of (1 − x^(copies + 1)) / (1 − x) over the values.
    BySize(Vec<BigUint>),
    /// That product at x = 1.
    OfAnySize(BigUint),
}

impl Selections {
    /// Counts those of `size` items, which is at most all of them, or those of any size.
    pub fn new(copies: &[usize], size: Option<usize>, watch: &Watch<'_>) -> Option<Self> {
        let Some(size) = size else {
            let options = Vec::from_iter(copies.iter().map(|copies| copies + 1));
            return product(&options, watch).map(Self::OfAnySize);
        };
        let terms = smaller_side(copies.iter().sum(), size) + 1;
        let mut by_size = vec![BigUint::zero(); terms];
        by_size[0] = BigUint::one();
        let mut selections = Self::BySize(by_size);
        for &copies in copies {
            poll(watch, terms)?;
            selections.change(0, copies);
        }
        Some(selections)
    }

    /// The number of selections of the size asked for, or of a smaller one, now that the multiset
    /// holds `items` items. No more may be left out than at first.
    pub fn count(&self, items: usize, size: Option<usize>) -> &BigUint {
        match self {
            Self::BySize(by_size) => &by_size[smaller_side(items, size.unwrap_or(0))],
            Self::OfAnySize(count) => count,
        }
    }

    /// Changes the number of copies of one value.
    pub fn change(&mut self, from: usize, to: usize) {
        match self {
            Self::BySize(by_size) => {
                for size in from + 1..by_size.len() {
                    let (smaller, rest) = by_size.split_at_mut(size);
                    rest[0] += &smaller[size - (from + 1)];
                }
                for size in (to + 1..by_size.len()).rev() {
                    let (smaller, rest) = by_size.split_at_mut(size);
                    rest[0] -= &smaller[size - (to + 1)];
                }
            }
            Self::OfAnySize(count) => {
                *count *= to + 1;
                *count /= from + 1;
            }
        }
    }
}

/// To pick some items is to leave out the others, and the smaller number takes less counting.
fn smaller_side(items: usize, size: usize) -> usize {
    size.min(items - size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_multiplication_is_right_and_can_be_stopped() {
        let (a, b) = ((BigUint::one() << MOST_BITS) - 3u8, (BigUint::from(7u8) << MOST_BITS) + 5u8);
        let expected = ((&a * 7u8) << MOST_BITS) + &a * 5u8;
        assert!(multiply(&a, &b, &Watch::never()) == Some(expected));
        assert!(multiply(&a, &b, &Watch::new(&|| true)).is_none());
    }

    #[test]
    fn a_long_multinomial_is_the_quotient_of_its_factorials() {
        let factorial = |n: usize| (1..=n).product::<BigUint>();
        let copies = [3000, 1, 4099, 2, 2, 1201];
        let expected =
            factorial(copies.iter().sum()) / copies.map(factorial).iter().product::<BigUint>();
        assert!(multinomial(&copies, &Watch::never()) == Some(expected));
    }
}
