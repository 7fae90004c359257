//! The size of a grid and of its boxes.

use std::fmt;
use std::str::FromStr;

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
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        if box_rows.min(box_columns) < 2 || box_rows.saturating_mul(box_columns) > Self::MAX_SIDE {
            return Err(ShapeError::Box { rows: box_rows, columns: box_columns });
        }
        Ok(Self { box_rows: box_rows as u8, box_columns: box_columns as u8 })
    }

    /// The grid of this side whose boxes are as square as can be, and wider than tall.
    pub fn for_side(side: usize) -> Result<Self, ShapeError> {
        let rows = (2..=side.min(Self::MAX_SIDE).isqrt()).rfind(|&rows| side.is_multiple_of(rows));
        rows.and_then(|rows| Self::new(rows, side / rows).ok()).ok_or(ShapeError::Side(side))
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
    type Err = ShapeError;

    /// Reads the size of a box, such as `2x3` for two rows and three columns.
    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let number = |text: &str| text.trim().parse().map_err(|_| ShapeError::Syntax);
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(ShapeError::Syntax)?;
        Self::new(number(rows)?, number(columns)?)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_columns)
    }
}

/// Why there is no such [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The text is not two numbers with an `x` between.
    #[error("expected the rows and columns of a box, such as 3x3 or 2x3")]
    Syntax,
    /// The box is too thin or too large.
    #[error("a box cannot be {rows}x{columns}: it needs 2 or more each way, and at most 25 cells")]
    Box {
        /// Its height.
        rows: usize,
        /// Its width.
        columns: usize,
    },
    /// No box has so many cells.
    #[error("a grid cannot be {0}x{0}: its side must be from 4 to 25, and not a prime")]
    Side(usize),
}
