//! Text into records: the fields of each line that holds something.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};

use super::Values;
use super::separator::{self, SAMPLE, SEPARATORS};
use crate::text::{characters, without_bom};

/// The fields of all records, end to end, so that a cell costs no allocation.
pub(super) struct Records {
    pub(super) is_spaced: bool,
    fields: StringRecord,
}

#[derive(Clone)]
pub(super) struct Record<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
    fields: Range<usize>,
    /// The columns from its first filled cell to its last.
    pub(super) span: Range<usize>,
    pub(super) filled: usize,
    pub(super) values: usize,
}

impl Records {
    pub(super) fn split<'a>(text: &'a str, values: Values) -> (Self, Vec<Record<'a>>) {
        let text = without_bom(text);
        let (separator, text) =
            separator::declared(text).unwrap_or_else(|| (separator::commonest(text, values), text));
        let (mut this, mut records) = Self::split_at(text, separator, values);
        let sample = || records.iter().take(SAMPLE);
        let packed = sample().filter(|record| this.is_packed(record, values)).count();
        if packed > sample().filter(|record| record.values > 1).count() {
            records = records.into_iter().map(|record| this.unpack(record, values)).collect();
        }
        (this, records)
    }

    /// The same, where the separator is known.
    pub(super) fn split_at<'a>(
        text: &'a str,
        separator: u8,
        values: Values,
    ) -> (Self, Vec<Record<'a>>) {
        let mut this = Self { is_spaced: separator == b' ', fields: StringRecord::new() };
        let records = this.read(text, separator, values);
        (this, records)
    }

    /// A record's field, which is empty past its end.
    pub(super) fn cell(&self, record: &Record, column: usize) -> &str {
        record.fields.clone().nth(column).map_or("", |index| &self.fields[index])
    }

    /// A record's fields, from the first that is filled to the last.
    pub(super) fn cells(&self, record: &Record) -> Vec<&str> {
        record.span.clone().map(|column| self.cell(record, column)).collect()
    }

    fn read<'a>(&mut self, text: &'a str, separator: u8, values: Values) -> Vec<Record<'a>> {
        let is_spaced = self.is_spaced;
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator);
        let mut reader = builder.from_reader(text.as_bytes());
        let (mut records, mut fields) = (Vec::new(), StringRecord::new());
        let (mut line, mut counted, mut end) = (1, 0, 0);
        // Text in memory, with rows of any length, gives the reader nothing to fail on.
        while reader.read_record(&mut fields).unwrap_or(false) {
            let start = text.len() - text[end..].trim_start_matches(['\r', '\n']).len();
            end = reader.position().byte() as usize;
            let passed = &text[counted..start];
            line += passed.matches(['\r', '\n']).count() - passed.matches("\r\n").count();
            counted = start;
            let cells = fields.iter().flat_map(|field| field.split(|c| is_spaced && c == '\t'));
            let cells = cells.map(|cell| cell.trim_start_matches('\u{feff}').trim());
            let cells = cells.filter(|cell| !(is_spaced && cell.is_empty()));
            let record = self.add(line, text[start..end].trim(), cells, values);
            if record.filled > 0 {
                records.push(record);
            }
        }
        records
    }

    fn add<'a, 'c>(
        &mut self,
        line: usize,
        text: &'a str,
        cells: impl Iterator<Item = &'c str>,
        values: Values,
    ) -> Record<'a> {
        let fields = self.fields.len()..self.fields.len();
        let mut record = Record { line, text, fields, span: 0..0, filled: 0, values: 0 };
        for (column, cell) in cells.enumerate() {
            self.fields.push_field(cell);
            record.fields.end += 1;
            if !cell.is_empty() {
                let start = if record.filled == 0 { column } else { record.span.start };
                record.span = start..column + 1;
                record.filled += 1;
                record.values += usize::from(values.has(cell));
            }
        }
        record
    }

    /// Whether a record is a packed row, perhaps after a label.
    fn is_packed(&self, record: &Record, values: Values) -> bool {
        let is_packed = |cell: &str| values.is_packed(cell) && !cell.contains(SEPARATORS);
        match self.cells(record)[..] {
            [row] => is_packed(row),
            [label, row] => is_packed(row) && (!is_packed(label) || label.len() < row.len()),
            _ => false,
        }
    }

    fn unpack<'a>(&mut self, record: Record<'a>, values: Values) -> Record<'a> {
        if !self.is_packed(&record, values) {
            return record;
        }
        let mut cells: Vec<_> =
            (0..record.span.end).map(|column| self.cell(&record, column).to_owned()).collect();
        let row = cells.pop().unwrap_or_default();
        let cells = cells.iter().map(String::as_str).chain(characters(&row));
        self.add(record.line, record.text, cells, values)
    }
}

impl Record<'_> {
    /// The number of its fields, empty or not.
    pub(super) fn len(&self) -> usize {
        self.fields.len()
    }

    /// Whether at least half of its cells are values, apart from one that may be a label.
    pub(super) fn has_values(&self) -> bool {
        self.values > 0 && 2 * self.values + 1 >= self.filled
    }
}
