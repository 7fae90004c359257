//! Choosing where a maze starts and ends.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::grid::{Grid, Marks, OPEN, SourceFormat, cell_byte};
use super::shortest::nearest;
use crate::{Error, Square};

/// A grid with a start and a goal, which are open squares. Clones share the grid.
#[derive(Clone, Debug)]
pub struct Maze {
    grid: Arc<Grid>,
    pub(super) start: usize,
    pub(super) goal: usize,
}

impl Grid {
    /// Makes a maze. An end that is not given is, by the first rule that applies:
    ///
    /// 1. its mark, or the nearest of several marked goals;
    /// 2. one of the border's open squares, if there are exactly two, or else, in text or a picture,
    ///    the middle of one of exactly two wider gaps;
    /// 3. in a matrix, the top left corner for the start and the bottom right for the goal.
    pub fn with_ends(mut self, start: Option<Square>, goal: Option<Square>) -> Result<Maze, Error> {
        self.open_water([start, goal]);
        let start = start.map(|square| self.open_cell("start", square)).transpose()?;
        let goal = goal.map(|square| self.open_cell("goal", square)).transpose()?;
        let goals = if goal.is_some() { goal.as_slice() } else { &self.marks.goals };

        let start = match start.or(self.marks.start) {
            Some(start) => start,
            None => self.unmarked_end("start", 0, goals)?,
        };
        let goal = match *goals {
            [] => self.unmarked_end("goal", 1, &[start])?,
            [only] => only,
            [first, ..] => nearest(&self, start, goals).unwrap_or(first),
        };
        Ok(Maze { grid: Arc::new(self), start, goal })
    }

    /// The first or second opening or corner, by `rank`. An opening that is `taken` by the other
    /// end gives way.
    fn unmarked_end(&self, end: &str, rank: usize, taken: &[usize]) -> Result<usize, Error> {
        let openings = self.openings();
        match (openings.len(), &self.source) {
            (2, _) if taken.contains(&openings[rank]) => Ok(openings[1 - rank]),
            (2, _) => Ok(openings[rank]),
            (_, SourceFormat::Matrix) => {
                self.open_cell(end, self.square([0, self.cells.len() - 1][rank]))
            }
            (openings, _) => Err(Error::new(format!(
                "no {end} is marked, and the border has {openings} open squares, not exactly two; \
                 give --start ROW,COL and --goal ROW,COL"
            ))),
        }
    }

    /// The cells where the border is open, in reading order.
    fn openings(&self) -> Vec<usize> {
        if let SourceFormat::Walls { doors, .. } = &self.source {
            return doors.clone();
        }
        let border = (0..self.rows).flat_map(|row| {
            let is_edge = row == 0 || row == self.rows - 1;
            let stride = if is_edge { 1 } else { self.columns.max(2) - 1 };
            (row * self.columns..).take(self.columns).step_by(stride)
        });
        let open: Vec<usize> = border.filter(|&cell| self.cells[cell] & OPEN != 0).collect();
        if open.len() == 2 || matches!(self.source, SourceFormat::Matrix) {
            return open;
        }
        self.middles_of_gaps().filter(|middles| middles.len() == 2).unwrap_or(open)
    }

    /// The middle of each gap in the outer wall, in reading order, unless a corner is open.
    fn middles_of_gaps(&self) -> Option<Vec<usize>> {
        let (rows, columns) = (self.rows, self.columns);
        let is_open = |cell: &usize| self.cells[*cell] & OPEN != 0;
        let sides = [
            (0, 1, columns),
            ((rows - 1) * columns, 1, columns),
            (0, columns, rows),
            (columns - 1, columns, rows),
        ];
        let mut middles = Vec::new();
        for (corner, stride, length) in sides {
            let side: Vec<usize> = (corner..).step_by(stride).take(length).collect();
            if is_open(&side[0]) || is_open(&side[length - 1]) {
                return None;
            }
            let gaps = side.split(|cell| !is_open(cell)).filter(|gap| !gap.is_empty());
            middles.extend(gaps.map(|gap| gap[gap.len() / 2]));
        }
        middles.sort_unstable();
        middles.dedup();
        Some(middles)
    }

    /// Opens a Moving AI map's water, if an end is in it. No move crosses the shore, so to a path
    /// on land the water is a wall.
    fn open_water(&mut self, ends: [Option<Square>; 2]) {
        let SourceFormat::Blocks(canvas) = &self.source else { return };
        let is_water = |byte: &u8| byte.eq_ignore_ascii_case(&b'W');
        let is_inside = |end: &Square| end.row < self.rows && end.column < self.columns;
        let mut ends = ends.into_iter().flatten().filter(is_inside);
        if ends.any(|end| is_water(&canvas.bytes[self.cell(end)])) {
            let cells = canvas.bytes.iter().map(is_water).map(cell_byte).collect();
            let water =
                Self::of_blocks(cells, self.columns, Marks::default(), SourceFormat::Matrix);
            self.cells.iter_mut().zip(water.cells).for_each(|(cell, water)| *cell |= water);
        }
    }

    fn open_cell(&self, end: &str, square: Square) -> Result<usize, Error> {
        if square.row >= self.rows || square.column >= self.columns {
            return Err(Error::new(format!("the {end}, {square}, is outside the maze")));
        }
        if !self.is_open(square) {
            let advice =
                "give another with --start or --goal, or --wall 0 if a matrix's walls are 0";
            return Err(Error::new(format!("the {end}, {square}, is inside a wall; {advice}")));
        }
        Ok(self.cell(square))
    }
}

impl Maze {
    /// The walls.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where paths begin.
    pub fn start(&self) -> Square {
        self.grid.square(self.start)
    }

    /// Where paths end.
    pub fn goal(&self) -> Square {
        self.grid.square(self.goal)
    }

    /// A line that differs whenever the walls, the ends or the drawing do: the input of a
    /// [`Checkpoint`](backtrail::Checkpoint).
    pub fn identity(&self) -> String {
        let Grid { rows, columns, cells, source, .. } = self.grid();
        let (source, drawing): (_, &[u8]) = match source {
            SourceFormat::Matrix => ("matrix", &[]),
            SourceFormat::Picture => ("picture", &[]),
            SourceFormat::Blocks(canvas) => ("text", &canvas.bytes),
            SourceFormat::Walls { canvas, .. } => ("walls", &canvas.bytes),
        };
        let hash = Sha256::new().chain_update(cells).chain_update(drawing).finalize();
        let hash: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
        format!(
            "{rows}x{columns} {source} start={} goal={} sha256={hash}",
            self.start(),
            self.goal()
        )
    }
}
