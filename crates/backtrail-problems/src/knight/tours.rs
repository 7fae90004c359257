//! Which tours are wanted.

use crate::{Error, Square};

/// A knight's moves, as rows down and columns across. Their order is that of the counting tree.
const MOVES: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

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
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        if !(1..=Self::MAX_SQUARES).contains(&rows.saturating_mul(columns)) {
            return Err(Error::new(format!(
                "a board cannot be {rows}x{columns}: it needs from 1 to {} squares",
                Self::MAX_SQUARES
            )));
        }
        Ok(Self { rows, columns, start: None, is_closed: false })
    }

    /// Only those that start on a square.
    pub fn starting_at(self, start: Square) -> Result<Self, Error> {
        if start.row >= self.rows || start.column >= self.columns {
            return Err(Error::new(format!("the start {start} is off the board")));
        }
        Ok(Self { start: Some(start), ..self })
    }

    /// Only those that end a move away from their start. Each such cycle counts once.
    #[must_use]
    pub fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    /// Where they may start, in reading order. A cycle is listed from one square only.
    pub(super) fn starts(&self) -> Vec<Square> {
        let square = |number| Square::new(number / self.columns, number % self.columns);
        match self.start.or(self.home()) {
            Some(start) => vec![start],
            None => (0..self.rows * self.columns).map(square).collect(),
        }
    }

    /// Where closed tours start.
    pub(super) fn home(&self) -> Option<Square> {
        self.is_closed.then(|| self.start.unwrap_or(Square::new(0, 0)))
    }

    /// The squares of the board that are a knight's move away.
    pub(super) fn moves(&self, from: Square) -> impl Iterator<Item = Square> {
        MOVES.into_iter().filter_map(move |(down, across)| {
            let to = Square::new(
                from.row.checked_add_signed(down)?,
                from.column.checked_add_signed(across)?,
            );
            (to.row < self.rows && to.column < self.columns).then_some(to)
        })
    }

    /// Grows with a square's distance from the centre, or from where closed tours start. Ties go to
    /// the farthest square, so that a tour deals with the outskirts first.
    pub(super) fn remoteness(&self, square: Square) -> u64 {
        // Doubled, since the centre may lie between squares.
        let centre = (self.rows - 1, self.columns - 1);
        let (row, column) = self.home().map_or(centre, |home| (2 * home.row, 2 * home.column));
        let gaps = [row.abs_diff(2 * square.row), column.abs_diff(2 * square.column)];
        gaps.into_iter().map(|gap| (gap as u64).pow(2)).sum()
    }

    /// What checkpoints know these tours by.
    pub fn identity(&self) -> String {
        let start = self.start.map(|start| format!(" start={start}")).unwrap_or_default();
        format!("board={}x{} closed={}{start}", self.rows, self.columns, self.is_closed)
    }
}
