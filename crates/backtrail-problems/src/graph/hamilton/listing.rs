//! The tree of all Hamiltonian cycles or paths.
//!
//! It branches on the edges of the first node that still needs one, in a narrow order. A depth-first
//! search can be lost for ever below one bad choice, so the tree is planned around a guide: a cycle
//! that the finder has found, whose edges are tried first. The leftmost leaf is then a solution.

use std::ops::Range;
use std::sync::Arc;

use backtrail::{Problem, Watch};

use super::finder::{Verdict, search};
use super::reduction::{Links, Reduction};
use super::segments::Segments;
use super::{Ends, obstacle};
use crate::graph::Graph;

/// The finder's turns, after which the tree does without a guide.
const PLANNING_ROUNDS: u32 = 16;

#[derive(Debug)]
struct Plan {
    graph: Reduction,
    order: Vec<u32>,
    guide: Option<Links>,
}

/// A node of the tree, on the way from the root.
#[derive(Clone, Copy, Debug)]
struct Level {
    /// Where in the order the node is that it branches on.
    place: usize,
    branches: u32,
    is_solution: bool,
    /// The length of the trail before the choice that led here.
    trail_length: usize,
}

/// The Hamiltonian cycles or paths of a graph, each once.
#[derive(Clone, Debug)]
pub struct Listing {
    /// There is none where planning has shown that there is no solution.
    state: Option<(Arc<Plan>, Segments)>,
    level: Level,
    above: Vec<Level>,
    /// The number of edges in every solution.
    length: usize,
}

impl Listing {
    /// The version of its tree, which changes with the cycle that [`find`](super::find) gives.
    pub const VERSION: u32 = 1;

    /// The search, or `None` if the watch said to stop while it was being planned.
    pub fn new(graph: &Graph, ends: Ends, watch: &Watch<'_>) -> Option<Self> {
        let level = Level { place: 0, branches: 0, is_solution: false, trail_length: 0 };
        let empty = Self { state: None, level, above: Vec::new(), length: ends.length(graph) };
        if obstacle(graph, ends).is_some() {
            return Some(empty);
        }
        let reduction = (!watch.should_stop()).then(|| Reduction::new(graph, ends))?;
        let Some(root) = Segments::new(&reduction) else { return Some(empty) };
        let order = (!watch.should_stop()).then(|| root.order(&reduction))?;
        let guide = match search(&reduction, &root, &order, PLANNING_ROUNDS, watch) {
            _ if watch.should_stop() => return None,
            Verdict::Found(links) => Some(links),
            Verdict::Impossible => return Some(empty),
            Verdict::Unknown => None,
        };
        let is_valid = |links: &Links| ends.is_met_by(graph, &reduction.route(links));
        assert!(guide.as_ref().is_none_or(is_valid), "the guide is not Hamiltonian");
        let level = level.advanced(&root, &order);
        let plan = Arc::new(Plan { graph: reduction, order, guide });
        Some(Self { state: Some((plan, root)), level, ..empty })
    }
}

impl Level {
    /// The same, moved on to the next node that needs an edge.
    fn advanced(self, segments: &Segments, order: &[u32]) -> Self {
        if segments.is_complete() {
            return Self { is_solution: true, ..self };
        }
        let place = segments.next_place(order, self.place);
        Self { place, branches: segments.branches(order[place]), ..self }
    }
}

impl Problem for Listing {
    /// How many of the node's open edges are dropped, before the next is taken.
    type Choice = u32;
    type Choices = Range<u32>;
    type Solution = Vec<u32>;

    fn choices(&self) -> Range<u32> {
        0..self.level.branches
    }

    fn make(&mut self, rank: u32) {
        let (plan, segments) = self.state.as_mut().expect("an empty tree has no choice");
        let Plan { graph, order, guide } = &**plan;
        let node = order[self.level.place];
        let preferred = guide.as_ref().map_or([node; 2], |guide| guide[node as usize]);
        self.above.push(self.level);
        self.level = Level { branches: 0, trail_length: segments.trail.len(), ..self.level };
        if !segments.branch(graph, node, rank, preferred) {
            return;
        }
        let next = self.level.advanced(segments, order);
        // The test takes linear time, so it is left out on the way down by first choices.
        if rank == 0 || next.is_solution || segments.is_connected(graph, order[next.place]) {
            self.level = next;
        }
    }

    fn undo(&mut self, _: u32) {
        let (plan, segments) = self.state.as_mut().expect("an empty tree has no choice");
        segments.undo_to(&plan.graph, self.level.trail_length);
        self.level = self.above.pop().expect("a choice was made");
    }

    fn is_solution(&self) -> bool {
        self.level.is_solution
    }

    fn solution(&self) -> Vec<u32> {
        let (plan, segments) = self.state.as_ref().expect("an empty tree has no solution");
        plan.graph.route(&segments.links)
    }
}

impl Listing {
    /// The number of edges in the current solution.
    pub fn length(&self) -> usize {
        self.length
    }
}
