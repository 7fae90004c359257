//! Reading instances: Knuth's DLX format, and matrices of 0 and 1.

mod csv;
mod dlx;
mod json;
mod rows;

use super::{Error, Instance};

impl Instance {
    /// Reads the format of Knuth's DLX programs: a line of items, and then an option on each line.
    pub fn from_dlx(text: &str) -> Result<Self, Error> {
        dlx::read(without_mark(text))
    }

    /// Reads a table of 0 and 1, with a column for each item and a row for each option.
    pub fn from_csv(text: &str) -> Result<Self, Error> {
        csv::read(without_mark(text))
    }

    /// Reads the same from a JSON array of rows.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        json::read(without_mark(text))
    }
}

fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The lines that are not blank, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.split(line_end(text)).map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty())
}

fn line_end(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}
