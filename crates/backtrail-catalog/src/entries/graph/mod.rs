//! Paths, cycles, colourings and cliques of a graph.

mod cliques;
mod colour;
mod decimals;
mod hamilton;
mod presenter;
mod routes;

/// `trace`, with a note on how a graph's textbook search differs from the one that answers.
fn noted(trace: &backtrail_view::Trace, question: crate::Question) -> backtrail_view::Trace {
    use crate::Question::{All, Best, First, FirstBest, One};
    let (trace, start) = (trace.clone(), "The answer comes from a faster search than this one");
    match question {
        All => trace.note(format!("{start}, and may have the solutions in another order.")),
        First | One => trace.note(format!("{start}, and may be another solution.")),
        Best | FirstBest => trace.note(format!("{start}, and may be another that is as good.")),
        _ => trace,
    }
}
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
