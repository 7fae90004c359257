//! The candidates of a node, as a bit matrix in a degeneracy order of their own.
//!
//! Ordering them afresh makes greedy colourings tighter, and numbering them afresh makes sets shorter.

use super::decide::WIDTHS;
use crate::Simd;
use crate::graph::cliques::bitset::{self, Matrix};
use crate::graph::cliques::numbering::Numbering;
use crate::graph::cliques::order::Ordered;

/// Some vertices of a graph, and the edges between them.
#[derive(Clone, Debug)]
pub struct Subgraph {
    /// The graph's own number for each vertex.
    pub originals: Vec<u32>,
    pub matrix: Matrix,
}

impl Subgraph {
    /// These vertices of `graph`, in the order given.
    pub fn of(graph: &Ordered, vertices: &[u32], numbering: &mut Numbering) -> Self {
        graph.prefetch(vertices);
        let mut matrix = square(vertices.len());
        numbering.with(vertices, |numbering| numbering.fill(graph, vertices, &mut matrix));
        let originals = vertices.iter().map(|&vertex| graph.originals[vertex as usize]).collect();
        Self { originals, matrix }
    }

    pub fn len(&self) -> usize {
        self.originals.len()
    }

    /// The set of all its vertices.
    pub fn all(&self) -> Vec<u64> {
        bitset::below(self.len(), self.matrix.width).collect()
    }

    /// The neighbours that come before a vertex.
    pub fn earlier(&self, vertex: usize) -> Vec<u64> {
        let before = bitset::below(vertex, self.matrix.width);
        before.zip(self.matrix.row(vertex)).map(|(before, row)| before & row).collect()
    }

    /// The vertices in `set`, in their degeneracy order.
    pub fn ordered(&self, set: &[u64], simd: Simd) -> Self {
        let order = simd.enable(
            #[inline(always)]
            || self.smallest_last(set),
        );
        let mut places = vec![0; self.len()];
        order.iter().enumerate().for_each(|(place, &vertex)| places[vertex] = place);
        let mut matrix = square(order.len());
        for (place, &vertex) in order.iter().enumerate() {
            let neighbours = bitset::common(self.matrix.row(vertex), set);
            neighbours.for_each(|neighbour| matrix.set(places[neighbour], place));
        }
        Self { originals: order.iter().map(|&vertex| self.originals[vertex]).collect(), matrix }
    }

    /// Of the vertices that have the fewest neighbours, the last goes last.
    #[inline(always)]
    fn smallest_last(&self, set: &[u64]) -> Vec<usize> {
        // The least key names the vertex, so one pass over vectors finds it.
        const GONE: u32 = u32::MAX;
        let (len, mut left) = (self.len() as u32, set.to_vec());
        let mut keys = vec![GONE; self.len()];
        for vertex in bitset::members(set.iter().copied()) {
            let degree = bitset::count_common(self.matrix.row(vertex), set) as u32;
            keys[vertex] = degree * len + (len - 1 - vertex as u32);
        }
        let mut order = vec![0; bitset::count(set)];
        for last in order.iter_mut().rev() {
            let least = keys.iter().fold(GONE, |least, &key| least.min(key));
            *last = (len - 1 - least % len) as usize;
            keys[*last] = GONE;
            bitset::remove(&mut left, *last);
            bitset::common(self.matrix.row(*last), &left).for_each(|other| keys[other] -= len);
        }
        order
    }

    /// For each vertex, a size that no clique which ends at it exceeds: the number of colours that
    /// a greedy colouring uses up to there.
    pub fn bounds(&self) -> Vec<u32> {
        let (mut bounds, mut uncoloured, mut colour) = (vec![0; self.len()], self.all(), 0);
        let mut free = Vec::new();
        while !bitset::is_empty(&uncoloured) {
            colour += 1;
            free.clone_from(&uncoloured);
            while let Some(vertex) = { bitset::members(free.iter().copied()).next() } {
                bounds[vertex] = colour;
                bitset::remove(&mut uncoloured, vertex);
                bitset::remove(&mut free, vertex);
                free.iter_mut().zip(self.matrix.row(vertex)).for_each(|(free, row)| *free &= !row);
            }
        }
        for vertex in 1..bounds.len() {
            bounds[vertex] = bounds[vertex].max(bounds[vertex - 1]);
        }
        bounds
    }
}

/// A matrix for `len` vertices, with a width that the kernel is compiled for if there is one.
fn square(len: usize) -> Matrix {
    let least = len.div_ceil(64);
    Matrix::new(len, WIDTHS.into_iter().find(|&width| width >= least).unwrap_or(least))
}
