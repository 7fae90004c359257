//! What is known before any search for a largest clique.

use super::local;
use super::subgraph::Subgraph;
use crate::Simd;
use crate::graph::Graph;
use crate::graph::cliques::numbering::Numbering;
use crate::graph::cliques::order::Ordered;

/// A graph in order, with bounds on its cliques from both sides.
#[derive(Debug)]
pub struct Start {
    pub graph: Ordered,
    /// For each vertex, a size that no clique which ends at it exceeds.
    pub bounds: Vec<u32>,
    /// The greatest of those.
    pub bound: usize,
    /// A large clique, by the graph's own numbers.
    pub clique: Vec<u32>,
}

impl Start {
    /// `work` limits the local search.
    pub fn new(graph: &Graph, work: u64) -> (Self, Numbering) {
        let graph = Ordered::new(graph);
        let (bounds, mut numbering) = (bounds(&graph), Numbering::new(&graph));
        let bound = bounds.iter().max().map_or(0, |&bound| bound as usize);
        let clique = local::large_clique(&graph, &bounds, work, &mut numbering);
        (Self { graph, bounds, bound, clique }, numbering)
    }

    /// The earlier neighbours of a vertex, in their own order.
    pub fn candidates(&self, vertex: u32, numbering: &mut Numbering, simd: Simd) -> Subgraph {
        let unordered = Subgraph::of(&self.graph, self.graph.earlier(vertex), numbering);
        unordered.ordered(&unordered.all(), simd)
    }
}

/// Colours the graph greedily, and counts the colours of each vertex and its earlier neighbours.
fn bounds(graph: &Ordered) -> Vec<u32> {
    let (mut colours, mut bounds) = (Vec::new(), Vec::new());
    // For each colour, the latest vertex that has an earlier neighbour with it.
    let mut seen_by: Vec<u32> = Vec::new();
    for vertex in 0..graph.len() as u32 {
        let mut bound = 1;
        for &neighbour in graph.earlier(vertex) {
            let colour: u32 = colours[neighbour as usize];
            bound += u32::from(seen_by[colour as usize] != vertex);
            seen_by[colour as usize] = vertex;
        }
        let free = seen_by.iter().position(|&latest| latest != vertex).unwrap_or_else(|| {
            seen_by.push(vertex);
            seen_by.len() - 1
        });
        colours.push(free as u32);
        bounds.push(bound);
    }
    bounds
}
