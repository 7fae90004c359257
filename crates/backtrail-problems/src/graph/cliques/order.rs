//! A degeneracy order, which splits a graph into small neighbourhoods.
//!
//! The vertex with the fewest neighbours goes last, then the one with the fewest among the rest, and
//! so on. In a sparse graph every vertex then has few *earlier* neighbours, even a hub. Each clique
//! consists of its last vertex and some of those, so they are all that a search needs at one time.

use super::bitset::Matrix;
use super::joined_to;
use crate::graph::Graph;

/// A graph whose vertices are renumbered by their place in a degeneracy order.
#[derive(Debug)]
pub struct Ordered {
    /// The graph's own number for each vertex.
    pub originals: Vec<u32>,
    /// For each vertex, where its earlier neighbours start, and then where its later ones do.
    starts: Vec<usize>,
    neighbours: Vec<u32>,
}

impl Ordered {
    pub fn new(graph: &Graph) -> Self {
        let degrees: Vec<u32> =
            (0..graph.len() as u32).map(|vertex| joined_to(graph, vertex).count() as u32).collect();
        let (originals, places) = smallest_last(graph, &degrees);
        let mut starts = Vec::with_capacity(2 * graph.len() + 1);
        let mut neighbours = Vec::with_capacity(degrees.iter().map(|&it| it as usize).sum());
        for (&original, vertex) in originals.iter().zip(0..) {
            let start = neighbours.len();
            neighbours.extend(joined_to(graph, original).map(|other| places[other as usize]));
            let own = &mut neighbours[start..];
            own.sort_unstable();
            starts.extend([start, start + own.partition_point(|&other| other < vertex)]);
        }
        starts.push(neighbours.len());
        Self { originals, starts, neighbours }
    }

    pub fn len(&self) -> usize {
        self.originals.len()
    }

    /// The neighbours that come before a vertex, ascending.
    #[inline]
    pub fn earlier(&self, vertex: u32) -> &[u32] {
        self.list(2 * vertex as usize)
    }

    /// The neighbours that come after a vertex, ascending.
    #[inline]
    pub fn later(&self, vertex: u32) -> &[u32] {
        self.list(2 * vertex as usize + 1)
    }

    #[inline]
    fn list(&self, number: usize) -> &[u32] {
        &self.neighbours[self.starts[number]..self.starts[number + 1]]
    }
}

/// The vertices in order, and the place of each. It takes linear time.
fn smallest_last(graph: &Graph, degrees: &[u32]) -> (Vec<u32>, Vec<u32>) {
    // The order is kept sorted by falling degree, and `ends[d]` vertices have degree d or more.
    let mut ends = vec![0; degrees.iter().max().map_or(0, |&most| most as usize + 1)];
    degrees.iter().for_each(|&degree| ends[degree as usize] += 1);
    for degree in (1..ends.len()).rev() {
        ends[degree - 1] += ends[degree];
    }
    let mut free: Vec<u32> = ends.clone();
    let mut order = vec![0; graph.len()];
    // A vertex's degree and place are read together, so they share a cache line.
    let mut states: Vec<(u32, u32)> = degrees.iter().map(|&degree| (degree, 0)).collect();
    for (vertex, (degree, place)) in states.iter_mut().enumerate().rev() {
        free[*degree as usize] -= 1;
        *place = free[*degree as usize];
        order[*place as usize] = vertex as u32;
    }
    for left in (0..graph.len() as u32).rev() {
        for neighbour in joined_to(graph, order[left as usize]) {
            let (degree, place) = states[neighbour as usize];
            if place < left {
                let last = ends[degree as usize].min(left) - 1;
                ends[degree as usize] = last;
                states[order[last as usize] as usize].1 = place;
                states[neighbour as usize] = (degree - 1, last);
                order.swap(place as usize, last as usize);
            }
        }
    }
    (order, states.into_iter().map(|(_, place)| place).collect())
}

/// Numbers a few vertices of a large graph from 0, so that sets of them fit in a few words.
#[derive(Clone, Debug)]
pub struct Numbering(Vec<u32>);

impl Numbering {
    const NONE: u32 = u32::MAX;

    pub fn new(graph: &Ordered) -> Self {
        Self(vec![Self::NONE; graph.len()])
    }

    /// Calls `work` while `vertices` are numbered by their places in that list.
    pub fn with<T>(&mut self, vertices: &[u32], work: impl FnOnce(&Self) -> T) -> T {
        vertices.iter().zip(0..).for_each(|(&vertex, number)| self.0[vertex as usize] = number);
        let result = work(self);
        vertices.iter().for_each(|&vertex| self.0[vertex as usize] = Self::NONE);
        result
    }

    /// The numbers of those of `vertices` that have one.
    #[inline]
    pub fn among(&self, vertices: &[u32]) -> impl Iterator<Item = usize> {
        let numbers = vertices.iter().map(|&vertex| self.0[vertex as usize]);
        numbers.filter(|&number| number != Self::NONE).map(|number| number as usize)
    }

    /// Sets the bits of the edges between `vertices`, which are the ones that are numbered.
    pub fn fill(&self, graph: &Ordered, vertices: &[u32], matrix: &mut Matrix) {
        for (one, &vertex) in vertices.iter().enumerate() {
            for other in self.among(graph.earlier(vertex)) {
                matrix.set(one, other);
                matrix.set(other, one);
            }
        }
    }
}
