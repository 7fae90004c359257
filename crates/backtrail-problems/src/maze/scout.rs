//! Depth-first search whose marks outlive its retreats.
//!
//! A cell that the search has left in vain can reach the goal only through the path that is still
//! standing, so it need never be entered again. The search thus finds the same path as plain
//! backtracking would, in linear time.

use backtrail::Watch;

use super::grid::opposite;
use super::{Maze, Route};

const STEPS_PER_POLL: u64 = 1 << 16;

/// Later than every trip, so that no trip enters the cell.
const BLOCKED: u16 = u16::MAX;

/// The first path of the [`Listing`](super::Listing), in time linear in the maze. It is
/// `Some(None)` if there is no path, and `None` if the watch said to stop.
pub fn first(maze: &Maze, watch: &Watch<'_>) -> Option<Option<Route>> {
    let mut ways = Vec::new();
    let is_found = Scout::new(maze).explore(maze, maze.start, &mut ways, watch)?;
    Some(is_found.then(|| Route { start: maze.start(), ways }))
}

#[derive(Clone, Debug)]
pub(super) struct Scout {
    /// The last trip to enter each cell. Numbering the trips saves clearing the marks.
    visits: Vec<u16>,
    trip: u16,
}

impl Scout {
    pub fn new(maze: &Maze) -> Self {
        Self { visits: vec![0; maze.grid().cells.len()], trip: 0 }
    }

    #[inline]
    pub fn is_blocked(&self, cell: usize) -> bool {
        self.visits[cell] == BLOCKED
    }

    #[inline]
    pub fn set_blocked(&mut self, cell: usize, is_blocked: bool) {
        self.visits[cell] = if is_blocked { BLOCKED } else { 0 };
    }

    /// Whether a path that avoids the blocked cells leads from `cell` to the goal, or `None` if
    /// stopped. `ways` becomes the first such path, or empty.
    pub fn explore(
        &mut self,
        maze: &Maze,
        mut cell: usize,
        ways: &mut Vec<u8>,
        watch: &Watch<'_>,
    ) -> Option<bool> {
        self.start_trip();
        ways.clear();
        let (grid, mut steps) = (maze.grid(), 0);
        while cell != maze.goal {
            if steps % STEPS_PER_POLL == 0 && watch.should_stop() {
                return None;
            }
            steps += 1;
            self.visits[cell] = self.trip;
            let is_new = |&way: &u32| self.visits[grid.step(cell, way)] < self.trip;
            if let Some(way) = grid.exits(cell).find(is_new) {
                ways.push(way as u8);
                cell = grid.step(cell, way);
            } else if let Some(way) = ways.pop() {
                cell = grid.step(cell, opposite(way.into()));
            } else {
                return Some(false);
            }
        }
        Some(true)
    }

    fn start_trip(&mut self) {
        self.trip += 1;
        if self.trip == BLOCKED {
            self.visits.iter_mut().filter(|visit| **visit != BLOCKED).for_each(|visit| *visit = 0);
            self.trip = 1;
        }
    }
}
