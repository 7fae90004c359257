//! When to go back to the root, keeping what has been learnt.

/// The conflicts in the shortest run of the Luby sequence, and in the shortest by glue.
const LUBY_UNIT: u64 = 100;
const SHORTEST_RUN: u64 = 20;

/// A run ends once its clauses have this much more glue than is usual.
const MARGIN: f64 = 1.1;

#[derive(Clone, Default)]
pub(super) struct Restarts {
    pub count: u64,
    conflicts: u64,
    conflicts_in_run: u64,
    recent_glue: f64,
    usual_glue: f64,
}

impl Restarts {
    pub fn after_conflict(&mut self, glue: u16) {
        self.conflicts += 1;
        self.conflicts_in_run += 1;
        self.recent_glue += (f64::from(glue) - self.recent_glue) / self.conflicts.min(32) as f64;
        self.usual_glue += (f64::from(glue) - self.usual_glue) / self.conflicts.min(8192) as f64;
    }

    pub fn is_due(&self, by_glue: bool) -> bool {
        let is_off_course = || self.recent_glue > MARGIN * self.usual_glue;
        self.conflicts_in_run >= LUBY_UNIT * luby(self.count + 1)
            || (by_glue && self.conflicts_in_run >= SHORTEST_RUN && is_off_course())
    }

    pub fn restart(&mut self) {
        self.count += 1;
        self.conflicts_in_run = 0;
    }
}

/// A term of 1, 1, 2, 1, 1, 2, 4, …, from the first. It spends as long on each length of run.
fn luby(term: u64) -> u64 {
    let half = 1 << term.ilog2();
    if term == 2 * half - 1 { half } else { luby(term - half + 1) }
}
