//! Every question as one about the Hamiltonian cycles of an undirected graph, whose vertices are
//! called nodes here.
//!
//! A path becomes a cycle through one more vertex, the hub, which is joined to its possible ends. A
//! vertex of a directed graph becomes two nodes, one for the edges in and one for those out, and
//! every cycle is required to take the edge between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Ends;
use crate::graph::Graph;

/// An edge, as seen from one of its nodes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Exit {
    pub to: u32,
    pub edge: u32,
}

/// The two neighbours of each node on a cycle.
pub(super) type Links = Vec<[u32; 2]>;

/// A graph whose Hamiltonian cycles match the solutions one to one.
#[derive(Debug)]
pub(super) struct Reduction {
    pub edges: Vec<[u32; 2]>,
    pub required: Vec<[u32; 2]>,
    starts: Vec<usize>,
    /// Those of each node, ascending by where they lead.
    exits: Vec<Exit>,
    ends: Ends,
    /// The hub's number as a vertex, which is the number of the others.
    hub: u32,
    is_split: bool,
}

impl Reduction {
    /// The question must have no [`obstacle`](super::obstacle).
    pub fn new(graph: &Graph, ends: Ends) -> Self {
        let hub = graph.len() as u32;
        // A lone vertex needs a hub and a split, to make a cycle with no repeated edge.
        let ends = if hub == 1 { Ends::Path { from: None, to: None } } else { ends };
        let is_split = graph.is_directed() || hub == 1;
        let vertices = hub + u32::from(ends != Ends::Cycle);
        let mut edges: Vec<_> = graph.edges().map(|(from, to)| [from, to]).collect();
        let mut required = Vec::new();
        if let Ends::Path { from, to } = ends {
            let may_be = |end: Option<u32>, vertex| end.is_none_or(|end| end == vertex);
            if is_split {
                edges.extend((0..hub).filter(|&it| may_be(from, it)).map(|it| [hub, it]));
                edges.extend((0..hub).filter(|&it| may_be(to, it)).map(|it| [it, hub]));
            } else {
                let may_end = |&vertex: &u32| may_be(from, vertex) || may_be(to, vertex);
                edges.extend((0..hub).filter(may_end).map(|it| [it, hub]));
                required.extend(from.into_iter().chain(to).map(|end| [end, hub]));
            }
        }
        if is_split {
            edges.iter_mut().for_each(|edge| *edge = [2 * edge[0] + 1, 2 * edge[1]]);
            required.extend((0..vertices).map(|vertex| [2 * vertex, 2 * vertex + 1]));
            edges.extend(&required);
        }
        let (starts, exits) = exits((vertices as usize) << u32::from(is_split), &edges);
        Self { edges, required, starts, exits, ends, hub, is_split }
    }

    /// The number of its nodes.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn exits(&self, node: u32) -> &[Exit] {
        &self.exits[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    #[inline]
    pub fn edge_between(&self, one: u32, other: u32) -> Option<u32> {
        let exits = self.exits(one);
        exits.binary_search_by_key(&other, |exit| exit.to).ok().map(|at| exits[at].edge)
    }

    #[inline]
    pub fn is_hub(&self, node: u32) -> bool {
        node >> u32::from(self.is_split) == self.hub
    }

    /// The nodes in an order that keeps few edges between the earlier and the later ones. It begins
    /// at `start`, or else at a node of least degree, and ends with the hub.
    pub fn order(&self, start: Option<u32>) -> Vec<u32> {
        let before_hub = self.hub << u32::from(self.is_split);
        // How many edges fewer would cross if a node came next.
        let mut gains: Vec<_> = (0..before_hub).map(|it| -(self.exits(it).len() as i64)).collect();
        let least = || (0..before_hub).min_by_key(|&node| self.exits(node).len());
        let start = start.filter(|&node| node < before_hub).or_else(least);
        let mut queue: BinaryHeap<_> = start.iter().map(|&node| (0, Reverse(0), node)).collect();
        let (mut order, mut is_placed) = (Vec::new(), vec![false; before_hub as usize]);
        while order.len() < is_placed.len() {
            let (.., node) = queue.pop().expect("a graph with no obstacle is connected");
            if std::mem::replace(&mut is_placed[node as usize], true) {
                continue;
            }
            order.push(node);
            for &Exit { to, .. } in self.exits(node) {
                if to < before_hub && !is_placed[to as usize] {
                    gains[to as usize] += 2;
                    queue.push((gains[to as usize], Reverse(order.len() as u32), to));
                }
            }
        }
        order.extend(before_hub..self.len() as u32);
        order
    }

    /// The solution that a Hamiltonian cycle stands for.
    pub fn route(&self, links: &[[u32; 2]]) -> Vec<u32> {
        let shift = u32::from(self.is_split);
        let start = if self.ends == Ends::Cycle { 0 } else { self.hub << shift };
        let [one, other] = links[start as usize];
        let mut previous = match self.ends {
            _ if self.is_split => one ^ other ^ (start + 1),
            Ends::Path { from: Some(from), .. } => one ^ other ^ from,
            Ends::Path { to: Some(to), .. } => to,
            _ => one.max(other),
        };
        let (mut route, mut node) = (Vec::with_capacity(self.hub as usize), start);
        while route.len() < self.hub as usize {
            if node & shift == 0 && !self.is_hub(node) {
                route.push(node >> shift);
            }
            let [one, other] = links[node as usize];
            (previous, node) = (node, one ^ other ^ previous);
        }
        route
    }
}

/// Where the exits of each node start, and all the exits.
fn exits(nodes: usize, edges: &[[u32; 2]]) -> (Vec<usize>, Vec<Exit>) {
    let mut starts = vec![0; nodes + 1];
    edges.iter().flatten().for_each(|&node| starts[node as usize + 1] += 1);
    for node in 0..nodes {
        starts[node + 1] += starts[node];
    }
    let (mut next, mut exits) = (starts.clone(), vec![Exit::default(); 2 * edges.len()]);
    for (&[one, other], edge) in edges.iter().zip(0..) {
        for (from, to) in [(one, other), (other, one)] {
            exits[next[from as usize]] = Exit { to, edge };
            next[from as usize] += 1;
        }
    }
    for range in starts.windows(2) {
        exits[range[0]..range[1]].sort_unstable_by_key(|exit| exit.to);
    }
    (starts, exits)
}
