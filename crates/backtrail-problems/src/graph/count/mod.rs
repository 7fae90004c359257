//! Counts paths and cycles without visiting them, by the frontier sweep.

use backtrail::{Count, Watch};

use super::Graph;

/// What to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum What {
    /// The simple paths from one vertex to another. From a vertex to itself there is one.
    Paths(u32, u32),
    /// The simple cycles, each once. A self-loop has length 1, and two opposite arcs length 2.
    Cycles,
    /// The paths through every vertex, from and to the given ones. With no end given and no
    /// direction, a path and its reverse are one.
    HamiltonianPaths(Option<u32>, Option<u32>),
    /// The cycles through every vertex.
    HamiltonianCycles,
}

/// A count that is ready to run.
#[derive(Debug)]
pub struct Sweep(());

impl Sweep {
    /// Reduces the graph and orders its vertices. Gives `None` if told to stop, or if the graph is
    /// too wide.
    pub fn plan(_: &Graph, _: What, _max_length: Option<usize>, _: &Watch<'_>) -> Option<Self> {
        None
    }

    /// Roughly how many frontiers the count will meet.
    pub fn cost(&self) -> f64 {
        f64::INFINITY
    }

    /// The count, or `None` if told to stop or if it needs more than `memory` bytes.
    pub fn count(&self, _memory: usize, _: &Watch<'_>, _report: impl FnMut(f64)) -> Option<Count> {
        None
    }

    /// The same for each length that occurs, ascending.
    pub fn count_by_length(
        &self,
        _memory: usize,
        _: &Watch<'_>,
        _report: impl FnMut(f64),
    ) -> Option<Vec<(usize, Count)>> {
        None
    }
}
