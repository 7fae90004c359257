//! Paths, cycles, colourings and cliques of a graph.

mod cliques;
mod colour;
mod decimals;
mod hamilton;
mod presenter;
mod routes;
#[cfg(test)]
mod tests;

pub use cliques::Cliques;
pub use colour::Colourings;
pub use hamilton::Hamiltonian;
pub use presenter::Presenter;
pub use routes::{Cycles, Options, Paths, Routes};

use backtrail_problems::Format;

use super::JSON_LINES;

/// The formats of every question about a graph.
pub const FORMATS: &[(Format, &str)] = &[
    (Format::Text, "One line a solution"),
    (Format::Json, "One array of solutions: lists of names, or objects from name to colour"),
    JSON_LINES,
    (Format::Csv, "One row a solution"),
    (Format::Svg, "A picture of the answer on the graph"),
    (Format::Dot, "The graph with the answer marked, for Graphviz"),
];
