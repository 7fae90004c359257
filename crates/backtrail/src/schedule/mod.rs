//! Who does what next, and what has been found so far.
//!
//! The work that is left is a list of tasks in tree order. A worker takes the leftmost one that is
//! waiting, walks it for a short slice, and puts back what is left, cut into pieces that should each
//! take about a slice. So all threads work just ahead of the leftmost unfinished node: a listing
//! comes out in order from a small buffer, little is wasted beyond a first solution, and the
//! unfinished work is a few tasks that a checkpoint can hold.

mod rounds;
mod runs;

pub(crate) use rounds::Round;

use serde::{Deserialize, Serialize};

use self::runs::Runs;
use crate::tally::Rows;
use crate::task::Task;
use crate::walk::{Candidate, Findings, Incumbent, SliceInput, SolutionBatch};
use crate::{Count, ExactRank, Stop, add_tally};

/// A task must wait while so many batches for each thread are undelivered to the left of it.
const BATCHES_AHEAD: usize = 4;

/// Only the leftmost task may run while so many batches for each thread are undelivered in all.
const BATCHES: usize = 16;

/// No task is split beyond so many tasks for each thread, or so many indexes in all their paths.
const TASKS: usize = 256;
const PATH_WORDS: usize = 1 << 23;

/// The most long pieces that a task is cut into. Each is twice the length of the one before.
const LONG_RANGES: usize = 6;

/// What a search is after.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Aim {
    /// Workers deal with each solution themselves, and only the number is kept.
    Count,
    /// The same, with the number for each key.
    Tally,
    /// Solutions come in batches, for the caller's thread.
    List {
        ordered: bool,
    },
    First,
    Any,
    Best,
}

/// The results of all finished work.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub found: Count,
    /// The parts of `found`, in a tally.
    #[serde(rename = "classes", default, skip_serializing_if = "Rows::is_empty")]
    pub rows: Rows,
    /// The winner so far, in a search for one solution.
    #[serde(rename = "mark")]
    pub candidate: Option<Candidate>,
    pub nodes: u64,
    pub kernel_calls: u64,
    /// Where a search with restarts stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runs: Option<Runs>,
    /// Where a search with a strategy stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<Round>,
}

/// A slice of work for one worker.
pub(crate) struct Assignment {
    pub id: u64,
    pub task: Task,
    pub nodes: u64,
    /// How many short pieces to cut off what is left, and how many long ones after those.
    pub ranges: usize,
    pub long_ranges: usize,
}

/// What came of an assignment.
#[derive(Serialize, Deserialize)]
pub(crate) struct Report {
    pub findings: Findings,
    pub nodes: u64,
    /// What is left of the task, in tree order.
    pub rest: Vec<Task>,
}

/// Solutions for the caller, and the task whose first slice found them.
pub(crate) struct Delivery {
    pub batch: SolutionBatch,
    pub found: u64,
    pub task: Task,
}

struct Slot {
    task: Task,
    state: State,
}

enum State {
    Waiting,
    Running {
        id: u64,
    },
    /// The slice is done and not delivered. The slots of what it left follow.
    Done {
        batch: SolutionBatch,
        found: u64,
    },
}

impl Slot {
    fn waiting(task: Task) -> Self {
        Self { task, state: State::Waiting }
    }

    fn undelivered(&self) -> u64 {
        if let State::Done { found, .. } = self.state { found } else { 0 }
    }

    fn is_done(&self) -> bool {
        matches!(self.state, State::Done { .. })
    }
}

pub(crate) struct Schedule {
    pub aim: Aim,
    /// How many slices may run at once.
    pub threads: usize,
    /// The cost that a first solution must beat.
    pub starting_bound: Option<ExactRank>,
    limit: Option<Count>,
    slots: Vec<Slot>,
    next_id: u64,
    running: usize,
    /// What is left of the node limit, without the nodes promised to running slices.
    nodes_left: u64,
    spares: Vec<SolutionBatch>,
    pub totals: Totals,
    /// For a sample: the task of each slice that found solutions, and their number.
    pub slices: Option<Vec<(Task, Count)>>,
    pub stop: Option<Stop>,
}

impl Schedule {
    pub fn new(aim: Aim, threads: usize, limit: Option<Count>, max_nodes: u64) -> Self {
        Self {
            aim,
            threads,
            starting_bound: None,
            limit,
            slots: Vec::new(),
            next_id: 0,
            running: 0,
            nodes_left: max_nodes,
            spares: Vec::new(),
            totals: Totals::default(),
            slices: None,
            stop: None,
        }
    }

    pub fn load(&mut self, tasks: Vec<Task>, totals: Totals) {
        self.slots = tasks.into_iter().map(Slot::waiting).collect();
        self.totals = totals;
        self.drop_needless_work();
    }

    pub fn is_complete(&self) -> bool {
        self.slots.is_empty()
    }

    /// Whether there will be no more assignments.
    pub fn is_closed(&self) -> bool {
        self.is_complete() || self.stop.is_some()
    }

    pub fn is_idle(&self) -> bool {
        self.running == 0
    }

    pub fn waiting(&self) -> usize {
        self.slots.iter().filter(|slot| matches!(slot.state, State::Waiting)).count()
    }

    pub fn has_enough(&self) -> bool {
        match self.aim {
            Aim::First | Aim::Any => self.totals.candidate.is_some(),
            _ => self.limit.as_ref().is_some_and(|limit| self.totals.found >= *limit),
        }
    }

    /// Keeps the first reason, unless a failure comes later.
    pub fn halt(&mut self, stop: Stop) {
        let is_failure = |stop: &Stop| matches!(stop, Stop::Failed(_));
        if self.stop.as_ref().is_none_or(|first| is_failure(&stop) && !is_failure(first)) {
            self.stop = Some(stop);
        }
    }

    /// How many more solutions are wanted.
    fn room(&self) -> u64 {
        self.limit.as_ref().map_or(u64::MAX, |limit| limit.excess_over(&self.totals.found))
    }

    /// The slot that a worker may take now.
    pub fn next_to_assign(&self) -> Option<usize> {
        if self.is_closed() || (self.nodes_left == 0 && self.running > 0) {
            return None;
        }
        if let Some(runs) = &self.totals.runs {
            return self.next_run(runs);
        }
        let at = self.slots.iter().position(|slot| matches!(slot.state, State::Waiting))?;
        let done = |slots: &[Slot]| slots.iter().filter(|slot| slot.is_done()).count();
        let ahead = done(&self.slots[..at]);
        let buffer_is_full = done(&self.slots) >= BATCHES * self.threads;
        if ahead >= BATCHES_AHEAD * self.threads || (buffer_is_full && at > 0) {
            return None;
        }
        let found_ahead: u64 = self.slots[..at].iter().map(Slot::undelivered).sum();
        (found_ahead < self.room()).then_some(at)
    }

    pub fn assign(&mut self) -> Option<(Assignment, SliceInput)> {
        let at = self.next_to_assign()?;
        let task = self.slots[at].task.clone();
        let input = SliceInput {
            room: self.room(),
            incumbent: self.incumbent(&task.path),
            round_limit: self.totals.round.as_ref().map_or(u64::MAX, |round| round.limit),
            batch: self.spares.pop().unwrap_or_default(),
        };
        let (most_nodes, may_split) = self.admit(&task);
        let nodes = self.nodes_left.div_ceil(self.threads as u64).min(most_nodes);
        self.nodes_left -= nodes;
        self.running += 1;
        self.next_id += 1;
        self.slots[at].state = State::Running { id: self.next_id };
        let ranges = if may_split { self.ranges_to_cut(task.path.len()) } else { 0 };
        // Batches from far ahead would sit in the buffer of an ordered listing, and clog it.
        let long_ranges =
            if self.aim == (Aim::List { ordered: true }) { 0 } else { ranges.min(LONG_RANGES) };
        Some((Assignment { id: self.next_id, task, nodes, ranges, long_ranges }, input))
    }

    /// What a solution at or after `path` must beat.
    pub fn incumbent(&self, path: &[u64]) -> Option<Incumbent> {
        Some(match &self.totals.candidate {
            Some(best) => {
                let is_past = self.totals.round.as_ref().is_some_and(|round| round.is_past(best));
                Incumbent { cost: best.cost(), is_later: !is_past && best.path.as_slice() > path }
            }
            None => Incumbent { cost: self.starting_bound.clone()?, is_later: false },
        })
    }

    fn ranges_to_cut(&self, depth: usize) -> usize {
        if self.threads == 1 || self.slots.len() >= TASKS * self.threads {
            return 0;
        }
        let words: usize = self.slots.iter().map(|slot| slot.task.path.len()).sum();
        (PATH_WORDS.saturating_sub(words) / (2 * depth + 2)).min(2 * self.threads)
    }

    pub fn report(&mut self, assignment: &Assignment, report: Report) {
        let Report { findings, nodes, rest } = report;
        self.running -= 1;
        self.nodes_left += assignment.nodes.saturating_sub(nodes);
        self.totals.nodes += nodes;
        self.totals.kernel_calls += findings.kernel_calls;

        let is_mine =
            |slot: &Slot| matches!(slot.state, State::Running { id } if id == assignment.id);
        // The slot is gone if another worker has made its task needless.
        let Some(at) = self.slots.iter().position(is_mine) else { return };
        if assignment.nodes == 0 && !rest.is_empty() {
            self.halt(Stop::NodeLimit);
        }
        self.slots.splice(at + 1..at + 1, rest.into_iter().map(Slot::waiting));

        let Findings { mut found, rows, mut candidate, frontier, batch, .. } = findings;
        if let (Aim::List { .. }, Some(found @ 1..)) = (self.aim, found.to_u64()) {
            self.slots[at].state = State::Done { batch, found };
            return;
        }
        self.slots.remove(at);
        if self.totals.runs.is_some() {
            return self.advance_run(&assignment.task, nodes, candidate);
        }
        if let Some(round) = &mut self.totals.round {
            round.record(frontier, candidate.as_mut());
            // Each round finds the best solution again.
            if candidate == self.totals.candidate {
                found = Count::default();
            }
        }
        if let Some(slices) = self.slices.as_mut().filter(|_| found != 0) {
            slices.push((assignment.task.clone(), found.clone()));
        }
        self.totals.found += found;
        add_tally(&mut self.totals.rows, rows);
        let wins = |candidate: &Candidate| {
            self.totals.candidate.as_ref().is_none_or(|best| candidate < best)
        };
        match candidate.filter(wins) {
            Some(candidate) => self.totals.candidate = Some(candidate),
            None if matches!(self.aim, Aim::List { .. }) => self.recycle(batch),
            None => {}
        }
        self.drop_needless_work();
        if self.slots.is_empty() {
            self.next_round();
        }
    }

    fn drop_needless_work(&mut self) {
        match (self.aim, &self.totals.candidate) {
            (Aim::First, Some(candidate)) => {
                self.slots.retain(|slot| slot.task.path < candidate.path)
            }
            _ if self.has_enough() && self.totals.runs.is_none() => self.slots.clear(),
            _ => {}
        }
        if let Some(limit) = self.limit.as_ref().filter(|limit| self.totals.found > **limit) {
            self.totals.found = limit.clone();
        }
    }

    fn next_to_deliver(&self) -> Option<usize> {
        let at = self.slots.iter().position(Slot::is_done)?;
        (at == 0 || self.aim == Aim::List { ordered: false }).then_some(at)
    }

    /// Whether the caller's thread has something to do.
    pub fn needs_the_caller(&self) -> bool {
        self.is_closed() || self.next_to_deliver().is_some()
    }

    pub fn deliver(&mut self) -> Option<Delivery> {
        let at = self.next_to_deliver()?;
        let Slot { task, state: State::Done { batch, found } } = self.slots.remove(at) else {
            return None;
        };
        if found > self.room() {
            // A batch cannot be cut short, so its task runs again with the room that is left.
            self.slots = vec![Slot::waiting(task)];
            return None;
        }
        self.totals.found += found.into();
        if self.has_enough() {
            self.slots.clear();
        }
        Some(Delivery { batch, found, task })
    }

    /// Takes back the last `unread` solutions of a delivery. `task` starts at the first of them.
    pub fn take_back(&mut self, task: Task, unread: u64, why: Stop) {
        self.halt(why);
        self.totals.found.0 -= unread;
        // What the slice left is part of the task again, and nothing more is to be delivered.
        let mut tasks: Vec<Task> = self.slots.drain(..).map(|slot| slot.task).collect();
        let at = tasks.partition_point(|other| other.path < task.path);
        tasks.insert(at, task);
        self.slots = Task::disjoint(tasks).into_iter().map(Slot::waiting).collect();
    }

    pub fn recycle(&mut self, batch: SolutionBatch) {
        self.spares.push(batch.cleared());
    }

    /// The work whose results are not in the totals.
    pub fn unfinished(&self) -> Vec<Task> {
        let tasks = Task::disjoint(self.slots.iter().map(|slot| slot.task.clone()));
        // A task must not reach from one run into the next.
        if self.totals.runs.is_some() { tasks } else { Task::joined(tasks) }
    }

    /// The work that is still to be walked.
    pub fn unwalked(&self) -> Vec<Task> {
        Task::joined(self.slots.iter().filter(|slot| !slot.is_done()).map(|slot| slot.task.clone()))
    }
}
