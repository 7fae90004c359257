//! Counts paths in a graph by deciding the edges of one vertex after another.
//!
//! The *frontier* is the undecided vertices that have a decided neighbour. All that the rest of the
//! search needs to know is, for each of them, how many edges it has and where the other end of its
//! piece of path is. That is the key, so the engine counts each distinct frontier only once.
//!
//! [`sweep`](mod@sweep) counts the same frontiers breadth first, on any [`Network`], in an order that
//! [`order`] finds. The other modules make the tree, whose shape saved searches depend on.

mod counting;
mod degrees;
pub(crate) mod network;
mod order;
mod plan;
mod routes;
mod step;
mod sweep;
mod ways;

pub use counting::SweepOptions;
pub(crate) use network::Network;
pub(crate) use order::ordered;
pub(crate) use plan::{Ends, Graph};
pub(crate) use routes::simple_paths;
pub(crate) use sweep::{Disk, Job, Saver, sweep};

use std::sync::Arc;

use backtrail::{Bits, Count, Problem, Watch};

use self::degrees::Degrees;
use self::plan::Plan;
use self::step::Outcome;
use crate::Error;

/// Only the first node in each run of so many vertices has a key. That costs some repeated steps,
/// and saves far dearer visits to the cache, and its memory.
const VERTICES_PER_KEY: u32 = 3;

/// A search that counts tours or paths, and cannot list them. Its speed comes from
/// [`Problem::key`], so give it [memory](backtrail::Search::memory).
#[derive(Clone, Debug)]
pub struct PathCounting {
    plan: Arc<Plan>,
    /// The same graph for the sweep, unless there is nothing to decide.
    network: Option<Arc<Network>>,
    /// The length of its rows, if it is a board that is the same with each reversed.
    columns: Option<u32>,
    /// The frontier of each node from the root down, and room for more.
    frontiers: Vec<u64>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The ways to use the edges of the next vertex. Where there is only one, it has been taken.
    ways: u64,
    vertex: u32,
    is_solution: bool,
    has_key: bool,
    is_infeasible: bool,
    degrees: Degrees,
}

impl PathCounting {
    /// The version of the trees. A saved path means something only in the version that made it.
    pub const VERSION: u32 = 1;

    /// Whether to count up to `limit` this way, or else by listing so few paths. It picks the tree,
    /// so saved searches depend on it.
    pub fn suits(limit: Option<u64>) -> bool {
        limit.is_none_or(|limit| limit > 1_000_000)
    }

    pub(crate) fn new(graph: &Graph) -> Result<Self, Error> {
        let plan = Plan::new(graph)?;
        let mut frontiers = plan.first_frontier.clone();
        let root = plan.advance(&mut frontiers, Node::DEAD, None);
        let network = Some(Arc::new(graph.network()));
        Ok(Self { plan: Arc::new(plan), network, columns: None, frontiers, nodes: vec![root] })
    }

    /// The tree of a single node, for where there is nothing to decide.
    pub(crate) fn trivial(is_solution: bool) -> Self {
        let root = Node { is_solution, ..Node::DEAD };
        Self {
            plan: Arc::default(),
            network: None,
            columns: None,
            frontiers: Vec::new(),
            nodes: vec![root],
        }
    }

    #[inline]
    fn node(&self) -> Node {
        *self.nodes.last().expect("the root is never undone")
    }
}

impl Problem for PathCounting {
    type Choice = u32;
    type Choices = Bits;
    type Solution = ();

    #[inline]
    fn choices(&self) -> Bits {
        Bits(self.node().ways)
    }

    #[inline]
    fn make(&mut self, way: u32) {
        let (parent, words) = (self.node(), self.plan.words);
        if parent.is_solution {
            return self.nodes.push(Node { is_solution: true, ..Node::DEAD });
        }
        let start = self.nodes.len() * words;
        if self.frontiers.len() < start + words {
            self.frontiers.resize(start + words, 0);
        }
        let (before, after) = self.frontiers[start - words..start + words].split_at_mut(words);
        // One word is by far the commonest size, and gains much from being a constant.
        self.nodes.push(if let (&mut [word], [copy]) = (&mut *before, &mut *after) {
            *copy = word;
            self.plan.advance(std::slice::from_mut(copy), parent, Some(way))
        } else {
            after.copy_from_slice(before);
            self.plan.advance(after, parent, Some(way))
        });
    }

    #[inline]
    fn undo(&mut self, _: u32) {
        self.nodes.pop();
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.node().is_solution
    }

    fn solution(&self) {}

    #[inline]
    fn count_subtree(&mut self, _: &Watch<'_>) -> Option<Count> {
        self.node().is_infeasible.then(Count::default)
    }

    #[inline]
    fn key(&self) -> Option<impl AsRef<[u64]>> {
        let words = self.plan.words;
        self.node().has_key.then(|| &self.frontiers[(self.nodes.len() - 1) * words..][..words])
    }
}

impl Node {
    const DEAD: Self = Self {
        ways: 0,
        vertex: 0,
        is_solution: false,
        has_key: false,
        is_infeasible: false,
        degrees: Degrees { one_or_two: 0, two: 0 },
    };
}

impl Plan {
    /// Takes a way from `parent`, and then every way that is the only one.
    #[inline(always)]
    fn advance(&self, frontier: &mut [u64], parent: Node, way: Option<u32>) -> Node {
        let Node { mut vertex, mut degrees, .. } = parent;
        let mut ways = way.map_or_else(|| self.ways(&self.steps[0], frontier), |way| 1 << way);
        while ways.is_power_of_two() {
            let step = &self.steps[vertex as usize];
            match self.take(step, ways.trailing_zeros(), frontier, &mut degrees) {
                Outcome::Open => vertex += 1,
                // A path that counts in both directions has a child for the second.
                Outcome::Whole => {
                    let ways = self.has_two_directions.into();
                    return Node { ways, is_solution: true, ..Node::DEAD };
                }
                Outcome::Dead => return Node::DEAD,
            }
            degrees = degrees.moved_on();
            ways = self.steps.get(vertex as usize).map_or(0, |step| self.ways(step, frontier));
        }
        self.vertex.set(frontier, vertex.into());
        let is_infeasible = ways != 0 && self.is_infeasible(vertex, frontier, degrees);
        let has_key = ways != 0
            && !is_infeasible
            && vertex / VERTICES_PER_KEY != parent.vertex / VERTICES_PER_KEY;
        Node { ways, vertex, is_solution: false, has_key, is_infeasible, degrees }
    }
}

/// Refuses a plan that would take over some hundreds of megabytes, whose count could never finish.
pub(crate) fn check_size(width: usize, steps: usize) -> Result<(), Error> {
    if steps <= 500_000 && width.saturating_mul(steps) <= 20_000_000 {
        return Ok(());
    }
    Err(Error::new(format!(
        "there are too many choices to count the solutions: {steps} squares each have some"
    )))
}
