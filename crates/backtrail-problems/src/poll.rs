//! Asking a watch by the amount of work done, and not by the shape of the loops.

use backtrail::Watch;

/// Gives `None` if it is time to stop.
pub(crate) fn poll(watch: &Watch<'_>) -> Option<()> {
    (!watch.should_stop()).then_some(())
}

/// Polls a watch at the start, and then once in so many steps. Its methods give `None` to say stop.
pub(crate) struct Poller<'a> {
    watch: &'a Watch<'a>,
    steps_per_poll: usize,
    steps: usize,
}

impl<'a> Poller<'a> {
    #[inline]
    pub fn start(watch: &'a Watch<'a>, steps_per_poll: usize) -> Option<Self> {
        poll(watch).map(|()| Self { watch, steps_per_poll, steps: 0 })
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps += steps;
        if self.steps >= self.steps_per_poll {
            *self = Self::start(self.watch, self.steps_per_poll)?;
        }
        Some(())
    }
}
