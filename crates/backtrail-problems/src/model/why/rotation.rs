//! Showing that constraints are needed, without a search.
//!
//! An assignment that breaks only one of the constraints shows that this one is needed. A change to
//! one variable often mends it and breaks just one other, which is then needed too, and so on. This
//! is known as model rotation.

use super::trial::Trials;
use crate::model::plan::Test;

/// So many values of a variable are tried.
const MOST_VALUES: usize = 64;

/// Mending a constraint may read about so many variables in all.
const MOST_READ: usize = 1 << 18;

impl Trials<'_> {
    /// Which of these instances the assignment breaks, given that it breaks some, if it is just one.
    pub fn only_broken(&self, origins: &[usize], positions: &[u64]) -> Option<usize> {
        if let &[only] = origins {
            return Some(only);
        }
        if self.has_functions(origins) {
            return None;
        }
        let mut broken = origins.iter().copied().filter(|&origin| !self.holds(origin, positions));
        broken.next().filter(|_| broken.next().is_none())
    }

    /// Marks more of the `kept` instances as needed, from an assignment that breaks only `broken`.
    pub fn rotate(
        &self,
        kept: &[usize],
        broken: usize,
        positions: Box<[u64]>,
        is_needed: &mut [bool],
    ) {
        if self.has_functions(kept) {
            return;
        }
        let domains = &self.model.0.definition.domains;
        let mut instances_on = vec![Vec::new(); domains.len()];
        for &origin in kept {
            self.variables(origin).into_iter().for_each(|it| instances_on[it].push(origin));
        }
        // Each is a broken instance, the change that leads to it, and how many changes come before.
        let mut waiting = vec![(broken, None, 0)];
        let (mut positions, mut undo) = (positions, Vec::<(usize, u64)>::new());
        while let Some((broken, change, depth)) = waiting.pop() {
            undo.drain(depth..).rev().for_each(|(variable, old)| positions[variable] = old);
            if let Some((variable, new)) = change {
                undo.push((variable, std::mem::replace(&mut positions[variable], new)));
            }
            let variables = self.variables(broken);
            let values = |variable: usize| 0..domains[variable].len().min(MOST_VALUES) as u64;
            let changes = variables.iter().flat_map(|&it| values(it).map(move |new| (it, new)));
            for (variable, new) in changes.take(MOST_READ / variables.len().max(1)) {
                if instances_on[variable].iter().all(|&origin| is_needed[origin]) {
                    continue;
                }
                if self.watch.should_stop() {
                    return;
                }
                let old = std::mem::replace(&mut positions[variable], new);
                // The kept instances conflict, so whatever mends one breaks another.
                if self.holds(broken, &positions)
                    && let Some(next) = self.only_broken(&instances_on[variable], &positions)
                    && !std::mem::replace(&mut is_needed[next], true)
                {
                    waiting.push((next, Some((variable, new)), undo.len()));
                }
                positions[variable] = old;
            }
        }
    }

    fn holds(&self, origin: usize, positions: &[u64]) -> bool {
        self.conditions(origin).iter().all(|condition| self.model.satisfies(condition, positions))
    }

    /// A function may be slow, or count on other constraints to guard it.
    fn has_functions(&self, origins: &[usize]) -> bool {
        let mut conditions = origins.iter().flat_map(|&origin| self.conditions(origin));
        conditions.any(|condition| matches!(condition.test, Test::Predicate(_)))
    }
}
