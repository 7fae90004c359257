//! The simple paths of a maze, a move at a time.
//!
//! A move is valid if the goal can still be reached after it, so every branch ends in a solution.
//! That is a fact of the path alone. What is remembered only saves asking again: the search that
//! approves a move finds the first path that follows it, which settles every junction on the way.

use std::cell::RefCell;

use backtrail::{Bits, Problem, Watch};

use super::depth_first::DepthFirst;
use super::grid::opposite;
use super::{Maze, Route};

/// The search that lists a maze's simple paths. Its choices are 0 to 3: right, down, left and up.
#[derive(Clone, Debug)]
pub struct Listing {
    maze: Maze,
    route: Route,
    head: usize,
    lookahead: RefCell<Lookahead>,
}

/// What is known of the way on from the head.
#[derive(Clone, Debug)]
struct Lookahead {
    /// It is blocked by the cells of the path.
    search: DepthFirst,
    /// The moves of a path to the goal, last first, or none.
    ahead: Vec<u8>,
    /// Whether no path from the head comes before that one.
    is_first: bool,
}

impl Listing {
    /// The version of the tree. A saved path means something only in the version that made it.
    pub const VERSION: u32 = 1;

    /// The root, whose path is the start alone.
    pub fn new(maze: &Maze) -> Self {
        let mut search = DepthFirst::new(maze);
        search.set_blocked(maze.start, true);
        Self {
            maze: maze.clone(),
            route: Route { start: maze.start(), ways: Vec::new() },
            head: maze.start,
            lookahead: RefCell::new(Lookahead { search, ahead: Vec::new(), is_first: false }),
        }
    }

    /// The path so far.
    #[inline]
    pub fn route(&self) -> &Route {
        &self.route
    }
}

impl Problem for Listing {
    type Choice = u32;
    type Choices = Bits;
    type Solution = Route;

    #[inline]
    fn choices(&self) -> Bits {
        if self.is_solution() {
            return Bits(0);
        }
        let (grid, lookahead) = (self.maze.grid(), self.lookahead.borrow());
        let is_free = |&way: &u32| !lookahead.search.is_blocked(grid.step(self.head, way));
        Bits(grid.exits(self.head).filter(is_free).map(|way| 1 << way).sum())
    }

    fn is_valid(&self, way: u32) -> bool {
        // A valid move led here, so a corridor must lead on to the goal.
        if self.head != self.maze.start && self.choices().0 == 1 << way {
            return true;
        }
        self.lookahead.borrow_mut().leads_to_goal(&self.maze, self.head, way)
    }

    #[inline]
    fn make(&mut self, way: u32) {
        self.head = self.maze.grid().step(self.head, way);
        self.route.ways.push(way as u8);
        self.lookahead.get_mut().enter(self.head, way);
    }

    #[inline]
    fn undo(&mut self, way: u32) {
        self.lookahead.get_mut().leave(self.head);
        self.route.ways.pop();
        self.head = self.maze.grid().step(self.head, opposite(way));
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.head == self.maze.goal
    }

    fn solution(&self) -> Route {
        self.route.clone()
    }
}

impl Lookahead {
    fn leads_to_goal(&mut self, maze: &Maze, head: usize, way: u32) -> bool {
        match self.ahead.last().map(|&known| u32::from(known)) {
            Some(known) if way == known => return true,
            Some(known) if way < known && self.is_first => return false,
            _ => {}
        }
        let next = maze.grid().step(head, way);
        let is_found =
            self.search.explore(maze, next, &mut self.ahead, &Watch::never()) == Some(true);
        if is_found {
            self.ahead.reverse();
            self.ahead.push(way as u8);
            self.is_first = false;
        }
        is_found
    }

    fn enter(&mut self, cell: usize, way: u32) {
        self.search.set_blocked(cell, true);
        self.is_first = self.ahead.pop() == Some(way as u8);
        if !self.is_first {
            self.ahead.clear();
        }
    }

    fn leave(&mut self, cell: usize) {
        self.search.set_blocked(cell, false);
        self.ahead.clear();
    }
}
