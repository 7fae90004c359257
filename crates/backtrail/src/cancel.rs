//! Stopping a search from outside.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use web_time::Instant;

use crate::Stop;

/// A switch that stops the searches it was [given to](crate::Search::cancel_on), from any thread.
/// Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    condition: Option<fn() -> bool>,
}

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// A switch that throws itself once `condition` holds. That is asked often and on every thread, so
    /// it must be quick.
    pub fn when(condition: fn() -> bool) -> Self {
        Self { condition: Some(condition), ..Self::default() }
    }

    /// Stops the searches, within a few milliseconds unless a single node takes longer.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether the switch has been thrown.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        if self.condition.is_some_and(|holds| holds()) {
            self.cancel();
        }
        self.flag.load(Ordering::Relaxed)
    }
}

/// Shares a flag with a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { flag, condition: None }
    }
}

impl Stop {
    /// Runs `work`, and returns the `Stop` that it unwinds with, if it does. Other panics pass through.
    ///
    /// A problem whose methods can take very long may stop a search from inside one, by passing a
    /// `Stop` to [`resume_unwind`]. On one thread, `first`, `any`, `best`, `count`, `visit` and `write` catch it
    /// themselves. Wrap any other call in this.
    pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Self> {
        catch_unwind(AssertUnwindSafe(work))
            .map_err(|payload| *payload.downcast().unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

/// The reasons to stop that come from outside the search.
#[derive(Clone)]
pub(crate) struct StopCondition {
    pub cancel: Cancel,
    pub deadline: Option<Instant>,
}

impl StopCondition {
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }
}
