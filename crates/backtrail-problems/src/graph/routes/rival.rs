//! The searches that take turns with the sweep.

use std::sync::Arc;

use backtrail::{Count, Problem, Tally};

use super::small::Layers;
use super::{Large, Network, Small};

/// A count of routes by length that can be paused.
pub struct Rival(State);

enum State {
    Layers(Layers),
    /// Each call takes a step, and the last one gives the counts.
    Walk(Box<dyn FnMut() -> Option<Tally>>),
    Done(Tally),
    GivenUp,
}

impl Rival {
    /// The search for the routes of a network, in up to `memory` bytes.
    pub fn of_network(network: &Arc<Network>, memory: usize) -> Self {
        match Small::new(network.clone()) {
            Some(small) => Self(State::Layers(Layers::new(small, memory))),
            None => Self::of_tree(Large::new(network.clone()), Large::length),
        }
    }

    /// A walk of a tree whose solutions have a `length`.
    pub fn of_tree<P: Problem + 'static>(tree: P, length: fn(&P) -> usize) -> Self {
        let mut walk =
            Walk { tree, length, left: Vec::new(), made: Vec::new(), counts: Vec::new() };
        walk.enter();
        Self(State::Walk(Box::new(move || {
            walk.advance();
            walk.left.is_empty().then(|| by_length(&walk.counts))
        })))
    }

    pub(super) fn run_until(&mut self, is_time: impl Fn() -> bool) {
        for step in 1u64.. {
            match &mut self.0 {
                State::Layers(layers) => match layers.advance() {
                    Some(true) => self.0 = State::Done(by_length(&layers.counts())),
                    Some(false) => {}
                    None => self.0 = State::GivenUp,
                },
                State::Walk(advance) => {
                    if let Some(counts) = advance() {
                        self.0 = State::Done(counts);
                    }
                }
                State::Done(_) | State::GivenUp => return,
            }
            if step % 32 == 0 && is_time() {
                return;
            }
        }
    }

    /// Whether it does better than the engine would on the tree.
    pub(super) fn merges_routes(&self) -> bool {
        matches!(self.0, State::Layers(_))
    }

    pub(super) fn is_done(&self) -> bool {
        matches!(self.0, State::Done(_))
    }

    pub(super) fn into_counts(self) -> Option<Tally> {
        if let State::Done(counts) = self.0 { Some(counts) } else { None }
    }
}

struct Walk<P: Problem> {
    tree: P,
    length: fn(&P) -> usize,
    /// The choices left at each depth, and the ones that are made.
    left: Vec<<P::Choices as IntoIterator>::IntoIter>,
    made: Vec<P::Choice>,
    counts: Vec<u128>,
}

impl<P: Problem> Walk<P> {
    fn advance(&mut self) {
        let Some(choice) = self.left.last_mut().and_then(Iterator::next) else {
            self.left.pop();
            return self.made.pop().into_iter().for_each(|choice| self.tree.undo(choice));
        };
        if self.tree.is_valid(choice.clone()) {
            self.tree.make(choice.clone());
            self.made.push(choice);
            self.enter();
        }
    }

    fn enter(&mut self) {
        self.left.push(self.tree.choices().into_iter());
        if self.tree.is_solution() {
            let length = (self.length)(&self.tree);
            self.counts.resize(self.counts.len().max(length + 1), 0);
            self.counts[length] += 1;
        }
    }
}

fn by_length(counts: &[u128]) -> Tally {
    let counts = counts.iter().enumerate().filter(|(_, count)| **count > 0);
    counts.map(|(length, count)| (length, Count::from_le_bytes(&count.to_le_bytes()))).collect()
}
