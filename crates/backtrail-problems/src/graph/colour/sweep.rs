//! Counts colourings one vertex at a time, and merges the partial ones that have the same future.
//!
//! All that matters about a colour is which later vertices it is *barred* from, by a neighbour that
//! has it. So a state is those sets, in no order. The colours that are barred from none are alike,
//! and one step stands for them all, which makes the work nearly independent of their number.

use backtrail::Watch;
use foldhash::HashMap;
use num_bigint::BigUint;
use smallvec::SmallVec;

use super::adjacency::{Adjacency, places};
use super::order;

/// The numbers of the sets that are not empty, ascending.
type State = SmallVec<[u32; 8]>;

/// The number of the empty set.
const EMPTY: u32 = 0;

/// Sets of vertices by their places in the order, ascending, each with a number.
struct Sets(HashMap<Vec<u32>, u32>);

impl Sets {
    fn new() -> Self {
        Self([(Vec::new(), EMPTY)].into_iter().collect())
    }

    fn number(&mut self, set: Vec<u32>) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(set).or_insert(next)
    }
}

/// What a vertex makes of a colour's set.
#[derive(Clone, Copy)]
struct Change {
    /// The set if the vertex takes another colour.
    if_passed: u32,
    /// The set if the vertex takes this one, unless it is barred.
    if_taken: Option<u32>,
    /// Which of the vertex's first 64 later neighbours are in the set.
    bars: u64,
}

pub(super) struct Sweep<'a> {
    graph: &'a Adjacency,
    k: u32,
    order: Vec<u32>,
    places: Vec<u32>,
    /// The number of vertices that are done.
    pub done: usize,
    sets: Vec<Vec<u32>>,
    states: HashMap<State, BigUint>,
}

impl<'a> Sweep<'a> {
    pub fn new(graph: &'a Adjacency, k: u32) -> Self {
        let (order, states) =
            (order::narrow(graph), [(State::new(), 1u32.into())].into_iter().collect());
        Self { graph, k, places: places(&order), order, done: 0, sets: vec![Vec::new()], states }
    }

    /// The number of states that the next vertex has to be added to.
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// The count, once every vertex is done.
    pub fn total(self) -> BigUint {
        self.states.into_values().sum()
    }

    /// Adds the next vertex, unless it is told to stop or needs more than `memory` bytes.
    pub fn advance(&mut self, memory: usize, watch: &Watch<'_>) -> Option<()> {
        let around =
            self.graph.of(self.order[self.done]).iter().map(|&it| self.places[it as usize]);
        let mut later: Vec<u32> = around.filter(|&place| place as usize > self.done).collect();
        later.sort_unstable();

        let (mut sets, mut changes) = (Sets::new(), vec![None; self.sets.len()]);
        let (mut next, mut bytes) = (HashMap::<State, BigUint>::default(), 0);
        for (number, (state, count)) in std::mem::take(&mut self.states).into_iter().enumerate() {
            if number % 1024 == 0 && (bytes > memory || watch.should_stop()) {
                return None;
            }
            let spare = self.k - state.len() as u32;
            let mut colours = SmallVec::<[Change; 16]>::new();
            for set in state.into_iter().chain((spare > 0).then_some(EMPTY)) {
                colours.push(*changes[set as usize].get_or_insert_with(|| {
                    bytes += 200 + 16 * (self.sets[set as usize].len() + later.len());
                    self.change(set, &later, &mut sets)
                }));
            }
            for (taken, change) in colours.iter().enumerate() {
                let Some(set) = change.if_taken else { continue };
                let ways = if taken + 1 == colours.len() { spare.max(1) } else { 1 };
                let others = || colours[..taken].iter().chain(&colours[taken + 1..]);
                let is_dead_end = || others().fold(u64::MAX, |all, it| all & it.bars) != 0;
                if spare <= 1 && !later.is_empty() && is_dead_end() {
                    continue;
                }
                let mut state: State = others().map(|it| it.if_passed).chain([set]).collect();
                state.retain(|set| *set != EMPTY);
                state.sort_unstable();
                let size = 4 * state.len() + count.bits() as usize / 8;
                // Two tables are alive at a time, and each may be half empty.
                let sum = next.entry(state).or_insert_with(|| {
                    bytes += 2 * size + 5 * size_of::<(State, BigUint)>();
                    BigUint::ZERO
                });
                if ways == 1 { *sum += &count } else { *sum += &count * ways }
            }
        }
        self.sets = vec![Vec::new(); sets.0.len()];
        sets.0.into_iter().for_each(|(set, number)| self.sets[number as usize] = set);
        (self.states, self.done) = (next, self.done + 1);
        Some(())
    }

    fn change(&self, set: u32, later: &[u32], sets: &mut Sets) -> Change {
        let set = &self.sets[set as usize];
        let is_barred = set.first() == Some(&(self.done as u32));
        let if_taken = (!is_barred).then(|| {
            let mut both = [set, later].concat();
            both.sort();
            both.dedup();
            sets.number(both)
        });
        let bit = |(place, bit)| u64::from(set.binary_search(place).is_ok()) << bit;
        let bars = later.iter().zip(0..64).map(bit).sum();
        Change { if_passed: sets.number(set[usize::from(is_barred)..].to_vec()), if_taken, bars }
    }
}
