//! Time-tabling for a resource. (Schutt and others, "Explaining the cumulative propagator", 2011.)
//!
//! A task surely runs from its latest start to its earliest end. These *compulsory parts* add up to a
//! profile, and tasks are moved off the segments where they do not fit. A reason speaks of a single
//! point in time where one will do, which makes it hold in many more schedules.

use std::ops::Range;

use super::task::{Bounds, NEVER, Task};
use crate::engine::{Conflict, Domains, Propagator};
use crate::{Lit, Var};

#[derive(Clone)]
pub(super) struct Timetable {
    /// Those that demand most are first, so that reasons need few of them.
    tasks: Vec<Task>,
    capacity: Var,
    bounds: Vec<Bounds>,
    /// The tasks that have a compulsory part, by their numbers, as they were for the profile.
    parts: Vec<(usize, Bounds)>,
    /// The times at which the profile changes, and by how much.
    steps: Vec<(i64, i64)>,
    profile: Vec<Segment>,
    reason: Vec<Lit>,
}

/// A stretch of time in which the same compulsory parts run.
#[derive(Clone, Copy)]
struct Segment {
    start: i64,
    end: i64,
    height: i64,
}

impl Segment {
    /// What the tasks other than this one demand. It must be as it was for the profile.
    fn height_without(&self, task: &Bounds) -> i64 {
        let is_part = task.latest <= self.start && self.end <= task.earliest_end();
        self.height - if is_part { task.demand } else { 0 }
    }
}

impl Timetable {
    /// Other constraints must keep each task that has a length within the capacity.
    pub fn new(tasks: Vec<Task>, capacity: Var) -> Self {
        let (bounds, parts, steps, profile, reason) = Default::default();
        Self { tasks, capacity, bounds, parts, steps, profile, reason }
    }

    fn build_profile(&mut self, bounds: &[Bounds]) {
        self.parts.clear();
        self.steps.clear();
        self.profile.clear();
        for (number, task) in bounds.iter().enumerate() {
            if task.latest < task.earliest_end() && task.demand > 0 {
                self.parts.push((number, *task));
                self.steps
                    .extend([(task.latest, task.demand), (task.earliest_end(), -task.demand)]);
            }
        }
        self.steps.sort_unstable_by_key(|step| step.0);
        let mut height = 0;
        for pair in self.steps.windows(2) {
            let (start, end) = (pair[0].0, pair[1].0);
            height += pair[0].1;
            if start < end && height > 0 {
                self.profile.push(Segment { start, end, height });
            }
        }
    }

    /// Starts a reason: tasks other than `except` demand at least `height` throughout `times`.
    fn explain(
        &mut self,
        times: Range<i64>,
        mut height: i64,
        except: usize,
        domains: &mut Domains,
    ) {
        self.reason.clear();
        domains.work += self.parts.len() as u64;
        for (number, task) in &self.parts {
            if height <= 0 {
                break;
            } else if task.latest <= times.start
                && times.end <= task.earliest_end()
                && *number != except
            {
                task.explain(times.end - task.length, times.start, &mut self.reason, domains);
                height -= task.demand;
            }
        }
    }

    /// Starts a reason: at these `times`, the others leave less than `demand` for task `number`.
    fn explain_no_room(
        &mut self,
        times: Range<i64>,
        demand: i64,
        number: usize,
        domains: &mut Domains,
    ) {
        let capacity = domains.upper(self.capacity);
        self.explain(times, capacity - demand + 1, number, domains);
        self.reason.push(self.capacity.at_most(capacity));
    }

    /// Moves a task past the segments where it does not fit, from both ends of its range.
    fn push(
        &mut self,
        number: usize,
        task: &Bounds,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let room = domains.upper(self.capacity) - task.demand;
        let (mut earliest, mut latest_end) = (task.earliest, task.latest_end());
        for at in self.profile.partition_point(|it| it.end <= earliest)..self.profile.len() {
            let segment = self.profile[at];
            if segment.start >= earliest + task.length {
                break;
            } else if segment.height_without(task) > room {
                let first = segment.end.min(earliest + task.length) - 1;
                self.explain_no_room(first..segment.end, task.demand, number, domains);
                task.explain(first + 1 - task.length, NEVER, &mut self.reason, domains);
                domains.set(task.starts_from(segment.end), &self.reason)?;
                earliest = segment.end;
            }
        }
        for at in (0..self.profile.partition_point(|it| it.start < latest_end)).rev() {
            let segment = self.profile[at];
            if segment.end <= latest_end - task.length {
                break;
            } else if segment.height_without(task) > room {
                let last = segment.start.max(latest_end - task.length);
                self.explain_no_room(segment.start..last + 1, task.demand, number, domains);
                task.explain(-NEVER, last, &mut self.reason, domains);
                domains.set(task.starts_by(segment.start - task.length), &self.reason)?;
                latest_end = segment.start;
            }
        }
        Ok(())
    }

    /// Bounds the demand of a task by the room along its compulsory part, and its length by the first
    /// segment after its start where it does not fit.
    fn shrink(
        &mut self,
        number: usize,
        task: &Bounds,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let Task { length, demand, .. } = task.task;
        for at in self.profile.partition_point(|it| it.end <= task.latest)..self.profile.len() {
            let segment = self.profile[at];
            let room = domains.upper(self.capacity) - segment.height_without(task);
            let time = segment.start.max(task.latest);
            domains.work += 1;
            if time >= task.earliest + domains.upper(length) {
                break;
            } else if time < task.earliest_end() && room < domains.upper(demand) {
                self.explain_no_room(time..time + 1, room + 1, number, domains);
                task.explain(time + 1 - task.length, time, &mut self.reason, domains);
                domains.set(demand.at_most(room), &self.reason)?;
            } else if room < task.demand {
                self.explain_no_room(time..time + 1, task.demand, number, domains);
                task.explain(task.earliest, time, &mut self.reason, domains);
                domains.set(length.at_most(time - task.earliest), &self.reason)?;
            }
        }
        Ok(())
    }

    fn tighten(&mut self, bounds: &[Bounds], domains: &mut Domains) -> Result<(), Conflict> {
        self.build_profile(bounds);
        domains.work += (2 * bounds.len() + 4 * self.steps.len()) as u64;
        let Some(&peak) = self.profile.iter().max_by_key(|it| it.height) else {
            return Ok(());
        };
        let capacity = domains.upper(self.capacity);
        if peak.height > domains.lower(self.capacity) {
            let (height, time) = (peak.height.min(capacity + 1), peak.start.midpoint(peak.end - 1));
            self.explain(time..time + 1, height, usize::MAX, domains);
            domains.set(self.capacity.at_least(height), &self.reason)?;
        }
        for (number, task) in bounds.iter().enumerate() {
            if domains.upper(task.task.demand) + peak.height <= capacity {
                continue;
            }
            if task.earliest < task.latest && task.length > 0 {
                domains.work += 8;
                self.push(number, task, domains)?;
            }
            if !domains.is_fixed(task.task.length) || !domains.is_fixed(task.task.demand) {
                self.shrink(number, task, domains)?;
            }
        }
        Ok(())
    }
}

impl Propagator for Timetable {
    fn watched(&self) -> Vec<Var> {
        self.tasks.iter().flat_map(Task::watched).chain([-self.capacity]).collect()
    }

    fn propagate(&mut self, domains: &mut Domains, _: &[u32]) -> Result<(), Conflict> {
        let mut bounds = std::mem::take(&mut self.bounds);
        bounds.clear();
        bounds.extend(self.tasks.iter().map(|task| task.bounds(domains)));
        let result = self.tighten(&bounds, domains);
        self.bounds = bounds;
        result
    }
}
