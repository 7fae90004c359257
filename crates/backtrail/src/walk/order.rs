//! Catching an `undo` that changes the order of the choices.
//!
//! Plain recursion does not mind that, since each node keeps the list that it began with. A path
//! holds indexes into those lists, so it leads elsewhere when it is replayed, and subtrees would be
//! searched twice or never. So before a path leaves the walker, the walker now and then backs up to
//! the root, and compares each node's list with the one that the problem gives there now.

use std::iter;
use std::time::Duration;

use web_time::Instant;

use super::{Cursor, Frame};
use crate::task::Task;
use crate::{Error, Problem, Watch};

/// So many choices of each node are compared.
const CHOICES: usize = 256;

/// Checking may take this long, and beyond that a small share of the time.
const FREE_TIME: Duration = Duration::from_millis(1);
const TIME_PER_CHECKING_TIME: u32 = 256;

/// Checks a walker's order as often as that stays cheap.
pub(crate) struct OrderCheck {
    started: Instant,
    spent: Duration,
}

impl OrderCheck {
    pub fn new() -> Self {
        Self { started: Instant::now(), spent: Duration::ZERO }
    }

    /// Checks the walker's path if there is time, and then leaves the walker at the start of `task`.
    /// Returns whether it got there, as a slow choice may be told to stop.
    pub fn run(
        &mut self,
        cursor: &mut dyn Cursor,
        task: &Task,
        watch: &Watch<'_>,
    ) -> Result<bool, Error> {
        let began = Instant::now();
        if self.spent > FREE_TIME + (began - self.started) / TIME_PER_CHECKING_TIME {
            return Ok(true);
        }
        cursor.check_order()?;
        let is_ready = cursor.start_until(task, watch)?;
        self.spent += began.elapsed();
        Ok(is_ready)
    }
}

impl<P: Problem> Frame<P> {
    /// Whether `problem` lists this frame's choice and the later ones in the same places.
    pub(super) fn matches(self, problem: &P) -> bool {
        let mut listed = problem.choices().into_iter().skip(self.index as usize).take(CHOICES);
        for kept in iter::once(self.choice).chain(self.later).take(CHOICES) {
            // A NaN equals nothing, so it cannot be compared.
            let is_comparable = || kept == kept.clone();
            if listed.next().is_none_or(|choice| choice != kept && is_comparable()) {
                return false;
            }
        }
        listed.next().is_none()
    }
}
