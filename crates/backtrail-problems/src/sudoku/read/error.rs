//! What can be wrong with the text of a puzzle.

use super::split::PIECE_LIMIT;

use crate::Error;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("the grid has {found} cells, expected {expected}")]
    Cells { found: usize, expected: usize },
    #[error("the row has {found} cells, expected {expected}")]
    Row { found: usize, expected: usize },
    #[error("the grid has {found} {}, expected {expected}", rows(*.found))]
    Rows { found: usize, expected: usize },
    #[error(
        "a row is missing or extra between here and line {last}; \
         put a blank line or a title after each grid to find it"
    )]
    Shifted { last: u64 },
    #[error(
        "the line has {} cells, but its neighbour has {}; \
         if it is a {side}x{side} puzzle, write it as a grid", .side * .side, .larger * .larger
    )]
    Smaller { side: usize, larger: usize },
    #[error(
        "empty rows or columns leave the grid's edges unclear: remove them, or write . for a blank"
    )]
    Margins,
    #[error(
        "this row could number the columns or hold values: choose with --heading or --no-heading"
    )]
    AmbiguousHeading,
    #[error(
        "the first column could number the rows or hold values: choose with --labels or --no-labels"
    )]
    AmbiguousLabels,
    #[error("these are pencil marks, which cannot be read: write one value or blank for each cell")]
    PencilMarks,
    #[error("a row cannot have {0} cells: the side must be from 4 to 25, and not a prime")]
    Side(usize),
    #[error("the value {value} is out of range for a {side}x{side} grid")]
    Range { value: u8, side: usize },
    #[error(
        "{symbol:?} is not a value of a {side}x{side} grid; if it is, list them with --alphabet"
    )]
    Symbol { symbol: char, side: usize },
    #[error("a cell holds something that is neither a value nor a blank")]
    Unreadable,
    #[error("# starts a comment, so it cannot be a blank: write . or 0")]
    HashAsBlank,
    #[error("a spreadsheet turned the puzzle into a rounded number: format its column as text")]
    Spreadsheet,
    #[error("the alphabet has too few symbols for a {0}x{0} grid")]
    ShortAlphabet(usize),
    #[error(
        "0 could be a value of this {side}x{side} grid or a blank: \
         choose with --alphabet 0{} or --alphabet {symbols}",
        .symbols.split_at(*.side - 1).0
    )]
    AmbiguousZero { side: usize, symbols: String },
    #[error("0 could be a value or a blank: number the values from 1, and use one kind of blank")]
    NumbersFromZero,
    #[error("these could be 16 puzzles of 4x4 or one of 16x16: choose with --box 2x2 or --box 4x4")]
    AmbiguousSize,
    #[error("the line goes on for over {} KB without a puzzle", PIECE_LIMIT / 1024)]
    LongLine,
    #[error("the line has control characters, so it is not text")]
    Binary,
    #[error("the input is not text, so the rest of it was not read")]
    MostlyBinary,
    #[error("there is no puzzle")]
    NoPuzzle,
    #[error("there is more than one puzzle")]
    SecondPuzzle,
}

impl Fault {
    pub(super) fn at(self, line: u64) -> Error {
        Error::new(self.to_string()).at(line as usize)
    }
}

fn rows(count: usize) -> &'static str {
    if count == 1 { "row" } else { "rows" }
}
