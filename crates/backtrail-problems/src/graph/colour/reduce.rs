//! Vertices that can be coloured last, whatever colours the others get.

use super::UNCOLOURED;
use super::adjacency::Adjacency;

/// The steps, for each edge, that looking for dominated vertices may take.
const WORK_PER_EDGE: usize = 20;

/// What is left to colour with `k` colours, and what has been set aside.
///
/// A vertex goes if it has fewer than `k` neighbours left, since a colour will be free. It also
/// goes if it is *dominated*: another has all its neighbours, and that one's colour will be free.
pub(super) struct Reduction {
    pub is_left: Vec<bool>,
    removed: Vec<u32>,
    degrees: Vec<u32>,
}

impl Reduction {
    pub fn new(graph: &Adjacency, k: u32) -> Self {
        let degrees = graph.vertices().map(|vertex| graph.of(vertex).len() as u32).collect();
        let mut new = Self { is_left: vec![true; graph.len()], removed: Vec::new(), degrees };
        for vertex in graph.vertices() {
            if new.is_left[vertex as usize] && new.degrees[vertex as usize] < k {
                new.remove(graph, vertex, k);
            }
        }
        let (mut work, most_work) = (0, WORK_PER_EDGE * graph.edge_count());
        loop {
            let before = new.removed.len();
            for vertex in graph.vertices() {
                work += 1;
                let is_open = new.is_left[vertex as usize] && work < most_work;
                if is_open && new.is_dominated(graph, vertex, &mut work) {
                    new.remove(graph, vertex, k);
                }
            }
            if new.removed.len() == before {
                return new;
            }
        }
    }

    /// Removes `vertex`, and all that this leaves with fewer than `k` neighbours.
    fn remove(&mut self, graph: &Adjacency, vertex: u32, k: u32) {
        let mut next = self.removed.len();
        self.removed.push(vertex);
        self.is_left[vertex as usize] = false;
        while let Some(&vertex) = self.removed.get(next) {
            next += 1;
            for &neighbour in graph.of(vertex) {
                let at = neighbour as usize;
                self.degrees[at] -= 1;
                if self.degrees[at] < k && std::mem::take(&mut self.is_left[at]) {
                    self.removed.push(neighbour);
                }
            }
        }
    }

    fn is_dominated(&self, graph: &Adjacency, vertex: u32, work: &mut usize) -> bool {
        let around = |vertex| graph.of(vertex).iter().filter(|&&it| self.is_left[it as usize]);
        let Some(&scarcest) = around(vertex).min_by_key(|&&it| graph.of(it).len()) else {
            return false;
        };
        *work += graph.of(vertex).len() + graph.of(scarcest).len();
        around(scarcest).any(|&other| {
            other != vertex
                && self.degrees[other as usize] >= self.degrees[vertex as usize]
                && around(vertex).inspect(|_| *work += 1).all(|&it| graph.has_edge(other, it))
        })
    }

    /// Gives each vertex that was set aside its lowest free colour. The others must have theirs.
    pub fn extend(&self, graph: &Adjacency, colours: &mut [u32]) {
        self.removed.iter().for_each(|&vertex| colours[vertex as usize] = UNCOLOURED);
        let mut taken_for = vec![UNCOLOURED; graph.len() + 1];
        for &vertex in self.removed.iter().rev() {
            for &neighbour in graph.of(vertex) {
                if let Some(taken) = taken_for.get_mut(colours[neighbour as usize] as usize) {
                    *taken = vertex;
                }
            }
            colours[vertex as usize] =
                taken_for.iter().take_while(|&&it| it == vertex).count() as u32;
        }
    }
}
