//! The squares of a maze and the moves between them, in a byte each.
//!
//! A *cell* is a square's number in reading order, and a *way* is one of the four moves.

use backtrail::Bits;

use crate::Square;
use crate::table::Note;

pub(super) const RIGHT: u32 = 0;
pub(super) const DOWN: u32 = 1;
pub(super) const LEFT: u32 = 2;
pub(super) const UP: u32 = 3;

/// A cell's byte has a bit for each way out of it.
pub(super) const EXITS: u8 = 0b1111;
pub(super) const OPEN: u8 = 1 << 4;

#[inline]
pub(super) const fn opposite(way: u32) -> u32 {
    way ^ 2
}

/// The walls and marks of a maze, before its [ends](Self::with_ends) are chosen.
#[derive(Clone, Debug)]
pub struct Grid {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) cells: Vec<u8>,
    pub(super) marks: Marks,
    pub(super) source: SourceFormat,
    pub(super) notes: Vec<Note>,
}

/// The cells that a file marks as ends.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub start: Option<usize>,
    pub goals: Vec<usize>,
}

/// How a maze was written.
#[derive(Clone, Debug)]
pub(super) enum SourceFormat {
    Matrix,
    Picture,
    /// A character for each square.
    Blocks(Canvas),
    /// Lines between the squares, with gaps in the outer wall at the `doors`.
    Walls {
        canvas: Canvas,
        doors: Vec<usize>,
    },
}

/// A rectangle of characters or pixels.
#[derive(Clone, Debug)]
pub(super) struct Canvas {
    pub bytes: Vec<u8>,
    pub width: usize,
    /// How far it is from one square to the next, down and across.
    pub pitch: [usize; 2],
}

impl Canvas {
    /// Where the middle of a square is in `bytes`.
    pub fn middle(&self, square: Square) -> usize {
        let [down, across] = self.pitch;
        (square.row * down + down / 2) * self.width + square.column * across + across / 2
    }
}

impl Grid {
    /// The most squares in a maze: those of 16,384 by 16,384.
    pub const MAX_SQUARES: usize = 1 << 28;

    /// The grid of a matrix whose squares are walls unless `is_open`.
    ///
    /// # Panics
    ///
    /// If it has no squares, or more than [`MAX_SQUARES`](Self::MAX_SQUARES).
    pub fn from_fn(rows: usize, columns: usize, is_open: impl FnMut(Square) -> bool) -> Self {
        let squares = rows.saturating_mul(columns);
        assert!((1..=Self::MAX_SQUARES).contains(&squares), "no maze is {rows}x{columns}");
        let squares = (0..squares).map(|cell| Square::new(cell / columns, cell % columns));
        let cells = squares.map(is_open).map(cell_byte).collect();
        Self::of_blocks(cells, columns, Marks::default(), SourceFormat::Matrix)
    }

    /// Joins each `OPEN` cell to its `OPEN` neighbours.
    pub(super) fn of_blocks(
        mut cells: Vec<u8>,
        columns: usize,
        marks: Marks,
        source: SourceFormat,
    ) -> Self {
        let rows = cells.len() / columns;
        let join = |cells: &mut [u8], others: &[u8], way: u32| {
            for (cell, other) in cells.iter_mut().zip(others) {
                *cell |= u8::from(*cell & other & OPEN != 0) << way;
            }
        };
        let mut line = Vec::new();
        for row in 0..rows {
            let (above, rest) = cells.split_at_mut(row * columns);
            let (this, below) = rest.split_at_mut(columns);
            this[..].clone_into(&mut line);
            join(this, &line[1..], RIGHT);
            join(this, below, DOWN);
            join(&mut this[1..], &line, LEFT);
            join(this, &above[above.len().saturating_sub(columns)..], UP);
        }
        Self { rows, columns, cells, marks, source, notes: Vec::new() }
    }

    /// What was left out of its file, for a front end to print as warnings.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The height, in squares.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width, in squares.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether a square is in the grid, and not a wall.
    pub fn is_open(&self, square: Square) -> bool {
        square.row < self.rows
            && square.column < self.columns
            && self.cells[self.cell(square)] & OPEN != 0
    }

    pub(super) fn cell(&self, square: Square) -> usize {
        square.row * self.columns + square.column
    }

    #[inline]
    pub(super) fn square(&self, cell: usize) -> Square {
        Square::new(cell / self.columns, cell % self.columns)
    }

    /// The squares that no wall parts from this one: right, down, left and up.
    pub(super) fn neighbours(&self, square: Square) -> Vec<Square> {
        let cell = self.cell(square);
        self.exits(cell).map(|way| self.square(self.step(cell, way))).collect()
    }

    /// The ways out of a cell, in the order in which they are tried.
    #[inline]
    pub(super) fn exits(&self, cell: usize) -> Bits {
        Bits((self.cells[cell] & EXITS).into())
    }

    #[inline]
    pub(super) fn step(&self, cell: usize, way: u32) -> usize {
        let down = self.columns as isize;
        cell.wrapping_add_signed([1, down, -1, -down][way as usize])
    }
}

/// The byte of a cell that has no exits yet.
pub(super) fn cell_byte(is_open: bool) -> u8 {
    if is_open { OPEN } else { 0 }
}
