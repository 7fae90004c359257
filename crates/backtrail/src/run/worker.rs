//! Walking one assignment after another.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::Options;
use crate::cancel::StopCondition;
use crate::schedule::{Assignment, Report, Schedule};
use crate::task::Task;
use crate::walk::{Cursor, Findings, OrderCheck, Pacer, SliceBudget, SliceEnd, SliceInput, Walk};
use crate::{Error, Watch};

/// Slices start short, so that work spreads quickly, and grow with the age of the search.
const SHORTEST_SLICE: Duration = Duration::from_micros(100);
const LONGEST_SLICE: Duration = Duration::from_millis(20);
const SLICES_PER_AGE: u32 = 16;

/// A slice is long enough to pay for copying and replaying its path.
const TIME_PER_LEVEL: Duration = Duration::from_nanos(100);

/// A shared count forgets the nodes that are open when a slice ends. If counting those again took
/// a whole slice too, they would never be stored, and the work would grow exponentially. So where
/// nodes are slow, its slices go on growing until they have so many, or take this long.
const SHARING_SLICE_NODES: u64 = 4096;
const LONGEST_SHARING_SLICE: Duration = Duration::from_secs(1);

/// What the threads of a search share.
pub(crate) struct Shared {
    schedule: Mutex<Schedule>,
    pub work_is_waiting: Condvar,
    pub caller_is_needed: Condvar,
    pub stop_condition: StopCondition,
    pub started: Instant,
    /// The caller has gone, or a worker has panicked.
    is_shut_down: AtomicBool,
    /// Cuts every slice to so many nodes, which makes rare code run on small trees.
    slice_nodes: u64,
    /// Whether any path will be replayed. If none is, the order of the choices does not matter.
    replays: bool,
}

impl Shared {
    pub fn new(schedule: Schedule, options: &Options<'_>, started: Instant) -> Self {
        Self {
            schedule: Mutex::new(schedule),
            work_is_waiting: Condvar::new(),
            caller_is_needed: Condvar::new(),
            stop_condition: options.stop_condition(started),
            started,
            is_shut_down: AtomicBool::new(false),
            slice_nodes: options.slice_nodes.unwrap_or(u64::MAX),
            replays: options.replays(),
        }
    }

    pub fn lock(&self) -> MutexGuard<'_, Schedule> {
        // A panic reaches the caller when its thread is joined.
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn shut_down(&self) {
        // With the lock held, no worker is between its look at the flag and its wait.
        let _schedule = self.lock();
        self.is_shut_down.store(true, Ordering::Relaxed);
        self.work_is_waiting.notify_all();
        self.caller_is_needed.notify_all();
    }

    #[inline]
    fn is_halted(&self) -> bool {
        self.is_shut_down() || self.stop_condition.check().is_err()
    }

    pub fn is_shut_down(&self) -> bool {
        self.is_shut_down.load(Ordering::Relaxed)
    }
}

/// An assignment that has been started.
pub(crate) struct Slice {
    assignment: Assignment,
    /// The error is `None` where the replay was told to stop.
    budget: Result<SliceBudget, Option<Error>>,
}

/// Walks slices, each in three steps: `begin`, `proceed` and `end`.
pub(crate) struct Worker {
    pacer: Pacer,
    order: OrderCheck,
}

impl Worker {
    pub fn new() -> Self {
        Self { pacer: Pacer::new(), order: OrderCheck::new() }
    }

    /// Replays the path to the assignment's task, and sets the budget.
    pub fn begin(
        &mut self,
        walk: &mut dyn Walk,
        assignment: Assignment,
        input: SliceInput,
        shared: &Shared,
    ) -> Slice {
        walk.collector().begin(input);
        let least_nodes = if walk.collector().keeps_counts() { SHARING_SLICE_NODES } else { 0 };
        let cursor = walk.cursor();
        let (task, halt) = (&assignment.task, || shared.is_halted());
        let watch = &Watch::new(&halt);
        let mut started = cursor.start_until(task, watch);
        if matches!(started, Ok(true)) && shared.replays {
            started = self.order.run(cursor, task, watch);
        }
        let started = started.map_err(Some).and_then(|is_ready| is_ready.then_some(()).ok_or(None));
        let budget = started.map(|()| {
            let now = Instant::now();
            let by_age = (now - shared.started) / SLICES_PER_AGE;
            let by_depth = TIME_PER_LEVEL * u32::try_from(cursor.depth()).unwrap_or(u32::MAX);
            let time = by_age.clamp(SHORTEST_SLICE, LONGEST_SLICE).max(by_depth);
            SliceBudget::new(assignment.nodes.min(shared.slice_nodes), now + time)
                .extended(least_nodes, now + by_age.min(LONGEST_SHARING_SLICE))
        });
        Slice { assignment, budget }
    }

    /// Walks to the end of the slice, or to a pause after which it is to be called again.
    #[inline(always)]
    pub fn proceed(&mut self, walk: &mut dyn Walk, slice: &mut Slice, shared: &Shared) -> SliceEnd {
        let Ok(budget) = &mut slice.budget else { return SliceEnd::Stopped };
        self.pacer.walk(budget, &|| shared.is_halted(), |limits| walk.advance(limits))
    }

    /// Reports the slice, and keeps the lock, so that this worker has first pick of what it left.
    pub fn end<'a>(
        &mut self,
        walk: &mut dyn Walk,
        slice: Slice,
        end: SliceEnd,
        shared: &'a Shared,
    ) -> MutexGuard<'a, Schedule> {
        let Slice { assignment, budget } = slice;
        let report = budget.and_then(|budget| {
            let mut findings = walk.collector().end();
            findings.fault.take().map_or(Ok(()), Err)?;
            let rest = match end {
                SliceEnd::Finished => Vec::new(),
                _ => self.rest(walk.cursor(), &assignment, shared)?,
            };
            Ok(Report { findings, nodes: budget.nodes + walk.cursor().take_kernel_nodes(), rest })
        });
        let (report, stop) = match report {
            Ok(report) => (report, shared.stop_condition.check().err()),
            Err(error) => {
                // The whole task goes back, as if it had never been started.
                let rest = vec![assignment.task.clone()];
                let stop = error.map(Into::into).or_else(|| shared.stop_condition.check().err());
                (Report { findings: Findings::default(), nodes: 0, rest }, stop)
            }
        };
        let mut schedule = shared.lock();
        if let Some(stop) = stop {
            schedule.halt(stop);
        }
        schedule.report(&assignment, report);
        schedule
    }

    /// What is left of the assignment's task, in pieces.
    fn rest(
        &mut self,
        cursor: &mut dyn Cursor,
        assignment: &Assignment,
        shared: &Shared,
    ) -> Result<Vec<Task>, Error> {
        let ranges = [assignment.ranges, assignment.long_ranges];
        let rest = cursor.rest_in_pieces(&assignment.task.path, ranges);
        if shared.replays {
            self.order.run(cursor, &rest[0], &Watch::new(&|| shared.is_halted()))?;
        }
        Ok(rest)
    }
}
