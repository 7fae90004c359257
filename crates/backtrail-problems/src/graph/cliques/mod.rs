//! Cliques: sets of vertices that are all joined to each other.
//!
//! The directions of edges, their weights and self-loops are ignored.

pub mod textbook;

mod bitset;
mod largest;
mod maximal;
mod numbering;
mod order;

pub use largest::{Largest, largest_within};
pub use maximal::{Maximal, MaximalPrinter};

use super::Graph;

/// The vertices that an edge joins to this one, in either direction, once each.
fn joined_to(graph: &Graph, vertex: u32) -> impl Iterator<Item = u32> {
    let sources = if graph.is_directed() { graph.predecessors(vertex) } else { &[] };
    let only_sources = sources.iter().filter(move |&&source| !graph.has_edge(vertex, source));
    graph.neighbours(vertex).iter().chain(only_sources).copied()
}
