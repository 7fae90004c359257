//! A 2-factor: a choice of two edges at each node, which makes disjoint cycles through them all.
//!
//! It is built and changed along alternating trails, as a matching is. Such a trail adds an edge at
//! a node that lacks one, removes an edge at the far end to make room, and goes on from the node
//! that now lacks one.

use backtrail::Watch;
use fastrand::Rng;

use super::finder::Verdict;
use super::reduction::{Exit, Links, Reduction};
use super::segments::Segments;

/// In the place of a neighbour that a node lacks.
const VACANT: u32 = u32::MAX;

/// How a search for a trail came to a node: from which, and by adding and removing which edges.
#[derive(Clone, Copy)]
struct Step {
    from: u32,
    added: u32,
    removed: u32,
}

/// Why no trail was found.
pub(super) enum Failure {
    /// There is none.
    NoTrail,
    /// Those that were tried use an edge twice, around an odd cycle.
    Repeats,
}

/// Up to two chosen edges at each node, among them those that the root has taken.
pub(super) struct TwoFactor<'a> {
    pub graph: &'a Reduction,
    pub root: &'a Segments,
    pub links: Links,
    pub rng: &'a mut Rng,
    /// Whether no edge to the hub may be added, so that a path keeps its ends.
    pub avoids_hub: bool,
    /// The nodes that the last search for a trail has reached, and how it came to each.
    reached: Vec<u32>,
    steps: Vec<Option<Step>>,
}

impl<'a> TwoFactor<'a> {
    /// A random one, or what was learned in failing to make it.
    pub fn new(
        graph: &'a Reduction,
        root: &'a Segments,
        order: &[u32],
        rng: &'a mut Rng,
        watch: &Watch<'_>,
    ) -> Result<Self, Verdict> {
        let mut links = root.links.clone();
        for (links, node) in links.iter_mut().zip(0..) {
            links[..root.missing_at(node) as usize].fill(VACANT);
        }
        let steps = vec![None; graph.len()];
        let mut factor =
            Self { graph, root, links, rng, avoids_hub: false, reached: Vec::new(), steps };
        for &node in order {
            for Exit { to, edge } in factor.exits_from_random(node) {
                let has_room = factor.vacancies(node) > 0 && factor.vacancies(to) > 0;
                if has_room && factor.can_add(node, Exit { to, edge }) {
                    factor.flip(&[edge]);
                }
            }
        }
        factor.fill(order, watch).map(|()| factor)
    }

    /// Gives every node its two edges.
    fn fill(&mut self, order: &[u32], watch: &Watch<'_>) -> Result<(), Verdict> {
        let mut lacking: Vec<_> = order.iter().rev().copied().collect();
        let mut retries = 64 + order.len() / 8;
        while let Some(&node) = lacking.last() {
            if self.vacancies(node) == 0 {
                lacking.pop();
                continue;
            }
            if retries == 0 || watch.should_stop() {
                return Err(Verdict::Unknown);
            }
            match self.augmenting_trail(node, self.graph.exits(node)) {
                Ok(trail) => self.flip(&trail),
                Err(Failure::NoTrail) => return Err(Verdict::Impossible),
                // Moving the vacancy elsewhere is far simpler than shrinking blossoms.
                Err(Failure::Repeats) => {
                    retries -= 1;
                    let other = self.reached[self.rng.u32(..self.reached.len() as u32) as usize];
                    if let Some(trail) = self.trail_to(other, None) {
                        self.flip(&trail);
                        lacking.push(other);
                    }
                }
            }
        }
        Ok(())
    }

    /// A short alternating trail that leaves `start` by one of `exits` and fills two vacancies.
    pub fn augmenting_trail(&mut self, start: u32, exits: &[Exit]) -> Result<Vec<u32>, Failure> {
        self.reached.drain(..).for_each(|node| self.steps[node as usize] = None);
        self.reached.push(start);
        let (mut next, mut failure) = (0, Failure::NoTrail);
        while let Some(&from) = self.reached.get(next) {
            next += 1;
            let exits = if from == start { exits } else { self.graph.exits(from) };
            for exit @ Exit { to, edge: added } in from_random(exits, self.rng) {
                if !self.can_add(from, exit) {
                    continue;
                }
                if self.vacancies(to) > usize::from(to == start) {
                    match self.trail_to(from, Some(added)) {
                        Some(trail) => return Ok(trail),
                        None => failure = Failure::Repeats,
                    }
                }
                for freed in self.links[to as usize] {
                    if freed == VACANT || freed == start || self.steps[freed as usize].is_some() {
                        continue;
                    }
                    if let Some(removed) = self.open_edge(to, freed) {
                        self.steps[freed as usize] = Some(Step { from, added, removed });
                        self.reached.push(freed);
                    }
                }
            }
        }
        Err(failure)
    }

    /// The edges by which the last search came to `node`, and `last`, unless one is repeated.
    fn trail_to(&self, mut node: u32, last: Option<u32>) -> Option<Vec<u32>> {
        let mut trail = Vec::from_iter(last);
        while let Some(Step { from, added, removed }) = self.steps[node as usize] {
            trail.extend([added, removed]);
            node = from;
        }
        trail.sort_unstable();
        trail.windows(2).all(|pair| pair[0] != pair[1]).then_some(trail)
    }

    /// Removes those of `edges` that are chosen, and adds the others.
    pub fn flip(&mut self, edges: &[u32]) {
        let ends = edges.iter().map(|&edge| self.graph.edges[edge as usize]);
        let (removed, added): (Vec<_>, Vec<_>) =
            ends.partition(|[one, other]| self.links[*one as usize].contains(other));
        for [one, other] in removed {
            self.relink(one, other, VACANT);
            self.relink(other, one, VACANT);
        }
        for [one, other] in added {
            self.relink(one, VACANT, other);
            self.relink(other, VACANT, one);
        }
    }

    /// The edge between two nodes, if there is one that the root leaves open.
    pub fn open_edge(&self, one: u32, other: u32) -> Option<u32> {
        self.graph.edge_between(one, other).filter(|&edge| self.root.is_open(edge))
    }

    pub fn can_add(&self, from: u32, exit: Exit) -> bool {
        self.root.is_open(exit.edge)
            && !self.links[from as usize].contains(&exit.to)
            && !(self.avoids_hub && self.graph.is_hub(exit.to))
    }

    pub fn exits_from_random(&mut self, node: u32) -> impl Iterator<Item = Exit> + use<'a> {
        from_random(self.graph.exits(node), self.rng)
    }

    fn vacancies(&self, node: u32) -> usize {
        self.links[node as usize].iter().filter(|&&to| to == VACANT).count()
    }

    fn relink(&mut self, node: u32, old: u32, new: u32) {
        let links = &mut self.links[node as usize];
        links[usize::from(links[0] != old)] = new;
    }
}

/// All of `items`, which must not be empty, round from a random one.
pub(super) fn from_random<'a, T: Copy>(
    items: &'a [T],
    rng: &mut Rng,
) -> impl Iterator<Item = T> + use<'a, T> {
    let (before, after) = items.split_at(rng.u32(..items.len() as u32) as usize);
    after.iter().chain(before).copied()
}
