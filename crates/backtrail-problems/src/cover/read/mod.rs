//! Reading instances: Knuth's DLX format, and matrices of 0 and 1.

mod dlx;
mod json;
mod rows;
mod table;

use super::{Error, Instance};
use crate::table::Options;
use crate::text::without_bom;

impl Instance {
    /// Reads the format of Knuth's DLX programs: a line of items, and then an option on each line.
    pub fn from_dlx(text: &str) -> Result<Self, Error> {
        dlx::read(text)
    }

    /// Reads a table of 0 and 1, with a column for each item and a row for each option.
    /// The `options` say whether it has a heading or labels.
    pub fn from_table(text: &str, options: Options) -> Result<Self, Error> {
        table::read(text, options)
    }

    /// Reads the same from a JSON array of rows.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        json::read(without_bom(text))
    }
}
