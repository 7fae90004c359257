//! An element by bounds: the result lies among the entries that can still be chosen, and an entry
//! that cannot meet the result is not chosen.

use std::ops::Range;
use std::sync::Arc;

use crate::engine::{Conflict, Domains, Past, Propagator};
use crate::{Lit, Model, Var};

impl Model {
    /// Unless the index `has_literals` for its values, only its bounds move.
    pub(super) fn element_by_bounds(
        &mut self,
        index: Var,
        entries: &[(i64, Var)],
        has_literals: bool,
    ) -> Var {
        let bounds = entries.iter().map(|entry| self.bounds(entry.1));
        let (low, high) = bounds.fold((i64::MAX, i64::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        let result = self.int(low, high);
        let entry = |&(position, var): &(i64, Var)| Entry {
            position,
            var,
            is_chosen: has_literals.then(|| self.equals(index, position)),
        };
        let entries = entries.iter().map(entry).collect();
        self.add_propagator(Element { index, result, entries });
        result
    }
}

#[derive(Clone)]
struct Element {
    index: Var,
    result: Var,
    entries: Arc<[Entry]>,
}

struct Entry {
    position: i64,
    var: Var,
    is_chosen: Option<Lit>,
}

impl Element {
    /// The entries whose positions are from `low` to `high`.
    fn between(&self, low: i64, high: i64) -> Range<usize> {
        self.entries.partition_point(|entry| entry.position < low)
            ..self.entries.partition_point(|entry| entry.position <= high)
    }

    /// Why `entry` cannot equal the result, if it cannot.
    fn mismatch(&self, entry: &Entry, domains: &Domains) -> Option<[Lit; 2]> {
        let pairs = [(entry.var, self.result), (-entry.var, -self.result)];
        let (var, result) =
            pairs.into_iter().find(|it| domains.upper(it.0) < domains.lower(it.1))?;
        // The weakest bound on the result, unless a stronger one costs nothing.
        let split = (domains.upper(var) + 1).max(domains.root_lower(result));
        Some([var.at_most(split - 1), result.at_least(split)])
    }

    /// Moves the index past the `entries` at one of its ends that cannot equal the result. For the
    /// upper end, `sign` is -1.
    fn trim<'a>(
        &self,
        entries: impl Iterator<Item = &'a Entry>,
        sign: i64,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let index = if sign < 0 { -self.index } else { self.index };
        let (mut reason, mut needed) = (vec![domains.bound_literal(index)], [Lit::TRUE; 2]);
        let mut bound = domains.lower(index);
        for entry in entries {
            let Some([of_entry, of_result]) = self.mismatch(entry, domains) else { break };
            let side = &mut needed[usize::from(of_result.var() == self.result)];
            *side = of_result.max(*side);
            reason.extend((!domains.is_true_at_root(of_entry)).then_some(of_entry));
            bound = sign * entry.position + 1;
        }
        reason.extend(needed);
        domains.set(index.at_least(bound), &reason)
    }

    /// Makes the result and the chosen `entry` equal.
    fn equate(&self, entry: &Entry, domains: &mut Domains) -> Result<(), Conflict> {
        let (var, result) = (entry.var, self.result);
        let [from, to] = match entry.is_chosen {
            Some(is_chosen) if domains.is_true(is_chosen) => [is_chosen, Lit::TRUE],
            _ => [self.index.at_least(entry.position), self.index.at_most(entry.position)],
        };
        for (source, target) in [(var, result), (-var, -result), (result, var), (-result, -var)] {
            let bound = domains.bound_literal(source);
            domains.set(target.at_least(bound.bound()), &[from, to, bound])?;
        }
        Ok(())
    }
}

impl Propagator for Element {
    fn watched(&self) -> Vec<Var> {
        let vars = self.entries.iter().map(|entry| entry.var).chain([self.index, self.result]);
        let choices = self.entries.iter().filter_map(|entry| Some(-entry.is_chosen?.var()));
        vars.flat_map(|var| [var, -var]).chain(choices).collect()
    }

    fn propagate(&mut self, domains: &mut Domains, _: &[u32]) -> Result<(), Conflict> {
        let (low, high) = (domains.lower(self.index), domains.upper(self.index));
        let entries = &self.entries[self.between(low, high)];
        domains.work += 8 + 3 * entries.len() as u64;
        match entries {
            [entry] if low == high => return self.equate(entry, domains),
            [Entry { is_chosen: None, .. }, ..] => {
                self.trim(entries.iter(), 1, domains)?;
                self.trim(entries.iter().rev(), -1, domains)?;
            }
            _ => {}
        }
        let (mut least, mut greatest) = (i64::MAX, i64::MIN);
        for entry in entries {
            if let Some(is_chosen) = entry.is_chosen {
                if domains.is_false(is_chosen) {
                    continue;
                } else if let Some(reason) = self.mismatch(entry, domains) {
                    domains.set(!is_chosen, &reason)?;
                    continue;
                }
            }
            least = least.min(domains.lower(entry.var));
            greatest = greatest.max(domains.upper(entry.var));
        }
        // With no entry left, the index's own clauses fail.
        if least <= greatest {
            domains.set_lazily(self.result.at_least(least), 0)?;
            domains.set_lazily(self.result.at_most(greatest), 0)?;
        }
        Ok(())
    }

    /// Each entry keeps the bound that the result was given, or else is not chosen.
    fn explain(&self, literal: Lit, _: u32, past: &Past<'_>, reason: &mut Vec<Lit>) {
        let (low, high) = (past.lower(self.index), -past.lower(-self.index));
        let (mut from, mut to) = (Lit::TRUE, Lit::TRUE);
        for &Entry { position, var, is_chosen } in self.entries.iter() {
            let var = if literal.var() == self.result { var } else { -var };
            let keeps_bound = var.at_least(literal.bound());
            match is_chosen {
                _ if past.now.is_true_at_root(keeps_bound) => {}
                Some(is_chosen) if past.is_true(!is_chosen) => reason.push(!is_chosen),
                _ if position < low => from = self.index.at_least(position + 1),
                _ if position > high => to = to.max(self.index.at_most(position - 1)),
                _ => reason.push(keeps_bound),
            }
        }
        reason.extend([from, to]);
    }
}
