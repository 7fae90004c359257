//! The progress of a count that shares equal subtrees.
//!
//! Such a search dives to the bottom, and then backs up one level at a time, each at about the cost
//! of the new states that it has. So the levels that it has backed up are the measure.

use crate::task::Task;

#[derive(Default)]
pub(super) struct LevelProgress {
    /// The part of the first path seen that the search has never left.
    prefix: Option<Vec<u64>>,
    deepest: usize,
}

impl LevelProgress {
    /// The share of the levels that is behind, with these `tasks` left.
    pub fn fraction(&mut self, tasks: &[Task]) -> Option<f64> {
        let path = &tasks.first()?.path;
        self.deepest = self.deepest.max(path.len());
        let prefix = self.prefix.get_or_insert_with(|| path.clone());
        prefix.truncate(prefix.iter().zip(path).take_while(|(then, now)| then == now).count());
        Some(1.0 - (prefix.len() + 1) as f64 / (self.deepest + 1) as f64)
    }
}
