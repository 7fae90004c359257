//! Drawing the ranks of a sample, and finding the stretch of the tree that holds each.

use std::collections::HashMap;

use num_bigint::BigUint;

use crate::cancel::StopCondition;
use crate::task::Task;
use crate::{Count, Error, Stop};

/// A sample is held in memory, with some hundred bytes for each solution while it is drawn.
const LARGEST_SAMPLE: u64 = 10_000_000;

/// A stretch of the tree, and the solutions that are wanted from it, last first.
pub(super) struct Stretch {
    pub task: Task,
    pub wanted: Vec<Wanted>,
}

pub(super) struct Wanted {
    /// The solutions to pass over, after the wanted one before it or from the start of the stretch.
    pub gap: BigUint,
    /// Its place in the sample.
    pub place: usize,
}

/// So many different numbers below `total`, or all of them, in random order. It is the start of a
/// Fisher–Yates shuffle, which keeps only the entries that have moved.
pub(super) fn draw(
    total: &Count,
    size: usize,
    seed: u64,
    stop_condition: &StopCondition,
) -> Result<Vec<BigUint>, Stop> {
    let size = total.to_u64().unwrap_or(u64::MAX).min(size as u64);
    if size > LARGEST_SAMPLE {
        return Err(
            Error::new(format_args!("a sample has at most {LARGEST_SAMPLE} solutions")).into()
        );
    }
    let (mut random, mut moved) = (fastrand::Rng::with_seed(seed), HashMap::new());
    let mut ranks = Vec::new();
    for place in 0..size {
        if place % 1024 == 0 {
            stop_condition.check()?;
        }
        let other = below(&(&total.0 - place), &mut random) + place;
        let own = moved.remove(&BigUint::from(place)).unwrap_or_else(|| place.into());
        ranks.push(match other == place.into() {
            true => own,
            false => moved.insert(other.clone(), own).unwrap_or(other),
        });
    }
    Ok(ranks)
}

/// Draws as many bits as `end` has until they are less than it, so that no number is favoured.
fn below(end: &BigUint, random: &mut fastrand::Rng) -> BigUint {
    let words = end.bits().div_ceil(32);
    loop {
        let digits = (0..words).map(|_| (random.u64(..) >> 32) as u32).collect();
        let number = BigUint::new(digits) >> (32 * words - end.bits());
        if number < *end {
            return number;
        }
    }
}

/// Deals the `ranks` to the slices of a count, each a task with the solutions found from its start.
pub(super) fn stretches(mut slices: Vec<(Task, Count)>, ranks: Vec<BigUint>) -> Vec<Stretch> {
    slices.sort_unstable_by(|(one, _), (other, _)| one.path.cmp(&other.path));
    let mut ranks = Vec::from_iter(ranks.into_iter().zip(0..));
    ranks.sort_unstable_by(|one, other| other.cmp(one));

    let (mut stretches, mut end) = (Vec::new(), BigUint::ZERO);
    for (task, found) in slices {
        let (mut next, mut wanted) = (end.clone(), Vec::new());
        end += found.0;
        while let Some((rank, place)) = ranks.pop_if(|(rank, _)| *rank < end) {
            wanted.push(Wanted { gap: &rank - next, place });
            next = rank + 1u8;
        }
        if !wanted.is_empty() {
            wanted.reverse();
            stretches.push(Stretch { task, wanted });
        }
    }
    stretches
}
