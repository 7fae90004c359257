//! A largest clique, by branch and bound.
//!
//! The root's solution is the clique that local search found, and any other must be larger. A node
//! puts its candidates in a degeneracy order, and each child takes one of them and keeps its earlier
//! neighbours. That tree does not depend on the best clique so far. The kernel does, and it rules
//! out nearly every node within a level or two of the root.

mod decide;
mod local;
mod start;
mod subgraph;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::iter::Rev;
use std::ops::Range;
use std::sync::Arc;

use backtrail::{Objective, Problem, Watch};

use self::decide::{Verdict, decide};
use self::start::Start;
use self::subgraph::Subgraph;
use super::numbering::Numbering;
use crate::Simd;
use crate::graph::Graph;

/// The kernel leaves a node to the engine after so much work, which takes about ten milliseconds.
const KERNEL_WORK: u64 = 1 << 21;

/// The search for a largest clique. A solution has its vertices ascending.
///
/// ```
/// use backtrail::Search;
/// use backtrail_problems::graph::{Graph, cliques::Largest};
///
/// let triangle_with_a_tail = Graph::numbered(4, [(0, 1), (1, 2), (2, 0), (2, 3)], false);
/// let best = Search::new(Largest::new(&triangle_with_a_tail)).best();
/// assert_eq!(best.answer(), Ok(Some(vec![0, 1, 2])));
/// ```
#[derive(Clone, Debug)]
pub struct Largest {
    start: Arc<Start>,
    numbering: Numbering,
    /// One for each vertex that is chosen.
    levels: Vec<Level>,
    /// For each depth, the number of candidates from which the kernel is not worth trying.
    too_many: Vec<usize>,
    simd: Simd,
}

#[derive(Clone, Debug)]
struct Level {
    /// The graph's own number for the vertex.
    original: u32,
    /// A size that no clique at or below this node exceeds.
    bound: usize,
    candidates: Subgraph,
    /// For each candidate, the most that a clique which ends at it can add.
    bounds: Vec<u32>,
}

impl Largest {
    /// The version of the tree, for checkpoints.
    pub const VERSION: u32 = 1;

    /// The search, after a local search that takes a fraction of a second at most.
    pub fn new(graph: &Graph) -> Self {
        Self::after_local_search(graph, local::MOST_WORK)
    }

    fn after_local_search(graph: &Graph, work: u64) -> Self {
        let (start, numbering) = Start::new(graph, work);
        let (levels, too_many, simd) = Default::default();
        Self { start: Arc::new(start), numbering, levels, too_many, simd }
    }

    /// The same search, with the kernels of this instruction set.
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// The bound of the child that a choice leads to, before its own colouring.
    fn bound_of(&self, choice: u32) -> usize {
        match self.levels.last() {
            None => self.start.bounds[choice as usize] as usize,
            Some(level) => {
                level.bound.min(self.levels.len() + level.bounds[choice as usize] as usize)
            }
        }
    }

    /// Whether the kernel proves that no clique at or below this node has `size` vertices.
    fn refutes(&mut self, size: usize, watch: &Watch<'_>) -> bool {
        let depth = self.levels.len();
        let Some(level) = self.levels.last().filter(|_| size > depth) else { return false };
        if size > level.bound {
            return true;
        }
        self.too_many.resize(self.too_many.len().max(depth), usize::MAX);
        let too_many = &mut self.too_many[depth - 1];
        if level.candidates.len() >= *too_many {
            *too_many += 1;
            return false;
        }
        let verdict =
            decide(&level.candidates, size - depth, &mut { KERNEL_WORK }, watch, self.simd);
        if matches!(verdict, Verdict::Unknown) && !watch.should_stop() {
            *too_many = level.candidates.len() * 7 / 8;
        }
        matches!(verdict, Verdict::Refuted)
    }
}

impl Problem for Largest {
    /// A place in the order of the candidates.
    type Choice = u32;
    type Choices = Rev<Range<u32>>;
    type Solution = Vec<u32>;

    fn choices(&self) -> Self::Choices {
        let len = self.levels.last().map_or(self.start.graph.len(), |it| it.candidates.len());
        (0..len as u32).rev()
    }

    fn is_valid(&self, choice: u32) -> bool {
        self.bound_of(choice) > self.start.clique.len()
    }

    fn make(&mut self, choice: u32) {
        let (original, candidates) = match self.levels.last() {
            None => (
                self.start.graph.originals[choice as usize],
                self.start.candidates(choice, &mut self.numbering, self.simd),
            ),
            Some(Level { candidates: parent, .. }) => (
                parent.originals[choice as usize],
                parent.ordered(&parent.earlier(choice as usize), self.simd),
            ),
        };
        let bounds = candidates.bounds();
        let colours = bounds.last().map_or(0, |&colours| colours as usize);
        let bound = self.bound_of(choice).min(self.levels.len() + 1 + colours);
        self.levels.push(Level { original, bound, candidates, bounds });
    }

    fn undo(&mut self, _: u32) {
        self.levels.pop();
    }

    fn is_solution(&self) -> bool {
        match self.levels.len() {
            0 => !self.start.clique.is_empty(),
            size => size > self.start.clique.len(),
        }
    }

    fn solution(&self) -> Vec<u32> {
        let mut clique = match self.levels.len() {
            0 => self.start.clique.clone(),
            _ => self.levels.iter().map(|level| level.original).collect(),
        };
        clique.sort_unstable();
        clique
    }

    /// With this, an estimate foresees the search that proves the first clique to be largest.
    fn visit_subtree(&mut self, _: u64, _: impl FnMut(&Self)) -> Option<u64> {
        self.refutes(self.start.clique.len() + 1, &Watch::never()).then_some(0)
    }
}

impl Objective for Largest {
    type Cost = Reverse<usize>;

    fn cost(&self) -> Reverse<usize> {
        Reverse(self.levels.len().max(self.start.clique.len()))
    }

    fn bound(&self) -> Option<Reverse<usize>> {
        Some(Reverse(self.levels.last().map_or(self.start.bound, |level| level.bound)))
    }

    fn rules_out(&mut self, improves: impl Fn(Reverse<usize>) -> bool, watch: &Watch<'_>) -> bool {
        let mut size = self.start.clique.len() + 1;
        while !improves(Reverse(size)) {
            size += 1;
        }
        self.refutes(size, watch)
    }
}

/// A large clique with its vertices ascending, and whether it is proven to be a largest.
///
/// A million units of `work` take a few milliseconds, on top of time that is linear in the graph.
/// The result depends only on the graph and `work`, unless `watch` says stop.
pub fn largest_within(graph: &Graph, work: u64, watch: &Watch<'_>) -> (Vec<u32>, bool) {
    let (start, mut numbering) = Start::new(graph, work.min(local::MOST_WORK));
    let (mut best, mut work, simd) = (start.clique.clone(), work, Simd::default());
    let is_largest = (0..graph.len() as u32).rev().all(|vertex| {
        if start.bounds[vertex as usize] as usize <= best.len() {
            return true;
        }
        let candidates = start.candidates(vertex, &mut numbering, simd);
        work = work.saturating_sub(candidates.len().pow(2) as u64);
        while work > 0 {
            match decide(&candidates, best.len(), &mut work, watch, simd) {
                Verdict::Found(rest) => {
                    best = [rest, vec![start.graph.originals[vertex as usize]]].concat()
                }
                Verdict::Refuted => return true,
                Verdict::Unknown => break,
            }
        }
        false
    });
    best.sort_unstable();
    (best, is_largest)
}
