//! Every maximal clique, by the Bron–Kerbosch search with Tomita's pivots.
//!
//! A node has a clique, its *common* neighbours, and the *candidates*: those of them that may still
//! be added. The clique is maximal when it has no common neighbour. Take any common neighbour as the
//! *pivot*. A clique that adds only neighbours of the pivot could add the pivot too, so the search
//! branches only on the other candidates, and picks the pivot that leaves the fewest.

mod neighbourhood;
mod print;
mod small;

pub use print::MaximalPrinter;

use std::cell::OnceCell;
use std::iter::Chain;
use std::ops::Range;
use std::sync::Arc;
use std::vec;

use backtrail::{Count, Problem, Watch};

use self::neighbourhood::Neighbourhood;
use super::bitset;
use super::numbering::Numbering;
use super::order::Ordered;
use crate::Simd;
use crate::graph::Graph;

/// The maximal cliques of a graph, each with its vertices in the order in which they were chosen.
///
/// ```
/// use backtrail::Search;
/// use backtrail_problems::graph::{Graph, cliques::Maximal};
///
/// let triangle_with_a_tail = Graph::numbered(4, [(0, 1), (1, 2), (2, 0), (2, 3)], false);
/// assert_eq!(Search::new(Maximal::new(&triangle_with_a_tail)).count().answer().unwrap(), 2);
/// ```
#[derive(Clone, Debug)]
pub struct Maximal {
    graph: Arc<Ordered>,
    numbering: Numbering,
    /// That of the first vertex chosen.
    neighbourhood: Neighbourhood,
    clique: Vec<u32>,
    /// One for each vertex of the clique, and then spare ones.
    levels: Vec<Level>,
    simd: Simd,
}

#[derive(Clone, Debug, Default)]
struct Level {
    common: Vec<u64>,
    candidates: Vec<u64>,
    pivot: OnceCell<usize>,
}

impl Maximal {
    /// The version of the tree, for checkpoints.
    pub const VERSION: u32 = 1;

    /// The search, which starts with no vertex.
    pub fn new(graph: &Graph) -> Self {
        let graph = Arc::new(Ordered::new(graph));
        let (neighbourhood, clique, levels, simd) = Default::default();
        Self { numbering: Numbering::new(&graph), graph, neighbourhood, clique, levels, simd }
    }

    /// The same search, with the kernels of this instruction set.
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// The vertices that are chosen so far.
    pub fn clique(&self) -> &[u32] {
        &self.clique
    }

    /// The sets of the current node, unless it is the root.
    fn level(&self) -> Option<&Level> {
        self.levels[..self.clique.len()].last()
    }
}

impl Level {
    /// The neighbours of the pivot: the common neighbour with the most candidates, or the last such.
    fn spared<'a>(&self, around: &'a Neighbourhood, simd: Simd) -> &'a [u64] {
        let rows = &around.to_candidates;
        let degree = |&vertex: &usize| bitset::count_common(rows.row(vertex), &self.candidates);
        let pivot = self.pivot.get_or_init(|| {
            simd.enable(
                #[inline(always)]
                || {
                    let mut best = (0, 0);
                    for vertex in bitset::members(self.common.iter().copied()) {
                        best = best.max((degree(&vertex), vertex));
                    }
                    best.1
                },
            )
        });
        rows.row(*pivot)
    }
}

impl Problem for Maximal {
    /// At the root, a vertex's place in the order. Below it, a candidate's number.
    type Choice = u32;
    type Choices = Chain<Range<u32>, vec::IntoIter<u32>>;
    type Solution = Vec<u32>;

    fn choices(&self) -> Self::Choices {
        let mut branches = Vec::new();
        let Some(level) = self.level() else { return (0..self.graph.len() as u32).chain(branches) };
        if !bitset::is_empty(&level.candidates) {
            let spared = level.spared(&self.neighbourhood, self.simd);
            let words = level.candidates.iter().zip(spared).map(|(all, spared)| all & !spared);
            branches.extend(bitset::members(words).map(|candidate| candidate as u32));
        }
        (0..0).chain(branches)
    }

    fn make(&mut self, choice: u32) {
        let (depth, vertex) = (self.clique.len(), choice as usize);
        if depth == self.levels.len() {
            self.levels.push(Level::default());
        }
        let (above, below) = self.levels.split_at_mut(depth);
        let Level { common, candidates, pivot } = &mut below[0];
        common.clear();
        candidates.clear();
        pivot.take();

        let around = &mut self.neighbourhood;
        let Some(parent) = above.last() else {
            let (_, neighbours) = self.graph.batch(choice);
            neighbours.iter().for_each(|vertices| self.graph.prefetch(vertices));
            around.load(&self.graph, choice, &mut self.numbering);
            let all = |len: usize| bitset::below(len, len.div_ceil(64));
            common.extend(all(around.len));
            candidates.extend(all(around.originals.len()));
            self.clique.push(self.graph.originals[vertex]);
            return;
        };
        let (row, spared) = (around.to_all.row(vertex), parent.spared(around, self.simd));
        common.extend(parent.common.iter().zip(row).map(|(common, row)| common & row));
        for (word, before) in bitset::below(vertex, spared.len()).enumerate() {
            let tried = before & !spared[word];
            candidates.push(parent.candidates[word] & row[word] & !tried);
        }
        self.clique.push(around.originals[vertex]);
    }

    fn undo(&mut self, _: u32) {
        self.clique.pop();
    }

    fn is_solution(&self) -> bool {
        self.level().is_some_and(|level| bitset::is_empty(&level.common))
    }

    fn solution(&self) -> Vec<u32> {
        self.clique.clone()
    }

    fn count_subtree(&mut self, _: &Watch<'_>) -> Option<Count> {
        Some(self.small(u64::MAX)?.walk(&mut (), ()).into())
    }
}
