//! Looking at the clock about once a millisecond, whatever a node costs.

use std::time::Duration;

use web_time::Instant;

use super::{Advanced, Return, TickLimits};

const TICK: Duration = Duration::from_millis(1);

/// Enough to make the clock's cost vanish beside the cheapest nodes.
const MOST_NODES_PER_TICK: u64 = 1024;

/// How far a task may be walked in one slice.
pub(crate) struct SliceBudget {
    most_nodes: u64,
    deadline: Instant,
    /// Until so many nodes are entered, this later deadline holds instead.
    extension: (u64, Instant),
    /// The nodes entered so far. Replayed nodes are not among them.
    pub nodes: u64,
}

impl SliceBudget {
    pub fn new(most_nodes: u64, deadline: Instant) -> Self {
        Self { most_nodes, deadline, extension: (0, deadline), nodes: 0 }
    }

    /// Lets a slice run on until it has entered so many `nodes`, or it is this late.
    pub fn extended(self, nodes: u64, latest: Instant) -> Self {
        Self { extension: (nodes, latest), ..self }
    }

    fn is_out_of_time(&self, now: Instant) -> bool {
        let (least_nodes, latest) = self.extension;
        now >= self.deadline && (self.nodes >= least_nodes || now >= latest)
    }
}

/// Why [`Pacer::walk`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SliceEnd {
    /// The task is done.
    Finished,
    /// The goal can take no more, and some of the task is left.
    Full,
    /// The budget is used up or the walk was halted, and some of the task is left.
    Stopped,
    /// The goal has a solution to hand out, and the slice goes on afterwards.
    Paused,
}

/// Learns how many nodes fit in a tick, the time between two looks at the clock.
pub(crate) struct Pacer {
    /// A power of two.
    nodes_per_tick: u64,
    /// What is left of the current tick, which a goal's pause does not end.
    nodes_left: u64,
    last_tick: Instant,
    /// Tells kernels that ask not to start, and ends the walk at the first of them.
    pub refuses_slow_kernels: bool,
}

impl Pacer {
    pub fn new() -> Self {
        Self {
            nodes_per_tick: 1,
            nodes_left: 1,
            last_tick: Instant::now(),
            refuses_slow_kernels: false,
        }
    }

    /// Calls `advance`, a tick at a time, until the task or the budget ends, the goal asks for it or
    /// `halt` holds.
    #[inline(always)]
    pub fn walk(
        &mut self,
        budget: &mut SliceBudget,
        halt: &dyn Fn() -> bool,
        mut advance: impl FnMut(&TickLimits<'_>) -> Advanced,
    ) -> SliceEnd {
        loop {
            let Advanced { pause, nodes, is_full, wants_a_pause } = advance(&TickLimits {
                nodes: self.nodes_left.min(budget.most_nodes - budget.nodes),
                invalid_choices: self.nodes_per_tick,
                halt: if self.refuses_slow_kernels { &|| true } else { halt },
            });
            self.nodes_left -= nodes;
            budget.nodes += nodes;

            let end = match pause {
                Return::Finished => Some(SliceEnd::Finished),
                _ if is_full => Some(SliceEnd::Full),
                Return::Interrupted => Some(SliceEnd::Stopped),
                Return::BeforeNode if budget.nodes == budget.most_nodes => Some(SliceEnd::Stopped),
                // The clock would cost more than many a solution does.
                _ if wants_a_pause && self.nodes_left > 0 => return SliceEnd::Paused,
                _ => None,
            };
            let now = self.tick(self.nodes_left == 0 || pause == Return::ClockDue);
            match end {
                Some(end) => return end,
                None if budget.is_out_of_time(now) || halt() => return SliceEnd::Stopped,
                None if wants_a_pause => return SliceEnd::Paused,
                None => {}
            }
        }
    }

    /// Reads the clock, and sizes the next tick by the time that this one took.
    fn tick(&mut self, was_used_up: bool) -> Instant {
        let now = Instant::now();
        let taken = now - std::mem::replace(&mut self.last_tick, now);
        if taken > 8 * TICK {
            self.nodes_per_tick = 1;
        } else if taken > TICK {
            self.nodes_per_tick = self.nodes_per_tick.div_ceil(2);
        } else if was_used_up {
            self.nodes_per_tick = (2 * self.nodes_per_tick).min(MOST_NODES_PER_TICK);
        }
        self.nodes_left = self.nodes_per_tick;
        now
    }
}
