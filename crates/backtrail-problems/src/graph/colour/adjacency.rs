//! A graph as colouring sees it.

use std::cmp::Reverse;

use crate::graph::Graph;

/// The neighbours of each vertex, ascending, with no names, directions or self-loops.
#[derive(Clone, Debug)]
pub(super) struct Adjacency {
    starts: Vec<usize>,
    neighbours: Vec<u32>,
}

impl Adjacency {
    pub fn new(graph: &Graph) -> Self {
        let (mut adjacency, mut both) = (Self::empty(), Vec::new());
        for vertex in 0..graph.len() as u32 {
            both.clear();
            both.extend(graph.neighbours(vertex));
            if graph.is_directed() {
                both.extend(graph.predecessors(vertex));
                both.sort_unstable();
                both.dedup();
            }
            adjacency.push(both.iter().copied());
        }
        adjacency
    }

    fn empty() -> Self {
        Self { starts: vec![0], neighbours: Vec::new() }
    }

    fn push(&mut self, neighbours: impl Iterator<Item = u32>) {
        self.neighbours.extend(neighbours);
        self.starts.push(self.neighbours.len());
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn edge_count(&self) -> usize {
        self.neighbours.len() / 2
    }

    pub fn vertices(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    #[inline]
    pub fn of(&self, vertex: u32) -> &[u32] {
        &self.neighbours[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }

    pub fn has_edge(&self, one: u32, other: u32) -> bool {
        self.of(one).binary_search(&other).is_ok()
    }

    /// The vertices, those with the most neighbours first.
    pub fn by_degree(&self) -> Vec<u32> {
        let mut order: Vec<u32> = self.vertices().collect();
        order.sort_by_key(|&vertex| Reverse(self.of(vertex).len()));
        order
    }

    /// The subgraph on `vertices`, which ascend, each numbered by its place among them.
    pub fn induced(&self, vertices: &[u32]) -> Self {
        let mut subgraph = Self::empty();
        for &vertex in vertices {
            let places = self.of(vertex).iter().filter_map(|it| vertices.binary_search(it).ok());
            subgraph.push(places.map(|place| place as u32));
        }
        subgraph
    }

    /// The components of the vertices that are `left`, each ascending, the smallest first.
    pub fn components(&self, mut left: Vec<bool>) -> Vec<Vec<u32>> {
        let mut components = Vec::new();
        for start in self.vertices() {
            if left[start as usize] {
                let mut component = self.breadth_first(start, &mut left);
                component.sort_unstable();
                components.push(component);
            }
        }
        components.sort_by_key(Vec::len);
        components
    }

    /// What `start` reaches through the vertices that are `left`, nearest first. It takes them out.
    pub fn breadth_first(&self, start: u32, left: &mut [bool]) -> Vec<u32> {
        let (mut reached, mut next) = (vec![start], 0);
        left[start as usize] = false;
        while let Some(&vertex) = reached.get(next) {
            next += 1;
            for &neighbour in self.of(vertex) {
                if std::mem::take(&mut left[neighbour as usize]) {
                    reached.push(neighbour);
                }
            }
        }
        reached
    }
}

/// The place of each vertex in `order`.
pub(super) fn places(order: &[u32]) -> Vec<u32> {
    let mut places = vec![0; order.len()];
    for (&vertex, place) in order.iter().zip(0..) {
        places[vertex as usize] = place;
    }
    places
}
