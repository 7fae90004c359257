//! Weights as integers, so that a sum does not depend on its order and a bound has no rounding error.

use std::sync::Arc;

use num_integer::Integer;

use crate::graph::Graph;
use crate::graph::routes::Network;

pub(super) type Weight = i128;

/// Every weight is a multiple of this, which leaves room for prices to be fractions of one.
pub(super) const GRAIN: Weight = 1 << 10;

/// The largest weight is given this many bits, which is 27 more than a float has.
const BITS: i32 = 80;

/// Below every sum of weights, and safe to add some to.
pub(super) const IMPOSSIBLE: Weight = Weight::MIN / 4;

/// A network with the weight of each arc.
#[derive(Debug)]
pub(super) struct Weighted {
    pub network: Arc<Network>,
    pub out: Vec<Weight>,
    /// The same by where the arcs end, if they have a direction.
    into: Vec<Weight>,
    /// The weights of the self-loops, which are the last vertices.
    loops: Vec<Weight>,
    /// The largest weight of an arc, or 0 if that is more.
    pub heaviest: Weight,
    /// Which of two sides each vertex is on, if every edge of its block joins the two.
    pub sides: Vec<Option<bool>>,
    /// A weight times these is the graph's own. One float could overflow.
    unit: [f64; 2],
}

impl Weighted {
    pub fn new(graph: &Graph, network: Arc<Network>) -> Self {
        let original = |vertex: u32| network.original[vertex as usize];
        let weight = |(tail, head)| graph.weight(original(tail), original(head)).unwrap_or(0.0);
        let loops =
            network.openings.iter().filter(|(root, first)| root == first && !network.is_path);
        let into = network.backward().pairs().take_while(|_| network.is_directed());
        let floats: [Vec<f64>; 3] = [
            network.out.pairs().map(weight).collect(),
            into.map(|(head, tail)| weight((tail, head))).collect(),
            loops.copied().map(weight).collect(),
        ];
        let largest =
            floats.iter().flatten().fold(f64::MIN_POSITIVE, |most, it| it.abs().max(most));
        let exponent = BITS - ((largest.to_bits() >> 52) as i32 - 1022);
        let scale = [exponent / 2, exponent - exponent / 2].map(|half| 2f64.powi(half));
        let whole = |weight: f64| (weight * scale[0] * scale[1]).round() as Weight;
        let mut divisor: Weight = 0;
        for weight in floats.iter().flatten().map(|&it| whole(it)) {
            if divisor == 0 || weight % divisor != 0 {
                divisor = divisor.gcd(&weight);
            }
        }
        let divisor = divisor.max(1);
        let [out, into, loops]: [Vec<_>; 3] =
            floats.map(|floats| floats.into_iter().map(|it| whole(it) / divisor * GRAIN).collect());
        let heaviest = out.iter().copied().fold(0, Weight::max);
        let unit = [divisor as f64 / GRAIN as f64 / scale[0], 1.0 / scale[1]];
        Self { sides: sides(&network), network, out, into, loops, heaviest, unit }
    }

    /// A weight in the graph's own terms.
    pub fn to_f64(&self, weight: Weight) -> f64 {
        weight as f64 * self.unit[0] * self.unit[1]
    }

    /// The arcs from a vertex: where each leads, and its weight.
    pub fn from(&self, vertex: u32) -> impl Iterator<Item = (u32, Weight)> {
        self.network.out.arcs(vertex).map(|arc| (self.network.out.items[arc], self.out[arc]))
    }

    /// The arcs to a vertex: where each starts, and its weight.
    pub fn to(&self, vertex: u32) -> impl Iterator<Item = (u32, Weight)> {
        let weights = if self.network.is_directed() { &self.into } else { &self.out };
        let lists = self.network.backward();
        lists.arcs(vertex).map(|arc| (lists.items[arc], weights[arc]))
    }

    /// The weight of an arc, if it is there.
    pub fn arc(&self, tail: u32, head: u32) -> Option<Weight> {
        let lists = &self.network.out;
        Some(self.out[lists.arcs(tail).start + lists.of(tail).binary_search(&head).ok()?])
    }

    /// What a step of a route adds. A path's step from its root is no edge.
    pub fn step(&self, tail: u32, head: u32) -> Weight {
        if self.network.is_path && tail == 0 {
            0
        } else if tail == head {
            self.loops[tail as usize + self.loops.len() - self.network.len()]
        } else {
            self.arc(tail, head).expect("a route follows arcs")
        }
    }

    /// The weight of a whole route.
    pub fn route(&self, route: &[u32]) -> Weight {
        route
            .iter()
            .zip(route.iter().cycle().skip(1))
            .map(|(&tail, &head)| self.step(tail, head))
            .sum()
    }

    /// The most that up to `edges` edges from `tail` to `head` can weigh, by their number alone.
    pub fn by_length(&self, tail: u32, head: u32, edges: usize) -> Weight {
        let sides = self.sides[tail as usize].zip(self.sides[head as usize]);
        let is_one_too_many = sides.is_some_and(|(one, other)| (one != other) != (edges % 2 == 1));
        edges.saturating_sub(is_one_too_many.into()) as Weight * self.heaviest
    }
}

fn sides(network: &Network) -> Vec<Option<bool>> {
    let mut sides = vec![None; network.len()];
    for block in &network.blocks {
        let (mut stack, mut has_two_sides) = (vec![(block.start, false)], true);
        while has_two_sides && let Some((vertex, side)) = stack.pop() {
            match sides[vertex as usize].replace(side) {
                None => stack.extend(network.either_way(vertex).map(|next| (next, !side))),
                Some(known) => has_two_sides = known == side,
            }
        }
        if !has_two_sides {
            sides[block.start as usize..block.end as usize].fill(None);
        }
    }
    sides
}
