//! Breadth-first search with no branch that depends on the walls.
//!
//! A processor cannot guess where the walls are. So all four neighbours of a cell are written to
//! the next layer, whose end moves on only past those that are new. One byte holds all that is known
//! of a cell, and a spare row above and below lets every cell have four neighbours.

use backtrail::Watch;

use super::grid::{EXITS, Grid, opposite};
use super::{Maze, Route};
use crate::poll::Poller;

/// Above a cell's exits are the way by which it was entered, and two flags.
const ENTRY_SHIFT: u32 = 4;
const SEEN: u8 = 1 << 6;
const GOAL: u8 = 1 << 7;

const CELLS_PER_POLL: usize = 1 << 16;

/// A path with the fewest moves, the same on every run. It is `Some(None)` if there is no path, and
/// `None` if the watch said to stop.
pub fn shortest(maze: &Maze, watch: &Watch<'_>) -> Option<Option<Route>> {
    let mut search = BreadthFirst::new(maze.grid(), &[maze.goal]);
    let reached = search.spread(maze.start, watch)?;
    Some(reached.map(|goal| Route { start: maze.start(), ways: search.ways(maze.start, goal) }))
}

/// The goal with the shortest path from `start`.
pub(super) fn nearest(grid: &Grid, start: usize, goals: &[usize]) -> Option<usize> {
    BreadthFirst::new(grid, goals).spread(start, &Watch::never()).flatten()
}

struct BreadthFirst<'a> {
    grid: &'a Grid,
    /// Each cell's byte is one row after its number.
    bytes: Vec<u8>,
}

impl<'a> BreadthFirst<'a> {
    fn new(grid: &'a Grid, goals: &[usize]) -> Self {
        let mut bytes = vec![0; grid.cells.len() + 2 * grid.columns];
        let inner = &mut bytes[grid.columns..];
        inner.iter_mut().zip(&grid.cells).for_each(|(byte, cell)| *byte = cell & EXITS);
        goals.iter().for_each(|&goal| inner[goal] |= GOAL);
        Self { grid, bytes }
    }

    /// Spreads from `start` until it meets a goal, has nowhere to go, or is stopped.
    fn spread(&mut self, start: usize, watch: &Watch<'_>) -> Option<Option<usize>> {
        let (row, bytes) = (self.grid.columns, &mut self.bytes[..]);
        bytes[start + row] |= SEEN;
        let (mut layer, mut next_layer) = (vec![(start + row) as u32], Vec::new());
        let (mut size, mut poller) = (1, Poller::start(watch, CELLS_PER_POLL)?);
        while size > 0 {
            poller.spend(size)?;
            let mut found = 0;
            for &place in &layer[..size] {
                let place = place as usize;
                let byte = bytes[place];
                if byte & GOAL != 0 {
                    return Some(Some(place - row));
                }
                if next_layer.len() < found + 4 {
                    next_layer.resize(found + 1024, 0);
                }
                let room = &mut next_layer[found..found + 4];
                let mut new = 0;
                for (next, way) in
                    [place + 1, place + row, place - 1, place - row].into_iter().zip(0..)
                {
                    let is_new = byte >> way & u8::from(bytes[next] & SEEN == 0);
                    bytes[next] |= is_new * (SEEN | way << ENTRY_SHIFT);
                    room[new % 4] = next as u32;
                    new += usize::from(is_new);
                }
                found += new;
            }
            (layer, next_layer, size) = (next_layer, layer, found);
        }
        Some(None)
    }

    /// The moves by which the search came to `goal`.
    fn ways(&self, start: usize, goal: usize) -> Vec<u8> {
        let (mut ways, mut cell) = (Vec::new(), goal);
        while cell != start {
            let way = self.bytes[cell + self.grid.columns] >> ENTRY_SHIFT & 0b11;
            ways.push(way);
            cell = self.grid.step(cell, opposite(way.into()));
        }
        ways.reverse();
        ways
    }
}
