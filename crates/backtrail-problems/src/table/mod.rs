//! One reader for tables of cells, as people, spreadsheets and programs write them.
//!
//! 1. Lines end in LF, CRLF or CR. Cells are parted by tabs, semicolons, commas, bars or spaces:
//!    by what a first line such as `sep=;` says, or else by what most lines of values use.
//! 2. Empty rows, ruled lines, `#` comments and empty columns at either side are left out.
//! 3. So is a line of words that has not the shape of a row: a title, or a remark.
//! 4. One or two numbers above the table are its size, and must be right.
//! 5. The first row is a heading if it is mostly names, or counts the columns.
//! 6. The first column holds labels if it is mostly names, counts the rows, or is under the
//!    heading's empty corner.
//! 7. Where a heading or labels could as well be values, the table is refused until [`Options`]
//!    settles it. Whatever else is left out without certainty gets a [`Note`].
//!
//! Every row of the result has the same length. Whether each cell is a value is the caller's to check.
//! A model's tables have columns of text, where any line may be a row, and follow `named.rs` instead.
//!
//! ```
//! use backtrail_problems::table::{Options, Table, Values};
//!
//! let bits = Values::new(&|cell| cell == "0" || cell == "1");
//! let table = Table::read("Shifts\n\n;early;late\nAnn;1;0\nBob;0;1\n", bits, Options::default())?;
//! assert_eq!(table.heading(), Some(vec!["early", "late"]));
//! let row = table.rows().last().unwrap();
//! assert_eq!((row.line, row.label, row.cells), (5, Some("Bob"), vec!["0", "1"]));
//! # Ok::<(), backtrail_problems::Error>(())
//! ```

mod body;
mod cells;
mod named;
mod names;
mod records;
mod separator;

use std::ops::Range;

pub(crate) use self::body::wrong_length;
pub(crate) use self::cells::{Cell, whole_if_all_are};
pub(crate) use self::named::NamedColumns;
pub(crate) use self::names::{counts_up, unclear_heading, unclear_labels};
use self::records::{Record, Records};
pub(crate) use self::separator::{SAMPLE, SEPARATORS, declared as declared_separator, splits};
use crate::Error;
use crate::text::characters;

/// A warning about something that was left out. Like an error, it has a message and a line.
pub type Note = Error;

/// What the user has settled. `None` leaves it to the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Whether the first row names the columns.
    pub heading: Option<bool>,
    /// Whether the first column names the rows.
    pub labels: Option<bool>,
}

/// What the cells of a table hold, which tells them from the words around them.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    is_value: &'a dyn Fn(&str) -> bool,
    may_be_packed: bool,
    may_be_empty: bool,
}

impl<'a> Values<'a> {
    /// The cells that pass a test. It sees no quotes, no padding and no empty cell.
    pub fn new(is_value: &'a dyn Fn(&str) -> bool) -> Self {
        Self { is_value, may_be_packed: false, may_be_empty: false }
    }

    /// Also reads rows with nothing between their cells, such as `00101`.
    #[must_use]
    pub fn or_packed(self) -> Self {
        Self { may_be_packed: true, ..self }
    }

    /// An empty cell means something, so a label with nothing beside it is a row.
    #[must_use]
    pub fn or_empty(self) -> Self {
        Self { may_be_empty: true, ..self }
    }

    fn has(self, cell: &str) -> bool {
        !cell.is_empty() && (self.is_value)(cell)
    }

    /// Whether a cell is several values with nothing between them, give or take a slip.
    fn is_packed(self, cell: &str) -> bool {
        if !self.may_be_packed || cell.len() < 2 || self.has(cell) {
            return false;
        }
        let values = characters(cell).filter(|symbol| self.has(symbol)).count();
        // The letter O is the commonest slip for a zero.
        values > 0 && 2 * (values + cell.matches('O').count()) > cell.chars().count()
    }
}

/// A rectangle of one or more cells, with the names of its columns and rows.
pub struct Table<'a> {
    records: Records,
    heading: Option<Vec<String>>,
    rows: Vec<Record<'a>>,
    /// The fields of a row that are cells. A label is just before them.
    columns: Range<usize>,
    has_labels: bool,
    notes: Vec<Note>,
}

/// A row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row<'a> {
    /// Where it starts, from 1.
    pub line: usize,
    /// The row as it was written: a slice of the text that was read.
    pub text: &'a str,
    /// Its name, if the table has labels.
    pub label: Option<&'a str>,
    /// Its cells, without quotes and padding. Some may be empty.
    pub cells: Vec<&'a str>,
}

impl<'a> Table<'a> {
    /// Reads the one table in `text`.
    pub fn read(text: &'a str, values: Values, options: Options) -> Result<Self, Error> {
        let (records, rows) = Records::split(text, values);
        body::find(records, rows, values, options)
    }

    /// The number of cells in each row.
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// The name of each column, if there is a heading.
    pub fn heading(&self) -> Option<Vec<&str>> {
        Some(self.heading.as_ref()?.iter().map(String::as_str).collect())
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.rows.iter().map(|row| Row {
            line: row.line,
            text: row.text,
            label: self.has_labels.then(|| self.records.cell(row, self.columns.start - 1)),
            cells: self.columns.clone().map(|column| self.records.cell(row, column)).collect(),
        })
    }

    /// What a front end should print as warnings.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }
}
