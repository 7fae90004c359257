//! Running a costly propagator less often while it infers nothing.

use crate::engine::{Conflict, Domains};

/// One more call is skipped for each so many in a row that were in vain.
const MISSES_PER_SKIP: u32 = 8;
const MOST_SKIPS: u32 = 64;

/// Only for reasoning that others would catch up with, once every variable is fixed.
#[derive(Clone, Default)]
pub(super) struct Backoff {
    misses: u32,
    skips: u32,
}

impl Backoff {
    /// Whether to run now. At the root it always is.
    pub fn is_due(&mut self, domains: &Domains) -> bool {
        let is_due = self.skips == 0 || domains.level() == 0;
        self.skips = self.skips.saturating_sub(1);
        is_due
    }

    /// Notes the `result` of a run, which says whether it inferred anything, and passes it on.
    pub fn after(&mut self, result: Result<bool, Conflict>) -> Result<(), Conflict> {
        self.misses = match result {
            Ok(false) => (self.misses + 1).min(MOST_SKIPS * MISSES_PER_SKIP),
            Ok(true) => self.misses / 2,
            Err(Conflict) => 0,
        };
        self.skips = self.misses / MISSES_PER_SKIP;
        result.map(drop)
    }
}
