//! The schedule of a search with restarts.
//!
//! Each choice at the root is a *run*. Run 0 is the plain search, which has no budget, is split among
//! threads as usual, and proves that there is no solution. The others are shuffled and never split.
//!
//! Time is counted in nodes, as if the plain search had one processor and the shuffled runs took
//! turns on another. The solution with the earliest time wins, so the real threads do not matter.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Schedule, Slot, State};
use crate::task::Task;
use crate::walk::Candidate;

const PLAIN: u64 = 0;

/// The nodes of the shortest runs.
const UNIT: u64 = 512;

/// How far the runs have come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Runs {
    /// The time that each unfinished run has reached, up to the time at which it is given up.
    open: BTreeMap<u64, Range<u64>>,
    /// The number of the newest run, and the time at which it ends.
    newest: (u64, u64),
    /// The start and the nodes of each slice of the plain search that has unfinished work before it.
    ahead: Vec<(Vec<u64>, u64)>,
    /// A solution of the plain search, whose time is unknown until all before it is walked.
    pending: Option<Vec<u64>>,
}

impl Runs {
    /// The work that a run has had, by which it takes its turn.
    fn time(&self, run: u64) -> u64 {
        let ahead = self.ahead.iter().filter(|_| run == PLAIN).map(|(_, nodes)| nodes).sum::<u64>();
        self.open.get(&run).map_or(0, |time| time.start) + ahead
    }

    fn add_run(&mut self) -> Slot {
        let (run, start) = (self.newest.0 + 1, self.newest.1);
        self.newest = (run, start + UNIT * luby(run));
        self.open.insert(run, start..self.newest.1);
        Slot::waiting(Task::subtree(vec![run]))
    }

    /// Enters a slice of the plain search. Returns its first solution, once that has its time.
    fn advance_plain(
        &mut self,
        slice: (Vec<u64>, u64),
        solution: Option<Vec<u64>>,
        slots: &mut Vec<Slot>,
    ) -> Option<Vec<u64>> {
        self.ahead.push(slice);
        self.pending = self.pending.take().into_iter().chain(solution).min();
        if let Some(solution) = &self.pending {
            slots.retain(|slot| run_of(&slot.task) != PLAIN || slot.task.path < *solution);
            self.ahead.retain(|(start, _)| start <= solution);
        }
        let next = slots.first().map(|slot| &slot.task).filter(|task| run_of(task) == PLAIN);
        let passed =
            self.ahead.extract_if(.., |(start, _)| next.is_none_or(|next| *start <= next.path));
        self.open.get_mut(&PLAIN)?.start += passed.map(|(_, nodes)| nodes).sum::<u64>();
        self.pending.take_if(|_| next.is_none())
    }
}

impl Schedule {
    /// Makes this a search with restarts, from its start.
    pub fn start_runs(&mut self) {
        let mut runs = Runs { open: [(PLAIN, 0..u64::MAX)].into(), ..Runs::default() };
        self.slots = vec![Slot::waiting(Task::subtree(vec![PLAIN])), runs.add_run()];
        self.totals.runs = Some(runs);
    }

    /// The waiting slot whose run is furthest behind.
    pub(super) fn next_run(&self, runs: &Runs) -> Option<usize> {
        let plain_time = runs.time(PLAIN);
        let waiting =
            (0..self.slots.len()).filter(|&at| matches!(self.slots[at].state, State::Waiting));
        waiting.min_by_key(|&at| match run_of(&self.slots[at].task) {
            PLAIN => plain_time,
            run => runs.time(run),
        })
    }

    /// The most nodes for a slice of `task`, and whether it may be split. Another run is made ready.
    pub(super) fn admit(&mut self, task: &Task) -> (u64, bool) {
        let deadline = self.deadline();
        let Some(runs) = &mut self.totals.runs else { return (u64::MAX, true) };
        let run = run_of(task);
        if run == runs.newest.0 && runs.newest.1 < deadline {
            self.slots.push(runs.add_run());
        }
        let time = runs.open.get(&run).cloned().unwrap_or_default();
        let left = time.end.min(deadline).saturating_sub(time.start);
        // The plain search must not get far ahead of the others.
        if run == PLAIN { (left.min(UNIT + time.start / 8), true) } else { (left, false) }
    }

    /// Enters a slice of `task`, whose rest is among the slots.
    pub(super) fn advance_run(&mut self, task: &Task, nodes: u64, found: Option<Candidate>) {
        let Some(runs) = &mut self.totals.runs else { return };
        let (run, mut solution) = (run_of(task), found.map(|found| found.path));
        if run == PLAIN {
            solution = runs.advance_plain((task.path.clone(), nodes), solution, &mut self.slots);
        } else if let Some(time) = runs.open.get_mut(&run) {
            time.start += nodes;
        }
        if let Some(path) = solution {
            let found = Candidate { rank: runs.time(run).into(), path, ..Candidate::default() };
            self.totals.candidate = self.totals.candidate.take().into_iter().chain([found]).min();
            self.totals.found = 1.into();
        } else if self.slots.iter().all(|slot| run_of(&slot.task) != run) {
            // Every run has the whole tree.
            self.slots.clear();
        }
        let deadline = self.deadline();
        if let Some(Runs { open, .. }) = &mut self.totals.runs {
            open.retain(|_, time| time.start < time.end.min(deadline));
            self.slots.retain(|slot| open.contains_key(&run_of(&slot.task)));
        }
    }

    /// The time of the earliest solution so far.
    fn deadline(&self) -> u64 {
        self.totals
            .candidate
            .as_ref()
            .and_then(|best| best.rank.try_into().ok())
            .unwrap_or(u64::MAX)
    }
}

fn run_of(task: &Task) -> u64 {
    task.path.first().copied().unwrap_or(PLAIN)
}

/// Term `n` of 1, 1, 2, 1, 1, 2, 4, 1, ... (Luby, Sinclair and Zuckerman, 1993), counting from 1.
fn luby(mut n: u64) -> u64 {
    while !(n + 1).is_power_of_two() {
        n -= (1 << n.ilog2()) - 1;
    }
    n.div_ceil(2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_budgets_follow_the_published_sequence() {
        let terms: Vec<u64> = (1..=15).map(super::luby).collect();
        assert_eq!(terms, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
