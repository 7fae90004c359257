//! The entry of an array that a variable chooses.
//!
//! Among constants it is clauses on the index's values. Among variables with few values,
//! [`values`] removes every one that has no support. Anything larger goes by [`bounds`].

mod bounds;
#[cfg(test)]
mod tests;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use super::Call;
use crate::{Lit, Model, Sum, Var};

/// An index has a literal for each of its values, up to so many.
const POSITIONS: u64 = 1024;

/// Entries are followed value by value if they have so few between them, and so few pairs of a
/// position and a value.
const VALUES: usize = 32;
const PAIRS: usize = 1024;

impl Model {
    /// The variable `array[index]`. The index counts from 0, and is kept within the array.
    pub fn element(&mut self, index: Var, array: &[Var]) -> Var {
        let entries = self.reachable(index, array);
        if let [(_, only)] = entries[..] {
            return only;
        } else if entries.iter().all(|entry| self.size(entry.1) == 1) {
            let values: Vec<_> = array.iter().map(|&var| self.bounds(var).0).collect();
            return self.element_of(index, &values);
        }
        self.shared(Call::Element(index, array.into()), |model| match model.few_values(&entries) {
            Some(values) => model.element_by_values(index, &entries, &values),
            None => model.element_by_bounds(index, &entries, model.size(index) <= POSITIONS),
        })
    }

    /// The same for an array of constants.
    pub fn element_of(&mut self, index: Var, values: &[i64]) -> Var {
        let entries = self.reachable(index, values);
        if entries.iter().all(|&(at, value)| at == value) {
            return index;
        } else if entries.iter().all(|entry| entry.1 == entries[0].1) {
            return self.constant(entries[0].1);
        }
        self.shared(Call::ElementOf(index, values.into()), |model| {
            if model.size(index) <= POSITIONS {
                return model.function_of(index, &entries);
            }
            let entries: Vec<_> =
                entries.iter().map(|&(at, it)| (at, model.constant(it))).collect();
            model.element_by_bounds(index, &entries, false)
        })
    }

    /// A variable that takes the second value of a pair when `var` takes the first. There is a pair
    /// for each value of `var`.
    pub(super) fn function_of(&mut self, var: Var, pairs: &[(i64, i64)]) -> Var {
        let mut causes = BTreeMap::<i64, Vec<Lit>>::new();
        for &(from, to) in pairs {
            causes.entry(to).or_default().push(self.equals(var, from));
        }
        let result = self.int_in(&causes.keys().copied().collect::<Vec<_>>());
        let least = self.bounds(result).0;
        let mut total = Sum::from(least);
        for (value, causes) in causes {
            total += self.count(causes.iter().copied()) * value.saturating_sub(least);
            let is_taken = self.or(causes);
            self.tie_equality(result, value, is_taken);
        }
        self.imply_not_positive(total.clone() - result);
        self.imply_not_positive(result - total);
        result
    }

    /// Keeps `index` from 0 to below `len`.
    pub(super) fn keep_within(&mut self, index: Var, len: usize) {
        self.require(index.at_least(0));
        self.require(index.at_most(len as i64 - 1));
    }

    /// Keeps `index` within `array`, and returns the positions that it can take, with their entries.
    fn reachable<T: Copy>(&mut self, index: Var, array: &[T]) -> Vec<(i64, T)> {
        self.keep_within(index, array.len());
        (0..).zip(array.iter().copied()).filter(|&(at, _)| self.contains(index, at)).collect()
    }

    /// All the values of the `entries`, ascending, if they are few.
    fn few_values(&self, entries: &[(i64, Var)]) -> Option<Vec<i64>> {
        let most = VALUES.min(PAIRS / entries.len());
        let mut values = BTreeSet::new();
        for &(_, var) in entries {
            (self.size(var) <= most as u64).then(|| values.extend(self.values(var)))?;
        }
        (values.len() <= most).then(|| values.into_iter().collect())
    }
}
