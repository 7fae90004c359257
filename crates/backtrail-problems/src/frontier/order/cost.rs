//! An estimate of the number of frontiers that an order leads to.
//!
//! A vertex on the frontier is unused, full, or one of a pair of ends, which counts double. Its edges
//! may rule some of those out. The product over the frontier is then about the number of states.

use crate::frontier::Network;
use crate::frontier::sweep::MOST_WIDTH;

/// A *weight* is a logarithm, so that it can be updated exactly. This much doubles the states.
const DOUBLE: i32 = 12;
const TREBLE: i32 = 19;

/// The powers of two between 1 and 2, by twelfths. A table is the same on every machine.
const TWELFTHS: [f64; DOUBLE as usize] =
    [1.0, 1.06, 1.12, 1.19, 1.26, 1.33, 1.41, 1.5, 1.59, 1.68, 1.78, 1.89];

/// About the share of the combinations that occur on a lattice.
const SHARE: f64 = 0.125;

/// The weight of an undecided vertex that has so many edges `left` to undecided vertices.
#[inline]
pub(super) fn weight(network: &Network, vertex: u32, left: u32) -> i32 {
    match (network.degree(vertex) - left, left) {
        (0, _) | (_, 0) => 0,
        (1, 1) if network.rules.visits_all => DOUBLE,
        (1, _) | (_, 1) => TREBLE,
        _ => 2 * DOUBLE,
    }
}

/// The number of frontiers whose vertices have this weight in all.
#[inline]
pub(super) fn states(weight: i32) -> f64 {
    let power_of_two = f64::from_bits(((1023 + weight / DOUBLE).min(2046) as u64) << 52);
    1.0 + SHARE * power_of_two * TWELFTHS[(weight % DOUBLE) as usize]
}

/// The frontiers of all steps together, or infinity if one is too wide for the sweep.
pub(super) fn cost(network: &Network, order: impl Iterator<Item = u32>) -> f64 {
    let mut left: Vec<Option<u32>> =
        network.vertices().map(|it| Some(network.degree(it))).collect();
    let (mut total, mut width, mut cost) = (0, 0, 0.0);
    for vertex in order {
        let own = left[vertex as usize].take().expect("an order has each vertex once");
        total -= weight(network, vertex, own);
        width -= u32::from(own < network.degree(vertex));
        for link in network.links(vertex) {
            if let Some(left) = &mut left[link.to as usize] {
                width += u32::from(*left == network.degree(link.to));
                total += weight(network, link.to, *left - 1) - weight(network, link.to, *left);
                *left -= 1;
            }
        }
        if width >= MOST_WIDTH {
            return f64::INFINITY;
        }
        cost += states(total);
    }
    cost
}
