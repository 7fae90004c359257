//! The one unit of work, which threads, checkpoints and shards all move around.

use serde::{Deserialize, Serialize};

/// A stretch of the depth-first order. It starts at the node `path`, which need not exist, and ends
/// before choice number `until` of the ancestor at depth `floor`.
///
/// A path holds the index of each choice from the root, counting invalid choices too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Task {
    pub path: Vec<u64>,
    pub floor: usize,
    #[serde(default = "no_end", skip_serializing_if = "is_no_end")]
    pub until: u64,
}

fn no_end() -> u64 {
    u64::MAX
}

fn is_no_end(until: &u64) -> bool {
    *until == no_end()
}

impl Task {
    /// The node at `path` and everything below it.
    pub fn subtree(path: Vec<u64>) -> Self {
        let until = path.last().map_or(no_end(), |last| last + 1);
        Self { floor: path.len().saturating_sub(1), until, path }
    }

    pub fn whole_tree() -> Self {
        Self::subtree(Vec::new())
    }

    pub fn is_well_formed(&self) -> bool {
        let starts_in_time = self.path.get(self.floor).is_some_and(|&index| index < self.until);
        (starts_in_time && !self.path.contains(&u64::MAX)) || *self == Self::whole_tree()
    }

    /// Whether this task ends before the node at `path`, which is not before its start.
    pub fn ends_before(&self, path: &[u64]) -> bool {
        !path.starts_with(&self.path[..self.floor])
            || path.get(self.floor).is_some_and(|&index| index >= self.until)
    }

    /// Leaves out the tasks that lie inside an earlier one.
    pub fn disjoint(tasks: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut tasks: Vec<Self> = tasks.into_iter().collect();
        tasks.dedup_by(|next, kept| !kept.ends_before(&next.path));
        tasks
    }

    /// Makes one task of each run of neighbours.
    pub fn joined(tasks: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut tasks: Vec<Self> = tasks.into_iter().collect();
        tasks.dedup_by(|next, kept| kept.absorb(next));
        tasks
    }

    /// Takes in `next`, if that starts exactly where this task ends.
    fn absorb(&mut self, next: &Self) -> bool {
        let end = (&self.until, &self.path[..self.floor]);
        let adjacent = next.path.split_last() == Some(end);
        if adjacent {
            (self.floor, self.until) = (next.floor, next.until);
        }
        adjacent
    }

    /// Cuts the task at depth `level` into: what is left of the child being walked, runs of later
    /// children of these `widths`, and all the rest. The children end before `level_end`.
    pub fn split(
        self,
        level: usize,
        widths: impl Iterator<Item = u64>,
        level_end: u64,
    ) -> Vec<Self> {
        let at_floor = level == self.floor;
        let end = if at_floor { level_end.min(self.until) } else { level_end };
        let starting_at = |index| [&self.path[..level], &[index]].concat();

        let mut from = self.path[level] + 1;
        let mut pieces = vec![Self { path: self.path.clone(), floor: level, until: from }];
        for width in widths {
            if from >= end {
                break;
            }
            let until = from.saturating_add(width).min(end);
            pieces.push(Self { path: starting_at(from), floor: level, until });
            from = until;
        }
        if !at_floor || from < end {
            pieces.push(Self { path: starting_at(from), ..self });
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pieces_of_a_task_join_up_again() {
        let task = Task { path: vec![3, 1, 4, 1], floor: 1, until: 9 };
        for level in 1..4 {
            let mut pieces = task.clone().split(level, [2, 2, 5].into_iter(), u64::MAX).into_iter();
            let mut joined = pieces.next().unwrap();
            for piece in pieces {
                assert!(piece.is_well_formed() && joined.ends_before(&piece.path));
                assert!(joined.absorb(&piece));
            }
            assert_eq!(joined, task);
        }
    }
}
