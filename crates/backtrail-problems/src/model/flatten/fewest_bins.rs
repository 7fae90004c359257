//! A lower bound on the bins that some items need, which sees the room that large items waste.
//!
//! A *dual-feasible function* gives items new weights, so that any that fit in a bin still do. The
//! new total is then a bound too. The two families here are from Fekete and Schepers, "New classes
//! of fast lower bounds for bin packing problems", 2001. The first gives Martello and Toth's L2.
//! They are quick at any size. For few items, `fractional_packing` then looks for better weights.

use std::collections::BTreeSet;

use super::fractional_packing;

const MOST_THRESHOLDS: usize = 64;
const MOST_STEPS: i64 = 20;

/// No fewer of the first bins can hold the items. All the numbers are from 0 to 2³¹.
pub fn fewest_in_order(weights: &[i64], capacities: &[i64]) -> usize {
    let (mut count, mut left) = (0, weights.iter().sum::<i64>());
    while left > 0 && count < capacities.len() {
        (count, left) = (count + 1, left - capacities[count]);
    }
    // A smaller bin is one of the largest with an item in it already.
    let largest = capacities.iter().copied().max().unwrap_or(0);
    let taken = capacities[..count].iter().map(|capacity| largest - capacity).filter(|&it| it > 0);
    let weights: Vec<_> = weights.iter().copied().chain(taken).collect();
    fewest_bins(&weights, largest, count)
}

/// Raises `fewest`, a lower bound on the bins of one capacity, if it can.
fn fewest_bins(weights: &[i64], capacity: i64, mut fewest: usize) -> usize {
    if capacity == 0 {
        return fewest;
    }
    let small = weights.iter().copied().filter(|&weight| 2 * weight <= capacity);
    let thresholds: BTreeSet<_> = small.chain([0, capacity / 2]).collect();
    let bins = |total: i64, capacity: i64| ((total + capacity - 1) / capacity) as usize;
    for &threshold in thresholds.iter().step_by(thresholds.len().div_ceil(MOST_THRESHOLDS)) {
        let weights = weights.iter().map(|&weight| without_small(weight, threshold, capacity));
        fewest = fewest.max(bins(weights.clone().sum(), capacity));
        for steps in 1..=MOST_STEPS {
            let total = weights.clone().map(|weight| in_steps(weight, steps, capacity)).sum();
            fewest = fewest.max(bins(total, steps * capacity));
        }
    }
    fractional_packing::raise(fewest, weights, capacity)
}

/// Items below the `threshold` weigh nothing, and one that leaves room only for those fills a bin.
fn without_small(weight: i64, threshold: i64, capacity: i64) -> i64 {
    if weight > capacity - threshold {
        capacity
    } else if weight < threshold {
        0
    } else {
        weight
    }
}

/// The weight in a bin of `steps * capacity`. Just over a third, say, counts as half in two steps.
fn in_steps(weight: i64, steps: i64, capacity: i64) -> i64 {
    let parts = weight * (steps + 1);
    if parts % capacity == 0 { weight * steps } else { parts / capacity * capacity }
}

#[cfg(test)]
mod tests {
    use super::fractional_packing::raise;
    use super::{fewest_bins, fewest_in_order};

    /// The fewest bins, by trying each bin for each item.
    fn brute_force(weights: &[i64], capacity: i64, loads: &[i64]) -> usize {
        let Some((&weight, rest)) = weights.split_first() else { return loads.len() };
        let mut fewest = brute_force(rest, capacity, &[loads, &[weight]].concat());
        for bin in (0..loads.len()).filter(|&bin| loads[bin] + weight <= capacity) {
            let mut loads = loads.to_vec();
            loads[bin] += weight;
            fewest = fewest.min(brute_force(rest, capacity, &loads));
        }
        fewest
    }

    #[test]
    fn no_packing_has_fewer_bins() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let capacity = random.i64(0..=30) * [1, 1, 1, 70_000_001][random.usize(..4)];
            let weights = Vec::from_iter((0..random.usize(..8)).map(|_| random.i64(0..=capacity)));
            let best = brute_force(&weights, capacity, &[]);
            assert!(fewest_bins(&weights, capacity, 0) <= best, "{weights:?} in {capacity}");
            assert!(raise(0, &weights, capacity) <= best, "{weights:?} in {capacity}");
        }
    }

    #[test]
    fn a_smaller_bin_counts_only_if_it_is_among_the_first() {
        assert_eq!(fewest_in_order(&[6, 6], &[5, 10, 10, 10]), 3);
        assert_eq!(fewest_in_order(&[6, 6], &[10, 10, 5, 1]), 2);
    }

    #[test]
    fn room_that_no_item_fits_in_is_not_counted() {
        assert_eq!(fewest_bins(&[51; 10], 100, 0), 10);
        assert_eq!(fewest_bins(&[34; 10], 100, 0), 5);
        assert_eq!(fewest_bins(&[80, 80, 80, 21, 21], 100, 0), 4);
    }

    #[test]
    fn bins_that_are_exactly_full_are_enough() {
        let mut random = fastrand::Rng::with_seed(2);
        for capacity in [12, 60, 150, 2001, i32::MAX.into()].repeat(6) {
            let (bins, mut weights) = (random.usize(1..7), Vec::new());
            for _ in 0..bins {
                let [one, other] = [(); 2].map(|()| random.i64(0..=capacity / 2));
                weights.extend([one, other, capacity - one - other]);
            }
            assert_eq!(fewest_bins(&weights, capacity, 0), bins);
            assert!(raise(0, &weights, capacity) <= bins, "{weights:?} in {capacity}");
        }
    }

    #[test]
    fn prices_are_found_that_beat_the_total_weight() {
        let weights = [80, 80, 80, 21, 21];
        assert_eq!((raise(0, &weights, 100), raise(0, &[34; 9], 100)), (4, 5));
    }
}
