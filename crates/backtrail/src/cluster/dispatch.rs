//! The caller's side: keeping the cluster busy, and entering each report once.

use std::collections::HashMap;
use std::time::Duration;

use super::{Cluster, Errand, Findings, Job, Report, encode};
use crate::Error;
use crate::run::{self, Aim, Assignment, Schedule};
use crate::walk::{Harvest, Trails};

/// Jobs are short while workers may be idle, and otherwise grow with the age of the search.
const SHORTEST_JOB: Duration = Duration::from_millis(100);
const LONGEST_JOB: Duration = Duration::from_secs(5);
const JOBS_PER_AGE: u32 = 16;

const MOST_RANGES: usize = 4;
const LEVELS_WHEN_HUNGRY: usize = 4;

pub(crate) struct Dispatcher<'a> {
    cluster: Box<dyn Cluster + Send + 'a>,
    errand: Errand,
    out: HashMap<u64, (Assignment, Duration)>,
    /// The time of the jobs that used all of theirs, shared out over the capacity.
    age: Duration,
}

impl<'a> Dispatcher<'a> {
    pub fn new(cluster: Box<dyn Cluster + Send + 'a>, errand: Errand) -> Self {
        Self { cluster, errand, out: HashMap::new(), age: Duration::ZERO }
    }

    pub fn send_all<B: Default>(&mut self, schedule: &mut Schedule<B>) {
        let capacity = self.cluster.capacity().max(1);
        schedule.threads = capacity;
        while self.out.len() < capacity
            && let Some((assignment, brief)) = schedule.assign()
        {
            let is_hungry = schedule.waiting() < capacity;
            let by_age = (self.age / JOBS_PER_AGE).clamp(SHORTEST_JOB, LONGEST_JOB);
            // Where order matters, work must stay close to the leftmost task, so all of it is cut fine.
            let is_ordered = matches!(schedule.aim, Aim::First | Aim::List { ordered: true });
            let may_cut = assignment.ranges > 0 && (is_hungry || is_ordered);
            let job = Job {
                id: assignment.id,
                errand: self.errand,
                task: assignment.task.clone(),
                nodes: assignment.nodes,
                time: if is_hungry { SHORTEST_JOB } else { by_age },
                room: brief.room,
                rival: brief.rival,
                ranges: match may_cut {
                    true => [assignment.ranges.min(MOST_RANGES), assignment.long_ranges],
                    false => [0, 0],
                },
                levels: if may_cut && !is_ordered { LEVELS_WHEN_HUNGRY } else { 0 },
            };
            self.cluster.send(encode(&job), job.time);
            self.out.insert(job.id, (assignment, job.time));
        }
    }

    /// Waits for a report, and enters it unless its job has been reported before.
    pub fn receive<B: Default>(
        &mut self,
        schedule: &mut Schedule<B>,
        wait: Duration,
        batch: fn(Trails) -> B,
    ) -> Result<(), Error> {
        let Some(report) = self.cluster.receive(wait) else { return Ok(()) };
        let Report { id, findings } = serde_json::from_str(&report).map_err(|cause| {
            Error::new(format_args!("a worker's report is unreadable: {cause}"))
        })?;
        let Findings { found, kernel_calls, mark, trails, nodes, rest } =
            findings.map_err(Error::new)?;
        let Some((assignment, time)) = self.out.remove(&id) else { return Ok(()) };
        if !rest.is_empty() {
            self.age += time / u32::try_from(schedule.threads).unwrap_or(u32::MAX);
        }
        let harvest = Harvest { found, kernel_calls, mark, batch: batch(trails) };
        schedule.report(&assignment, run::Report { harvest, nodes, rest });
        Ok(())
    }
}
