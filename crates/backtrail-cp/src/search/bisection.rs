//! Raising the bound on a cost that is no sum, such as the end of a schedule.
//!
//! It assumes that the cost is at most a little above the bound. That is often easy to refute, and
//! each refutation doubles the next step. A step that proves too hard is halved.

use backtrail::Watch;

use super::strategy::Improver;
use crate::engine::Step;

pub(super) struct Bisection {
    step: i64,
    /// The work for one attempt, as a multiple of the usual.
    patience: u64,
}

impl Bisection {
    pub fn new() -> Self {
        Self { step: 1, patience: 1 }
    }

    pub fn run(&mut self, state: &mut Improver<'_>, until: u64, watch: &Watch<'_>) {
        while !state.is_finished && state.solver.domains.work < until && !watch.should_stop() {
            state.solver.backtrack(0);
            let (cost, domains) = (state.cost(), &state.solver.domains);
            let (lower, upper) = (domains.lower(cost), domains.upper(cost));
            self.step = self.step.min((upper - lower) / 2 + 1);
            let wish = cost.at_most(lower + self.step - 1);
            let end = until.min(domains.work + self.patience * state.work_per_attempt());
            match state.search(&[wish], end, watch) {
                Step::Solution => {}
                Step::Core(_) => {
                    state.solver.add_clause(&[!wish], 0);
                    self.step *= 2;
                }
                Step::Paused => {
                    self.step = (self.step / 2).max(1);
                    self.patience = (2 * self.patience).min(1 << 20);
                }
            }
        }
    }
}
