//! Whether a route so far can still become the heaviest.

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::degrees::{Ports, Scope};
use super::region::Region;
use super::weights::{GRAIN, IMPOSSIBLE, Weight, Weighted};
use super::{Level, Plan};
use crate::graph::routes::Large;

/// With no more room than this, walking on is quicker than finding the region.
const LITTLE_ROOM: usize = 3;

/// How often the prices are improved at a node, from those of the whole network.
const ROUNDS: usize = 3;

/// What a remembered route can cost, in a table that is being doubled.
const BYTES_PER_ROUTE: usize = 4 * size_of::<(u128, Merit)>();

/// The weight of a route, and its place in the tree. Of two that tie, the earlier is the better.
type Merit = (Weight, Reverse<u128>);

/// One thread's workspace, and what it has seen.
#[derive(Clone, Debug)]
pub(super) struct Pruner {
    region: Region,
    ports: Ports,
    /// The best whole route.
    best: Merit,
    /// The best route for each head, room and region, by a 128-bit hash of those.
    seen: HashMap<u128, Merit>,
    most_seen: usize,
}

impl Pruner {
    pub fn new(weighted: &Weighted, memory: usize) -> Self {
        let (region, ports) = (Region::new(weighted.network.len()), Ports::new(weighted));
        let (best, most_seen) = ((IMPOSSIBLE, Reverse(0)), memory / BYTES_PER_ROUTE);
        Self { region, ports, best, seen: HashMap::default(), most_seen }
    }

    /// Takes note of a whole route.
    pub fn note(&mut self, weight: Weight, level: &Level) {
        self.best = self.best.max((weight, Reverse(level.place)));
    }

    /// A bound on the longer routes that start as this one. It is [`IMPOSSIBLE`] if each is known to
    /// lose to another route.
    pub fn bound(&mut self, plan: &Plan, large: &Large, level: &Level) -> Weight {
        let (weighted, network, route) = (&plan.weighted, &plan.weighted.network, large.route());
        let &[root, .., head] = route else { return IMPOSSIBLE };
        let wins_ties = Reverse(level.place) >= self.best.1;
        let to_beat = plan.start_weight.max(self.best.0 - if wins_ties { GRAIN } else { 0 });
        let to_beat = to_beat - level.weight;

        let block = plan.block_of(root);
        let unvisited = (network.blocks[block].end - root) as usize - route.len();
        let by_length =
            |vertices: usize| weighted.by_length(head, root, vertices.min(large.room()) + 1);
        let mut bound = by_length(unvisited).min(plan.ahead.bound(head));
        bound = bound.min(plan.block_bounds[block] - level.weight);
        if bound <= to_beat || (plan.needs_all && root != 0) {
            return IMPOSSIBLE;
        }
        let is_forced = weighted.from(head).filter(|it| large.is_free(it.0)).nth(1).is_none();
        if large.room() <= LITTLE_ROOM || is_forced {
            return level.weight + bound;
        }

        self.region.find(network, large, root, head);
        let size = self.region.vertices.len();
        bound = bound.min(by_length(size));
        if bound <= to_beat || (plan.needs_all && size < unvisited) || self.is_outdone(large, level)
        {
            return IMPOSSIBLE;
        }
        let scope = Scope {
            vertices: &self.region.vertices,
            contains: &|vertex| self.region.contains(vertex),
            needs_all: plan.needs_all,
            between: Some((head, root)),
            is_end: &|vertex| large.is_end(vertex),
        };
        self.ports.load(weighted, &scope);
        self.ports.copy_prices(&plan.prices);
        bound = bound.min(self.ports.bound_by_sides());
        for _ in 0..ROUNDS {
            if bound <= to_beat {
                break;
            }
            self.ports.improve_prices();
            bound = bound.min(self.ports.bound());
        }
        if bound <= to_beat { IMPOSSIBLE } else { level.weight + bound }
    }

    /// Whether a better route has been seen that can go on in just the same ways.
    fn is_outdone(&mut self, large: &Large, level: &Level) -> bool {
        let (vertices, route) = (&self.region.vertices, large.route());
        let rest = hash((route[0], route[route.len() - 1], large.room().min(vertices.len())));
        let key =
            vertices.iter().fold(rest, |key, &it| key.wrapping_add(hash((it, large.is_end(it)))));
        if self.seen.len() >= self.most_seen {
            self.seen.clear();
        }
        let merit = (level.weight, Reverse(level.place));
        let best = self.seen.entry(key).or_insert(merit);
        *best = merit.max(*best);
        merit < *best
    }
}

fn hash(value: impl Hash + Copy) -> u128 {
    let half = |seed| u128::from(FixedState::with_seed(seed).hash_one(value));
    half(0x243f_6a88_85a3_08d3) << 64 | half(0x1319_8a2e_0370_7344)
}
