//! A model's tables, from CSV or JSON.

mod json;

use std::path::Path;

use crate::model::{DataTable, Error, Row};
use crate::table::{NamedColumns, Note};
use crate::{Format, file};

/// How the files of Excel and LibreOffice start: as a ZIP archive, or as the older `.xls`.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

impl DataTable {
    /// Reads CSV or JSON, and returns its warnings too. Messages call the text `source`.
    pub fn read(source: &str, text: &str) -> Result<(Self, Vec<Note>), Error> {
        let text = crate::text::without_bom(text);
        let composed = crate::text::composed(text);
        let text = composed.as_deref().unwrap_or(text);
        let read = if is_json(source, text) { json::read } else { read_csv };
        let (table, notes) = read(source, text).map_err(|error| error.in_file(source))?;
        Ok((table, notes.into_iter().map(|note| note.in_file(source)).collect()))
    }

    /// The same for a file, which messages call `source`.
    pub(super) fn load(source: &str, path: &Path) -> Result<(Self, Vec<Note>), Error> {
        let bytes = file::read_bytes(path)?;
        if WORKBOOKS.iter().any(|start| bytes.starts_with(start)) {
            let why = "this is a workbook or an archive; save the sheet as CSV (UTF-8)";
            return Err(Error::new(why).in_file(source));
        }
        Self::read(source, &file::decode(&bytes).map_err(|error| error.in_file(source))?)
    }
}

fn is_json(source: &str, text: &str) -> bool {
    let mut marks = text.chars().filter(|mark| !mark.is_whitespace());
    Format::of_file(Path::new(source)) == Some(Format::Json)
        || matches!(
            (marks.next(), marks.next()),
            (Some('{'), Some('"')) | (Some('['), Some('{' | ']'))
        )
}

fn read_csv(source: &str, text: &str) -> Result<(DataTable, Vec<Note>), Error> {
    let NamedColumns { names, lines, columns, notes } = NamedColumns::read(text)?;
    let mut columns: Vec<_> = columns.into_iter().map(Vec::into_iter).collect();
    let row = |line| Row { line, cells: columns.iter_mut().flat_map(Iterator::next).collect() };
    Ok((DataTable::new(source, names, lines.into_iter().map(row).collect()), notes))
}
