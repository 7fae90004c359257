//! The caller's side: keeping the cluster busy, and entering each report once.

use std::collections::HashMap;
use std::time::Duration;

use super::{Cluster, Job, Reply, encode};
use crate::Error;
use crate::schedule::{Aim, Assignment, Schedule};

/// Jobs are short while workers may be idle, and otherwise grow with the age of the search.
const SHORTEST_JOB: Duration = Duration::from_millis(100);
const LONGEST_JOB: Duration = Duration::from_secs(5);
const JOBS_PER_AGE: u32 = 16;

const MOST_RANGES: usize = 4;
const LEVELS_TO_CUT: usize = 4;

pub(crate) struct Dispatcher<'a> {
    cluster: Box<dyn Cluster + Send + 'a>,
    /// The jobs that have been sent and not reported, with the time that each was given.
    out: HashMap<u64, (Assignment, Duration)>,
    /// The time of the jobs that used all of theirs, shared out over the capacity.
    age: Duration,
}

impl<'a> Dispatcher<'a> {
    pub fn new(cluster: Box<dyn Cluster + Send + 'a>) -> Self {
        Self { cluster, out: HashMap::new(), age: Duration::ZERO }
    }

    pub fn send_all(&mut self, schedule: &mut Schedule) {
        let capacity = self.cluster.capacity().max(1);
        schedule.threads = capacity;
        while self.out.len() < capacity
            && let Some((assignment, input)) = schedule.assign()
        {
            let is_short_of_work = schedule.waiting() < capacity;
            let by_age = (self.age / JOBS_PER_AGE).clamp(SHORTEST_JOB, LONGEST_JOB);
            // Where order matters, work must stay close to the leftmost task, so all of it is cut fine.
            let is_ordered = matches!(schedule.aim, Aim::First | Aim::List { ordered: true });
            let may_cut = assignment.ranges > 0 && (is_short_of_work || is_ordered);
            let job = Job {
                id: assignment.id,
                aim: schedule.aim,
                task: assignment.task.clone(),
                nodes: assignment.nodes,
                time: if is_short_of_work { SHORTEST_JOB } else { by_age },
                room: input.room,
                incumbent: input.incumbent,
                round: schedule.totals.round.clone(),
                ranges: match may_cut {
                    true => [assignment.ranges.min(MOST_RANGES), assignment.long_ranges],
                    false => [0, 0],
                },
                levels: if may_cut && !is_ordered { LEVELS_TO_CUT } else { 0 },
            };
            self.cluster.send(encode(&job), job.time);
            self.out.insert(job.id, (assignment, job.time));
        }
    }

    /// Waits for a report, and enters it unless its job has been reported before.
    pub fn receive(&mut self, schedule: &mut Schedule, wait: Duration) -> Result<(), Error> {
        let Some(report) = self.cluster.receive(wait) else { return Ok(()) };
        let Reply { id, report } = serde_json::from_str(&report).map_err(|cause| {
            Error::new(format_args!("a worker's report is unreadable: {cause}"))
        })?;
        let report = report.map_err(Error::new)?;
        let Some((assignment, time)) = self.out.remove(&id) else { return Ok(()) };
        if !report.rest.is_empty() {
            self.age += time / u32::try_from(schedule.threads).unwrap_or(u32::MAX);
        }
        schedule.report(&assignment, report);
        Ok(())
    }
}
