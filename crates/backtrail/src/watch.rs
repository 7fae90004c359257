//! How long computations learn that they should stop.

use std::cell::Cell;

/// Tells a kernel, or any other long computation, when to give up.
pub struct Watch<'a> {
    condition: &'a dyn Fn() -> bool,
    asked: Cell<bool>,
    has_said_stop: Cell<bool>,
}

impl<'a> Watch<'a> {
    /// A watch that says stop from the first time that `condition` holds.
    #[inline]
    pub fn new(condition: &'a dyn Fn() -> bool) -> Self {
        Self { condition, asked: Cell::new(false), has_said_stop: Cell::new(false) }
    }

    /// A watch that never says stop.
    #[inline]
    pub fn never() -> Self {
        Self::new(&|| false)
    }

    /// Whether to give up now. Asking may read the clock, so do some work between two calls.
    #[inline]
    pub fn should_stop(&self) -> bool {
        self.asked.set(true);
        if !self.has_said_stop.get() {
            self.has_said_stop.set((self.condition)());
        }
        self.has_said_stop.get()
    }

    /// Whether anyone has been told to stop.
    #[inline]
    pub(crate) fn has_said_stop(&self) -> bool {
        self.has_said_stop.get()
    }

    /// Whether anyone has asked, which marks a kernel as a slow one.
    #[inline]
    pub(crate) fn was_asked(&self) -> bool {
        self.asked.get()
    }
}
