//! Records of where solutions are. Each costs only the part of the path that has changed, so that
//! a deep tree with many solutions takes linear time.

use serde::{Deserialize, Serialize};

use super::NodePath;
use crate::Problem;

/// The path to the latest solution.
#[derive(Clone, Default)]
pub(crate) struct LastPath {
    pub path: Vec<u64>,
    /// How much of `path` the walker has not left since.
    intact: usize,
}

impl LastPath {
    #[inline]
    pub fn backtracked(&mut self, depth: usize) {
        self.intact = self.intact.min(depth);
    }

    pub fn record<P: Problem>(&mut self, node: &NodePath<'_, P>) {
        self.path.truncate(self.intact);
        self.path.extend(node.below(self.intact));
        self.intact = node.stack.len();
    }
}

/// The paths to successive solutions. Each is stored as the number of choices that it shares with
/// the one before, the number of its other choices, and the indexes of those.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct PathList {
    words: Vec<u64>,
    /// How much of the latest path the walker has not left since.
    intact: usize,
    /// How many of the words have been read.
    read: usize,
}

impl PathList {
    pub fn clear(&mut self) {
        self.words.clear();
        (self.intact, self.read) = (0, 0);
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(self.words.as_slice())
    }

    #[inline]
    pub fn backtracked(&mut self, depth: usize) {
        self.intact = self.intact.min(depth);
    }

    #[inline]
    pub fn record<P: Problem>(&mut self, node: &NodePath<'_, P>) {
        self.words.extend([self.intact as u64, (node.depth() - self.intact) as u64]);
        self.words.extend(node.below(self.intact));
        self.intact = node.stack.len();
    }

    /// The next solution: how many choices it shares with the one before, and its other choices.
    #[inline]
    pub fn read(&mut self) -> Option<(usize, &[u64])> {
        let (&[kept, added], rest) = self.words[self.read..].split_first_chunk()?;
        self.read += 2 + added as usize;
        Some((kept as usize, &rest[..added as usize]))
    }
}
