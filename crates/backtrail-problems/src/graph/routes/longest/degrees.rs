//! A bound from degrees: a route has two edges at each vertex, or one arc in and one out.
//!
//! Each such limit is a *port*, with a price. An edge is worth its weight less the prices of its two
//! ports. Whatever the prices, no route weighs more than all that the ports could take in, plus every
//! edge that is still worth something. This is the dual of the fractional 2-matching, and the prices
//! are improved a port at a time.

use std::ops::Range;

use super::weights::{GRAIN, IMPOSSIBLE, Weight, Weighted};

/// The ports of some vertices. Those of vertex v are numbered 2v for arcs out, and 2v + 1 for arcs in.
#[derive(Clone, Debug)]
pub(super) struct Ports {
    ports: Vec<Port>,
    /// The port at the other end of each edge, and its weight.
    edges: Vec<(usize, Weight)>,
    pub prices: Vec<Weight>,
}

#[derive(Clone, Debug)]
struct Port {
    number: usize,
    capacity: usize,
    /// Whether a route must fill it. Only then may its price be negative.
    is_needed: bool,
    side: Option<bool>,
    edges: Range<usize>,
}

/// The vertices through which a route goes on.
pub(super) struct Scope<'a> {
    pub vertices: &'a [u32],
    pub contains: &'a dyn Fn(u32) -> bool,
    /// Whether it must visit them all.
    pub needs_all: bool,
    /// Its head and its root, which are not among them, unless it is any cycle of theirs.
    pub between: Option<(u32, u32)>,
    pub is_end: &'a dyn Fn(u32) -> bool,
}

impl Ports {
    /// Every price starts at half the largest weight.
    pub fn new(weighted: &Weighted) -> Self {
        let prices = vec![weighted.heaviest / 2; 2 * weighted.network.len()];
        Self { ports: Vec::new(), edges: Vec::new(), prices }
    }

    /// Takes the ports of `scope` in place of the last ones.
    pub fn load(&mut self, weighted: &Weighted, scope: &Scope<'_>) {
        self.ports.clear();
        self.edges.clear();
        let is_directed = weighted.network.is_directed();
        let exit = |vertex: u32| 2 * vertex as usize;
        let entry = |vertex: u32| exit(vertex) + usize::from(is_directed);
        let (head, root) = scope.between.unzip();
        let is_inside = scope.contains;
        for &vertex in scope.vertices {
            let out = weighted.from(vertex).filter(|&(next, _)| {
                is_inside(next)
                    || (Some(next) == root && (scope.is_end)(vertex))
                    || (Some(next) == head && !is_directed)
            });
            let out = out.map(|(next, weight)| (entry(next), weight));
            self.add(weighted, exit(vertex), if is_directed { 1 } else { 2 }, scope.needs_all, out);
            if is_directed {
                let into = weighted.to(vertex).filter(|&(it, _)| is_inside(it) || Some(it) == head);
                let into = into.map(|(last, weight)| (exit(last), weight));
                self.add(weighted, entry(vertex), 1, scope.needs_all, into);
            }
        }
        if let Some((head, root)) = scope.between {
            let out = weighted.from(head).filter(|&(next, _)| is_inside(next));
            self.add(
                weighted,
                exit(head),
                1,
                true,
                out.map(|(next, weight)| (entry(next), weight)),
            );
            let into = weighted.to(root).filter(|&(it, _)| is_inside(it) && (scope.is_end)(it));
            self.add(weighted, entry(root), 1, true, into.map(|(end, weight)| (exit(end), weight)));
        }
    }

    fn add(
        &mut self,
        weighted: &Weighted,
        number: usize,
        capacity: usize,
        is_needed: bool,
        edges: impl Iterator<Item = (usize, Weight)>,
    ) {
        let start = self.edges.len();
        self.edges.extend(edges);
        let (side, edges) = (weighted.sides[number / 2], start..self.edges.len());
        self.ports.push(Port { number, capacity, is_needed, side, edges });
    }

    /// Sets the prices of its ports to those of `others`.
    pub fn copy_prices(&mut self, others: &[Weight]) {
        self.ports.iter().for_each(|port| self.prices[port.number] = others[port.number]);
    }

    /// Moves each price to midway between the worth of the last edge that its port would take, and
    /// that of the next.
    pub fn improve_prices(&mut self) {
        for port in &self.ports {
            let worths = self.edges[port.edges.clone()].iter();
            let best = port.best_three(worths.map(|&(other, weight)| weight - self.prices[other]));
            let (taken, left) = (best[port.capacity - 1], best[port.capacity]);
            self.prices[port.number] = match (taken, left) {
                (IMPOSSIBLE, _) => 0,
                (_, IMPOSSIBLE) => taken.min(self.prices[port.number]),
                _ => (taken + left) >> 1,
            };
        }
    }

    /// The bound at the present prices.
    pub fn bound(&self) -> Weight {
        let mut twice = 0;
        for port in &self.ports {
            if port.is_needed && port.edges.len() < port.capacity {
                return IMPOSSIBLE;
            }
            let (price, edges) = (self.prices[port.number], &self.edges[port.edges.clone()]);
            let worths = edges.iter().map(|&(other, weight)| weight - price - self.prices[other]);
            twice += 2 * port.capacity as Weight * price;
            twice += worths.filter(|&worth| worth > 0).sum::<Weight>();
        }
        (twice >> 1) & !(GRAIN - 1)
    }

    /// The bound from parity. If every edge joins two sides, either side's ports hold them all.
    pub fn bound_by_sides(&self) -> Weight {
        let mut sums = [0, 0];
        for port in &self.ports {
            let Some(side) = port.side else { return Weight::MAX };
            let best = port.best_three(self.edges[port.edges.clone()].iter().map(|edge| edge.1));
            if best[port.capacity - 1] == IMPOSSIBLE {
                return IMPOSSIBLE;
            }
            sums[usize::from(side)] += best[..port.capacity].iter().sum::<Weight>();
        }
        sums[0].min(sums[1])
    }
}

impl Port {
    /// Descending. A port that may stay empty takes nothing below 0.
    #[inline]
    fn best_three(&self, values: impl Iterator<Item = Weight>) -> [Weight; 3] {
        let mut best = [if self.is_needed { IMPOSSIBLE } else { 0 }; 3];
        for value in values {
            if value > best[2] {
                best = [best[0].max(value), best[1].max(value).min(best[0]), best[1].min(value)];
            }
        }
        best
    }
}
