//! Depth-first search whose marks outlive its retreats.
//!
//! A cell that the search has left in vain can reach the goal only through the path that is still
//! standing, so it need never be entered again. The search thus finds the same path as plain
//! backtracking would, in linear time.

use backtrail::Watch;

use super::grid::opposite;
use super::{Maze, Route};
use crate::poll::Poller;

const STEPS_PER_POLL: usize = 1 << 16;

/// Later than every run, so that no run enters the cell.
const BLOCKED: u16 = u16::MAX;

/// The first path of the [`Listing`](super::Listing), in time linear in the maze. It is
/// `Some(None)` if there is no path, and `None` if the watch said to stop.
pub fn first(maze: &Maze, watch: &Watch<'_>) -> Option<Option<Route>> {
    let mut ways = Vec::new();
    let is_found = DepthFirst::new(maze).explore(maze, maze.start, &mut ways, watch)?;
    Some(is_found.then(|| Route { start: maze.start(), ways }))
}

#[derive(Clone, Debug)]
pub(super) struct DepthFirst {
    /// The last run to enter each cell. Numbering the runs saves clearing the marks.
    visits: Vec<u16>,
    run: u16,
}

impl DepthFirst {
    pub fn new(maze: &Maze) -> Self {
        Self { visits: vec![0; maze.grid().cells.len()], run: 0 }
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
        self.start_run();
        ways.clear();
        let (grid, mut poller) = (maze.grid(), Poller::start(watch, STEPS_PER_POLL)?);
        while cell != maze.goal {
            poller.spend(1)?;
            self.visits[cell] = self.run;
            let is_new = |&way: &u32| self.visits[grid.step(cell, way)] < self.run;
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

    fn start_run(&mut self) {
        self.run += 1;
        if self.run == BLOCKED {
            self.visits.iter_mut().filter(|visit| **visit != BLOCKED).for_each(|visit| *visit = 0);
            self.run = 1;
        }
    }
}
