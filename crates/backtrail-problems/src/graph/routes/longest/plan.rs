//! What is worked out before the search: bounds, prices and a good route.

use std::cmp::Reverse;
use std::sync::Arc;

use backtrail::{Problem, Watch};

use super::ahead::Ahead;
use super::degrees::{Ports, Scope};
use super::improve::Improver;
use super::weights::{IMPOSSIBLE, Weight, Weighted};
use crate::graph::Graph;
use crate::graph::routes::{Large, Network};
use crate::poll::Poller;

/// The prices of a block are improved for about so many arcs, within these numbers of rounds.
const PRICING_WORK: usize = 2_000_000;
const FEWEST_ROUNDS: usize = 2;
const MOST_ROUNDS: usize = 200;

/// It is the same on every run, since the tree depends on it.
#[derive(Debug)]
pub(super) struct Plan {
    pub weighted: Weighted,
    /// Whether a route must visit every vertex.
    pub needs_all: bool,
    pub ahead: Ahead,
    pub prices: Vec<Weight>,
    /// What no route of each block weighs more than.
    pub block_bounds: Vec<Weight>,
    /// The route to beat, which is empty if there is no route.
    pub start: Vec<u32>,
    pub start_weight: Weight,
}

impl Plan {
    /// Given a route through every vertex, it plans for such routes alone. It gives `None` if told
    /// to stop before it has a route. If told later, it gives a poorer plan.
    pub fn new(
        graph: &Graph,
        network: Arc<Network>,
        through_all: Option<Vec<u32>>,
        watch: &Watch<'_>,
    ) -> Option<Self> {
        let needs_all = through_all.is_some();
        let start = through_all.or_else(|| some_route(&network, watch))?;
        let weighted = Weighted::new(graph, network);
        let (ahead, (prices, block_bounds)) = (Ahead::new(&weighted), Default::default());
        let mut plan = Self {
            weighted,
            needs_all,
            ahead,
            prices,
            block_bounds,
            start,
            start_weight: IMPOSSIBLE,
        };
        if plan.start.is_empty() {
            return Some(plan);
        }
        let fits = |route: &Vec<u32>| !needs_all && route.len() <= plan.weighted.network.room + 2;
        if let Some(route) = plan.ahead.heaviest_route.take().filter(fits) {
            (plan.block_bounds, plan.start) = (vec![plan.ahead.bound(1)], route);
            plan.prices = Ports::new(&plan.weighted).prices;
        } else {
            plan.bound_blocks(watch);
            let block = plan.block_of(plan.start[0]);
            let improver = Improver::new(&plan.weighted, &plan.start, needs_all);
            let vertices = plan.weighted.network.blocks[block].clone();
            plan.start = improver.run(vertices, plan.block_bounds[block], watch);
        }
        plan.start_weight = plan.weighted.route(&plan.start);
        Some(plan)
    }

    pub fn block_of(&self, vertex: u32) -> usize {
        self.weighted.network.blocks.partition_point(|block| block.end <= vertex)
    }

    /// What no route weighs more than.
    pub fn bound(&self) -> Weight {
        self.block_bounds.iter().copied().fold(self.start_weight, Weight::max)
    }

    fn bound_blocks(&mut self, watch: &Watch<'_>) {
        let (weighted, network) = (&self.weighted, &self.weighted.network);
        let mut ports = Ports::new(weighted);
        let rounds =
            (PRICING_WORK / network.out.items.len().max(1)).clamp(FEWEST_ROUNDS, MOST_ROUNDS);
        for block in &network.blocks {
            let root = block.start;
            if block.len() == 1 {
                self.block_bounds.push(if self.needs_all {
                    IMPOSSIBLE
                } else {
                    weighted.step(root, root)
                });
                continue;
            }
            let inside = if network.is_path { 2..block.end } else { block.clone() };
            let scope = Scope {
                vertices: &Vec::from_iter(inside.clone()),
                contains: &|vertex| inside.contains(&vertex),
                needs_all: self.needs_all,
                between: network.is_path.then_some((1, 0)),
                is_end: &|_| true,
            };
            ports.load(weighted, &scope);
            let edges = network.length(block.len().min(network.room + 2));
            let mut bound = weighted.by_length(root + u32::from(network.is_path), root, edges);
            bound = bound.min(self.ahead.bound(1)).min(ports.bound_by_sides()).min(ports.bound());
            for _ in (0..rounds.min(4 * block.len())).take_while(|_| !watch.should_stop()) {
                ports.improve_prices();
                bound = bound.min(ports.bound());
            }
            // The ports leave out the path of one edge.
            let direct = weighted.arc(1, 0).filter(|_| network.is_path && !self.needs_all);
            self.block_bounds.push(bound.max(direct.unwrap_or(IMPOSSIBLE)));
        }
        self.prices = ports.prices;
    }
}

/// A route in the largest block that has one, or no vertices.
fn some_route(network: &Arc<Network>, watch: &Watch<'_>) -> Option<Vec<u32>> {
    let (mut large, mut poller) = (Large::new(network.clone()), Poller::start(watch, 16)?);
    let mut blocks = network.blocks.clone();
    blocks.sort_by_key(|block| Reverse(block.len()));
    let first_from = |vertex| network.openings.partition_point(|&(root, _)| root < vertex);
    for opening in blocks.iter().flat_map(|block| first_from(block.start)..first_from(block.end)) {
        poller.spend(1)?;
        if large.is_valid(opening) {
            large.make(opening);
            return Some(large.first_route());
        }
    }
    Some(Vec::new())
}
