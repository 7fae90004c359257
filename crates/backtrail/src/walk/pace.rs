//! Looking at the clock about once a millisecond, whatever a node costs.

use std::time::{Duration, Instant};

use super::{Goal, Pause, Walker};
use crate::Problem;

const TICK: Duration = Duration::from_millis(1);

/// Enough to make the clock's cost vanish beside the cheapest nodes.
const MOST_NODES_PER_TICK: u64 = 1024;

/// How far a task may be walked at a stretch.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub nodes: u64,
    pub end: Instant,
}

/// Learns how many nodes fit between two looks at the clock.
pub(crate) struct Pace {
    /// A power of two.
    nodes_per_tick: u64,
    /// What is left of the tick that a goal's break cut into.
    fuel: u64,
    last_tick: Instant,
    /// Tells kernels that ask not to start, and ends the walk at the first of them.
    pub refuses_slow_kernels: bool,
}

impl Pace {
    pub fn new() -> Self {
        Self { nodes_per_tick: 1, fuel: 1, last_tick: Instant::now(), refuses_slow_kernels: false }
    }

    /// Walks until the task or the budget ends, the goal is full or `halt` holds, and says whether
    /// the task was finished. It returns `None` where the goal only wants a break.
    pub fn walk<P: Problem, G: Goal<P>>(
        &mut self,
        walker: &mut Walker<P>,
        goal: &mut G,
        budget: Budget,
        halt: &dyn Fn() -> bool,
    ) -> Option<bool> {
        let kernel_halt = if self.refuses_slow_kernels { &|| true } else { halt };
        loop {
            let before = walker.nodes;
            let fuel = self.fuel.min(budget.nodes - before);
            let pause = walker.walk(goal, fuel, self.nodes_per_tick, kernel_halt);
            self.fuel -= walker.nodes - before;

            let out_of_nodes = pause == Pause::Spent && walker.nodes == budget.nodes;
            let is_over = matches!(pause, Pause::Finished | Pause::Interrupted)
                || out_of_nodes
                || goal.is_full();
            if !is_over && goal.wants_a_break() && self.fuel > 0 {
                return None;
            }
            let now = self.tick(self.fuel == 0 || pause == Pause::Lingered);
            if is_over || now >= budget.end || halt() {
                return Some(pause == Pause::Finished);
            }
            if goal.wants_a_break() {
                return None;
            }
        }
    }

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
        self.fuel = self.nodes_per_tick;
        now
    }
}
