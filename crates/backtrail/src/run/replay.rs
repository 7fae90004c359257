//! Taking the caller's walker to each solution that the workers deliver as a path.

use std::task::Poll;

use super::{Run, Step};
use crate::Stop;
use crate::schedule::Delivery;
use crate::task::Task;
use crate::walk::{Cursor, Walk};

#[derive(Default)]
pub(crate) struct Replay {
    /// Its `found` is the number of solutions that are not handed out.
    delivery: Option<Delivery>,
    /// The solution that the walker is at, or on its way to.
    pub path: Vec<u64>,
}

impl Replay {
    /// Takes one step, and says when it is ready whether the walker is at a solution.
    pub fn poll(&mut self, run: &mut Run<'_>, walk: &mut dyn Walk) -> Poll<bool> {
        while !self.move_on(run, walk.cursor()) {
            if let Some(used) = self.delivery.take() {
                run.shared.lock().recycle(used.batch);
            }
            match run.step(walk) {
                Step::Delivered(delivery) => self.delivery = Some(delivery),
                Step::Walked => return Poll::Pending,
                Step::Over => return Poll::Ready(false),
            }
        }
        // A slow caller could take minutes over one batch.
        if let Err(stop) = run.shared.stop_condition.check() {
            self.give_back(run, walk.cursor(), stop);
            return Poll::Ready(false);
        }
        if let Some(delivery) = &mut self.delivery {
            delivery.found -= 1;
        }
        Poll::Ready(true)
    }

    /// Returns the solutions that were delivered and not handed out to the work that is left.
    pub fn cancel(&mut self, run: &mut Run<'_>, cursor: &mut dyn Cursor) {
        if self.move_on(run, cursor) {
            self.give_back(run, cursor, Stop::Cancelled);
        }
    }

    /// Goes to the delivery's next solution, if it has one.
    #[inline]
    fn move_on(&mut self, run: &mut Run<'_>, cursor: &mut dyn Cursor) -> bool {
        let next = self.delivery.as_mut().and_then(|delivery| delivery.batch.paths.read());
        let Some((kept, added)) = next else { return false };
        self.path.truncate(kept);
        self.path.extend_from_slice(added);
        cursor.branch_off(kept, added).map_err(|error| run.abandon(error)).is_ok()
    }

    /// Returns the solution that the walker is at, and those after it, to the work that is left.
    fn give_back(&mut self, run: &mut Run<'_>, cursor: &dyn Cursor, why: Stop) {
        if let Some(Delivery { found, task, .. }) = self.delivery.take() {
            run.shared.lock().take_back(Task { path: cursor.path(), ..task }, found, why);
        }
    }
}
