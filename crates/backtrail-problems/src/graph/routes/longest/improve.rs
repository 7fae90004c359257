//! A good route to start from: again and again, take out a stretch and grow another in its place.
//!
//! A stretch grows by a greedy depth-first search, which prefers either heavy edges or vertices with
//! few free neighbours. The work is fixed in advance and seeded, so the result is always the same.

use std::iter;
use std::ops::Range;

use backtrail::Watch;

use super::weights::{Weight, Weighted};

const FREE: u32 = u32::MAX;

/// A vertex with more neighbours than this is not worth counting the free ones of.
const FEW_NEIGHBOURS: usize = 16;

/// A vertex that the greedy search has come to.
#[derive(Clone, Copy)]
struct Reached {
    vertex: u32,
    /// Where the vertex before it is in the list of those reached.
    parent: usize,
    depth: usize,
    weight: Weight,
}

/// A route as a ring of links.
pub(super) struct Improver<'a> {
    weighted: &'a Weighted,
    needs_all: bool,
    next: Vec<u32>,
    /// One of its vertices, which is the root of a path.
    anchor: u32,
    len: usize,
    weight: Weight,
    random: fastrand::Rng,
    /// The arcs looked at so far.
    work: usize,
}

impl<'a> Improver<'a> {
    /// With `needs_all`, the route keeps all its vertices.
    pub fn new(weighted: &'a Weighted, route: &[u32], needs_all: bool) -> Self {
        let mut next = vec![FREE; weighted.network.len()];
        for (&vertex, &after) in route.iter().zip(route.iter().cycle().skip(1)) {
            next[vertex as usize] = after;
        }
        let (weight, random) = (weighted.route(route), fastrand::Rng::with_seed(0));
        Self {
            weighted,
            needs_all,
            next,
            anchor: route[0],
            len: route.len(),
            weight,
            random,
            work: 0,
        }
    }

    /// Works on a route in `block` until it meets `bound`, the work is done, or it is told to stop.
    pub fn run(mut self, block: Range<u32>, bound: Weight, watch: &Watch<'_>) -> Vec<u32> {
        let network = &self.weighted.network;
        let arcs = network.out.arcs(block.end - 1).end - network.out.arcs(block.start).start;
        let most_work = (arcs * block.len() * 50).min(4_000_000 + 40 * arcs);
        let (lowest, mut last_poll) = (block.start + u32::from(network.is_path), 0);
        if self.len > 1 && self.weight < bound {
            self.regrow(self.next[self.anchor as usize], usize::MAX, usize::MAX);
        }
        while self.len > 1 && self.weight < bound && self.work < most_work {
            if self.work >= last_poll + 10_000 {
                if watch.should_stop() {
                    break;
                }
                last_poll = self.work;
            }
            self.work += 1;
            let start = self.random.u32(lowest..block.end);
            if self.next[start as usize] != FREE {
                let scale = 4 << self.random.u32(1..).trailing_zeros().min(20);
                let edges = self.random.usize(1..=scale);
                self.regrow(start, edges, 4 * scale);
            }
        }
        iter::successors(Some(self.anchor), |&it| Some(self.next[it as usize]))
            .take(self.len)
            .collect()
    }

    /// Replaces up to so many `edges` after `start`, unless a search of `most` vertices does worse.
    fn regrow(&mut self, start: u32, edges: usize, most: usize) {
        let network = &self.weighted.network;
        let (mut old, mut end) = (Vec::new(), self.next[start as usize]);
        let mut old_weight = self.weighted.step(start, end);
        while old.len() + 1 < edges.min(self.len - 1) && !(network.is_path && end == 0) {
            let after = std::mem::replace(&mut self.next[end as usize], FREE);
            old_weight += self.weighted.step(end, after);
            old.push(end);
            end = after;
        }
        self.work += old.len();
        let kept = self.len - old.len();
        let shortest = if network.is_path || network.is_directed() { 2 } else { 3usize };
        let fewest = if self.needs_all { old.len() } else { shortest.saturating_sub(kept) };
        let grown = self.grow(start, end, fewest..network.room + 3 - kept, most);
        let (new, weight) = grown.filter(|it| it.1 >= old_weight).unwrap_or((old, old_weight));
        (self.len, self.weight) = (kept + new.len(), self.weight + weight - old_weight);
        let mut last = start;
        for vertex in new.into_iter().chain([end]) {
            self.next[last as usize] = vertex;
            last = vertex;
        }
        if !network.is_path {
            self.anchor = start;
        }
    }

    /// The heaviest way from `start` to `end` in a greedy search tree, with a number of free vertices
    /// that is in `sizes`.
    fn grow(
        &mut self,
        start: u32,
        end: u32,
        sizes: Range<usize>,
        most: usize,
    ) -> Option<(Vec<u32>, Weight)> {
        let (weighted, goes_by_weight) = (self.weighted, self.random.bool());
        let (mut reached, mut steps, mut best) = (Vec::<Reached>::new(), Vec::new(), None);
        let mut stack = vec![Reached { vertex: start, parent: 0, depth: 0, weight: 0 }];
        while reached.len() < most
            && let Some(here) = stack.pop()
        {
            let Reached { vertex, depth, weight, .. } = here;
            if depth > 0 && self.next[vertex as usize] != FREE {
                continue;
            }
            self.next[vertex as usize] = end;
            self.work += weighted.network.out.of(vertex).len();
            for (next, more) in weighted.from(vertex) {
                if next == end && sizes.contains(&depth) {
                    best = best.max(Some((weight + more, reached.len())));
                } else if self.next[next as usize] == FREE && depth + 1 < sizes.end {
                    let lead = if goes_by_weight && self.random.u8(..8) > 0 { more } else { 0 };
                    steps.push((
                        lead,
                        !self.free_neighbours(next),
                        self.random.u32(..),
                        next,
                        more,
                    ));
                }
            }
            steps.sort_unstable();
            stack.extend(steps.drain(..).map(|(.., vertex, more)| Reached {
                vertex,
                parent: reached.len(),
                depth: depth + 1,
                weight: weight + more,
            }));
            reached.push(here);
        }
        reached[1..].iter().for_each(|it| self.next[it.vertex as usize] = FREE);
        let (weight, last) = best?;
        let way =
            iter::successors(Some(last), |&at| Some(reached[at].parent)).take_while(|&at| at > 0);
        let mut vertices: Vec<_> = way.map(|at| reached[at].vertex).collect();
        vertices.reverse();
        Some((vertices, weight))
    }

    fn free_neighbours(&self, vertex: u32) -> usize {
        match self.weighted.network.out.of(vertex) {
            many if many.len() > FEW_NEIGHBOURS => many.len(),
            few => few.iter().filter(|&&it| self.next[it as usize] == FREE).count(),
        }
    }
}
