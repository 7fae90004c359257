//! Tasks on one machine: overload checking, edge finding and detectable precedences.
//! (Vilím, "Global constraints in scheduling", 2007.)

use super::task::{Bounds, NEVER, Task, sort};
use super::theta_tree::ThetaTree;
use crate::constraints::backoff::Backoff;
use crate::engine::{Conflict, Cost, Domains, Propagator};
use crate::{Lit, Var};

#[derive(Clone)]
pub(super) struct Disjunctive {
    tasks: Vec<Task>,
    /// Each pair has a literal for its order, which enforces the constraint already.
    is_paired: bool,
    backoff: Backoff,
    /// With time running forwards, and backwards.
    directions: [Direction; 2],
}

#[derive(Clone)]
struct Direction {
    bounds: Vec<Bounds>,
    tree: ThetaTree,
    by_latest_end: Vec<usize>,
    by_earliest_end: Vec<usize>,
    by_latest: Vec<usize>,
    set: Vec<usize>,
    reason: Vec<Lit>,
}

impl Disjunctive {
    /// No length may be negative.
    pub fn new(mut tasks: Vec<Task>, is_paired: bool) -> Self {
        tasks.iter_mut().for_each(|task| task.demand = Var::ZERO);
        let order: Vec<_> = (0..tasks.len()).collect();
        let direction = Direction {
            bounds: Vec::new(),
            tree: ThetaTree::new(tasks.len()),
            by_latest_end: order.clone(),
            by_earliest_end: order.clone(),
            by_latest: order,
            set: Vec::new(),
            reason: Vec::new(),
        };
        let directions = [direction.clone(), direction];
        Self { tasks, is_paired, backoff: Backoff::default(), directions }
    }
}

impl Propagator for Disjunctive {
    fn watched(&self) -> Vec<Var> {
        self.tasks.iter().flat_map(Task::watched).collect()
    }

    fn cost(&self) -> Cost {
        Cost::Costly
    }

    fn propagate(&mut self, domains: &mut Domains, _: &[u32]) -> Result<(), Conflict> {
        let is_due = self.backoff.is_due(domains);
        if self.is_paired && !is_due {
            return Ok(());
        }
        let [forwards, backwards] = &mut self.directions;
        forwards.bounds.clear();
        forwards.bounds.extend(self.tasks.iter().map(|task| task.bounds(domains)));
        backwards.bounds.clear();
        backwards.bounds.extend(forwards.bounds.iter().map(|task| task.mirrored()));
        if !self.is_paired {
            forwards.detect_precedences(domains)?;
            backwards.detect_precedences(domains)?;
        }
        if !is_due {
            return Ok(());
        }
        let result = forwards.find_edges(domains);
        let result = result.and_then(|any| Ok(any | backwards.find_edges(domains)?));
        self.backoff.after(result)
    }
}

impl Direction {
    /// A task that does not fit in a window with the tasks that must be in it comes after them all.
    fn find_edges(&mut self, domains: &mut Domains) -> Result<bool, Conflict> {
        domains.work += 3 * self.tree.work();
        self.tree.fill(&self.bounds);
        sort(&mut self.by_latest_end, &self.bounds, Bounds::latest_end);
        let mut has_pushed = false;
        for at in (0..self.bounds.len()).rev() {
            let last = self.by_latest_end[at];
            let (deadline, done) = (self.bounds[last].latest_end(), self.tree.envelope());
            if done > deadline {
                self.explain_overload(deadline, None, domains);
                domains.fail(&self.reason)?;
            }
            while let Some(late) = self.tree.optional_past(deadline) {
                let task = self.bounds[late];
                if domains.is_true(task.starts_from(done)) {
                    self.tree.remove(late);
                    continue;
                }
                self.tree.insert(late, task.earliest, task.length);
                let deadline = self.explain_overload(deadline, Some(late), domains);
                self.tree.remove(late);
                self.tree.critical(done - 1, &mut self.set);
                self.explain_set(|it| deadline - it.length, None, domains);
                domains.set(task.starts_from(done), &self.reason)?;
                has_pushed = true;
            }
            self.tree.make_optional(last);
        }
        Ok(has_pushed)
    }

    /// Says why some tasks of the tree cannot all end by `deadline`, which all but `late` must.
    /// Returns the latest deadline of which that is so.
    fn explain_overload(&mut self, deadline: i64, late: Option<usize>, domains: &Domains) -> i64 {
        let deadline = self.tree.critical(deadline, &mut self.set) - 1;
        self.reason.clear();
        self.explain_set(|it| deadline - it.length, late, domains);
        deadline
    }

    /// Says that the tasks of the set start no earlier than its first, and all but `late` by `latest`.
    fn explain_set(
        &mut self,
        latest: impl Fn(&Bounds) -> i64,
        late: Option<usize>,
        domains: &Domains,
    ) {
        let first = self.bounds[self.set[self.set.len() - 1]].earliest;
        for &number in &self.set {
            let task = &self.bounds[number];
            let last = if Some(number) == late { NEVER } else { latest(task) };
            task.explain(first, last, &mut self.reason, domains);
        }
    }

    /// A task comes after all those that must start before it can end.
    fn detect_precedences(&mut self, domains: &mut Domains) -> Result<bool, Conflict> {
        domains.work += 4 * self.tree.work();
        self.tree.reset(&self.bounds);
        sort(&mut self.by_earliest_end, &self.bounds, Bounds::earliest_end);
        sort(&mut self.by_latest, &self.bounds, |task| task.latest);
        let (mut inserted, mut has_pushed) = (0, false);
        for at in 0..self.bounds.len() {
            let number = self.by_earliest_end[at];
            let task = self.bounds[number];
            while let Some(&other) = self.by_latest.get(inserted)
                && self.bounds[other].latest < task.earliest_end()
            {
                self.tree.insert(other, self.bounds[other].earliest, self.bounds[other].length);
                inserted += 1;
            }
            let is_in_tree = task.latest < task.earliest_end();
            if is_in_tree {
                self.tree.remove(number);
            }
            let done = self.tree.envelope();
            if done > task.earliest {
                self.tree.critical(done - 1, &mut self.set);
                let latest = self.set.iter().fold(-NEVER, |it, &at| it.max(self.bounds[at].latest));
                self.reason.clear();
                self.explain_set(|_| latest, None, domains);
                task.explain(latest + 1 - task.length, NEVER, &mut self.reason, domains);
                domains.set(task.starts_from(done), &self.reason)?;
                has_pushed = true;
            }
            if is_in_tree {
                self.tree.insert(number, task.earliest, task.length);
            }
        }
        Ok(has_pushed)
    }
}
