//! Which tours are wanted.

use crate::Square;

/// The tours of a board: open or closed, from one square or from any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tours {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) start: Option<Square>,
    pub(super) is_closed: bool,
}

impl Tours {
    /// The most squares on a board.
    pub const MAX_SQUARES: usize = 25_000_000;

    /// Every tour of a board, from any square and in both directions.
    pub fn new(rows: usize, columns: usize) -> Result<Self, ToursError> {
        if !(1..=Self::MAX_SQUARES).contains(&rows.saturating_mul(columns)) {
            return Err(ToursError::Size { rows, columns });
        }
        Ok(Self { rows, columns, start: None, is_closed: false })
    }

    /// Only those that start on a square.
    pub fn starting_at(self, start: Square) -> Result<Self, ToursError> {
        if start.row >= self.rows || start.column >= self.columns {
            return Err(ToursError::OffBoard(start));
        }
        Ok(Self { start: Some(start), ..self })
    }

    /// Only those that end a move away from their start. Each such cycle counts once.
    #[must_use]
    pub fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    /// What checkpoints know these tours by.
    pub fn identity(&self) -> String {
        let start = self.start.map(|start| format!(" start={start}")).unwrap_or_default();
        format!("board={}x{} closed={}{start}", self.rows, self.columns, self.is_closed)
    }
}

/// Why there are no such [`Tours`] to ask for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ToursError {
    /// The board has no squares, or too many.
    #[error(
        "a board cannot be {rows}x{columns}: it needs from 1 to {} squares",
        Tours::MAX_SQUARES
    )]
    Size {
        /// Its height.
        rows: usize,
        /// Its width.
        columns: usize,
    },
    /// The start is not a square of the board.
    #[error("the start {0} is off the board")]
    OffBoard(Square),
}
