//! Walking one assignment after another.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::schedule::{Assignment, Report, Schedule};
use crate::cancel::Brake;
use crate::walk::{Brief, Budget, Goal, Harvest, OrderCheck, Pace, Walker};
use crate::{Error, Problem, Watch};

/// Slices start short, so that work spreads quickly, and grow with the age of the search.
const SHORTEST_SLICE: Duration = Duration::from_micros(100);
const LONGEST_SLICE: Duration = Duration::from_millis(20);
const SLICES_PER_AGE: u32 = 16;

/// A slice is long enough to pay for copying and replaying its path.
const TIME_PER_LEVEL: Duration = Duration::from_nanos(100);

/// What the threads of a search share.
pub(crate) struct Shared<B> {
    schedule: Mutex<Schedule<B>>,
    pub work_is_waiting: Condvar,
    pub caller_is_needed: Condvar,
    pub brake: Brake,
    pub started: Instant,
    /// The caller has gone, or a worker has panicked.
    dismissed: AtomicBool,
    /// Cuts every slice to so many nodes, which makes rare code run on small trees.
    slice_nodes: u64,
    /// Whether any path will be replayed. If none is, the order of the choices does not matter.
    pub replays: bool,
}

impl<B> Shared<B> {
    pub fn new(schedule: Schedule<B>, brake: Brake, started: Instant, slice_nodes: u64) -> Self {
        Self {
            schedule: Mutex::new(schedule),
            work_is_waiting: Condvar::new(),
            caller_is_needed: Condvar::new(),
            brake,
            started,
            dismissed: AtomicBool::new(false),
            slice_nodes,
            replays: true,
        }
    }

    pub fn lock(&self) -> MutexGuard<'_, Schedule<B>> {
        // A panic reaches the caller when its thread is joined.
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn dismiss(&self) {
        let _no_one_is_about_to_wait = self.lock();
        self.dismissed.store(true, Ordering::Relaxed);
        self.work_is_waiting.notify_all();
        self.caller_is_needed.notify_all();
    }

    fn is_halted(&self) -> bool {
        self.is_dismissed() || self.brake.check().is_err()
    }

    pub fn is_dismissed(&self) -> bool {
        self.dismissed.load(Ordering::Relaxed)
    }
}

/// An assignment that has been started.
pub(crate) struct Slice {
    pub assignment: Assignment,
    /// The error is `None` where the replay was told to stop.
    budget: Result<Budget, Option<Error>>,
}

pub(crate) struct Worker<P: Problem, G> {
    pub walker: Walker<P>,
    pub goal: G,
    pace: Pace,
    order: OrderCheck,
}

impl<P: Problem, G: Goal<P>> Worker<P, G> {
    pub fn new(walker: Walker<P>, goal: G) -> Self {
        Self { walker, goal, pace: Pace::new(), order: OrderCheck::new() }
    }

    /// The life of a worker thread. It calls `start_another` when there is work to spare.
    pub fn serve(
        mut self,
        shared: &Shared<G::Batch>,
        mut start_another: impl FnMut(&mut Walker<P>),
    ) {
        struct DismissOnPanic<'a, B>(&'a Shared<B>);
        impl<B> Drop for DismissOnPanic<'_, B> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    self.0.dismiss();
                }
            }
        }
        let _guard = DismissOnPanic(shared);

        let mut schedule = shared.lock();
        while !shared.is_dismissed() {
            let Some((assignment, brief)) = schedule.assign() else {
                schedule =
                    shared.work_is_waiting.wait(schedule).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let has_spare_work = schedule.next_to_assign().is_some();
            drop(schedule);
            if has_spare_work {
                start_another(&mut self.walker);
            }
            // Each worker that gets work wakes one more, who may find some too.
            shared.work_is_waiting.notify_one();
            let slice = self.begin(assignment, brief, shared);
            let finished = self.proceed(&slice, shared) == Some(true);
            schedule = self.end(slice, finished, shared);
            if schedule.needs_the_caller() {
                shared.caller_is_needed.notify_one();
            }
        }
    }

    pub fn begin(
        &mut self,
        assignment: Assignment,
        brief: Brief<G::Batch>,
        shared: &Shared<G::Batch>,
    ) -> Slice {
        self.goal.begin(brief);
        let (task, halt) = (&assignment.task, || shared.is_halted());
        let watch = &Watch::new(&halt);
        let mut started = self.walker.start_until(task, watch);
        if matches!(started, Ok(true)) && shared.replays {
            started = self.order.run(&mut self.walker, task, watch);
        }
        let started = started.map_err(Some).and_then(|is_ready| is_ready.then_some(()).ok_or(None));
        let budget = started.map(|()| {
            let now = Instant::now();
            let by_age =
                ((now - shared.started) / SLICES_PER_AGE).clamp(SHORTEST_SLICE, LONGEST_SLICE);
            let by_depth = TIME_PER_LEVEL * u32::try_from(self.walker.depth()).unwrap_or(u32::MAX);
            Budget {
                nodes: assignment.nodes.min(shared.slice_nodes),
                end: now + by_age.max(by_depth),
            }
        });
        Slice { assignment, budget }
    }

    /// Walks to the end of the slice and says whether its task is finished, or to the goal's break.
    pub fn proceed(&mut self, slice: &Slice, shared: &Shared<G::Batch>) -> Option<bool> {
        let Ok(budget) = slice.budget else { return Some(false) };
        self.pace.walk(&mut self.walker, &mut self.goal, budget, &|| shared.is_halted())
    }

    /// Reports the slice, and keeps the lock, so that this worker has first pick of what it left.
    pub fn end<'a>(
        &mut self,
        slice: Slice,
        finished: bool,
        shared: &'a Shared<G::Batch>,
    ) -> MutexGuard<'a, Schedule<G::Batch>> {
        let Slice { assignment, budget } = slice;
        let report = budget.and_then(|_| self.report(&assignment, finished, shared).map_err(Some));
        let (report, stop) = match report {
            Ok(report) => (report, shared.brake.check().err()),
            Err(error) => {
                let rest = vec![assignment.task.clone()];
                let stop = error.map(Into::into).or_else(|| shared.brake.check().err());
                (Report { harvest: Harvest::default(), nodes: 0, rest }, stop)
            }
        };
        let mut schedule = shared.lock();
        if let Some(stop) = stop {
            schedule.halt(stop);
        }
        schedule.report(&assignment, report);
        schedule
    }

    fn report(
        &mut self,
        assignment: &Assignment,
        finished: bool,
        shared: &Shared<G::Batch>,
    ) -> Result<Report<G::Batch>, Error> {
        let (harvest, nodes) = (self.goal.end(), self.walker.nodes);
        if finished {
            return Ok(Report { harvest, nodes, rest: Vec::new() });
        }
        let ranges = [assignment.ranges, assignment.long_ranges];
        let rest = self.walker.rest_in_pieces(&assignment.task.path, ranges);
        if shared.replays {
            self.order.run(&mut self.walker, &rest[0], &Watch::new(&|| shared.is_halted()))?;
        }
        Ok(Report { harvest, nodes, rest })
    }
}
