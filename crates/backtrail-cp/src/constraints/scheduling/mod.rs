//! Tasks that share a machine or a resource, and rectangles that share a plane.
//!
//! Two tasks that cannot run together get a literal that says which is first. Those are the best
//! things to branch on and to learn about. The propagators add what only a set of tasks shows.

mod disjunctive;
mod energy;
mod task;
#[cfg(test)]
mod tests;
mod theta_tree;
mod timetable;

use std::cmp::Reverse;

use self::disjunctive::Disjunctive;
use self::energy::Energy;
use self::task::Task;
use self::timetable::Timetable;
use crate::{MAX_VALUE, Model, Relation, Var};

/// With more tasks than this, their pairs are too many to have a literal each.
const MOST_PAIRED: usize = 200;

impl Model {
    /// Of every two tasks, one ends no later than the other starts. So a task of length 0 may be at
    /// either end of another, but not inside it.
    ///
    /// # Panics
    /// If there are not as many lengths as starts.
    pub fn no_overlap(&mut self, starts: &[Var], lengths: &[Var]) {
        let demands = vec![Var::ZERO; starts.len()];
        self.keep_apart(Task::list(starts, lengths, &demands), MOST_PAIRED);
    }

    /// At all times, the tasks that are running demand at most `capacity` together. A task runs from
    /// its start until just before its end. No length, demand or capacity is negative.
    ///
    /// # Panics
    /// If there are not as many lengths and demands as starts.
    pub fn cumulative(&mut self, starts: &[Var], lengths: &[Var], demands: &[Var], capacity: Var) {
        for var in lengths.iter().chain(demands).chain([&capacity]) {
            self.require(var.at_least(0));
        }
        let mut tasks = Task::list(starts, lengths, demands);
        for task in &tasks {
            self.linear_if(task.length.at_least(1), task.demand, Relation::AtMost, capacity);
        }
        tasks.retain(|task| self.bounds(task.length).1 > 0 && self.bounds(task.demand).1 > 0);
        tasks.sort_by_key(|task| Reverse(self.bounds(task.demand).0));
        let (least, most) = self.bounds(capacity);
        if tasks.iter().map(|task| self.bounds(task.demand).1).sum::<i64>() <= least
            || self.keep_large_apart(&tasks, most) == tasks.len()
        {
            return;
        }
        if let Some(energy) = Energy::new(self, &tasks, capacity) {
            self.add_propagator(energy);
        }
        self.unsettled.extend(tasks.iter().map(|task| task.start));
        self.add_propagator(Timetable::new(tasks, capacity));
    }

    /// Of every two rectangles, one is wholly left of, right of, below or above the other. Each has
    /// its lower left corner at `x` and `y`.
    ///
    /// # Panics
    /// If the four lists differ in length.
    pub fn no_overlap_2d(&mut self, x: &[Var], y: &[Var], widths: &[Var], heights: &[Var]) {
        assert_eq!(x.len(), y.len(), "the lists differ in length");
        let sides = [Task::list(x, widths, heights), Task::list(y, heights, widths)];
        for one in 0..x.len() {
            for other in 0..one {
                let mut ways = Vec::new();
                for side in &sides {
                    for (first, second) in [(side[one], side[other]), (side[other], side[one])] {
                        ways.push(self.compare(first.end(), Relation::AtMost, second.start));
                    }
                }
                self.clause(ways);
            }
        }
        if widths.iter().chain(heights).any(|&size| self.bounds(size).0 < 0) {
            return;
        }
        // The rectangles that a line crosses must fit along it.
        for (starts, lengths, demands, across) in
            [(x, widths, heights, &sides[1]), (y, heights, widths, &sides[0])]
        {
            let (first, last) = self.horizon(across);
            if last - first <= MAX_VALUE {
                let room = self.constant(last - first);
                self.cumulative(starts, lengths, demands, room);
            }
        }
    }

    /// The earliest start and the latest end of any of `tasks`.
    fn horizon(&self, tasks: &[Task]) -> (i64, i64) {
        let starts = tasks.iter().map(|task| self.bounds(task.start).0);
        let ends = tasks.iter().map(|task| self.bounds(task.start).1 + self.bounds(task.length).1);
        (starts.min().unwrap_or(0), ends.max().unwrap_or(0))
    }

    fn keep_apart(&mut self, tasks: Vec<Task>, most_paired: usize) {
        // The propagator cannot take a length that may be negative.
        let (mut tasks, odd): (Vec<_>, Vec<_>) =
            tasks.into_iter().partition(|task| self.bounds(task.length).0 >= 0);
        let (count, is_paired) = (tasks.len(), tasks.len() <= most_paired);
        tasks.extend(odd);
        for at in if is_paired { 0 } else { count }..tasks.len() {
            tasks[..at].iter().for_each(|&other| self.order(tasks[at], other));
        }
        tasks.truncate(count);
        self.unsettled.extend(tasks.iter().filter(|_| !is_paired).map(|task| task.start));
        if count > 2 || !is_paired {
            self.add_propagator(Disjunctive::new(tasks, is_paired));
        }
    }

    /// Keeps apart the `tasks`, sorted by falling demand, that together pass `capacity`. Returns the
    /// size of the largest set of which no two can run together.
    fn keep_large_apart(&mut self, tasks: &[Task], capacity: i64) -> usize {
        let tasks: Vec<_> =
            tasks.iter().copied().filter(|task| self.bounds(task.length).0 > 0).collect();
        let demands: Vec<_> = tasks.iter().map(|task| self.bounds(task.demand).0).collect();
        let clashes = demands.windows(2).take_while(|pair| pair[0] + pair[1] > capacity).count();
        let large = tasks.len().min(clashes + 1);
        self.keep_apart(tasks[..large].to_vec(), MOST_PAIRED);
        if tasks.len() <= MOST_PAIRED {
            for small in large..tasks.len() {
                for other in (0..large).take_while(|&it| demands[it] + demands[small] > capacity) {
                    self.order(tasks[small], tasks[other]);
                }
            }
        }
        large
    }

    /// Makes one of the two end before the other starts.
    fn order(&mut self, one: Task, other: Task) {
        let overlaps = [one.end() - other.start, other.end() - one.start];
        if self.bounds(one.length).0 + self.bounds(other.length).0 > 0 {
            self.just_one_not_positive(overlaps);
        } else {
            let ways = overlaps.map(|overlap| self.compare(overlap, Relation::AtMost, 0));
            self.clause(ways);
        }
    }
}
