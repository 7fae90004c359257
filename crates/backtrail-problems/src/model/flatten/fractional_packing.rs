//! The fewest bins if any full bin may be used in part, after Gilmore and Gomory (1961).
//!
//! Give each item any price. If no bin can hold more than a certain value, the total of the prices
//! over that value bounds the bins, and this is computed in integers. The simplex method only looks
//! for good prices, so its rounding can make the bound weaker but never wrong.

const MOST_ITEMS: usize = 200;
const MOST_CAPACITY: i64 = 2000;
const MOST_WORK: usize = 30_000_000;

/// The price that stands for one bin.
const UNIT: f64 = 1e7;

/// Raises `fewest`, a lower bound on the bins, if it can. No weight is negative, nor the `capacity`.
pub fn raise(mut fewest: usize, weights: &[i64], capacity: i64) -> usize {
    let count = weights.len();
    if count > MOST_ITEMS {
        return fewest;
    }
    // Items that fit together still do after rounding down.
    let scaled = |weight: i64| (weight / (capacity / MOST_CAPACITY + 1)) as usize;
    let (weights, capacity) =
        (Vec::from_iter(weights.iter().map(|&it| scaled(it))), scaled(capacity));
    // Each item starts in a bin of its own. Slightly unequal amounts keep the pivots from cycling.
    let mut amounts = Vec::from_iter((0..count).map(|item| 1.0 + item as f64 * 1e-7));
    let unit_row = |row| Vec::from_iter((0..count).map(|item| f64::from(item == row)));
    let mut inverse = Vec::from_iter((0..count).map(unit_row));
    for _ in 0..MOST_WORK / (count * (count + capacity) + 1) {
        if amounts.iter().sum::<f64>() < fewest as f64 + 1e-3 {
            break;
        }
        let price = |item: usize| inverse.iter().map(|row| row[item]).sum::<f64>().clamp(0.0, 1e3);
        let prices = Vec::from_iter((0..count).map(|item| (price(item) * UNIT) as u64));
        let (value, bin) = most_valuable_bin(&weights, &prices, capacity);
        if value > 0 {
            fewest = fewest.max(prices.iter().sum::<u64>().div_ceil(value) as usize);
        }
        if value <= UNIT as u64 || pivot(&mut inverse, &mut amounts, &bin).is_none() {
            break;
        }
    }
    fewest
}

/// The greatest value that fits, and the items that make it up.
fn most_valuable_bin(weights: &[usize], prices: &[u64], capacity: usize) -> (u64, Vec<usize>) {
    let mut best = vec![0; capacity + 1];
    let mut is_taken = vec![vec![false; capacity + 1]; weights.len()];
    for (item, &weight) in weights.iter().enumerate() {
        for room in (weight..=capacity).rev() {
            let with_item = best[room - weight] + prices[item];
            is_taken[item][room] = with_item > best[room];
            best[room] = best[room].max(with_item);
        }
    }
    let (mut bin, mut room) = (Vec::new(), capacity);
    for item in (0..weights.len()).rev() {
        if is_taken[item][room] {
            bin.push(item);
            room -= weights[item];
        }
    }
    (best[capacity], bin)
}

/// Brings a `bin` into the basis, in place of the first whose amount falls to 0.
fn pivot(inverse: &mut [Vec<f64>], amounts: &mut [f64], bin: &[usize]) -> Option<()> {
    let rate = |row: &Vec<f64>| bin.iter().map(|&item| row[item]).sum::<f64>();
    let rates: Vec<_> = inverse.iter().map(rate).collect();
    let ratio = |row: usize| amounts[row] / rates[row];
    let falling = (0..rates.len()).filter(|&row| rates[row] > 1e-7);
    let leaving = falling.min_by(|&one, &other| ratio(one).total_cmp(&ratio(other)))?;
    let amount = ratio(leaving);
    let entering: Vec<_> = inverse[leaving].iter().map(|it| it / rates[leaving]).collect();
    for (row, rate) in rates.iter().enumerate() {
        amounts[row] -= rate * amount;
        inverse[row].iter_mut().zip(&entering).for_each(|(it, other)| *it -= rate * other);
    }
    (amounts[leaving], inverse[leaving]) = (amount, entering);
    Some(())
}
