//! A square of a board, as Python gives it.

use backtrail_problems::Square;
use pyo3::prelude::*;

use crate::errors::explained;

/// A name such as `"b4"`, or a row and a column.
#[derive(FromPyObject)]
pub enum Place {
    Name(String),
    Pair(usize, usize),
}

impl Place {
    pub fn on(&self, rows: usize, columns: usize) -> PyResult<Square> {
        match self {
            Self::Name(name) => Square::parse(name, rows, columns),
            Self::Pair(row, column) => Square::parse(&format!("{row},{column}"), rows, columns),
        }
        .map_err(explained)
    }
}
