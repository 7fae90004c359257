//! A model, compiled: the order of its variables, and the filters to run when each is assigned.

mod condition;
mod distinct;
mod keys;
mod linear;
mod order;
mod partial;
mod planner;
mod rule;
mod state;
mod sum;

use std::ops::Range;

use backtrail::Watch;

pub(super) use condition::{Condition, Predicate, Test};
pub(super) use keys::LONGEST_KEY;
pub(super) use linear::{Linear, Weights};
pub(super) use planner::{Failure, Impossible, plan};
pub(super) use state::{Slot, State};

use self::distinct::DistinctStep;
use self::rule::Rule;
use self::state::Link;
use self::sum::SumStep;
use super::domain::Domain;

#[derive(Default)]
pub(super) struct Plan {
    pub levels: Vec<Level>,
    /// The depths of each independent part. Unlinked variables follow the last.
    pub parts: Vec<Range<usize>>,
    /// From this depth on nothing is filtered, so every combination of live positions is a solution.
    pub tail: usize,
}

#[derive(Default)]
pub(super) struct Level {
    pub variable: usize,
    /// Its live positions, when its turn has come.
    pub live: Slot,
    pub live_at_root: Slot,
    /// The product of the numbers of values from here down, as far as it fits.
    pub combinations: u64,
    /// The words of the state that a count from this depth depends on, if they are few.
    pub key: Option<Box<[u32]>>,
    /// The words to read and write for each later variable that has a table with this one.
    tables: Vec<[u32; 2]>,
    /// A mask for each of those, for each position of this variable.
    masks: Vec<u64>,
    filters: Vec<(Filter, Link)>,
}

enum Filter {
    Sum(SumStep),
    Distinct(DistinctStep),
    Rule(Rule),
}

impl Level {
    /// Assigns the variable, and returns whether every later one still has a live position. If
    /// told to stop, it returns false and sets `state.was_stopped`.
    #[inline(always)]
    pub fn assign(
        &self,
        domains: &[Domain],
        state: &mut State,
        position: usize,
        watch: &Watch<'_>,
    ) -> bool {
        state.words[self.variable] = position as u64;
        state.stamps[self.variable] += 1;
        let (words, masks) = (&mut state.words[..], &self.masks[position * self.tables.len()..]);
        let mut is_alive = true;
        for (&[from, to], mask) in self.tables.iter().zip(masks) {
            let live = words[from as usize] & mask;
            words[to as usize] = live;
            is_alive &= live != 0;
        }
        if !is_alive {
            return false;
        }
        for (filter, link) in &self.filters {
            if !filter.narrow(domains, state, *link, position, watch) {
                return false;
            }
        }
        true
    }

    /// About how many words `assign` touches.
    pub fn cost(&self) -> usize {
        let filters = self.filters.iter().map(|(_, link)| 16 * link.to.len);
        self.live.len + self.tables.len() + filters.sum::<usize>()
    }
}

impl Filter {
    #[inline(always)]
    fn narrow(
        &self,
        domains: &[Domain],
        state: &mut State,
        link: Link,
        position: usize,
        watch: &Watch<'_>,
    ) -> bool {
        match self {
            Self::Sum(step) => step.narrow(state, link, position),
            Self::Distinct(step) => step.narrow(state, link, position),
            Self::Rule(rule) => rule.narrow(domains, state, link, watch),
        }
    }
}
