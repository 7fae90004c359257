//! Cover cuts: of some items that together overfill a knapsack, one must stay out.
//!
//! Other items count too, as so many of the cover's as they outweigh. (Letchford and Souli, "On lifted
//! cover inequalities: a new lifting procedure with unusual properties", 2019.)

use crate::engine::Domains;
use crate::relaxation::program::Program;
use crate::relaxation::row::{Expression, Row};

/// A column with two values, as something that is packed when the column leaves `empty`.
struct Item {
    column: usize,
    empty: i64,
    direction: i128,
    weight: i128,
    share: f64,
}

/// A cut from the upper bound of `row`, or with a `sign` of -1 its lower one. It must be at the root.
pub(super) fn cut(row: &Row, sign: i64, program: &Program, domains: &mut Domains) -> Option<Row> {
    let mut capacity = i128::from(if sign > 0 { row.high } else { -row.low });
    let mut items = Vec::new();
    for &(column, coefficient) in &row.terms {
        let (weight, (lower, upper)) =
            (i128::from(sign * coefficient), program.columns.bounds(column, domains));
        let empty = if weight > 0 { lower } else { upper };
        capacity -= weight * i128::from(empty);
        if upper - lower == 1 {
            let share = (program.values[column] - empty as f64).abs();
            items.push(Item {
                column,
                empty,
                direction: weight.signum(),
                weight: weight.abs(),
                share,
            });
        }
    }
    domains.work += 20 * row.terms.len() as u64;
    let size = move_cover_to_front(&mut items, capacity)?;

    // Capped at `cap / capped`, the cover's weights fill the knapsack exactly.
    let mut weights: Vec<_> = items[..size].iter().map(|item| item.weight).collect();
    weights.sort_unstable();
    let (mut cap, mut capped) = (capacity, size as i128);
    for &weight in &weights {
        if weight * capped >= cap {
            break;
        }
        (cap, capped) = (cap - weight, capped - 1);
    }
    let mut heaviest = vec![0];
    for (at, &weight) in weights.iter().rev().enumerate() {
        heaviest.push(heaviest[at] + cap.min(weight * capped));
    }

    let mut sum = Expression::constant(1 - size as i64);
    for (at, item) in items.iter().enumerate() {
        let outweighed = heaviest[1..].partition_point(|&it| it < item.weight * capped);
        let coefficient = item.direction * outweighed.max((at < size).into()) as i128;
        sum.terms.push((item.column, coefficient));
        sum.constant -= coefficient * i128::from(item.empty);
    }
    Row::not_positive(sum, &program.columns)
}

/// Finds a cover of items that the solution all but packs, and returns its size.
fn move_cover_to_front(items: &mut [Item], capacity: i128) -> Option<usize> {
    let loss = |item: &Item| (1.0 - item.share) / item.weight as f64;
    items.sort_by(|one, other| loss(one).total_cmp(&loss(other)));
    let mut excess = -capacity;
    let mut size = 1 + items.iter().position(|item| {
        excess += item.weight;
        excess > 0
    })?;
    items[..size].sort_by(|one, other| other.share.total_cmp(&one.share));
    for at in (0..size).rev() {
        if items[at].weight < excess {
            excess -= items[at].weight;
            size -= 1;
            items.swap(at, size);
        }
    }
    (capacity > 0).then_some(size)
}
