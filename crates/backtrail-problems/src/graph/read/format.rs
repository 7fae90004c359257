//! The formats of graph files, and how to tell them apart.

use std::str::FromStr;

use crate::Error;
use crate::text::excerpt;

/// A way to write a graph in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An edge a row, perhaps with its weight.
    Edges,
    /// A vertex a row, followed by its neighbours.
    Adjacency,
    /// A square of weights, where 0 is no edge.
    Matrix,
    /// The format of the DIMACS challenges.
    Dimacs,
    /// TSPLIB's format for Hamiltonian cycle problems.
    Hcp,
    /// nauty's graph6, sparse6 or digraph6.
    Graph6,
    /// GraphML.
    GraphMl,
    /// Node-link JSON.
    Json,
    /// The language of Graphviz.
    Dot,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 9] = [
        Self::Edges,
        Self::Adjacency,
        Self::Matrix,
        Self::Dimacs,
        Self::Hcp,
        Self::Graph6,
        Self::GraphMl,
        Self::Json,
        Self::Dot,
    ];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Edges => "edges",
            Self::Adjacency => "adjacency",
            Self::Matrix => "matrix",
            Self::Dimacs => "dimacs",
            Self::Hcp => "hcp",
            Self::Graph6 => "graph6",
            Self::GraphMl => "graphml",
            Self::Json => "json",
            Self::Dot => "dot",
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let format = Self::ALL.into_iter().find(|format| format.name() == name);
        format.ok_or_else(|| Error::new(format!("unknown graph format {}", excerpt(name))))
    }
}
