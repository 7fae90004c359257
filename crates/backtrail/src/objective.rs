//! What makes one solution better than another.

use crate::{Cost, Problem, Watch};

/// A problem whose solutions have a cost, for [`Search::best`](crate::Search::best) to minimise.
/// To maximise, wrap the cost in [`Reverse`](std::cmp::Reverse).
pub trait Objective: Problem {
    /// An integer, a float, or the `Reverse` of one.
    type Cost: Cost;

    /// The cost of the current state, which is a solution.
    fn cost(&self) -> Self::Cost;

    /// A cost that no solution at or below this node beats. The search skips the nodes whose bound
    /// cannot improve on its best solution so far.
    #[inline]
    fn bound(&self) -> Option<Self::Cost> {
        None
    }

    /// Whether neither `choice` nor any later choice of this node leads to a solution that beats
    /// `best`. The search then leaves the node, as `break` leaves a loop over sorted choices.
    ///
    /// It is asked before [`is_valid`](Problem::is_valid), once there is a cost to beat. That is the
    /// best so far, or the [starting bound](crate::Search::better_than). Where a tie is still wanted,
    /// because another thread's solution comes later in the order, it is the next worse cost.
    #[inline]
    fn cuts_off(&self, choice: Self::Choice, best: Self::Cost) -> bool {
        let _ = (choice, best);
        false
    }

    /// A kernel: whether it can prove that no solution at or below this node has a cost that
    /// `improves` on the best so far. If not, the engine walks on. The state must be left as it was
    /// found, and a slow kernel asks `watch` as [`count_subtree`](Problem::count_subtree) does.
    #[inline]
    fn rules_out(&mut self, improves: impl Fn(Self::Cost) -> bool, watch: &Watch<'_>) -> bool {
        let _ = (improves, watch);
        false
    }
}
