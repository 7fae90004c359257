//! What is the same for all frontiers when one vertex is decided.

use super::key::{END, FIRST_CODE, Key, Layout};
use crate::frontier::network::{FINISHES, Link, MAY_FINISH, MAY_START, Network, STARTS};

/// The most vertices on a frontier.
pub(crate) const MOST_WIDTH: u32 = u64::BITS - FIRST_CODE;

/// Gives each vertex the lowest code that is free when it joins the frontier, if there are enough.
pub(super) fn assign_codes(network: &Network) -> Option<Vec<u8>> {
    let (mut codes, mut free) = (vec![0; network.len()], u64::MAX << FIRST_CODE);
    let mut assign = |vertex: u32, free: &mut u64| {
        let code = &mut codes[vertex as usize];
        if *code == 0 {
            *code = free.trailing_zeros() as u8;
            *free &= free.checked_sub(1)?;
        }
        Some(*code)
    };
    for vertex in network.vertices() {
        let own = assign(vertex, &mut free)?;
        free |= 1 << own;
        for link in network.later(vertex) {
            assign(link.to, &mut free)?;
        }
    }
    Some(codes)
}

/// An edge from the vertex that is being decided.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub link: Link,
    /// The neighbour's.
    pub code: u32,
    /// Whether the neighbour has no other undecided edge.
    pub is_last: bool,
    /// The free ends that the neighbour may take.
    pub may_end: u8,
}

#[derive(Debug)]
pub(super) struct Step<'a, K> {
    pub network: &'a Network,
    pub layout: Layout,
    pub codes: Vec<u8>,
    /// For each vertex, its edges to undecided vertices.
    edges_left: Vec<u32>,
    /// The vertices on the frontier before the step. The step's own is the first.
    pub frontier: Vec<u32>,
    /// The vertices that the step adds to them.
    pub arriving: Vec<u32>,
    unseen: usize,
    /// The free ends that some vertex may take.
    pub free_ends: u8,
    pub edges: Vec<Edge>,
    /// The step's own field, if the vertex was not on the frontier yet.
    pub own_arrival: K,
    /// The fields of the vertices that arrive.
    pub arrivals: K,
    /// The codes of the neighbours that no later step can bring into use.
    pub unusable: Vec<u32>,
}

impl<'a, K: Key> Step<'a, K> {
    /// The place before the first step.
    pub fn new(network: &'a Network, layout: Layout, codes: Vec<u8>) -> Self {
        let roles = network.roles.iter().fold(0, |all, role| all | role);
        Self {
            network,
            layout,
            codes,
            edges_left: network.vertices().map(|vertex| network.degree(vertex)).collect(),
            frontier: Vec::new(),
            arriving: Vec::new(),
            unseen: network.len(),
            free_ends: roles & (MAY_START | MAY_FINISH),
            edges: Vec::new(),
            own_arrival: K::ZERO,
            arrivals: K::ZERO,
            unusable: Vec::new(),
        }
    }

    /// Becomes the step of `vertex`, which must be the next.
    pub fn move_to(&mut self, vertex: u32) {
        self.frontier.append(&mut self.arriving);
        self.frontier.retain(|&other| other > vertex);
        self.frontier.insert(0, vertex);
        self.own_arrival = if self.is_unseen(vertex) { self.arrive(vertex) } else { K::ZERO };
        self.arrivals = K::ZERO;
        let network = self.network;
        for link in network.later(vertex) {
            if self.is_unseen(link.to) {
                self.arrivals = self.arrivals.plus(self.arrive(link.to));
                self.arriving.push(link.to);
            }
            self.edges_left[link.to as usize] -= 1;
        }

        self.edges.clear();
        self.unusable.clear();
        for link in network.later(vertex) {
            let (code, left) = (self.code(link.to), self.edges_left[link.to as usize]);
            let has_twin = network.later(vertex).filter(|other| other.to == link.to).count() > 1;
            let (is_last, may_end) = (left == 0 && !has_twin, self.may_end(link.to));
            self.edges.push(Edge { link, code, is_last, may_end });
            if left < 2 && !network.rules.visits_all {
                self.unusable.push(code);
            }
        }
    }

    fn is_unseen(&self, vertex: u32) -> bool {
        self.edges_left[vertex as usize] == self.network.degree(vertex)
    }

    /// A fixed end arrives as if an edge joined it to the outside.
    fn arrive(&mut self, vertex: u32) -> K {
        self.unseen -= 1;
        let value = match self.network.roles[vertex as usize] {
            STARTS => END,
            FINISHES => END | self.layout.needs_in,
            _ => self.code(vertex),
        };
        self.layout.only(self.code(vertex), value)
    }

    pub fn code(&self, vertex: u32) -> u32 {
        self.codes[vertex as usize].into()
    }

    pub fn may_end(&self, vertex: u32) -> u8 {
        self.network.roles[vertex as usize] & (MAY_START | MAY_FINISH)
    }

    /// Whether a finished path or cycle that leaves this frontier behind is a solution: there is no
    /// other piece, and no vertex that must still be visited.
    pub fn is_whole(&self, rest: K) -> bool {
        let may_skip = !self.network.rules.visits_all;
        let is_settled = |code| {
            let value = self.layout.get(rest, code);
            value == 0 || may_skip && value == code
        };
        (may_skip || self.unseen == 0) && (FIRST_CODE..self.layout.codes).all(is_settled)
    }
}
