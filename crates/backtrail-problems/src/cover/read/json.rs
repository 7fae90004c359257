//! A matrix as a JSON array of rows. A row is an array, or a string such as `"00010"`.

use serde_json::value::RawValue;

use super::rows::Rows;
use crate::cover::{Error, Instance};
use crate::text::characters;

const SHAPE: &str = "expected an array of rows, such as [[0,1],[1,0]]";

impl Instance {
    /// Reads a matrix of 0 and 1 from a JSON array of rows.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let text = crate::text::without_bom(text);
        let raw_rows: Vec<&RawValue> = serde_json::from_str(text).map_err(|error| {
            let message =
                if error.is_data() { SHAPE.to_owned() } else { format!("bad JSON: {error}") };
            Error::new(message).at(error.line())
        })?;
        let (mut rows, mut line, mut counted) = (Rows::default(), 1, 0);
        for row in raw_rows.into_iter().map(RawValue::get) {
            let start = row.as_ptr().addr() - text.as_ptr().addr();
            line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
            let cells: Vec<_> = if let Ok(cells) = serde_json::from_str::<Vec<&RawValue>>(row) {
                cells.into_iter().map(|cell| cell.get().trim_matches('"')).collect()
            } else {
                characters(serde_json::from_str(row).map_err(|_| Error::new(SHAPE).at(line))?)
                    .collect()
            };
            let on_one_line: String = row.trim_matches('"').lines().map(str::trim).collect();
            rows.add(&cells, &on_one_line, line)?;
        }
        rows.build()
    }
}
