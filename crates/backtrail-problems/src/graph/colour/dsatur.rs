//! The trees that the engine searches.

use std::ops::Range;
use std::sync::Arc;

use backtrail::{Count, Objective, Problem, Watch};
use smallvec::SmallVec;

use super::adjacency::Adjacency;
use super::saturation::{Saturation, greedy};
use super::{bounds, colours_in, order};
use crate::graph::Graph;

/// A count follows a fixed order if that keeps the frontier within so many vertices.
const WIDEST_FRONTIER: usize = 24;

/// Otherwise it shares the subtrees of unused colours, down to this depth.
const DEEPEST_KEY: usize = 128;

/// The colourings of a graph, by Brélaz's rule: the next vertex is the one whose neighbours have
/// the most different colours.
#[derive(Clone, Debug)]
pub struct Dsatur {
    graph: Arc<Adjacency>,
    state: Saturation,
    k: u32,
    /// Whether a colour may be used before all the lower ones are.
    is_labelled: bool,
    /// At each depth so far, one more than the highest colour.
    used: Vec<u32>,
    lower_bound: u32,
    /// If the order is fixed: at each depth, the coloured vertices that have an uncoloured neighbour.
    frontiers: Option<Arc<[Box<[u32]>]>>,
}

impl Dsatur {
    /// The version of these trees, for checkpoints.
    pub const VERSION: u32 = 1;

    /// Every colouring with the colours from 0 to `k - 1`.
    pub fn listing(graph: &Graph, k: u32) -> Self {
        let graph = Arc::new(Adjacency::new(graph));
        let state = Saturation::new(graph.by_degree());
        Self { graph, state, k, is_labelled: true, used: vec![0], lower_bound: 0, frontiers: None }
    }

    /// The same colourings, in an order that lets a count share subtrees.
    pub fn counting(graph: &Graph, k: u32) -> Self {
        let tree = Self::listing(graph, k);
        let order = order::narrow(&tree.graph);
        match order::frontiers(&tree.graph, &order, WIDEST_FRONTIER) {
            Some(all) => {
                Self { state: Saturation::new(order), frontiers: Some(all.into()), ..tree }
            }
            None => tree,
        }
    }

    /// One of each set of colourings that differ only in the names of their colours.
    pub fn unlabelled(graph: &Graph, k: u32) -> Self {
        Self { is_labelled: false, ..Self::listing(graph, k) }
    }

    /// The same, for finding the fewest colours.
    pub fn fewest(graph: &Graph) -> Self {
        let tree = Self::unlabelled(graph, 0);
        let k = colours_in(&greedy(&tree.graph));
        let lower_bound = bounds::at_a_glance(&tree.graph, k);
        Self { k, lower_bound, ..tree }
    }

    /// The number of colours that it may use.
    pub fn colours(&self) -> u32 {
        self.k
    }

    /// No colouring has fewer colours. Only [`fewest`](Self::fewest) looks for a bound above 0.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    fn depth(&self) -> usize {
        self.state.path.len()
    }

    #[inline]
    fn next(&self) -> u32 {
        match self.frontiers {
            Some(_) => self.state.order[self.depth()],
            None => self.state.most_saturated(),
        }
    }

    /// The depth, and which of `vertices` share a colour.
    fn partition(&self, vertices: impl Iterator<Item = u32>) -> SmallVec<[u64; 4]> {
        let (mut key, mut seen) = (SmallVec::<[u64; 4]>::new(), SmallVec::<[u32; 32]>::new());
        key.push(self.depth() as u64);
        for (at, vertex) in vertices.enumerate() {
            let colour = self.state.colours[vertex as usize];
            let class = seen.iter().position(|&it| it == colour).unwrap_or(seen.len());
            if class == seen.len() {
                seen.push(colour);
            }
            key.resize(2 + at / 8, 0);
            key[1 + at / 8] |= (class as u64) << (at % 8 * 8);
        }
        key
    }
}

impl Problem for Dsatur {
    type Choice = u32;
    type Choices = Range<u32>;
    type Solution = Vec<u32>;

    fn choices(&self) -> Range<u32> {
        match (self.is_solution(), self.is_labelled) {
            (true, _) => 0..0,
            (false, true) => 0..self.k,
            (false, false) => 0..self.k.min(self.cost() + 1),
        }
    }

    #[inline]
    fn is_valid(&self, colour: u32) -> bool {
        self.state.allows(self.next(), colour)
    }

    fn make(&mut self, colour: u32) {
        self.used.push(self.cost().max(colour + 1));
        self.state.colour(&self.graph, self.next(), colour);
    }

    fn undo(&mut self, _: u32) {
        self.used.pop();
        self.state.uncolour();
    }

    fn is_solution(&self) -> bool {
        self.depth() == self.graph.len()
    }

    fn solution(&self) -> Vec<u32> {
        self.state.colours.clone()
    }

    fn count_subtree(&mut self, _: &Watch<'_>) -> Option<Count> {
        let is_last = self.is_labelled && self.depth() + 1 == self.graph.len();
        is_last.then(|| u64::from(self.k - self.state.of(self.next())).into())
    }

    fn key(&self) -> Option<impl AsRef<[u64]>> {
        if let Some(frontiers) = &self.frontiers {
            return Some(self.partition(frontiers[self.depth()].iter().copied()));
        }
        // Renaming colours changes no saturation, so one partition means the same vertices too.
        let (&(last, _), earlier) = self.state.path.split_last()?;
        let colours = &self.state.colours;
        let is_new = || earlier.iter().all(|it| colours[it.0 as usize] != colours[last as usize]);
        let is_shared = self.is_labelled && self.depth() <= DEEPEST_KEY && is_new();
        is_shared.then(|| self.partition(self.state.path.iter().map(|it| it.0)))
    }
}

/// The colour of each vertex, at a solution.
impl AsRef<[u32]> for Dsatur {
    fn as_ref(&self) -> &[u32] {
        &self.state.colours
    }
}

impl Objective for Dsatur {
    type Cost = u32;

    fn cost(&self) -> u32 {
        self.used[self.depth()]
    }

    fn bound(&self) -> Option<u32> {
        Some(self.cost().max(self.lower_bound))
    }
}
