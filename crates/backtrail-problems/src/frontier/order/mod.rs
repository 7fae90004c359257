//! Finds an order of the vertices that keeps the frontier small.
//!
//! It tries orders from the cheapest to find to the dearest: the given one, layers by distance from
//! outlying vertices, and ever broader beam searches. It stops when more trying would no longer be
//! small beside the count. That is judged by estimates and not by the clock, so the order is always
//! the same.

mod beam;
mod cost;

use std::cmp::Reverse;

use backtrail::Watch;

use self::cost::cost;
use super::Network;
use crate::poll::Poller;

/// The number of outlying vertices, which are the corners of a lattice or a map.
const CORNERS: usize = 4;

/// Effort is in the unit of cost, which is the time that the sweep takes for a frontier. This is for
/// each edge, to sort the vertices and judge the result, and for each prefix of a beam.
const SORTING_EFFORT: f64 = 3.0;
const BEAM_EFFORT: f64 = 30.0;

/// The share of the count's cost that may go into its order.
const SHARE: f64 = 0.04;
/// No beam of more than one prefix takes the effort beyond this.
const MOST_EFFORT: f64 = 4e7;
/// A broader beam will not bring such a cost within reach.
const HOPELESS: f64 = 1e16;

const STEPS_PER_POLL: usize = 1 << 14;

/// The same connected network in a good order, and about how many frontiers its sweep will meet.
/// That is infinite if it is too wide. Gives `None` if told to stop.
pub(crate) fn ordered(network: &Network, watch: &Watch<'_>) -> Option<(Network, f64)> {
    let mut search = Search {
        network,
        best: network.vertices().collect(),
        cost: cost(network, network.vertices()),
        effort: 0.0,
        poller: Poller::start(watch, STEPS_PER_POLL)?,
    };
    search.run()?;
    Some((network.renumbered(&search.best), search.cost))
}

struct Search<'a> {
    network: &'a Network,
    best: Vec<u32>,
    cost: f64,
    effort: f64,
    poller: Poller<'a>,
}

impl Search<'_> {
    fn run(&mut self) -> Option<()> {
        let (network, edges) = (self.network, self.network.edge_count() as f64);
        if !self.affords(SORTING_EFFORT * edges) {
            return Some(());
        }
        let (first_layers, distances) =
            network.breadth_first(farthest(network, &[network.breadth_first(0).1]));
        self.try_order(&first_layers)?;
        if self.affords(BEAM_EFFORT * edges) {
            self.try_beam(&first_layers, 1)?;
        }
        // A large graph that is still too wide is seldom worth more passes.
        let is_too_wide = self.cost.is_infinite() && self.effort > MOST_EFFORT / 10.0;
        if is_too_wide || !self.affords(SORTING_EFFORT * edges) {
            return Some(());
        }

        let mut corners = vec![distances];
        while corners.len() < CORNERS {
            self.poller.spend(network.edge_count())?;
            corners.push(network.breadth_first(farthest(network, &corners)).1);
        }
        let guide = |corner: usize| layers(network, &corners[corner], &corners[corner ^ 2], 0);
        for (index, a) in corners.iter().enumerate() {
            for b in &corners[index + 1..] {
                for (a, b, pull) in [(a, b, 1), (a, b, 0), (b, a, 0)] {
                    if self.affords(SORTING_EFFORT * edges) {
                        self.try_order(&layers(network, a, b, pull))?;
                    }
                }
            }
        }
        for breadth in [1, 4, 16, 64, 256, 1024] {
            // Each prefix has a word for every vertex, which a broad beam must copy.
            let copying = if breadth == 1 { 0.0 } else { (network.len() as f64).powi(2) / 200.0 };
            let effort = breadth as f64 * (BEAM_EFFORT * edges + copying);
            for corner in usize::from(breadth == 1)..CORNERS {
                let is_hopeless = breadth > 4 && self.cost > HOPELESS;
                if is_hopeless || self.effort + effort > MOST_EFFORT || !self.affords(effort) {
                    return Some(());
                }
                self.try_beam(&guide(corner), breadth)?;
            }
        }
        Some(())
    }

    /// Whether so much more effort is worthwhile. If so, it counts as spent.
    fn affords(&mut self, effort: f64) -> bool {
        let is_worthwhile = self.effort + effort <= SHARE * self.cost;
        self.effort += if is_worthwhile { effort } else { 0.0 };
        is_worthwhile
    }

    fn try_beam(&mut self, guide: &[u32], breadth: usize) -> Option<()> {
        let order = beam::search(self.network, guide, breadth, &mut self.poller)?;
        order.map_or(Some(()), |order| self.try_order(&order))
    }

    /// Tries it backwards too.
    fn try_order(&mut self, order: &[u32]) -> Option<()> {
        for order in [order.to_vec(), order.iter().rev().copied().collect()] {
            self.poller.spend(self.network.edge_count())?;
            let cost = cost(self.network, order.iter().copied());
            if cost < self.cost {
                (self.best, self.cost) = (order, cost);
            }
        }
        Some(())
    }
}

/// The vertex that is farthest from the nearest of some others, and then has the fewest edges.
fn farthest(network: &Network, distances: &[Vec<u32>]) -> u32 {
    let nearest = |vertex: u32| distances.iter().map(|from| from[vertex as usize]).min();
    network.vertices().min_by_key(|&it| (Reverse(nearest(it)), network.degree(it))).unwrap_or(0)
}

/// The vertices by their distance from `a`, plus that from `b` if `pull` is 1, and then from `b`.
/// With the pull, the layers are parallel to the side between two corners, and not round one of them.
fn layers(network: &Network, a: &[u32], b: &[u32], pull: u32) -> Vec<u32> {
    let mut order: Vec<u32> = network.vertices().collect();
    order.sort_by_cached_key(|&it| (a[it as usize] + pull * b[it as usize], b[it as usize]));
    order
}
