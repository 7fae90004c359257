//! What a walker tells whoever is looking for something.

use serde::{Deserialize, Serialize};

use super::{Frame, Trails};
use crate::cluster::Errand;
use crate::{Count, Problem};

/// Collects the findings of one slice of a walk, from `begin` to `end`.
pub(crate) trait Goal<P: Problem> {
    /// The solutions that a slice hands over.
    type Batch: Default;

    /// What to ask of a cluster, if one can do this goal's work.
    const ERRAND: Option<Errand> = None;

    /// The batch of a slice that a cluster has walked.
    fn batch_of(_: Trails) -> Self::Batch {
        Self::Batch::default()
    }

    fn begin(&mut self, brief: Brief<Self::Batch>);

    /// Whether nothing at or below the node just entered is of interest.
    #[inline]
    fn prunes(&mut self, _: &P, _depth: usize) -> bool {
        false
    }

    /// Offers the whole subtree to the problem's kernel, which gives up once `halt` holds.
    #[inline]
    fn kernel(&mut self, _: &mut P, _depth: usize, _halt: &dyn Fn() -> bool) -> Kernel {
        Kernel::Declined
    }

    /// Whether a walk would stop at this node, found out quickly and without keeping anything.
    fn is_leaf(&mut self, _: &mut P) -> bool {
        false
    }

    /// Whether equal subtrees are being counted once, which no sample of the tree can foresee.
    fn shares_counts(&self) -> bool {
        false
    }

    /// Whether any count has been kept for sharing. It may pay off only far into the search.
    fn keeps_counts(&self) -> bool {
        false
    }

    fn found(&mut self, problem: &P, place: Place<'_, P>);

    /// The walker is back at `depth`.
    #[inline]
    fn retreated(&mut self, _depth: usize) {}

    /// Whether the slice must end.
    fn is_full(&self) -> bool;

    /// Whether the walk must return to its caller, if only for a moment.
    #[inline]
    fn wants_a_break(&self) -> bool {
        self.is_full()
    }

    fn end(&mut self) -> Harvest<Self::Batch>;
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
pub(crate) struct Brief<B> {
    /// How many more solutions are wanted.
    pub room: u64,
    pub rival: Option<Rival>,
    /// A used batch, whose memory can serve again.
    pub spare: B,
}

impl<B: Default> Brief<B> {
    pub fn open_ended() -> Self {
        Self { room: u64::MAX, rival: None, spare: B::default() }
    }
}

/// The best solution so far, as seen from a task.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Rival {
    pub rank: i128,
    pub tiebreak: String,
    /// It comes later in the order, so it loses a tie.
    pub is_later: bool,
}

/// A solution that may be the answer. The smallest mark wins.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub rank: i128,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub tiebreak: String,
    pub path: Vec<u64>,
}

/// The findings of a slice.
#[derive(Default)]
pub(crate) struct Harvest<B> {
    pub found: Count,
    pub kernel_calls: u64,
    pub mark: Option<Mark>,
    pub batch: B,
}

/// The path to the node that a goal is shown.
pub(crate) struct Place<'a, P: Problem> {
    pub(super) stack: &'a [Frame<P>],
    /// The index of the last choice, which the root lacks.
    pub(super) last: Option<u64>,
}

impl<P: Problem> Place<'_, P> {
    pub fn depth(&self) -> usize {
        self.stack.len() + usize::from(self.last.is_some())
    }

    /// The path without its first `depth` choices.
    pub(super) fn below(&self, depth: usize) -> impl Iterator<Item = u64> {
        self.stack[depth..].iter().map(|frame| frame.index).chain(self.last)
    }
}
