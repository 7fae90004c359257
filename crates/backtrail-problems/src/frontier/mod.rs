//! Counts paths in a graph by deciding the edges of one vertex after another.
//!
//! The *frontier* is the undecided vertices that have a decided neighbour. All that the rest of the
//! search needs to know is, for each of them, how many edges it has and where the other end of its
//! piece of path is. That is the key, so the engine counts each distinct frontier only once.

mod plan;
mod routes;
mod ways;

pub(crate) use plan::{Ends, Graph};
pub(crate) use routes::simple_paths;

use std::sync::Arc;

use backtrail::{Bits, Problem};

use self::plan::{END, FULL, Plan, Step, UNUSED};
use self::ways::{STOP, WAYS};

/// Only the first node in each run of so many vertices has a key. That costs some repeated steps,
/// and saves far dearer visits to the cache, and its memory.
const VERTICES_PER_KEY: u32 = 3;

/// A search that counts tours or paths, and cannot list them. Its speed comes from
/// [`Problem::key`], so give it [memory](backtrail::Search::memory).
#[derive(Clone, Debug)]
pub struct PathCounting {
    plan: Arc<Plan>,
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
}

/// What came of a way.
enum Outcome {
    Open,
    Whole,
    Dead,
}

impl PathCounting {
    /// The version of the trees. A saved path means something only in the version that made it.
    pub const VERSION: u32 = 1;

    pub(crate) fn new(graph: &Graph) -> Result<Self, TooLargeToCount> {
        let plan = Plan::new(graph)?;
        let mut frontiers = plan.first_frontier.clone();
        let root = plan.advance(&mut frontiers, 0, None);
        Ok(Self { plan: Arc::new(plan), frontiers, nodes: vec![root] })
    }

    /// The tree of a single node, for where there is nothing to decide.
    pub(crate) fn trivial(is_solution: bool) -> Self {
        let root = Node { is_solution, ..Node::DEAD };
        Self { plan: Arc::default(), frontiers: Vec::new(), nodes: vec![root] }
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
        // A frontier is a word or two, too little to call `memcpy` for.
        if let ([from], [to]) = (&*before, &mut *after) {
            *to = *from;
        } else {
            after.copy_from_slice(before);
        }
        self.nodes.push(self.plan.advance(after, parent.vertex, Some(way)));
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
    fn key(&self) -> Option<impl AsRef<[u64]>> {
        let words = self.plan.words;
        self.node().has_key.then(|| &self.frontiers[(self.nodes.len() - 1) * words..][..words])
    }
}

impl Node {
    const DEAD: Self = Self { ways: 0, vertex: 0, is_solution: false, has_key: false };
}

impl Plan {
    /// Takes a way at vertex `from`, and then every way that is the only one.
    #[inline]
    fn advance(&self, frontier: &mut [u64], from: u32, way: Option<u32>) -> Node {
        let mut vertex = from;
        let mut ways = way.map_or_else(|| self.ways(&self.steps[0], frontier), |way| 1 << way);
        while ways.is_power_of_two() {
            match self.take(&self.steps[vertex as usize], ways.trailing_zeros(), frontier) {
                Outcome::Open => vertex += 1,
                // A path that counts in both directions has a child for the second.
                Outcome::Whole => {
                    return Node {
                        ways: self.has_two_directions.into(),
                        is_solution: true,
                        ..Node::DEAD
                    };
                }
                Outcome::Dead => return Node::DEAD,
            }
            ways = self.steps.get(vertex as usize).map_or(0, |step| self.ways(step, frontier));
        }
        self.vertex.set(frontier, vertex.into());
        let has_key = ways != 0 && vertex / VERTICES_PER_KEY != from / VERTICES_PER_KEY;
        Node { ways, vertex, is_solution: false, has_key }
    }

    /// The ways at a vertex that overfill none of its later neighbours, and strand none.
    #[inline]
    fn ways(&self, step: &Step, frontier: &[u64]) -> u64 {
        let free_ends = !self.ends_taken.get(frontier);
        let degree = |mate: u64| mate.min(END) as usize;
        let mut ways = step.ways[degree(step.own.get(frontier))];
        if step.may_end & free_ends == 0 {
            ways &= !ways::using(STOP);
        }
        for edge in &self.edges[step.edges.clone()] {
            let mate = edge.fresh.unwrap_or_else(|| edge.field.get(frontier));
            ways &= edge.ways[usize::from(edge.may_end & free_ends != 0)][degree(mate)];
        }
        ways
    }

    /// Gives a vertex the edges of `way`, and takes it off the frontier.
    #[inline]
    fn take(&self, step: &Step, way: u32, frontier: &mut [u64]) -> Outcome {
        let (edges, own) = (&self.edges[step.edges.clone()], step.own.get(frontier));
        step.own.set(frontier, UNUSED);
        for &(field, mate) in &step.arrivals {
            field.set(frontier, mate);
        }
        let [first, second] = WAYS[way as usize];
        let Some(first) = first else { return Outcome::Open };

        // Follows an edge to the far end of what it joins. That is no longer an end itself.
        let mut follow = |edge: u8| {
            let Some(edge) = edges.get(usize::from(edge)) else {
                let (taken, free) =
                    (self.ends_taken.get(frontier), step.may_end & !self.ends_taken.get(frontier));
                self.ends_taken.set(frontier, taken | free & free.wrapping_neg());
                return [END, END];
            };
            let mate = edge.field.get(frontier);
            edge.field.set(frontier, FULL);
            [edge.code, if mate == UNUSED { edge.code } else { mate }]
        };
        let [near, one_end] = follow(first);
        let other_end = second.map_or(own, |second| follow(second)[1]);

        if other_end == near && near != END {
            return if self.is_cycle { self.judge(step, frontier) } else { Outcome::Dead };
        }
        if one_end == END && other_end == END {
            return self.judge(step, frontier);
        }
        for (end, mate) in [(one_end, other_end), (other_end, one_end)] {
            if end != END {
                self.fields[end as usize].set(frontier, mate);
            }
        }
        Outcome::Open
    }

    /// Whether a path that has just been finished leaves no other piece, and misses no vertex that
    /// it must visit.
    fn judge(&self, step: &Step, frontier: &[u64]) -> Outcome {
        let mates = || self.fields[END as usize + 1..].iter().map(|field| field.get(frontier));
        let is_whole =
            mates().all(|mate| mate <= FULL) && mates().sum::<u64>() >= step.left_to_visit;
        if is_whole { Outcome::Whole } else { Outcome::Dead }
    }
}

/// A count of tours or paths that could never finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there are too many choices to count the solutions: {steps} squares each have some")]
pub struct TooLargeToCount {
    steps: usize,
}

impl TooLargeToCount {
    /// Refuses a plan that would take over some hundreds of megabytes.
    pub(crate) fn check(width: usize, steps: usize) -> Result<(), Self> {
        let fits = steps <= 500_000 && width.saturating_mul(steps) <= 20_000_000;
        fits.then_some(()).ok_or(Self { steps })
    }
}
