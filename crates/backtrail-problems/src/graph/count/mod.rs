//! Counts paths and cycles without visiting them, by the frontier sweep.
//!
//! Edges that no solution can use are dropped, the rest falls into blocks, and their corridors shrink
//! to single edges. Each block then gets an order of its vertices, and is swept alone.

mod acyclic;
mod blocks;
mod corridors;
mod reduce;
mod useful;

use backtrail::{Count, Watch};

use super::Graph;
use crate::frontier::{Disk, Job, Network, Tally, sweep};
use crate::poll::Poller;

const STEPS_PER_POLL: usize = 1 << 10;
/// A count that is forecast to meet more frontiers is not worth a disk.
const MOST_COST_ON_DISK: f64 = 1e11;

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

    /// The count, or `None` if told to stop or if it runs out of room. That is `memory` bytes, and
    /// temporary files unless its [cost](Self::cost) is out of reach. It tells `report` the share
    /// that is done.
    pub fn count(
        &self,
        memory: usize,
        watch: &Watch<'_>,
        mut report: impl FnMut(f64),
    ) -> Option<Count> {
        Some(self.tally(false, memory, watch, &mut report)?.into_values().sum())
    }

    /// The same for each length that occurs, ascending.
    pub fn count_by_length(
        &self,
        memory: usize,
        watch: &Watch<'_>,
        mut report: impl FnMut(f64),
    ) -> Option<Vec<(usize, Count)>> {
        Some(self.tally(true, memory, watch, &mut report)?.into_iter().collect())
    }

    /// Unless it is `by_length`, the lengths in the result may be too low.
    fn tally(
        &self,
        by_length: bool,
        memory: usize,
        watch: &Watch<'_>,
        report: &mut dyn FnMut(f64),
    ) -> Option<Tally> {
        let mut poller = Poller::start(watch, STEPS_PER_POLL)?;
        let (mut tallies, mut done, cost) = (vec![self.known.clone()], 0.0, self.cost());
        for piece in &self.pieces {
            let needs_lengths = by_length || piece.is_bounded || self.is_chain && self.is_bounded;
            // Hamiltonian solutions all have one length, which is in `known`.
            let most_length =
                (needs_lengths && !piece.network.rules.visits_all).then_some(piece.most_length);
            let report = &mut |share| report((done + share * piece.cost) / cost);
            tallies.push(match piece.is_acyclic {
                true => acyclic::count(&piece.network, most_length, memory, &mut poller)?,
                false => {
                    let disk = (piece.cost < MOST_COST_ON_DISK).then_some(&Disk::Temporary);
                    let job = Job::new(&piece.network, memory);
                    sweep(Job { most_length, threads: self.threads, disk, ..job }, watch, report)
                        .ok()?
                }
            });
            done += piece.cost;
        }
        if self.is_chain {
            return product(&tallies, self.most, &mut poller);
        }
        let mut sum = Tally::new();
        for (length, count) in tallies.into_iter().flatten() {
            *sum.entry(length).or_default() += count;
        }
        Some(sum)
    }
}

/// Multiplies polynomials in the length, by halves, so that few of the products are of long numbers.
fn product(tallies: &[Tally], most: usize, poller: &mut Poller<'_>) -> Option<Tally> {
    if let [only] = tallies {
        return Some(only.clone());
    }
    let (left, right) = tallies.split_at(tallies.len() / 2);
    let (left, right) = (product(left, most, poller)?, product(right, most, poller)?);
    let mut result = Tally::new();
    for (length, count) in left {
        for (other_length, other) in right.iter().take_while(|(other, _)| length + **other <= most)
        {
            poller.spend(1)?;
            *result.entry(length + other_length).or_default() += count.clone() * other.clone();
        }
    }
    Some(result)
}
