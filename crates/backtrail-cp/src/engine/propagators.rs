//! What a constraint implements, and the queue that wakes it.

use std::collections::VecDeque;

use dyn_clone::DynClone;

use super::domains::{Conflict, Domains, Past};
use crate::{Lit, Var};

/// Propagators wait in this order, so that a costly one sees all that the cheap ones can infer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cost {
    Cheap,
    Costly,
    Relaxation,
}

/// Tightens bounds by one constraint, and says why.
///
/// It must fail if all its variables are fixed and break the constraint. Nothing tells it of a
/// backtrack, so whatever it keeps between calls may only be a hint.
pub(crate) trait Propagator: DynClone + Send + Sync {
    /// The variables whose lower bounds wake it by rising. `-x` stands for the upper bound of `x`,
    /// and `literal.var()` for that literal becoming true.
    fn watched(&self) -> Vec<Var>;

    fn cost(&self) -> Cost {
        Cost::Cheap
    }

    /// `changed` has the places in [`watched`](Self::watched) that have risen since the last call,
    /// perhaps more than once, and at first all of them. Its own inferences wake it again.
    fn propagate(&mut self, domains: &mut Domains, changed: &[u32]) -> Result<(), Conflict>;

    /// Whether it stopped early, so as not to take long, and should run again even if nothing changes.
    fn is_unfinished(&self) -> bool {
        false
    }

    /// Adds to `reason` literals that were true in the `past` and imply `literal`, which is the one
    /// that it [set lazily](Domains::set_lazily) with this `note`, or a weaker one.
    fn explain(&self, literal: Lit, note: u32, past: &Past<'_>, reason: &mut Vec<Lit>) {
        let _ = (note, past, reason);
        unreachable!("{literal:?} was not set lazily");
    }

    /// A literal that is worth deciding next, and is neither true nor false.
    fn suggest(&mut self, domains: &Domains) -> Option<Lit> {
        let _ = domains;
        None
    }
}

dyn_clone::clone_trait_object!(Propagator);

#[derive(Clone, Default)]
pub(super) struct Propagators {
    pub all: Vec<Box<dyn Propagator>>,
    /// For each variable, who watches it and at which place of their list.
    watchers: Vec<Vec<(u32, u32)>>,
    /// What has changed for each. It is waiting in a queue if anything has.
    changed: Vec<Vec<u32>>,
    costs: Vec<Cost>,
    queues: [VecDeque<u32>; 3],
}

impl Propagators {
    pub fn add_variable(&mut self) {
        self.watchers.extend([Vec::new(), Vec::new()]);
    }

    pub fn add(&mut self, propagator: Box<dyn Propagator>) {
        let (id, watched) = (self.all.len() as u32, propagator.watched());
        for (place, var) in watched.iter().enumerate() {
            self.watchers[var.index()].push((id, place as u32));
        }
        self.changed.push((0..watched.len() as u32).collect());
        self.costs.push(propagator.cost());
        self.queues[propagator.cost() as usize].push_back(id);
        self.all.push(propagator);
    }

    #[inline]
    pub fn wake(&mut self, var: Var) {
        for &(id, place) in &self.watchers[var.index()] {
            let changed = &mut self.changed[id as usize];
            if changed.is_empty() {
                self.queues[self.costs[id as usize] as usize].push_back(id);
            }
            changed.push(place);
        }
    }

    /// Runs the cheapest that is waiting, and says whether there was one.
    pub fn run_next(&mut self, domains: &mut Domains) -> Result<bool, Conflict> {
        let Some(id) = self.queues.iter_mut().find_map(VecDeque::pop_front) else {
            return Ok(false);
        };
        let changed = &mut self.changed[id as usize];
        domains.propagator = id;
        domains.work += 8 + changed.len() as u64;
        let result = self.all[id as usize].propagate(domains, changed);
        changed.clear();
        if self.costs[id as usize] == Cost::Relaxation && self.all[id as usize].is_unfinished() {
            changed.push(0);
            self.queues[Cost::Relaxation as usize].push_back(id);
        }
        result.map(|()| true)
    }

    pub fn clear_queues(&mut self) {
        for id in self.queues.iter_mut().flat_map(|queue| queue.drain(..)) {
            self.changed[id as usize].clear();
        }
    }
}
