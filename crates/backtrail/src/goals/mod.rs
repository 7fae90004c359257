//! What each kind of search does with a solution. Each thread gets a clone of the goal, which is
//! made between two slices, when it has no findings.

mod breaking;
mod counting;
mod listing;
mod optimizing;
mod picking;
mod tallying;

pub(crate) use breaking::TryVisitor;
pub(crate) use counting::Counter;
pub(crate) use listing::{PathRecorder, Visitor, Writer, Yielder};
pub(crate) use optimizing::Optimizer;
pub(crate) use picking::{BestSolution, Finder};
pub(crate) use tallying::Tallier;

use crate::walk::{Findings, Kernel, SolutionBatch};

/// The solutions of a slice, against the number wanted.
#[derive(Clone, Default)]
struct SliceCount {
    found: u64,
    room: u64,
    kernel_calls: u64,
}

impl SliceCount {
    fn new(room: u64) -> Self {
        Self { room, ..Self::default() }
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.found >= self.room
    }

    #[inline]
    fn room_left(&self) -> u64 {
        self.room.saturating_sub(self.found)
    }

    #[inline]
    fn add_subtree(&mut self, found: Option<u64>) -> Kernel {
        let Some(found) = found else { return Kernel::Declined };
        self.found += found;
        self.kernel_calls += 1;
        Kernel::Quick
    }

    fn findings(&self, batch: SolutionBatch) -> Findings {
        let Self { found, kernel_calls, .. } = *self;
        Findings { found: found.into(), kernel_calls, batch, ..Findings::default() }
    }
}
