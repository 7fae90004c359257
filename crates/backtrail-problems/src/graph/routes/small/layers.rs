//! Counts routes by length, a vertex at a time, with the routes that share a state as one.
//!
//! It suits dense blocks, which are too wide for the frontier sweep.

use std::collections::hash_map::IntoIter;
use std::mem;

use foldhash::HashMap;

use super::Small;
use super::state::{State, members};

/// What a state can cost, in a table that is being doubled.
const BYTES_PER_STATE: usize = 3 * size_of::<(State, u128)>();

/// A count in progress. It takes one root at a time.
pub(in crate::graph::routes) struct Layers {
    small: Small,
    most_states: usize,
    openings_done: usize,
    /// The states of routes with so many vertices that are yet to be extended, and how many have each.
    vertices: usize,
    layer: IntoIter<State, u128>,
    next: HashMap<State, u128>,
    /// The routes of each length.
    counts: Vec<u128>,
}

impl Layers {
    pub fn new(small: Small, memory: usize) -> Self {
        let (layer, next, counts) = Default::default();
        let most_states = memory / BYTES_PER_STATE;
        Self { small, most_states, openings_done: 0, vertices: 0, layer, next, counts }
    }

    /// Does a little work, and says whether it was the last. It gives `None` if it has run out of
    /// memory or of digits.
    pub fn advance(&mut self) -> Option<bool> {
        if let Some((state, routes)) = self.layer.next() {
            if state.is_closed {
                let length = self.small.network.length(self.vertices);
                self.counts.resize(self.counts.len().max(length + 1), 0);
                self.counts[length] = self.counts[length].checked_add(routes)?;
            }
            for member in members(state.next) {
                let sum = self.next.entry(self.small.sets.step(&state, member)).or_default();
                *sum = sum.checked_add(routes)?;
            }
            return (self.next.len() <= self.most_states).then_some(false);
        }
        if self.next.is_empty() {
            return Some(!self.open_next_root());
        }
        self.layer = mem::take(&mut self.next).into_iter();
        self.vertices += 1;
        Some(false)
    }

    /// The routes of each length, once it is done.
    pub fn counts(&self) -> Vec<u128> {
        let copies = |length| if self.goes_both_ways() && length > 1 { 2 } else { 1 };
        self.counts.iter().enumerate().map(|(length, count)| count / copies(length)).collect()
    }

    /// Cycles are counted in both directions, so that their first vertex is no part of the state.
    fn goes_both_ways(&self) -> bool {
        !self.small.network.is_path && !self.small.network.is_directed()
    }

    fn open_next_root(&mut self) -> bool {
        let network = &self.small.network;
        let left = &network.openings[self.openings_done..];
        let Some(openings) = left.chunk_by(|one, other| one.0 == other.0).next() else {
            return false;
        };
        self.openings_done += openings.len();
        for &(root, first) in openings {
            let mut state = self.small.sets.open((root, first), root + 1, network.room);
            state.is_closed &= root == first || !self.goes_both_ways();
            *self.next.entry(state).or_default() += 1;
            self.vertices = usize::from(root != first);
        }
        true
    }
}
