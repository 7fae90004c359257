//! Rows of 0 and 1, as the options of an instance.

use crate::cover::matrix::{Item, PLAIN};
use crate::cover::{Builder, Error, Instance};
use crate::text::excerpt;

#[derive(Default)]
pub(super) struct Rows {
    builder: Builder,
    /// What a heading calls the columns.
    pub names: Vec<String>,
}

impl Rows {
    /// Adds a row that was written as `text`. The first one settles the number of columns.
    pub fn add(&mut self, cells: &[&str], text: &str, line: usize) -> Result<(), Error> {
        if self.builder.names().is_empty() {
            self.add_columns(cells.len());
        }
        let (found, expected) = (cells.len(), self.builder.names().len());
        for (cell, column) in cells.iter().zip(1..) {
            let unknown = || format!("{} in column {column} is not 0 or 1", excerpt(cell));
            if bit(cell).ok_or_else(|| Error::new(unknown()).at(line))? && found == expected {
                self.builder.add_numbered_entry(column, PLAIN);
            }
        }
        if found != expected || found == 0 {
            let expected = if expected == 0 { "some".to_owned() } else { expected.to_string() };
            let message = format!("the row has {found} values, expected {expected}");
            return Err(Error::new(message).at(line));
        }
        self.builder.end_option(text, Some(line))
    }

    pub fn build(self) -> Result<Instance, Error> {
        match self.builder.names() {
            [] => Err(Error::new("there is no row of 0 and 1")),
            _ => Ok(self.builder.build()),
        }
    }

    fn add_columns(&mut self, columns: usize) {
        if self.names.len() != columns {
            self.names = (1..=columns).map(|column| format!("column {column}")).collect();
        }
        for name in self.names.drain(..) {
            self.builder.add_item(name, Item { lower: 1, upper: 1, is_primary: true });
        }
    }
}

/// The value of a cell, as a person, a spreadsheet or NumPy writes it.
pub(super) fn bit(cell: &str) -> Option<bool> {
    match cell {
        "0" => Some(false),
        "1" => Some(true),
        _ if cell.eq_ignore_ascii_case("false") => Some(false),
        _ if cell.eq_ignore_ascii_case("true") => Some(true),
        _ if !cell.contains(['.', 'e', 'E']) => None,
        _ => [false, true].into_iter().find(|&bit| cell.parse() == Ok(f64::from(u8::from(bit)))),
    }
}
