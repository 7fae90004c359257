//! A partial colouring that knows its most constrained vertex, in memory linear in the graph.

use std::sync::Arc;

use foldhash::HashSet;

use super::UNCOLOURED;
use super::adjacency::{Adjacency, places};

/// The *saturation* of a vertex is the number of different colours among its neighbours.
#[derive(Clone, Debug)]
pub(super) struct Saturation {
    pub colours: Vec<u32>,
    /// The coloured vertices in order, each with the length of the trail before it.
    pub path: Vec<(u32, usize)>,
    /// What settles a tie, and the place of each vertex in it.
    pub order: Arc<[u32]>,
    places: Arc<[u32]>,
    saturations: Vec<u32>,
    /// The colours below 64 that a vertex's neighbours have, and the higher ones with their vertex.
    low: Vec<u64>,
    high: HashSet<(u32, u32)>,
    /// The vertices whose saturation has risen.
    trail: Vec<u32>,
    /// A tournament tree: its second half ranks the vertices, and node n is the larger of 2n and 2n + 1.
    ranks: Vec<u64>,
}

impl Saturation {
    pub fn new(order: Vec<u32>) -> Self {
        let len = order.len();
        let mut new = Self {
            colours: vec![UNCOLOURED; len],
            path: Vec::new(),
            places: places(&order).into(),
            order: order.into(),
            saturations: vec![0; len],
            low: vec![0; len],
            high: HashSet::default(),
            trail: Vec::new(),
            ranks: vec![0; 2 * len],
        };
        (0..len as u32).for_each(|vertex| new.rerank(vertex));
        new
    }

    /// The uncoloured vertex with the highest saturation. There must be one.
    #[inline]
    pub fn most_saturated(&self) -> u32 {
        self.order[!(self.ranks[1] as u32) as usize]
    }

    pub fn of(&self, vertex: u32) -> u32 {
        self.saturations[vertex as usize]
    }

    /// Whether no neighbour of an uncoloured vertex has this colour.
    #[inline]
    pub fn allows(&self, vertex: u32, colour: u32) -> bool {
        match colour {
            ..64 => self.low[vertex as usize] >> colour & 1 == 0,
            _ => !self.high.contains(&(vertex, colour)),
        }
    }

    pub fn colour(&mut self, graph: &Adjacency, vertex: u32, colour: u32) {
        self.path.push((vertex, self.trail.len()));
        self.colours[vertex as usize] = colour;
        self.rerank(vertex);
        for &neighbour in graph.of(vertex) {
            if self.colours[neighbour as usize] == UNCOLOURED && self.allows(neighbour, colour) {
                self.trail.push(neighbour);
                self.saturations[neighbour as usize] += 1;
                self.toggle(neighbour, colour);
            }
        }
    }

    /// Takes back the last colour.
    pub fn uncolour(&mut self) {
        let (vertex, start) = self.path.pop().expect("a vertex is coloured");
        let colour = std::mem::replace(&mut self.colours[vertex as usize], UNCOLOURED);
        self.rerank(vertex);
        for at in start..self.trail.len() {
            self.saturations[self.trail[at] as usize] -= 1;
            self.toggle(self.trail[at], colour);
        }
        self.trail.truncate(start);
    }

    fn toggle(&mut self, vertex: u32, colour: u32) {
        if colour < 64 {
            self.low[vertex as usize] ^= 1 << colour;
        } else if !self.high.remove(&(vertex, colour)) {
            self.high.insert((vertex, colour));
        }
        self.rerank(vertex);
    }

    fn rerank(&mut self, vertex: u32) {
        let vertex = vertex as usize;
        let mut node = self.colours.len() + vertex;
        let mut rank = match self.colours[vertex] {
            UNCOLOURED => {
                u64::from(self.saturations[vertex]) << 32 | u64::from(!self.places[vertex])
            }
            _ => 0,
        };
        while node > 0 && self.ranks[node] != rank {
            self.ranks[node] = rank;
            rank = rank.max(self.ranks[node ^ 1]);
            node /= 2;
        }
    }
}

/// DSATUR with no backtracking: the most saturated vertex takes its lowest free colour. It needs
/// only two colours wherever two will do.
pub(super) fn greedy(graph: &Adjacency) -> Vec<u32> {
    let mut state = Saturation::new(graph.by_degree());
    for _ in graph.vertices() {
        let vertex = state.most_saturated();
        let colour = (0..UNCOLOURED).find(|&colour| state.allows(vertex, colour));
        state.colour(graph, vertex, colour.expect("a vertex has fewer neighbours than that"));
    }
    state.colours
}
