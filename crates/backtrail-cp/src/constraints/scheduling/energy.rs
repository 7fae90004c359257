//! Overload checking for a resource: the tasks that must run in a window need room for their *energy*,
//! which is length times demand. (Wolf and Schrader, 2005.)

use super::task::{Bounds, Task, sort};
use super::theta_tree::{LARGEST, ThetaTree};
use crate::constraints::backoff::Backoff;
use crate::engine::{Conflict, Cost, Domains, Propagator};
use crate::{Model, Var};

#[derive(Clone)]
pub(super) struct Energy {
    tasks: Vec<Task>,
    capacity: Var,
    backoff: Backoff,
    bounds: Vec<Bounds>,
    by_latest_end: Vec<usize>,
    tree: ThetaTree,
}

impl Energy {
    /// The check, unless its numbers could overflow.
    pub fn new(model: &Model, tasks: &[Task], capacity: Var) -> Option<Self> {
        let most = |var| i128::from(model.bounds(var).1);
        let (first, last) = model.horizon(tasks);
        let energy: i128 = tasks.iter().map(|task| most(task.length) * most(task.demand)).sum();
        let room = most(capacity) * i128::from(first.abs().max(last.abs()));
        (energy + room < LARGEST.into()).then(|| Self {
            tasks: tasks.to_vec(),
            capacity,
            backoff: Backoff::default(),
            bounds: Vec::new(),
            by_latest_end: (0..tasks.len()).collect(),
            tree: ThetaTree::new(tasks.len()),
        })
    }

    fn check(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { bounds, tree, .. } = self;
        let capacity = domains.upper(self.capacity);
        domains.work += 2 * tree.work();
        bounds.clear();
        bounds.extend(self.tasks.iter().map(|task| task.bounds(domains)));
        tree.reset(bounds);
        sort(&mut self.by_latest_end, bounds, Bounds::latest_end);
        for &number in &self.by_latest_end {
            let task = bounds[number];
            if task.length * task.demand == 0 || capacity == 0 {
                continue;
            }
            tree.insert(number, capacity * task.earliest, task.length * task.demand);
            if tree.envelope() > capacity * task.latest_end() {
                let (mut set, mut reason) = (Vec::new(), vec![self.capacity.at_most(capacity)]);
                let envelope = tree.critical(capacity * task.latest_end(), &mut set);
                let first = bounds[set[set.len() - 1]].earliest;
                let deadline = (envelope - 1).div_euclid(capacity);
                for task in set.into_iter().map(|number| bounds[number]) {
                    task.explain(first, deadline - task.length, &mut reason, domains);
                }
                return domains.fail(&reason);
            }
        }
        Ok(())
    }
}

impl Propagator for Energy {
    fn watched(&self) -> Vec<Var> {
        self.tasks.iter().flat_map(Task::watched).chain([-self.capacity]).collect()
    }

    fn cost(&self) -> Cost {
        Cost::Costly
    }

    fn propagate(&mut self, domains: &mut Domains, _: &[u32]) -> Result<(), Conflict> {
        if !self.backoff.is_due(domains) {
            return Ok(());
        }
        let result = self.check(domains);
        self.backoff.after(result.map(|()| false))
    }
}
