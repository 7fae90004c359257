//! Sending tasks to other processes.
//!
//! The caller keeps the schedule, as it does for threads. A *job* is a task with a budget, and its
//! *report* has what was found and what is left. Solutions travel as paths, which the caller
//! replays. Both messages are text that only the same version of this crate reads.

mod dispatch;
mod remote;

pub(crate) use dispatch::Dispatcher;
pub use remote::RemoteWorker;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::schedule::{Aim, Report, Round};
use crate::task::Task;
use crate::walk::Incumbent;

/// Carries jobs to [`RemoteWorker`]s, and their reports back.
pub trait Cluster {
    /// How many jobs may be out at once. It may change.
    fn capacity(&self) -> usize;

    /// Has `job` run, once or more. It will take about so much time.
    fn send(&mut self, job: String, time: Duration);

    /// A report, if one comes within `wait`.
    fn receive(&mut self, wait: Duration) -> Option<String>;
}

#[derive(Serialize, Deserialize)]
struct Job {
    id: u64,
    aim: Aim,
    task: Task,
    nodes: u64,
    time: Duration,
    room: u64,
    incumbent: Option<Incumbent>,
    round: Option<Round>,
    /// How many short pieces to cut off what is left, and how many long ones after those.
    ranges: [usize; 2],
    /// How many of the shallowest open levels to cut off too.
    levels: usize,
}

#[derive(Serialize, Deserialize)]
struct Reply {
    id: u64,
    /// The error says why the task makes no sense to the worker.
    report: Result<Report, String>,
}

fn encode(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message has only numbers, lists and text")
}
