//! The options of a search for the best solution.

use std::sync::{Mutex, PoisonError};

use super::Search;
use crate::{Cost, ExactRank, Objective};

pub(super) type OnImprovement<'a, P> = Box<dyn FnMut(&P) + Send + 'a>;

impl<'a, P: Objective, T> Search<'a, P, T> {
    /// Has `best` look only for solutions that beat `cost`, such as that of a known one. It prunes
    /// from the start, and gives `None` if nothing is better.
    pub fn better_than(mut self, cost: P::Cost) -> Self {
        self.options.starting_bound = Some(cost.exact_rank());
        self
    }

    /// Has `best` show `report` the state at each solution that beats all before it, as it is found.
    /// The calls come one at a time, from the thread that found the solution.
    pub fn on_improvement(mut self, report: impl FnMut(&P) + Send + 'a) -> Self {
        self.on_improvement = Some(Box::new(report));
        self
    }
}

/// Passes on the improvements of all threads, without those that another thread has outdone.
pub(super) fn announcer<P: Objective>(report: Option<OnImprovement<'_, P>>) -> impl Fn(&P) + Sync {
    let shared = report.map(|report| Mutex::new((report, None::<ExactRank>)));
    move |state| {
        let Some(shared) = &shared else { return };
        let cost = state.cost().exact_rank();
        let (report, least) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        if least.as_ref().is_none_or(|least| cost < *least) {
            *least = Some(cost);
            report(state);
        }
    }
}
