//! The theorems that rule tours out without a search.

use super::Tours;
use crate::Square;

impl Tours {
    /// Why there is no such tour, in plain words, if a theorem says so. It takes constant time.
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
    pub fn obstacle(&self) -> Option<String> {
        let of_ends = || match self.is_closed {
            true => self.against_closing(),
            false => self.against_starting_at(self.start?),
        };
        self.against_board().or_else(of_ends)
    }

    /// The boards with no tour at all.
    fn against_board(&self) -> Option<String> {
        let Self { rows, columns, .. } = *self;
        Some(match (rows.min(columns), rows.max(columns)) {
            (1, 1) if !self.is_closed => return None,
            (1, _) | (2, 2) => "a knight cannot move on this board".into(),
            (2, _) => {
                "on a board 2 squares wide, a knight reaches only every other line across it".into()
            }
            (3, 3) => "no move enters or leaves the centre of a 3x3 board".into(),
            (3, 5 | 6) | (4, 4) => format!("a {rows}x{columns} board is too small for a tour"),
            _ => return None,
        })
    }

    /// What remains of Schwenk's conditions, on a board that has an open tour.
    fn against_closing(&self) -> Option<String> {
        let reason = match (self.rows.min(self.columns), self.rows.max(self.columns)) {
            _ if self.is_odd() => {
                "a knight changes colour with each move, \
                 so a closed tour needs an even number of squares"
            }
            (4, _) | (_, 4) => "a board with a side of 4 has no closed tour (Schwenk's theorem)",
            (3, 8) => {
                "a board 3 squares wide needs a length of 10 or more \
                 for a closed tour (Schwenk's theorem)"
            }
            _ => return None,
        };
        Some(reason.into())
    }

    fn against_starting_at(&self, start: Square) -> Option<String> {
        if self.is_odd() && (start.row + start.column) % 2 == 1 {
            return Some(format!(
                "a tour of an odd number of squares starts on the colour of the corners, \
                 and {start} has the other colour"
            ));
        }
        let lines = match ((self.rows, start.row), (self.columns, start.column)) {
            ((4, 1 | 2), _) => "rows",
            (_, (4, 1 | 2)) => "columns",
            _ => return None,
        };
        Some(format!(
            "a tour of a board with 4 {lines} starts in the first or the last of them, \
             and {start} is in neither"
        ))
    }

    fn is_odd(&self) -> bool {
        self.rows * self.columns % 2 == 1
    }
}
