//! What each kind of search does with a solution.

mod counting;
mod listing;
mod picking;

pub(crate) use counting::Counter;
pub(crate) use listing::{Holder, Tracer, Visitor, Writer};
pub(crate) use picking::{Finder, Optimizer};

use crate::walk::{Harvest, Kernel};

/// The solutions of a slice, against the number wanted.
#[derive(Clone, Default)]
struct Score {
    found: u64,
    room: u64,
    kernel_calls: u64,
}

impl Score {
    fn new(room: u64) -> Self {
        Self { room, ..Self::default() }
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

    fn harvest<B>(&self, batch: B) -> Harvest<B> {
        Harvest { found: self.found.into(), kernel_calls: self.kernel_calls, mark: None, batch }
    }
}
