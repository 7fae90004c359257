//! Hamiltonian routes, as routes of a network.

use crate::graph::routes::Network;
use crate::graph::{Builder, Graph};

/// The graph with a new vertex for each open end of a path, and the path's two ends in it. A new
/// vertex is joined to every old one by an edge of no weight.
pub(super) fn with_ends(graph: &Graph, from: Option<u32>, to: Option<u32>) -> (Graph, u32, u32) {
    let (mut builder, len) = (Builder::default(), graph.len() as u32);
    for vertex in 0..len {
        builder.vertex(&vertex.to_string());
    }
    graph.edges().for_each(|(tail, head)| builder.edge(tail, head, graph.weight(tail, head)));
    let from = from.unwrap_or_else(|| builder.vertex("from"));
    let to = to.unwrap_or_else(|| builder.vertex("to"));
    for vertex in 0..len {
        if from >= len {
            builder.edge(from, vertex, Some(0.0));
        }
        if to >= len {
            builder.edge(vertex, to, Some(0.0));
        }
    }
    (builder.build(graph.is_directed()), from, to)
}

/// The vertices of a graph by their numbers in the first block of `network`, which has them all.
pub(super) fn in_network(network: &Network, vertices: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut copies = vec![0; network.len()];
    for copy in network.blocks[0].clone() {
        copies[network.original[copy as usize] as usize] = copy;
    }
    vertices.map(|vertex| copies[vertex as usize]).collect()
}
