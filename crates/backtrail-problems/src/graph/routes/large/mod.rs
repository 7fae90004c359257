//! The routes of a network of any size, a vertex at a time.
//!
//! A step is valid if an end can still be reached in the room that is left, so every branch leads to
//! a solution. Each node has a *witness*, which is one such way to an end. Its first choice follows the
//! witness and costs nothing, so a route of any length takes time in proportion to that length.

mod lookahead;

use std::cell::RefCell;
use std::iter::Chain;
use std::ops::Range;
use std::option;
use std::sync::Arc;

use backtrail::Problem;

use self::lookahead::Lookahead;
use super::Network;
use super::trail::Trail;

/// The choice that follows the witness. The others are arcs, or openings at the top of the tree.
const WITNESS: usize = usize::MAX;

/// The search that lists the routes of any network, in memory linear in its size.
#[derive(Clone, Debug)]
pub struct Large {
    network: Arc<Network>,
    /// It starts at the root.
    route: Vec<u32>,
    trail: Trail,
    lookahead: RefCell<Lookahead>,
}

impl Large {
    /// The version of the tree. A saved path means something only in the version that made it.
    pub const VERSION: u32 = 1;

    /// The search, before its first vertex.
    pub fn new(network: Arc<Network>) -> Self {
        let lookahead = RefCell::new(Lookahead::new(network.len()));
        Self { network, route: Vec::new(), trail: Trail::default(), lookahead }
    }

    /// The vertices so far, from the root.
    pub(super) fn route(&self) -> &[u32] {
        &self.route
    }

    /// The first route at or below this node, from the root.
    pub(super) fn first_route(&self) -> Vec<u32> {
        self.route.iter().chain(self.lookahead.borrow().witness().iter().rev()).copied().collect()
    }

    /// How many more vertices the route may have.
    #[inline]
    pub(super) fn room(&self) -> usize {
        self.network.room + 2 - self.route.len()
    }

    /// Where a choice below an opening leads.
    #[inline]
    pub(super) fn vertex(&self, choice: usize) -> u32 {
        match (choice, self.lookahead.borrow().witness()) {
            (WITNESS, [.., next]) => *next,
            _ => self.network.out.items[choice],
        }
    }

    /// Whether a choice below an opening leads off the route, and repeats no other.
    #[inline]
    pub(super) fn is_new(&self, choice: usize) -> bool {
        choice == WITNESS || self.lookahead.borrow().is_new(self.network.out.items[choice])
    }

    /// Whether the route may still visit `vertex`.
    pub(super) fn is_free(&self, vertex: u32) -> bool {
        vertex > self.route[0] && self.lookahead.borrow().is_free(vertex)
    }

    /// Whether the route may end at `vertex`.
    #[inline]
    pub(super) fn is_end(&self, vertex: u32) -> bool {
        self.lookahead.borrow().is_end(vertex)
    }

    #[inline]
    fn push(&mut self, vertex: u32) {
        self.route.push(vertex);
        self.trail.push(&self.network, vertex);
    }
}

impl Problem for Large {
    type Choice = usize;
    type Choices = Chain<option::IntoIter<usize>, Range<usize>>;
    type Solution = Vec<u32>;

    #[inline]
    fn choices(&self) -> Self::Choices {
        let others = match self.route[..] {
            [] => 0..self.network.openings.len(),
            [_] => 0..0,
            [root, .., head] => self.network.onward(root, head, self.room()),
        };
        self.lookahead.borrow().witness().last().map(|_| WITNESS).into_iter().chain(others)
    }

    #[inline]
    fn is_valid(&self, choice: usize) -> bool {
        let (network, mut lookahead) = (&*self.network, self.lookahead.borrow_mut());
        if self.route.is_empty() {
            let (root, first) = network.openings[choice];
            lookahead.aim(network, root, first);
            return root == first || lookahead.leads_to_end(network, first, network.room);
        }
        choice == WITNESS || {
            let next = network.out.items[choice];
            lookahead.is_new(next) && lookahead.leads_to_end(network, next, self.room() - 1)
        }
    }

    #[inline]
    fn make(&mut self, choice: usize) {
        if self.route.is_empty() {
            let (root, first) = self.network.openings[choice];
            self.push(root);
            if root == first {
                return;
            }
            self.lookahead.get_mut().aim(&self.network, root, first);
            self.push(first);
        } else {
            self.push(self.vertex(choice));
        }
        let (head, room) = (self.route[self.route.len() - 1], self.room());
        self.lookahead.get_mut().enter(&self.network, head, room);
    }

    #[inline]
    fn undo(&mut self, _: usize) {
        if let [_, .., head] = self.route[..] {
            self.lookahead.get_mut().leave(head);
            self.route.pop();
            self.trail.pop(&self.network);
        }
        if self.route.len() == 1 {
            self.route.clear();
            self.trail.vertices.clear();
        }
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.route.last().is_some_and(|&head| self.route.len() == 1 || self.is_end(head))
    }

    fn solution(&self) -> Vec<u32> {
        self.trail.vertices.clone()
    }
}

impl Large {
    /// The number of edges in the current solution.
    #[inline]
    pub fn length(&self) -> usize {
        self.network.length(self.route.len())
    }
}

impl AsRef<[u32]> for Large {
    #[inline]
    fn as_ref(&self) -> &[u32] {
        &self.trail.vertices
    }
}
