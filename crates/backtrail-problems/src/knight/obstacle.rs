//! The theorems that rule tours out without a search.

use std::fmt;

use super::Tours;
use crate::Square;

/// Why a board has none of the [`Tours`] asked for. It displays as the reason, in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle(Reason);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reason {
    NoMoves,
    TwoWide,
    LoneCentre,
    TooSmall { rows: usize, columns: usize },
    ClosedOnOdd,
    ClosedOnFourWide,
    ClosedOnShortThreeWide,
    RarerColour(Square),
    InnerLine { start: Square, lines: &'static str },
}

impl Tours {
    /// The theorem that rules out every one of these tours, if one does. It takes constant time.
    ///
    /// `None` promises a tour, but for a few starts of 3x7 and 3x8, which [`find`](super::find)
    /// refutes by a search.
    ///
    /// ```
    /// use backtrail_problems::knight::Tours;
    ///
    /// let board = Tours::new(101, 101)?;
    /// assert_eq!(board.obstacle(), None);
    /// assert!(board.closed().obstacle().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn obstacle(&self) -> Option<Obstacle> {
        let of_ends = || match self.is_closed {
            true => self.against_closing(),
            false => self.against_starting_at(self.start?),
        };
        self.against_board().or_else(of_ends).map(Obstacle)
    }

    /// The boards with no tour at all.
    fn against_board(&self) -> Option<Reason> {
        let Self { rows, columns, .. } = *self;
        match (rows.min(columns), rows.max(columns)) {
            (1, 1) if !self.is_closed => None,
            (1, _) | (2, 2) => Some(Reason::NoMoves),
            (2, _) => Some(Reason::TwoWide),
            (3, 3) => Some(Reason::LoneCentre),
            (3, 5 | 6) | (4, 4) => Some(Reason::TooSmall { rows, columns }),
            _ => None,
        }
    }

    /// What remains of Schwenk's conditions, on a board that has an open tour.
    fn against_closing(&self) -> Option<Reason> {
        match (self.rows.min(self.columns), self.rows.max(self.columns)) {
            _ if self.is_odd() => Some(Reason::ClosedOnOdd),
            (4, _) | (_, 4) => Some(Reason::ClosedOnFourWide),
            (3, 8) => Some(Reason::ClosedOnShortThreeWide),
            _ => None,
        }
    }

    fn against_starting_at(&self, start: Square) -> Option<Reason> {
        let is_inner = |lines, line| lines == 4 && matches!(line, 1 | 2);
        if self.is_odd() && (start.row + start.column) % 2 == 1 {
            Some(Reason::RarerColour(start))
        } else if is_inner(self.rows, start.row) {
            Some(Reason::InnerLine { start, lines: "rows" })
        } else if is_inner(self.columns, start.column) {
            Some(Reason::InnerLine { start, lines: "columns" })
        } else {
            None
        }
    }

    fn is_odd(&self) -> bool {
        self.rows * self.columns % 2 == 1
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Reason::NoMoves => f.write_str("a knight cannot move on this board"),
            Reason::TwoWide => f.write_str(
                "on a board 2 squares wide, a knight reaches only every other line across it",
            ),
            Reason::LoneCentre => f.write_str("no move enters or leaves the centre of a 3x3 board"),
            Reason::TooSmall { rows, columns } => {
                write!(f, "a {rows}x{columns} board is too small for a tour")
            }
            Reason::ClosedOnOdd => f.write_str(
                "a knight changes colour with each move, \
                 so a closed tour needs an even number of squares",
            ),
            Reason::ClosedOnFourWide => {
                f.write_str("a board with a side of 4 has no closed tour (Schwenk's theorem)")
            }
            Reason::ClosedOnShortThreeWide => f.write_str(
                "a board 3 squares wide needs a length of 10 or more \
                 for a closed tour (Schwenk's theorem)",
            ),
            Reason::RarerColour(start) => write!(
                f,
                "a tour of an odd number of squares starts on the colour of the corners, \
                 and {start} has the other colour"
            ),
            Reason::InnerLine { start, lines } => write!(
                f,
                "a tour of a board with 4 {lines} starts in the first or the last of them, \
                 and {start} is in neither"
            ),
        }
    }
}
