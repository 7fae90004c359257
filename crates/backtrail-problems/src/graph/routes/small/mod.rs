//! The routes of a network whose blocks have up to 128 vertices, with sets as words.
//!
//! Each step floods the free vertices from the ends, so no choice leads to a dead end. Many routes
//! come to the same [state](State), and that is shared by counts and by the printer.

mod layers;
mod print;
mod state;

pub(super) use layers::Layers;
pub use print::SmallPrinter;

use std::iter::Chain;
use std::ops::Range;
use std::sync::Arc;

use backtrail::Problem;

use self::state::{Set, Sets, State};
use super::Network;
use super::trail::Trail;

/// With fewer open vertices, walking a subtree is as quick as looking it up.
const FEWEST_FOR_A_KEY: u32 = 4;

/// The search that lists and counts the routes of a network with small blocks.
#[derive(Clone, Debug)]
pub struct Small {
    network: Arc<Network>,
    sets: Arc<Sets>,
    states: Vec<State>,
    trail: Trail,
}

/// The members of a set, ascending.
#[derive(Clone, Debug)]
pub struct Members(Set);

impl Iterator for Members {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl Small {
    /// The version of the tree. A saved path means something only in the version that made it.
    pub const VERSION: u32 = 1;

    /// The search before its first vertex, unless a block is too large.
    pub fn new(network: Arc<Network>) -> Option<Self> {
        let sets = Arc::new(Sets::new(&network)?);
        Some(Self { network, sets, states: Vec::new(), trail: Trail::default() })
    }

    fn opened(&self, opening: u32) -> State {
        let (root, first) = self.network.openings[opening as usize];
        self.sets.open((root, first), self.network.lowest_end(root, first), self.network.room)
    }
}

impl Problem for Small {
    /// An opening at the top of the tree, and below that a vertex of its block.
    type Choice = u32;
    type Choices = Chain<Range<u32>, Members>;
    type Solution = Vec<u32>;

    #[inline]
    fn choices(&self) -> Self::Choices {
        match self.states.last() {
            None => (0..self.network.openings.len() as u32).chain(Members(0)),
            Some(state) => (0..0).chain(Members(state.next)),
        }
    }

    #[inline]
    fn is_valid(&self, choice: u32) -> bool {
        !self.states.is_empty() || !self.opened(choice).is_dead()
    }

    #[inline]
    fn make(&mut self, choice: u32) {
        if let Some(state) = self.states.last() {
            self.trail.push(&self.network, state.base + choice);
            self.states.push(self.sets.step(state, choice));
        } else {
            let (root, first) = self.network.openings[choice as usize];
            self.trail.push(&self.network, root);
            if first != root {
                self.trail.push(&self.network, first);
            }
            self.states.push(self.opened(choice));
        }
    }

    #[inline]
    fn undo(&mut self, _: u32) {
        self.states.pop();
        match self.states.is_empty() {
            true => self.trail.vertices.clear(),
            false => self.trail.pop(&self.network),
        }
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.states.last().is_some_and(|state| state.is_closed)
    }

    fn solution(&self) -> Vec<u32> {
        self.trail.vertices.clone()
    }

    #[inline]
    fn key(&self) -> Option<impl AsRef<[u64]>> {
        self.states.last().filter(|it| it.open.count_ones() >= FEWEST_FOR_A_KEY).map(State::words)
    }
}

impl Small {
    /// The number of edges in the current solution.
    #[inline]
    pub fn length(&self) -> usize {
        self.network.length(self.trail.vertices.len())
    }
}

impl AsRef<[u32]> for Small {
    #[inline]
    fn as_ref(&self) -> &[u32] {
        &self.trail.vertices
    }
}
