//! When to go back to the root, keeping what has been learnt.

/// The conflicts in the shortest run of the Luby sequence, and in the shortest by glue.
const LUBY_UNIT: u64 = 100;
const SHORTEST_RUN: u64 = 20;

/// A run ends once its clauses have this much more glue than is usual.
const MARGIN: f64 = 1.1;

/// A schedule of restarts, whose runs follow the Luby sequence.
#[derive(Clone)]
pub struct Restarts {
    pub(super) count: u64,
    unit: u64,
    conflicts: u64,
    conflicts_in_run: u64,
    recent_glue: f64,
    usual_glue: f64,
}

impl Default for Restarts {
    fn default() -> Self {
        Self::new(LUBY_UNIT)
    }
}

impl Restarts {
    /// A schedule whose shortest run has `unit` conflicts.
    pub fn new(unit: u64) -> Self {
        Self {
            count: 0,
            unit,
            conflicts: 0,
            conflicts_in_run: 0,
            recent_glue: 0.0,
            usual_glue: 0.0,
        }
    }

    /// Notes a conflict, whose learnt clause has literals of `glue` levels.
    pub fn after_conflict(&mut self, glue: u16) {
        self.conflicts += 1;
        self.conflicts_in_run += 1;
        self.recent_glue += (f64::from(glue) - self.recent_glue) / self.conflicts.min(32) as f64;
        self.usual_glue += (f64::from(glue) - self.usual_glue) / self.conflicts.min(8192) as f64;
    }

    /// Whether the run is over. With `by_glue`, a run of poor clauses ends early.
    #[inline]
    pub fn is_due(&self, by_glue: bool) -> bool {
        let is_off_course = || self.recent_glue > MARGIN * self.usual_glue;
        self.conflicts_in_run >= self.unit * luby(self.count + 1)
            || (by_glue && self.conflicts_in_run >= SHORTEST_RUN && is_off_course())
    }

    /// Starts the next run.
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
