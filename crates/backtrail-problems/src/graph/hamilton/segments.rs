//! The edges taken so far, which form disjoint paths called segments, and what they force.
//!
//! A node with two edges taken drops its others. A node with only two left takes both. The edge
//! between the two ends of a segment is dropped, unless it completes the cycle.

use super::reduction::{Exit, Links, Reduction};

#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    Dropped(u32),
    /// An edge, and the mates that its two nodes had.
    Taken(u32, [u32; 2]),
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// How many of its edges are neither taken nor dropped.
    open: u32,
    /// How many more it must take.
    missing: u32,
    /// The other end of the segment that it ends, which is itself if it has taken no edge.
    mate: u32,
}

/// Part of a Hamiltonian cycle.
#[derive(Clone, Debug)]
pub(super) struct Segments {
    nodes: Vec<Node>,
    is_open: Vec<bool>,
    /// The neighbours by taken edges, filled from the back.
    pub links: Links,
    /// How many more edges the cycle needs.
    missing: usize,
    pub trail: Vec<Change>,
    /// The nodes whose edges have changed since they were last looked at.
    pending: Vec<u32>,
    /// All false between calls.
    is_reached: Vec<bool>,
}

impl Segments {
    /// What is forced from the start, or `None` if that is contradictory.
    pub fn new(graph: &Reduction) -> Option<Self> {
        let all = 0..graph.len() as u32;
        let node = |mate| Node { open: graph.exits(mate).len() as u32, missing: 2, mate };
        let mut segments = Self {
            nodes: all.clone().map(node).collect(),
            is_open: vec![true; graph.edges.len()],
            links: vec![[0; 2]; graph.len()],
            missing: graph.len(),
            trail: Vec::new(),
            pending: all.collect(),
            is_reached: vec![false; graph.len()],
        };
        for &[one, other] in &graph.required {
            segments.take(graph, graph.edge_between(one, other)?).then_some(())?;
        }
        segments.propagate(graph).then_some(segments)
    }

    pub fn is_complete(&self) -> bool {
        self.missing == 0
    }

    /// How many more edges the cycle needs.
    pub fn missing(&self) -> usize {
        self.missing
    }

    /// How many more edges `node` needs.
    #[inline]
    pub fn missing_at(&self, node: u32) -> u32 {
        self.nodes[node as usize].missing
    }

    /// Whether an edge is neither taken nor dropped.
    #[inline]
    pub fn is_open(&self, edge: u32) -> bool {
        self.is_open[edge as usize]
    }

    /// The order in which to branch on the nodes, which is empty if nothing is left to choose.
    pub fn order(&self, graph: &Reduction) -> Vec<u32> {
        if self.is_complete() { Vec::new() } else { graph.order(None) }
    }

    /// The first place in `order`, from `place` on, whose node needs an edge. There must be one.
    #[inline]
    pub fn next_place(&self, order: &[u32], place: usize) -> usize {
        place + order[place..].iter().take_while(|&&node| self.missing_at(node) == 0).count()
    }

    /// The number of ranks that [`branch`](Self::branch) takes at `node`.
    #[inline]
    pub fn branches(&self, node: u32) -> u32 {
        let Node { open, missing, .. } = self.nodes[node as usize];
        open + 1 - missing
    }

    /// Drops the first `rank` open edges of `node`, takes the next, and returns false on a
    /// contradiction. The edges to the `preferred` nodes come first.
    pub fn branch(&mut self, graph: &Reduction, node: u32, rank: u32, preferred: [u32; 2]) -> bool {
        let preferred = preferred.into_iter().filter_map(|to| graph.edge_between(node, to));
        let mut to_drop = rank;
        for edge in preferred.chain(graph.exits(node).iter().map(|exit| exit.edge)) {
            if !self.is_open(edge) {
                continue;
            }
            if to_drop == 0 {
                return self.take(graph, edge) && self.propagate(graph);
            }
            self.drop(graph, edge);
            to_drop -= 1;
        }
        false
    }

    /// Goes back to when the trail had this length.
    pub fn undo_to(&mut self, graph: &Reduction, length: usize) {
        self.pending.clear();
        for change in self.trail.drain(length..).rev() {
            let (Change::Dropped(edge) | Change::Taken(edge, _)) = change;
            let ends = graph.edges[edge as usize];
            self.is_open[edge as usize] = true;
            ends.iter().for_each(|&node| self.nodes[node as usize].open += 1);
            if let Change::Taken(_, mates) = change {
                self.missing += 1;
                for (node, mate) in ends.into_iter().zip(mates) {
                    self.nodes[node as usize].missing += 1;
                    self.nodes[mate as usize].mate = node;
                }
            }
        }
    }

    /// Whether open edges and segments lead from `start`, which needs an edge, to all others that do.
    pub fn is_connected(&mut self, graph: &Reduction, start: u32) -> bool {
        self.pending.push(start);
        self.is_reached[start as usize] = true;
        let (mut next, mut missing) = (0, 0);
        while let Some(&node) = self.pending.get(next) {
            next += 1;
            missing += self.missing_at(node) as usize;
            let open = graph.exits(node).iter().filter(|exit| self.is_open[exit.edge as usize]);
            for to in open.map(|exit| exit.to).chain([self.nodes[node as usize].mate]) {
                if !std::mem::replace(&mut self.is_reached[to as usize], true) {
                    self.pending.push(to);
                }
            }
        }
        self.pending.drain(..).for_each(|node| self.is_reached[node as usize] = false);
        missing == 2 * self.missing
    }

    fn propagate(&mut self, graph: &Reduction) -> bool {
        while let Some(node) = self.pending.pop() {
            let Node { open, missing, .. } = self.nodes[node as usize];
            if open < missing {
                return false;
            }
            if open == 0 || (0 < missing && missing < open) {
                continue;
            }
            for &Exit { edge, .. } in graph.exits(node) {
                if !self.is_open(edge) {
                    continue;
                }
                if missing == 0 {
                    self.drop(graph, edge);
                } else if !self.take(graph, edge) {
                    return false;
                }
            }
        }
        true
    }

    fn take(&mut self, graph: &Reduction, edge: u32) -> bool {
        let [one, other] = graph.edges[edge as usize];
        if self.missing_at(one) == 0 || self.missing_at(other) == 0 {
            return false;
        }
        let mates = [one, other].map(|node| self.nodes[node as usize].mate);
        self.close(graph, edge);
        self.trail.push(Change::Taken(edge, mates));
        self.missing -= 1;
        for (from, to) in [(one, other), (other, one)] {
            self.nodes[from as usize].missing -= 1;
            self.links[from as usize][self.nodes[from as usize].missing as usize] = to;
        }
        self.nodes[mates[0] as usize].mate = mates[1];
        self.nodes[mates[1] as usize].mate = mates[0];
        let closing = graph.edge_between(mates[0], mates[1]);
        if let Some(edge) = closing.filter(|&edge| self.missing > 1 && self.is_open(edge)) {
            self.drop(graph, edge);
        }
        true
    }

    #[inline]
    fn drop(&mut self, graph: &Reduction, edge: u32) {
        self.close(graph, edge);
        self.trail.push(Change::Dropped(edge));
    }

    #[inline]
    fn close(&mut self, graph: &Reduction, edge: u32) {
        self.is_open[edge as usize] = false;
        for node in graph.edges[edge as usize] {
            self.nodes[node as usize].open -= 1;
            self.pending.push(node);
        }
    }
}
