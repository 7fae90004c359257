//! Stopping a search from outside.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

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

    /// Not part of the stable interface. A switch that throws itself once `condition` holds, which
    /// is asked often and on every thread.
    #[doc(hidden)]
    pub fn when(condition: fn() -> bool) -> Self {
        Self { condition: Some(condition), ..Self::default() }
    }

    /// Stops the searches, within a few milliseconds unless a single node takes longer.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether the switch has been thrown.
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
    /// Not part of the stable interface. A problem whose nodes can take very long may stop its search
    /// from inside one, by unwinding with a `Stop`, which this catches.
    #[doc(hidden)]
    pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Self> {
        catch_unwind(AssertUnwindSafe(work))
            .map_err(|payload| *payload.downcast().unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

/// The reasons to stop that come from outside the search.
#[derive(Clone)]
pub(crate) struct Brake {
    pub cancel: Cancel,
    pub deadline: Option<Instant>,
}

impl Brake {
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
