//! A long `all_different`, whose pairs would be too many: a set of the values in use filters each
//! of its variables as soon as the one before it is assigned.

use std::collections::HashMap;
use std::sync::Arc;

use backtrail::Watch;

use super::Failure;
use super::state::{Layout, Link, Slot, State};
use crate::model::domain::Domain;
use crate::model::expression::{Class, Expression, Kind, Scope};

/// The class of a division by zero, which is in use from the start.
pub const FAULT: u32 = 0;

/// Numbers the values of terms, so that equal ones get the same number.
#[derive(Default)]
pub struct Classes {
    numbers: HashMap<Class, u32>,
    /// NaN differs even from itself.
    nans: u32,
    /// The last plain variable, and its classes.
    last: Option<(usize, Arc<[u32]>)>,
}

pub struct DistinctStep {
    /// The classes in use without and with the variable just assigned, and its classes.
    pub before: usize,
    pub after: Slot,
    pub own: Arc<[u32]>,
    pub next: Arc<[u32]>,
}

impl Classes {
    /// The class at each position of a term that has at most one variable.
    pub fn of(
        &mut self,
        term: &Expression,
        domains: &[Domain],
        layout: &mut Layout,
        watch: &Watch<'_>,
    ) -> Result<Arc<[u32]>, Failure> {
        if let (Kind::Variable(variable), Some((last, classes))) = (&term.kind, &self.last)
            && domains[*variable] == domains[*last]
        {
            return Ok(Arc::clone(classes));
        }
        let (len, known) = (positions(term, domains), self.len());
        layout.spend(len / 2)?;
        let mut classes = Vec::with_capacity(len);
        for position in 0..len {
            if position % 1024 == 0 && watch.should_stop() {
                return Err(Failure::Stopped);
            }
            classes.push(self.number(term, domains, position));
        }
        let classes = Arc::from(classes);
        layout.spend((self.len() - known) * size_of::<(Class, u32)>() / 8)?;
        if let Kind::Variable(variable) = term.kind {
            self.last = Some((variable, Arc::clone(&classes)));
        }
        Ok(classes)
    }

    /// The number of classes, with that of a fault.
    pub fn len(&self) -> usize {
        1 + self.numbers.len() + self.nans as usize
    }

    fn number(&mut self, term: &Expression, domains: &[Domain], position: usize) -> u32 {
        let (Some(value), fresh) = (term.at(domains, position), self.len() as u32) else {
            return FAULT;
        };
        if value.equals(&value) {
            return *self.numbers.entry(value.class()).or_insert(fresh);
        }
        self.nans += 1;
        fresh
    }
}

/// Whether the terms plainly have fewer values between them than they need.
pub fn is_overfull(terms: &[Expression], domains: &[Domain]) -> bool {
    let mut classes = Classes::default();
    let mut values =
        terms.iter().flat_map(|term| (0..positions(term, domains)).map(move |at| (term, at)));
    terms.iter().all(|term| term.scope != Scope::Many)
        && values.all(|(term, at)| {
            classes.number(term, domains, at);
            classes.len() <= terms.len() && classes.nans == 0
        })
}

impl DistinctStep {
    #[inline(never)]
    pub fn narrow(&self, state: &mut State, link: Link, position: usize) -> bool {
        state.words.copy_within(self.before..self.before + self.after.len, self.after.at);
        insert(&mut state.words[self.after.range()], self.own[position]);
        state.narrow(link, |state, number, _| {
            let used = &state.words[self.after.range()];
            let classes = self.next[64 * number..].iter().take(64).enumerate();
            classes.fold(0, |kept, (bit, class)| {
                kept | (!used[*class as usize / 64] >> (class % 64) & 1) << bit
            })
        })
    }
}

/// Returns whether the class is new.
pub fn insert(used: &mut [u64], class: u32) -> bool {
    let (word, bit) = (&mut used[class as usize / 64], 1 << (class % 64));
    std::mem::replace(word, *word | bit) & bit == 0
}

fn positions(term: &Expression, domains: &[Domain]) -> usize {
    if let Scope::One(only) = term.scope { domains[only].len() } else { 1 }
}
