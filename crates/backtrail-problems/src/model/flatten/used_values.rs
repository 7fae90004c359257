//! Counts of the values that some variables use, such as `len(set(slot))`.
//!
//! Variables that all differ use one value each, and items need some number of bins. Clause learning
//! is slow to find either bound, since it cannot count.

use std::collections::BTreeSet;

use backtrail_cp::{Lit, Sum, Var};

use super::flattener::Flattener;
use super::formula::Formula;

/// A literal that holds if any of some variables takes a certain value.
pub struct UsedValue {
    is_used: Lit,
    takers: BTreeSet<Var>,
}

impl Flattener<'_> {
    /// Keeps the literal of a formula for later, if that reads `a == 3 or b == 3`.
    pub fn note_used_value(&mut self, formula: &Formula, is_used: Lit) {
        let mut takers = Vec::new();
        if self.collect_takers(formula, &mut takers).is_some()
            && let [(_, value), _, ..] = takers[..]
            && takers.iter().all(|taker| taker.1 == value)
        {
            let takers = takers.into_iter().map(|taker| taker.0).collect();
            self.patterns.used.insert(value, UsedValue { is_used, takers });
        }
    }

    fn collect_takers(&self, formula: &Formula, takers: &mut Vec<(Var, i64)>) -> Option<()> {
        match formula {
            Formula::Literal(literal) if self.solver.truth(*literal) == Some(false) => {}
            Formula::Literal(literal) => takers.push(*self.equalities.get(literal)?),
            Formula::Any(parts) => {
                parts.iter().try_for_each(|it| self.collect_takers(it, takers))?
            }
            _ => return None,
        }
        Some(())
    }

    /// States that the largest `all_different` among the counted variables uses a value for each.
    pub fn add_clique_bound(&mut self) {
        let counted: BTreeSet<_> = self.patterns.used.values().flat_map(|it| &it.takers).collect();
        let cliques = self.patterns.different.iter();
        let cliques = cliques.filter(|clique| clique.iter().all(|var| counted.contains(var)));
        if let Some(clique) = cliques.max_by_key(|clique| clique.len()).cloned() {
            self.require_used(&clique, clique.len());
        }
    }

    /// States that `vars` use at least `fewest` values, as far as there are literals for those.
    pub fn require_used(&mut self, vars: &[Var], fewest: usize) {
        if !vars.iter().all(|&var| self.has_few_values(var)) {
            return;
        }
        let values: BTreeSet<_> = vars.iter().flat_map(|&var| self.solver.values(var)).collect();
        let (mut count, mut needed) = (Sum::default(), fewest as i64);
        for value in values {
            let takers = || vars.iter().filter(|&&var| self.solver.contains(var, value));
            match self.patterns.used.get(&value) {
                Some(used) if takers().all(|var| used.takers.contains(var)) => {
                    count += self.solver.indicator(used.is_used);
                }
                _ => needed -= 1,
            }
        }
        if needed > 0
            && let Some(count) = self.variable_for(count)
        {
            self.solver.require(count.at_least(needed));
        }
    }

    fn has_few_values(&self, var: Var) -> bool {
        self.solver.size(var) <= 2 * self.patterns.used.len() as u64
    }
}
