//! An element among variables with few values.
//!
//! Clauses make the chosen entry equal the result. The propagator removes a position whose entry
//! shares no value with the result, and a value that no possible entry has.

use std::sync::Arc;

use crate::engine::{Conflict, Domains, Past, Propagator};
use crate::{Lit, Model, Var};

impl Model {
    pub(super) fn element_by_values(
        &mut self,
        index: Var,
        entries: &[(i64, Var)],
        values: &[i64],
    ) -> Var {
        let result = self.int_in(values);
        let results: Vec<_> = values.iter().map(|&value| self.equals(result, value)).collect();
        let mut by_value: Vec<_> = results.iter().map(|&literal| (literal, Vec::new())).collect();
        let mut needs = Vec::new();
        for &(position, entry) in entries {
            let (is_chosen, mut supports) = (self.equals(index, position), Vec::new());
            for (&value, (is_result, its_supports)) in values.iter().zip(&mut by_value) {
                let is_entry = self.equals(entry, value);
                self.clause([!is_chosen, !is_entry, *is_result]);
                self.clause([!is_chosen, is_entry, !*is_result]);
                if is_entry != Lit::FALSE {
                    supports.push([is_entry, *is_result]);
                    its_supports.push([is_entry, is_chosen]);
                }
            }
            needs.push((is_chosen, supports));
        }
        needs.extend(by_value);
        self.add_propagator(Supports { latest: vec![0; needs.len()], needs: needs.into() });
        result
    }
}

/// A literal that can hold only if both literals of one of some pairs do.
type Need = (Lit, Vec<[Lit; 2]>);

#[derive(Clone)]
struct Supports {
    needs: Arc<[Need]>,
    /// For each, the pair that last supported it.
    latest: Vec<usize>,
}

impl Propagator for Supports {
    fn watched(&self) -> Vec<Var> {
        let literals = self.needs.iter().flat_map(|need| need.1.as_flattened());
        let mut vars: Vec<_> = literals.map(|literal| -literal.var()).collect();
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    fn propagate(&mut self, domains: &mut Domains, _: &[u32]) -> Result<(), Conflict> {
        domains.work += 2 * self.needs.len() as u64;
        for (note, ((literal, pairs), latest)) in (0..).zip(self.needs.iter().zip(&mut self.latest))
        {
            let is_possible = |pair: &[Lit; 2]| !pair.iter().any(|&it| domains.is_false(it));
            if domains.is_false(*literal) || pairs.get(*latest).is_some_and(is_possible) {
                continue;
            }
            match pairs.iter().position(is_possible) {
                Some(found) => *latest = found,
                None => domains.set_lazily(!*literal, note)?,
            }
            domains.work += pairs.len() as u64;
        }
        Ok(())
    }

    fn explain(&self, _: Lit, note: u32, past: &Past<'_>, reason: &mut Vec<Lit>) {
        for &[one, other] in &self.needs[note as usize].1 {
            let is_other_better = past.now.is_true_at_root(!other) || !past.is_true(!one);
            reason.push(if is_other_better { !other } else { !one });
        }
    }
}
