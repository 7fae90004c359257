//! Polls the watch by the amount of work done, and not by the shape of the loops.

use backtrail::Watch;

/// Polls a watch once in so many steps of work. Its methods return `None` to say stop.
pub(super) struct Pacer<'a> {
    watch: &'a Watch<'a>,
    steps_per_poll: usize,
    steps: usize,
}

impl<'a> Pacer<'a> {
    pub fn start(watch: &'a Watch<'a>, steps_per_poll: usize) -> Option<Self> {
        (!watch.should_stop()).then_some(Self { watch, steps_per_poll, steps: 0 })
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
