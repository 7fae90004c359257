//! Counts paths and cycles without visiting them, by the frontier sweep.
//!
//! Edges that no solution can use are dropped, the rest falls into blocks, and their corridors shrink
//! to single edges. Each block then gets an order of its vertices, and is swept alone.

mod acyclic;
mod blocks;
mod corridors;
mod reduce;
mod run;
mod useful;

use backtrail::{Count, Tally, Watch};

use super::Graph;
use crate::frontier::{Network, SweepOptions};

/// A count that is forecast to meet more frontiers is not worth a disk.
const MOST_COST_ON_DISK: f64 = 1e11;
/// One that meets fewer takes a moment.
const QUICK_COST: f64 = 1e5;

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
///
/// ```
/// use backtrail::Watch;
/// use backtrail_problems::graph::Graph;
/// use backtrail_problems::graph::count::{Sweep, What};
///
/// let square = Graph::numbered(4, [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)], false);
/// let sweep = Sweep::plan(&square, What::Cycles, None, &Watch::never()).unwrap();
/// assert_eq!(sweep.count(1 << 20, &Watch::never(), |_| {}).unwrap(), 3);
/// ```
#[derive(Debug)]
pub struct Sweep {
    /// What needs no sweep.
    known: Tally,
    pieces: Vec<Piece>,
    /// Whether a solution takes a part from `known` and from every piece, or lies in one of them.
    is_chain: bool,
    /// The most edges of a solution.
    most: usize,
    /// Whether that may rule any out.
    is_bounded: bool,
    threads: usize,
}

/// A part of the graph that is counted alone.
#[derive(Debug)]
struct Piece {
    network: Network,
    cost: f64,
    is_acyclic: bool,
    most_length: u32,
    /// Whether its most length may rule anything out.
    is_bounded: bool,
}

impl Sweep {
    /// Reduces the graph and orders its vertices. Gives `None` if told to stop, or if it finds no
    /// order that keeps the frontier to about 60 vertices.
    pub fn plan(
        graph: &Graph,
        what: What,
        max_length: Option<usize>,
        watch: &Watch<'_>,
    ) -> Option<Self> {
        let most = max_length.unwrap_or(usize::MAX).min(graph.len());
        match what {
            What::Paths(from, to) => reduce::paths(graph, [from, to], most, watch),
            What::Cycles => reduce::cycles(graph, most, watch),
            What::HamiltonianPaths(from, to) => {
                reduce::hamiltonian(graph, Some([from, to]), most, watch)
            }
            What::HamiltonianCycles => reduce::hamiltonian(graph, None, most, watch),
        }
    }

    fn known(known: Tally) -> Self {
        Self {
            known,
            pieces: Vec::new(),
            is_chain: true,
            most: usize::MAX,
            is_bounded: false,
            threads: 1,
        }
    }

    /// Lets it use so many threads, in place of one.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Roughly how many frontiers the count will meet. It is blind to lengths, which multiply them,
    /// and to the edges that directions or a Hamiltonian path rule out.
    pub fn cost(&self) -> f64 {
        self.pieces.iter().map(|piece| piece.cost).sum()
    }

    /// Whether its [cost](Self::cost) is low enough for it to end on one machine.
    pub fn is_within_reach(&self) -> bool {
        self.cost() < MOST_COST_ON_DISK
    }

    /// Whether the graph is so dense that a search which merges the routes over one set of vertices
    /// has fewer states. A Hamiltonian count has no such search, and a quick sweep needs none.
    pub fn is_dense(&self) -> bool {
        let sizes = self.pieces.iter().map(|piece| piece.network.len() as f64);
        let is_hamiltonian = self.pieces.iter().any(|piece| piece.network.rules.visits_all);
        !is_hamiltonian
            && self.cost() > sizes.map(|size| size * size.exp2()).sum::<f64>().max(QUICK_COST)
    }

    /// The count, or `None` if told to stop or if it runs out of room. That is `memory` bytes, and
    /// temporary files unless its [cost](Self::cost) is out of reach. It tells `report` the share
    /// that is done.
    pub fn count(
        &self,
        memory: usize,
        watch: &Watch<'_>,
        report: impl FnMut(f64),
    ) -> Option<Count> {
        Some(self.run(false, self.options(memory), watch, report).ok()?.into_values().sum())
    }

    /// The same for each length that occurs, ascending.
    pub fn count_by_length(
        &self,
        memory: usize,
        watch: &Watch<'_>,
        report: impl FnMut(f64),
    ) -> Option<Vec<(usize, Count)>> {
        Some(self.run(true, self.options(memory), watch, report).ok()?.into_iter().collect())
    }

    fn options(&self, memory: usize) -> SweepOptions {
        SweepOptions { memory, threads: self.threads, ..SweepOptions::default() }
    }
}
