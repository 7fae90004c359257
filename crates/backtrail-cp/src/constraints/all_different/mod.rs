//! Variables that all differ.
//!
//! Where the values are few enough, each has a literal for each variable, of which at most one
//! holds, and a [`matching`] finds variables that have too few values between them. [`hall`] does
//! the same for bounds. It is all that wide domains get, so their size stays linear.

mod hall;
mod matching;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use self::hall::HallIntervals;
use self::matching::Matching;
use crate::engine::Domains;
use crate::{Lit, Model, Relation, Sum, Var};

/// The most values of one variable, and of all together, that get literals.
const VALUES_OF_ONE: u64 = 512;
const VALUES_OF_ALL: u64 = 1 << 17;

impl Model {
    /// Gives no two of `vars` the same value.
    pub fn all_different(&mut self, vars: &[Var]) {
        if vars.iter().collect::<BTreeSet<_>>().len() < vars.len() {
            return self.clause([]);
        }
        let sizes = vars.iter().map(|&var| self.size(var));
        match *vars {
            [] | [_] => {}
            [one, other] => self.linear(one, Relation::Unequal, other),
            _ if sizes.clone().all(|size| size <= VALUES_OF_ONE)
                && sizes.sum::<u64>() <= VALUES_OF_ALL =>
            {
                self.differ_by_values(vars)
            }
            _ => self.differ_by_bounds(vars),
        }
    }

    fn differ_by_values(&mut self, vars: &[Var]) {
        let vars = self.without_fixed(vars);
        let mut takers = BTreeMap::<i64, Vec<(usize, Lit)>>::new();
        for (at, &var) in vars.iter().enumerate() {
            for (value, is_taken) in self.equalities(var) {
                takers.entry(value).or_default().push((at, is_taken));
            }
        }
        if takers.len() < vars.len() {
            return self.clause([]);
        }
        for takers in takers.values() {
            self.make_exclusive(&takers.iter().map(|taker| taker.1).collect::<Vec<_>>());
        }
        if takers.len() == vars.len() {
            for takers in takers.values() {
                let count = self.count(takers.iter().map(|taker| taker.1));
                self.linear(count, Relation::AtLeast, 1);
            }
        }
        if vars.len() > 2 {
            self.add_propagator(HallIntervals::new(&vars, Some(Backoff::default())));
            self.add_propagator(Matching::new(vars.len(), takers.into_values()));
        }
    }

    fn differ_by_bounds(&mut self, vars: &[Var]) {
        let bounds = vars.iter().map(|&var| self.bounds(var));
        let (low, high) = bounds.fold((i64::MAX, i64::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        // Bounds do not show that the values between them are too few.
        if vars.iter().all(|&var| self.size(var) < vars.len() as u64) {
            let mut values = BTreeSet::new();
            let are_enough = |&var: &Var| {
                values.extend(self.values(var));
                values.len() >= vars.len()
            };
            if !vars.iter().any(are_enough) {
                return self.clause([]);
            }
        }
        self.imply_total(vars, low..=high);
        self.add_propagator(HallIntervals::new(vars, None));
    }

    /// Keeps the others from the values of the fixed variables, and returns those others.
    fn without_fixed(&mut self, vars: &[Var]) -> Vec<Var> {
        let (fixed, open): (Vec<_>, Vec<_>) = vars.iter().partition(|&&var| self.size(var) == 1);
        let taken: BTreeSet<_> = fixed.iter().map(|&var| self.bounds(var).0).collect();
        self.require((taken.len() == fixed.len()).into());
        for &var in &open {
            for value in self.values(var).into_iter().filter(|value| taken.contains(value)) {
                self.exclude(var, value, value);
            }
        }
        open
    }

    /// Tells a relaxation that `vars` add up to at least the first of the ascending `values`, and at
    /// most the last. For a permutation that is an equation.
    fn imply_total(&mut self, vars: &[Var], values: impl DoubleEndedIterator<Item = i64> + Clone) {
        let total: Sum = vars.iter().copied().sum();
        self.imply_not_positive(values.clone().take(vars.len()).sum::<Sum>() - total.clone());
        self.imply_not_positive(total - values.rev().take(vars.len()).sum::<Sum>());
    }
}

/// Has a propagator that no answer depends on run more and more rarely while it infers nothing.
#[derive(Clone, Default)]
struct Backoff {
    idle_runs: u32,
    calls_to_skip: u32,
}

impl Backoff {
    const IDLE_RUNS_PER_SKIP: u32 = 8;
    const MOST_SKIPS: u32 = 64;

    fn should_skip(&mut self, domains: &Domains) -> bool {
        self.calls_to_skip = self.calls_to_skip.saturating_sub(1);
        self.calls_to_skip > 0 && domains.level() > 0
    }

    fn after_run(&mut self, has_inferred: bool) {
        let most = Self::MOST_SKIPS * Self::IDLE_RUNS_PER_SKIP;
        self.idle_runs =
            if has_inferred { self.idle_runs / 2 } else { most.min(self.idle_runs + 1) };
        self.calls_to_skip = self.idle_runs / Self::IDLE_RUNS_PER_SKIP;
    }
}
