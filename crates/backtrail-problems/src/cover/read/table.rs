//! A matrix as a table, which may have a title, a heading and a column of labels.

use super::rows::{Rows, bit};
use crate::cover::{Error, Instance};
use crate::table::{Options, Table, Values};

impl Instance {
    /// Reads a table of 0 and 1, with a column for each item and a row for each option.
    /// The `options` say whether it has a heading or labels.
    pub fn from_table(text: &str, options: Options) -> Result<Self, Error> {
        let is_value = |cell: &str| bit(cell).is_some();
        let table = Table::read(text, Values::new(&is_value).or_packed().or_empty(), options)?;
        // Among zeros, an empty cell is more likely a value that is missing.
        let has_zeros =
            table.rows().any(|row| row.cells.iter().any(|cell| bit(cell) == Some(false)));

        let mut rows = Rows::default();
        rows.names = table.heading().into_iter().flatten().map(str::to_owned).collect();
        for mut row in table.rows() {
            for (cell, column) in row.cells.iter_mut().zip(1..).filter(|(cell, _)| cell.is_empty())
            {
                if has_zeros {
                    let message =
                        format!("column {column} is empty, though other cells say 0; fill it in");
                    return Err(Error::new(message).at(row.line));
                }
                *cell = "0";
            }
            rows.add(&row.cells, row.text, row.line)?;
        }
        Ok(Instance { notes: table.notes().to_vec(), ..rows.build()? })
    }
}
