//! The progress of a count that shares equal subtrees.
//!
//! Such a search dives to the bottom, and then backs up one level at a time, each at about the cost
//! of the new states that it has. So the levels that it has backed up are the measure.

use crate::task::Task;

#[derive(Default)]
pub(super) struct Retreat {
    /// The part of the first path seen that the search has never left.
    trunk: Option<Vec<u64>>,
    deepest: usize,
}

impl Retreat {
    /// The share of the levels that is behind, with these `tasks` left.
    pub fn share(&mut self, tasks: &[Task]) -> Option<f64> {
        let path = &tasks.first()?.path;
        self.deepest = self.deepest.max(path.len());
        let trunk = self.trunk.get_or_insert_with(|| path.clone());
        trunk.truncate(trunk.iter().zip(path).take_while(|(then, now)| then == now).count());
        Some(1.0 - (trunk.len() + 1) as f64 / (self.deepest + 1) as f64)
    }
}
