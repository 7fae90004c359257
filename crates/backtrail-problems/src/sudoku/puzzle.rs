//! A grid and the values in it.

use std::fmt;

use smallvec::SmallVec;

use super::Shape;
use crate::{Error, Square};

/// A 9 × 9 grid is held inline, as files have millions of them.
pub(super) type Cells = SmallVec<[u8; 81]>;

/// A grid whose cells each hold a value from 1 up, or 0 for a blank. A solution is one with no
/// blanks.
#[derive(Debug, PartialEq, Eq)]
pub struct Puzzle {
    shape: Shape,
    cells: Cells,
}

impl Puzzle {
    /// The puzzle with these cells, in reading order. Its givens may [`clash`](Self::clash).
    pub fn new(shape: Shape, cells: &[u8]) -> Result<Self, Error> {
        let (side, expected) = (shape.side(), shape.cell_count());
        if cells.len() != expected {
            return Err(wrong_size(cells.len(), expected));
        }
        if let Some(cell) = cells.iter().position(|&value| usize::from(value) > side) {
            let square = Square::new(cell / side, cell % side);
            let value = cells[cell];
            return Err(Error::new(format!("the value {value} at {square} is above {side}")));
        }
        Ok(Self::from_checked(shape, Cells::from_slice(cells)))
    }

    /// The puzzle with these cells, and boxes of this shape or else of the usual one: as square as
    /// can be, and wider than tall. Those are turned if only that keeps the givens from clashing.
    pub fn from_cells(cells: &[u8], shape: Option<Shape>) -> Result<Self, Error> {
        if let Some(shape) = shape {
            return Self::new(shape, cells);
        }
        let usual = Self::new(Shape::nearest(cells.len()), cells)?;
        if usual.shape != usual.shape.turned() && usual.clash().is_some() {
            let turned = Self::new(usual.shape.turned(), cells)?;
            if turned.clash().is_none() {
                return Ok(turned);
            }
        }
        Ok(usual)
    }

    /// The grid with no givens.
    pub fn empty(shape: Shape) -> Self {
        Self::from_checked(shape, smallvec::smallvec![0; shape.cell_count()])
    }

    #[inline]
    pub(super) fn from_checked(shape: Shape, cells: Cells) -> Self {
        debug_assert_eq!(cells.len(), shape.cell_count());
        debug_assert!(cells.iter().all(|&value| usize::from(value) <= shape.side()));
        Self { shape, cells }
    }

    /// The size of the grid and of its boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells in reading order.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The first two givens that repeat a value in a row, a column or a box.
    pub fn clash(&self) -> Option<Clash> {
        let side = self.shape.side();
        let square = |cell| Square::new(cell / side, cell % side);
        let mut seen = [[0_u32; Shape::MAX_SIDE]; 3];
        for (cell, &value) in self.cells.iter().enumerate().filter(|(_, value)| **value != 0) {
            for (kind, house) in self.shape.houses_of(cell).into_iter().enumerate() {
                if seen[kind][house] & 1 << value != 0 {
                    let is_repeat = |&other: &usize| {
                        self.cells[other] == value && self.shape.houses_of(other)[kind] == house
                    };
                    let squares = [(0..cell).find(is_repeat)?, cell].map(square);
                    return Some(Clash { squares, value, house: ["row", "column", "box"][kind] });
                }
                seen[kind][house] |= 1 << value;
            }
        }
        None
    }
}

pub(super) fn wrong_size(found: usize, expected: usize) -> Error {
    Error::new(format!("the grid has {found} cells, expected {expected}"))
}

impl Clone for Puzzle {
    #[inline]
    fn clone(&self) -> Self {
        // The derived clone would copy the cells one by one.
        Self { shape: self.shape, cells: Cells::from_slice(&self.cells) }
    }
}

/// Two givens with the same value in one row, column or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// Where they are, in reading order.
    pub squares: [Square; 2],
    /// What both hold.
    pub value: u8,
    pub(super) house: &'static str,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { squares: [first, second], value, house } = self;
        write!(f, "{value} is given twice in a {house}, at {first} and {second}")
    }
}
