//! The schedule of a [`Strategy`]: the whole tree again and again, each time with a higher limit.

use serde::{Deserialize, Serialize};

use super::{Schedule, Slot};
use crate::task::Task;
use crate::walk::Candidate;
use crate::{ExactRank, Strategy};

/// One walk of the tree.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Round {
    pub strategy: Strategy,
    /// The most choices or discrepancies on a path.
    pub limit: u64,
    /// The least bound of the nodes at which the limit has held the walk back.
    frontier: Option<ExactRank>,
}

impl Round {
    pub fn first(strategy: Strategy) -> Self {
        Self { strategy, limit: 0, frontier: None }
    }

    /// Enters a slice's frontier, and gives its candidate the depth by which it ties.
    pub(super) fn record(&mut self, frontier: Option<ExactRank>, found: Option<&mut Candidate>) {
        self.frontier = self.frontier.take().into_iter().chain(frontier).min();
        if let (Strategy::Deepening, Some(found)) = (self.strategy, found) {
            found.depth = Some(found.path.len() as u64);
        }
    }

    /// Whether this round's solutions are deeper than `best`, and so lose a tie with it.
    pub(super) fn is_past(&self, best: &Candidate) -> bool {
        best.depth.is_some_and(|depth| depth < self.limit)
    }
}

impl Schedule {
    /// Starts another round, if what the last one left out could hold a better solution.
    pub(super) fn next_round(&mut self) {
        let to_beat = self.incumbent(&[]).map(|incumbent| incumbent.cost);
        let Some(round) = &mut self.totals.round else { return };
        let Some(frontier) = round.frontier.take() else { return };
        let best = self.totals.candidate.as_ref();
        let tie_may_win = round.strategy == Strategy::Discrepancy && best.is_some();
        if to_beat.is_some_and(|cost| frontier > cost || (frontier == cost && !tie_may_win)) {
            return;
        }
        round.limit += match round.strategy {
            // Later rounds differ little, so steps of one would walk most of the tree many times.
            Strategy::Discrepancy => (round.limit / 2).max(1),
            Strategy::Deepening => 1,
        };
        self.slots.push(Slot::waiting(Task::whole_tree()));
    }
}
