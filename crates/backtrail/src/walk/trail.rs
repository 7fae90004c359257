//! Records of where solutions are. Each costs only the part of the path that has changed, so that
//! a deep tree with many solutions takes linear time.

use serde::{Deserialize, Serialize};

use super::Place;
use crate::Problem;

/// The path to the latest solution.
#[derive(Clone, Default)]
pub(crate) struct Trail {
    pub path: Vec<u64>,
    /// How much of `path` the walker has not left since.
    intact: usize,
}

impl Trail {
    #[inline]
    pub fn retreated(&mut self, depth: usize) {
        self.intact = self.intact.min(depth);
    }

    pub fn record<P: Problem>(&mut self, place: &Place<'_, P>) {
        self.path.truncate(self.intact);
        self.path.extend(place.below(self.intact));
        self.intact = place.stack.len();
    }
}

/// The paths to a run of solutions, each as: choices kept, choices added, and those choices.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Trails {
    words: Vec<u64>,
    intact: usize,
    read: usize,
}

impl Trails {
    pub fn clear(&mut self) {
        self.words.clear();
        (self.intact, self.read) = (0, 0);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.words.as_slice())
    }

    #[inline]
    pub fn retreated(&mut self, depth: usize) {
        self.intact = self.intact.min(depth);
    }

    #[inline]
    pub fn record<P: Problem>(&mut self, place: &Place<'_, P>) {
        self.words.extend([self.intact as u64, (place.depth() - self.intact) as u64]);
        self.words.extend(place.below(self.intact));
        self.intact = place.stack.len();
    }

    /// The next solution: how many choices it shares with the one before, and its other choices.
    #[inline]
    pub fn read(&mut self) -> Option<(usize, &[u64])> {
        let (&[kept, added], rest) = self.words[self.read..].split_first_chunk()?;
        self.read += 2 + added as usize;
        Some((kept as usize, &rest[..added as usize]))
    }
}
