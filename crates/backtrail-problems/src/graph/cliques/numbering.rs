//! Numbering a few vertices of a large graph from 0, so that sets of them fit in a few words.

use super::bitset::{self, Matrix};
use super::order::Ordered;

/// Room for the number of any vertex of one graph.
#[derive(Clone, Debug)]
pub struct Numbering {
    /// The vertices that have a number. Most have none, and this set stays in the cache.
    numbered: Vec<u64>,
    numbers: Vec<u32>,
}

impl Numbering {
    pub fn new(graph: &Ordered) -> Self {
        Self { numbered: vec![0; graph.len().div_ceil(64)], numbers: vec![0; graph.len()] }
    }

    /// Calls `work` while `vertices` are numbered by their places in that list.
    pub fn with<T>(&mut self, vertices: &[u32], work: impl FnOnce(&Self) -> T) -> T {
        for (&vertex, number) in vertices.iter().zip(0..) {
            bitset::insert(&mut self.numbered, vertex as usize);
            self.numbers[vertex as usize] = number;
        }
        let result = work(self);
        vertices.iter().for_each(|&vertex| bitset::remove(&mut self.numbered, vertex as usize));
        result
    }

    /// The numbers of those of `vertices` that have one.
    #[inline]
    pub fn among(&self, vertices: &[u32]) -> impl Iterator<Item = usize> {
        let numbered = vertices.iter().filter(|&&it| bitset::contains(&self.numbered, it as usize));
        numbered.map(|&vertex| self.numbers[vertex as usize] as usize)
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
