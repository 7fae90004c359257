//! The size of a grid and of its boxes.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The rows and columns of a box. Their product is the side of the grid, from 4 to 25.
///
/// ```
/// use backtrail_problems::sudoku::Shape;
///
/// assert_eq!(Shape::for_side(6), "2x3".parse());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

impl Shape {
    /// The usual 9 × 9 grid.
    pub const CLASSIC: Self = Self { box_rows: 3, box_columns: 3 };

    pub(super) const MAX_SIDE: usize = 25;

    /// The grid whose boxes have so many rows and columns, two or more of each.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, Error> {
        if box_rows.min(box_columns) < 2 || box_rows.saturating_mul(box_columns) > Self::MAX_SIDE {
            return Err(Error::new(format!(
                "a box cannot be {box_rows}x{box_columns}: \
                 it needs 2 or more each way, and at most 25 cells"
            )));
        }
        Ok(Self { box_rows: box_rows as u8, box_columns: box_columns as u8 })
    }

    /// The grid of this side whose boxes are as square as can be, and wider than tall.
    pub fn for_side(side: usize) -> Result<Self, Error> {
        let rows = (2..=side.min(Self::MAX_SIDE).isqrt()).rfind(|&rows| side.is_multiple_of(rows));
        rows.and_then(|rows| Self::new(rows, side / rows).ok()).ok_or_else(|| {
            Error::new(format!(
                "a grid cannot be {side}x{side}: its side must be from 4 to 25, and not a prime"
            ))
        })
    }

    /// The usual shape of the grid whose number of cells is nearest to this.
    pub(super) fn nearest(cell_count: usize) -> Self {
        const SIDES: [usize; 15] = [4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25];
        let side = SIDES.into_iter().min_by_key(|side| cell_count.abs_diff(side * side));
        side.and_then(|side| Self::for_side(side).ok()).unwrap_or(Self::CLASSIC)
    }

    /// The height of a box.
    #[inline]
    pub fn box_rows(self) -> usize {
        self.box_rows.into()
    }

    /// The width of a box.
    #[inline]
    pub fn box_columns(self) -> usize {
        self.box_columns.into()
    }

    /// The number of rows, columns, boxes and values.
    #[inline]
    pub fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    #[inline]
    pub(super) fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// The same grid with its boxes on their sides.
    pub(super) fn turned(self) -> Self {
        Self { box_rows: self.box_columns, box_columns: self.box_rows }
    }

    /// The row, column and box of a cell. Cells and boxes are numbered in reading order.
    #[inline]
    pub(super) fn houses_of(self, cell: usize) -> [usize; 3] {
        let (row, column) = (cell / self.side(), cell % self.side());
        [row, column, row - row % self.box_rows() + column / self.box_columns()]
    }
}

impl FromStr for Shape {
    type Err = Error;

    /// Reads the size of a box, such as `2x3` for two rows and three columns.
    fn from_str(text: &str) -> Result<Self, Error> {
        let error = || Error::new("expected the rows and columns of a box, such as 3x3 or 2x3");
        let number = |text: &str| text.trim().parse().map_err(|_| error());
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or_else(error)?;
        Self::new(number(rows)?, number(columns)?)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_columns)
    }
}
