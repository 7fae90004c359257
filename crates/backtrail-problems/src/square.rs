//! Squares of a rectangular board, and the two ways to type one.

use std::fmt;
use std::io::{self, Write};

use backtrail::Label;

use crate::{Error, Format};

/// Letters name this many files, from the left.
const LETTERS: usize = 26;

/// A square, counted from 0 at the top left. It displays as `ROW,COL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The row, from 0 at the top.
    pub row: usize,
    /// The column, from 0 at the left.
    pub column: usize,
}

impl Square {
    /// The square in this row and column.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// Reads a square of a board with this many rows and columns.
    ///
    /// The text is `ROW,COL`, or a file and a rank as in chess, where `a1` is the bottom left
    /// corner. A file is one letter of either case, so columns past the 26th need `ROW,COL`.
    ///
    /// ```
    /// use backtrail_problems::Square;
    ///
    /// assert_eq!(Square::parse("b4", 8, 8), Ok(Square::new(4, 1)));
    /// assert_eq!(Square::parse("4,1", 8, 8), Ok(Square::new(4, 1)));
    /// assert!(Square::parse("b9", 8, 8).is_err());
    /// ```
    pub fn parse(text: &str, rows: usize, columns: usize) -> Result<Self, Error> {
        let text = text.trim();
        let Some((row, column)) = coordinates(text, rows) else {
            return Err(Error::new(format!(
                "{text:?} is not a square: write ROW,COL, counted from 0 at the top left, \
                 or one letter and a rank, such as b4"
            )));
        };
        match (usize::try_from(row), usize::try_from(column)) {
            (Ok(row), Ok(column)) if row < rows && column < columns => Ok(Self { row, column }),
            _ => Err(off_board(text, rows, columns)),
        }
    }

    pub(crate) fn pair(self) -> (usize, usize) {
        (self.row, self.column)
    }

    /// What a trace calls it, on a chessboard of this size.
    pub(crate) fn label(self, rows: usize, columns: usize) -> Label {
        let file = (b'a'..=b'z').nth(self.column).filter(|_| columns <= LETTERS).map(char::from);
        Label::at(
            self.pair(),
            file.map_or_else(|| self.to_string(), |file| format!("{file}{}", rows - self.row)),
        )
    }

    /// The mirror image in the main diagonal.
    pub(crate) fn transposed(self) -> Self {
        Self::new(self.column, self.row)
    }

    /// Writes `[0,1]` as JSON, and `"0,1"` as CSV.
    pub(crate) fn write(self, format: Format, out: &mut impl Write) -> io::Result<()> {
        let [open, close] = if format.is_json() { [b"[", b"]"] } else { [b"\""; 2] };
        out.write_all(open)?;
        out.write_all(itoa::Buffer::new().format(self.row).as_bytes())?;
        out.write_all(b",")?;
        out.write_all(itoa::Buffer::new().format(self.column).as_bytes())?;
        out.write_all(close)
    }

    /// Names the square in both notations, as a message cannot know which one its reader typed.
    pub(crate) fn name(self, rows: usize) -> String {
        if self.column < LETTERS {
            format!("{}{} ({self})", char::from(b'a' + self.column as u8), rows - self.row)
        } else {
            format!("({self})")
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", self.row, self.column)
    }
}

/// The row and column that `text` spells, which may be off the board on any side.
fn coordinates(text: &str, rows: usize) -> Option<(i128, i128)> {
    if let Some((row, column)) = text.split_once(',') {
        return Some((row.trim().parse().ok()?, column.trim().parse().ok()?));
    }
    let file = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
    let rank: u64 = text[1..].parse().ok()?;
    Some((rows as i128 - i128::from(rank), i128::from(file - b'a')))
}

pub(crate) fn off_board(text: &str, rows: usize, columns: usize) -> Error {
    let error = format!("{text} is off the {rows}x{columns} board");
    if rows == 0 || columns == 0 {
        return Error::new(format!("{error}, which has no squares"));
    }
    let [first, last] = [Square::new(0, 0), Square::new(rows - 1, columns - 1)];
    Error::new(format!("{error}, which runs from {} to {}", first.name(rows), last.name(rows)))
}

/// Writes a tour or a path as JSON or CSV.
pub(crate) fn write_list(
    format: Format,
    squares: impl Iterator<Item = Square>,
    out: &mut impl Write,
) -> io::Result<()> {
    let [open, close] = format.brackets();
    out.write_all(open)?;
    for (place, square) in squares.enumerate() {
        if place > 0 {
            out.write_all(b",")?;
        }
        square.write(format, out)?;
    }
    out.write_all(close)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rank_one_is_the_bottom_row_of_any_board() {
        assert_eq!(Square::parse("a1", 5, 3), Ok(Square::new(4, 0)));
        assert_eq!(Square::parse("Z100", 100, 100), Ok(Square::new(0, 25)));
        assert_eq!(Square::parse(" 4, 2 ", 5, 3), Ok(Square::new(4, 2)));
    }

    #[test]
    fn a_square_off_the_board_is_told_where_the_board_ends() {
        for text in ["a0", "a9", "i1", "8,0", "0,8", "-1,0", "99999999999999999999,0"] {
            assert_eq!(
                Square::parse(text, 8, 8).unwrap_err().to_string(),
                format!("{text} is off the 8x8 board, which runs from a8 (0,0) to h1 (7,7)")
            );
        }
        assert!(Square::parse("0,0", 0, 0).unwrap_err().to_string().ends_with("no squares"));
    }

    #[test]
    fn other_text_is_not_a_square() {
        for text in ["", "b", "4", "4b", "aa1", "b4,d5", "1,2,3", "1.5,2", "é4"] {
            assert!(Square::parse(text, 30, 30).unwrap_err().to_string().contains("not a square"));
        }
    }
}
