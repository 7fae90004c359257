//! Equations that are also stated value by value.
//!
//! MiniZinc turns `a[i, j]` into one index `k = 10 * i + j`, and asks for this. By bounds alone, a
//! value of `k` that is ruled out would say nothing about `i` and `j`.

use std::collections::BTreeMap;

use backtrail_cp::{Lit, Relation, Sum};

use super::Translation;

/// The most combinations of values that are spelt out.
const MOST_ROWS: u64 = 4096;

impl Translation<'_> {
    /// Makes `sum` zero.
    pub(super) fn equation_by_value(&mut self, sum: Sum) {
        self.model.linear(sum.clone(), Relation::Equal, 0);
        let sum = sum.merged();
        let mut terms = sum.terms().to_vec();
        terms.sort_by_key(|&(_, var)| self.model.size(var));
        let Some(((factor, index), parts)) = terms.split_last().map(|(last, rest)| (*last, rest))
        else {
            return;
        };
        let count = parts.iter().fold(1u64, |all, it| all.saturating_mul(self.model.size(it.1)));
        if self.model.error().is_some() || parts.len() > 3 || count > MOST_ROWS {
            return;
        }

        // Each combination of values of the parts, with what it adds up to.
        let mut rows = vec![(sum.constant(), Vec::new())];
        for &(factor, var) in parts {
            let mut longer = Vec::new();
            for (value, literal) in self.model.equalities(var) {
                for (total, row) in &rows {
                    longer
                        .push((total + factor * i128::from(value), [row, &[literal][..]].concat()));
                }
            }
            rows = longer;
        }
        let mut totals: Vec<_> = rows.iter().map(|&(total, _)| total).collect();
        totals.sort_unstable();
        if totals.windows(2).any(|pair| pair[0] == pair[1]) {
            return;
        }

        // No two rows have the same total, so each value of the index stands for one of them.
        let mut supports = BTreeMap::<Lit, Vec<Lit>>::new();
        let mut values = Vec::new();
        for (total, row) in rows {
            let value = (total % factor == 0).then_some((-total / factor) as i64);
            let chosen = value.map_or(Lit::FALSE, |value| self.model.equals(index, value));
            values.extend(value);
            self.model.clause(row.iter().map(|&literal| !literal).chain([chosen]));
            for literal in row {
                self.model.implies(chosen, literal);
                supports.entry(literal).or_default().push(chosen);
            }
        }
        self.model.restrict(index, &values);
        if parts.len() > 1 {
            for (literal, chosen) in supports {
                self.model.clause(chosen.into_iter().chain([!literal]));
            }
        }
    }
}
