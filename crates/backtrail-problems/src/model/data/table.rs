//! A table of data, which remembers where its cells came from.

use crate::model::Value;
use crate::model::error::quoted;

/// Rows of named cells.
#[derive(Clone, Debug, PartialEq)]
pub struct DataTable {
    source: String,
    columns: Vec<String>,
    rows: Vec<Row>,
}

/// One row of a [`DataTable`].
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The number by which messages call it.
    pub line: usize,
    /// One for each column. `None` is a missing cell, and so is any past the end.
    pub cells: Vec<Option<Value>>,
}

impl DataTable {
    /// A table whose messages call it `source`, such as the name of its file.
    pub fn new(source: &str, columns: Vec<String>, mut rows: Vec<Row>) -> Self {
        rows.iter_mut().for_each(|row| row.cells.resize(columns.len(), None));
        Self { source: source.to_owned(), columns, rows }
    }

    /// Where it came from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The names of its columns.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Its rows.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Names a cell in a message.
    pub fn place(&self, row: usize, column: usize) -> String {
        let (line, name) = (self.rows[row].line, quoted(&self.columns[column]));
        format!("{}, row {line}, column {name}", self.source)
    }
}
