//! The neighbours of one vertex, as bit matrices.

use crate::graph::cliques::bitset::{self, Matrix};
use crate::graph::cliques::numbering::Numbering;
use crate::graph::cliques::order::Ordered;

/// What the search for the cliques that end at one vertex needs to know.
///
/// Its earlier neighbours, the candidates, are numbered first. The later ones follow, and serve
/// only to show that a clique is not maximal. A hub has very many of those, so the edges between
/// them are left out, and so are those that are joined to no candidate.
#[derive(Clone, Debug, Default)]
pub struct Neighbourhood {
    /// The place of its vertex in the order.
    pub vertex: u32,
    /// The graph's own number for each candidate.
    pub originals: Vec<u32>,
    /// For each neighbour, the candidates that it is joined to.
    pub to_candidates: Matrix,
    /// For each candidate, the neighbours that it is joined to.
    pub to_all: Matrix,
    /// The number of neighbours.
    pub len: usize,
}

impl Neighbourhood {
    /// Becomes the neighbourhood of `vertex`.
    pub fn load(&mut self, graph: &Ordered, vertex: u32, numbering: &mut Numbering) {
        self.vertex = vertex;
        let candidates = graph.earlier(vertex);
        let is_open = numbering.with(candidates, |numbering| self.read(graph, vertex, numbering));
        self.originals.clear();
        if !is_open {
            // No clique here is maximal, and one later neighbour with no candidates says so.
            self.len = 1;
            return;
        }
        self.originals.extend(candidates.iter().map(|&it| graph.originals[it as usize]));
        self.to_all.reset(candidates.len(), self.len.div_ceil(64));
        for candidate in 0..candidates.len() {
            let row = self.to_candidates.row(candidate);
            self.to_all.row_mut(candidate)[..row.len()].copy_from_slice(row);
        }
        for later in candidates.len()..self.len {
            let row = self.to_candidates.row(later).iter().copied();
            bitset::members(row).for_each(|candidate| self.to_all.set(candidate, later));
        }
    }

    /// Fills `to_candidates`, unless some later neighbour is joined to all of them.
    fn read(&mut self, graph: &Ordered, vertex: u32, numbering: &Numbering) -> bool {
        let (candidates, matrix) = (graph.earlier(vertex), &mut self.to_candidates);
        self.len = candidates.len();
        matrix.reset(self.len + 1, self.len.div_ceil(64));
        for &later in graph.later(vertex) {
            let mut degree = 0;
            for candidate in numbering.among(graph.earlier(later)) {
                matrix.set(self.len, candidate);
                degree += 1;
            }
            if degree == candidates.len() {
                return false;
            }
            if degree > 0 {
                self.len += 1;
                matrix.words.resize((self.len + 1) * matrix.width, 0);
            }
        }
        numbering.fill(graph, candidates, matrix);
        true
    }
}
