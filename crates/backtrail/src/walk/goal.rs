//! What a search does at each node, and what it hands back after each slice of the walk.

use serde::{Deserialize, Serialize};

use super::{Frame, PathList};
use crate::tally::Rows;
use crate::{Count, Error, ExactRank, Problem, Watch};

/// The half of a goal that does not depend on the problem. It gathers the findings of one slice,
/// from `begin` to `end`.
pub(crate) trait Collector {
    fn begin(&mut self, input: SliceInput);

    fn end(&mut self) -> Findings;

    /// Whether the slice must end.
    fn is_full(&self) -> bool;

    /// Whether the walk must return to its caller, even if the slice is to go on afterwards.
    #[inline]
    fn wants_a_pause(&self) -> bool {
        self.is_full()
    }

    /// Whether the goal wants no more slices, though work is left.
    fn ends_the_search(&self) -> bool {
        false
    }

    /// The walker is back at `depth`.
    #[inline]
    fn backtracked(&mut self, _depth: usize) {}

    /// Whether equal subtrees are being counted once, which no sample of the tree can foresee.
    fn shares_counts(&self) -> bool {
        false
    }

    /// Whether any count has been kept for sharing. It may pay off only far into the search.
    fn keeps_counts(&self) -> bool {
        false
    }
}

/// What to do at a node. The walker calls `prunes`, then `kernel`, and then `found` on a solution.
pub(crate) trait Goal<P: Problem>: Collector {
    /// Whether neither `choice` nor any later one of the current node is of interest.
    #[inline]
    fn cuts_off(&self, _: &P, _choice: &P::Choice) -> bool {
        false
    }

    /// Whether nothing at or below the node just entered is of interest.
    #[inline]
    fn prunes(&mut self, _: &P, _depth: usize) -> bool {
        false
    }

    /// Offers the whole subtree to the problem's kernel, which gives up once `halt` holds. By
    /// default that is the one that passes over a subtree with no solution.
    #[inline]
    fn kernel(&mut self, problem: &mut P, _depth: usize, halt: &dyn Fn() -> bool) -> Kernel {
        let watch = Watch::new(halt);
        match problem.is_dead_end(|| None, &watch) {
            true => Kernel::Slow,
            false if watch.has_said_stop() => Kernel::Interrupted,
            false => Kernel::Declined,
        }
    }

    /// Whether a walk would stop at this node, found out quickly and without keeping anything.
    fn is_leaf(&mut self, _: &mut P) -> bool {
        false
    }

    fn found(&mut self, problem: &P, node: NodePath<'_, P>);

    /// Another process has found this solution, which is the best so far.
    fn announce(&mut self, _: &P) {}
}

/// What a kernel did with a subtree.
pub(crate) enum Kernel {
    Declined,
    Quick,
    /// It finished, and may have taken a while.
    Slow,
    /// It was told to stop, so the node is still to do.
    Interrupted,
}

/// What a goal needs to know before a slice.
pub(crate) struct SliceInput {
    /// How many more solutions are wanted.
    pub room: u64,
    pub incumbent: Option<Incumbent>,
    /// The most choices or discrepancies on a path, for a strategy.
    pub round_limit: u64,
    /// An empty batch, which may have the memory of a used one.
    pub batch: SolutionBatch,
}

impl SliceInput {
    pub fn unlimited() -> Self {
        Self {
            room: u64::MAX,
            incumbent: None,
            round_limit: u64::MAX,
            batch: SolutionBatch::default(),
        }
    }
}

/// The best solution so far, as seen from a task, or the starting bound.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Incumbent {
    pub cost: ExactRank,
    /// It comes later in the order, so it loses a tie.
    pub is_later: bool,
}

/// A solution that may be the answer. The smallest wins: by cost, and then by order in the tree.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Candidate {
    pub rank: i128,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub tiebreak: String,
    /// With deepening, the shallower of two wins a tie.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<u64>,
    pub path: Vec<u64>,
}

impl Candidate {
    pub fn cost(&self) -> ExactRank {
        ExactRank { rank: self.rank, tiebreak: self.tiebreak.clone() }
    }
}

/// What a slice found.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Findings {
    pub found: Count,
    #[serde(default, skip_serializing_if = "Rows::is_empty")]
    pub rows: Rows,
    /// Why the slice must not count, and the search must fail.
    #[serde(skip)]
    pub fault: Option<Error>,
    pub kernel_calls: u64,
    pub candidate: Option<Candidate>,
    /// The least bound of the nodes that were left at the limit of a round.
    pub frontier: Option<ExactRank>,
    pub batch: SolutionBatch,
}

/// The solutions of one slice of a listing: printed, or as paths for the caller to replay.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SolutionBatch {
    pub bytes: Vec<u8>,
    pub paths: PathList,
}

impl SolutionBatch {
    pub fn cleared(mut self) -> Self {
        self.bytes.clear();
        self.paths.clear();
        self
    }
}

/// The path to the node that a goal is shown.
pub(crate) struct NodePath<'a, P: Problem> {
    pub(super) stack: &'a [Frame<P>],
    /// The index of the last choice, which the root lacks.
    pub(super) last: Option<u64>,
}

impl<P: Problem> NodePath<'_, P> {
    #[inline]
    pub fn depth(&self) -> usize {
        self.stack.len() + usize::from(self.last.is_some())
    }

    /// The path without its first `depth` choices.
    #[inline]
    pub fn below(&self, depth: usize) -> impl Iterator<Item = u64> {
        self.stack[depth..].iter().map(|frame| frame.index).chain(self.last)
    }
}
