//! A local search that joins the cycles of a 2-factor into one.
//!
//! Two cycles that run side by side are joined by exchanging two edges, which is enough for grids
//! and dense graphs. Sparse graphs have few such places. There, a move flips a short alternating
//! cycle, and is kept if it leaves no more cycles than there were.

use backtrail::Watch;

use super::components::root_of;
use super::finder::Verdict;
use super::reduction::Exit;
use super::two_factor::{TwoFactor, from_random};

/// One in so many moves that make more cycles is kept, to get out of a local minimum.
const UPHILL_ODDS: u32 = 16;

/// The cycles of a 2-factor.
#[derive(Default)]
struct Cycles {
    /// The number of each node's cycle.
    of: Vec<u32>,
    /// The nodes, cycle by cycle, and where each cycle ends among them.
    nodes: Vec<u32>,
    ends: Vec<usize>,
}

impl Cycles {
    fn trace(&mut self, links: &[[u32; 2]]) {
        self.of.clear();
        self.of.resize(links.len(), u32::MAX);
        self.nodes.clear();
        self.ends.clear();
        for start in 0..links.len() {
            if self.of[start] != u32::MAX {
                continue;
            }
            let (mut previous, mut node) = (links[start][0], start as u32);
            while self.of[node as usize] == u32::MAX {
                self.of[node as usize] = self.len();
                self.nodes.push(node);
                let [one, other] = links[node as usize];
                (previous, node) = (node, one ^ other ^ previous);
            }
            self.ends.push(self.nodes.len());
        }
    }

    fn len(&self) -> u32 {
        self.ends.len() as u32
    }

    fn nodes(&self, cycle: usize) -> &[u32] {
        &self.nodes[cycle.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[cycle]]
    }
}

impl TwoFactor<'_> {
    /// Looks for a Hamiltonian cycle, until `patience` moves in a row have come no nearer to one.
    pub fn patch(mut self, patience: u64, watch: &Watch<'_>) -> Verdict {
        let (mut cycles, mut after) = (Cycles::default(), Cycles::default());
        cycles.trace(&self.links);
        while !watch.should_stop() && self.join_side_by_side(&cycles) {
            cycles.trace(&self.links);
        }
        let (mut fewest, mut idle) = (cycles.len(), 0);
        while cycles.len() > 1 {
            idle += 1;
            if idle > patience || watch.should_stop() {
                return Verdict::Unknown;
            }
            let Some(flipped) = self.make_move(&cycles) else { continue };
            after.trace(&self.links);
            let may_climb = after.len() <= fewest + 2 && self.rng.u32(..UPHILL_ODDS) == 0;
            if after.len() <= cycles.len() || may_climb {
                std::mem::swap(&mut cycles, &mut after);
            } else {
                self.flip(&flipped);
            }
            if cycles.len() < fewest {
                (fewest, idle) = (cycles.len(), 0);
            }
        }
        Verdict::Found(self.links)
    }

    /// Joins cycles wherever exchanging two edges does it, and says whether it joined any.
    fn join_side_by_side(&mut self, cycles: &Cycles) -> bool {
        let mut parents: Vec<_> = (0..cycles.len()).collect();
        let mut has_joined = false;
        for node in 0..self.graph.len() as u32 {
            for &exit in self.graph.exits(node) {
                let [one, other] =
                    [node, exit.to].map(|it| root_of(&mut parents, cycles.of[it as usize]));
                if one == other || !self.root.is_open(exit.edge) {
                    continue;
                }
                if let Some(square) = self.alternating_square(node, exit) {
                    self.flip(&square);
                    parents[one as usize] = other;
                    has_joined = true;
                }
            }
        }
        has_joined
    }

    fn alternating_square(&self, node: u32, exit: Exit) -> Option<[u32; 4]> {
        let square = |near, far| {
            let opposite = self.open_edge(near, far)?;
            Some([exit.edge, opposite, self.open_edge(node, near)?, self.open_edge(exit.to, far)?])
        };
        let [near, far] = [node, exit.to].map(|it| self.links[it as usize]);
        near.into_iter().find_map(|near| far.into_iter().find_map(|far| square(near, far)))
    }

    /// Flips an alternating cycle through a random edge, and returns its edges. Mostly, that edge
    /// leads from one cycle to another.
    fn make_move(&mut self, cycles: &Cycles) -> Option<Vec<u32>> {
        // The hub is next to every node, so most short trails would go through it, to little use.
        self.avoids_hub = self.rng.u32(..8) != 0;
        let (cycle, may_stay) = (self.rng.u32(..cycles.len()), self.rng.u32(..4) == 0);
        let (node, exit) =
            from_random(cycles.nodes(cycle as usize), self.rng).find_map(|node| {
                let suits = |exit: &Exit| may_stay || cycles.of[exit.to as usize] != cycle;
                let mut exits = self.exits_from_random(node).filter(suits);
                Some((node, exits.find(|&exit| self.can_add(node, exit))?))
            })?;
        let links = self.links[node as usize];
        let removed = from_random(&links, self.rng).find_map(|to| self.open_edge(node, to))?;
        self.flip(&[removed]);
        match self.augmenting_trail(node, &[exit]) {
            Ok(mut trail) if !trail.contains(&removed) => {
                self.flip(&trail);
                trail.push(removed);
                Some(trail)
            }
            _ => {
                self.flip(&[removed]);
                None
            }
        }
    }
}
