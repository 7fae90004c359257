//! Short clauses that need no watches: binary ones, and those that define `x = v`.
//!
//! A variable with many values has many of these, and a rise of its bound concerns only a few. So
//! each variable's are kept in order of the bound that triggers them.

use super::domains::{Conflict, Domains, Reason};
use crate::Lit;

#[derive(Clone, Default)]
struct Lists {
    /// The first literal implies the second.
    binary: Vec<(Lit, Lit)>,
    /// The first literal implies one of the other two.
    ternary: Vec<(Lit, [Lit; 2])>,
    is_sorted: bool,
}

#[derive(Clone, Default)]
pub(super) struct ShortClauses(Vec<Lists>);

impl ShortClauses {
    pub fn add_variable(&mut self) {
        self.0.extend([Lists::default(), Lists::default()]);
    }

    pub fn add_binary(&mut self, one: Lit, other: Lit) {
        self.lists_of(!one).binary.push((!one, other));
        self.lists_of(!other).binary.push((!other, one));
    }

    pub fn add_ternary(&mut self, [a, b, c]: [Lit; 3]) {
        for (literal, others) in [(a, [b, c]), (b, [a, c]), (c, [a, b])] {
            self.lists_of(!literal).ternary.push((!literal, others));
        }
    }

    fn lists_of(&mut self, trigger: Lit) -> &mut Lists {
        let lists = &mut self.0[trigger.var().index()];
        lists.is_sorted = false;
        lists
    }

    /// Infers what follows from a bound's rising from `old` to `new`.
    #[inline]
    pub fn propagate(&mut self, old: Lit, new: Lit, domains: &mut Domains) -> Result<(), Conflict> {
        let lists = &mut self.0[new.var().index()];
        if !lists.is_sorted {
            lists.sort();
        }
        for &(trigger, implied) in triggered(&lists.binary, old, new) {
            domains.work += 1;
            domains.assign(implied, Reason::Binary(trigger))?;
        }
        for &(trigger, [one, other]) in triggered(&lists.ternary, old, new) {
            domains.work += 1;
            if domains.is_false(one) {
                domains.set(other, &[trigger, !one])?;
            } else if domains.is_false(other) {
                domains.set(one, &[trigger, !other])?;
            }
        }
        Ok(())
    }

    /// Drops the clauses that the root satisfies.
    pub fn simplify(&mut self, domains: &Domains) {
        for Lists { binary, .. } in &mut self.0 {
            binary.retain(|&(trigger, implied)| {
                !domains.is_true(implied) && !domains.is_false(trigger)
            });
        }
    }
}

impl Lists {
    #[cold]
    fn sort(&mut self) {
        self.binary.sort_by_key(|&(trigger, _)| trigger);
        self.ternary.sort_by_key(|&(trigger, _)| trigger);
        self.is_sorted = true;
    }
}

#[inline]
fn triggered<T>(list: &[(Lit, T)], old: Lit, new: Lit) -> impl Iterator<Item = &(Lit, T)> {
    // A Boolean's clauses all have one trigger.
    let skips_some = list.first().is_some_and(|first| first.0 <= old);
    let start = if skips_some { list.partition_point(|entry| entry.0 <= old) } else { 0 };
    list[start..].iter().take_while(move |entry| entry.0 <= new)
}
