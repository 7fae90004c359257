//! A matrix as a table, which may have a title, a heading and a column of labels.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::rows::{Rows, bit, characters};
use crate::cover::{Error, Instance};

/// `0,1,2` may be values with a slip in them, but `0,1,2,3` numbers rows or columns.
const PAST_A_SLIP: usize = 3;

const LABEL_HEADINGS: [&str; 5] = ["", "id", "index", "row", "option"];

pub(super) fn read(text: &str) -> Result<Instance, Error> {
    let table = Table::new(text);
    let mut heading = Vec::new();
    let above =
        table.records().take_while(|record| is_heading(&record.cells())).inspect(|record| {
            heading = record.cells().into_iter().map(str::to_owned).collect();
        });
    let above = above.count();
    let body = || table.records().skip(above);

    // Labels, and the empty columns before them, are no part of the matrix.
    let mut margin = body().map(|record| record.indent()).min().unwrap_or(0);
    let is_unnamed =
        heading.get(margin).is_some_and(|name| LABEL_HEADINGS.contains(&&*name.to_lowercase()));
    let firsts: Vec<_> = body().map(|record| record.cells()[margin].to_owned()).collect();
    let is_label = |cell: &String| !is_number(cell) && bit(cell).is_none();
    let has_labels =
        is_unnamed || firsts.iter().all(is_label) || is_numbering(&firsts, PAST_A_SLIP);
    margin += usize::from(has_labels && body().all(|record| record.cells().len() > margin + 1));

    let mut rows = Rows::default();
    rows.names = heading.split_off(margin.min(heading.len()));
    let is_packed = body().all(|record| record.cells().len() == margin + 1);
    for record in body() {
        let cells = record.cells().split_off(margin);
        let cells = if is_packed && bit(cells[0]).is_none() { characters(cells[0]) } else { cells };
        rows.add(&cells, record.text, record.line)?;
    }
    rows.build()
}

struct Table<'a> {
    text: &'a str,
    separator: u8,
}

struct Record<'a> {
    fields: StringRecord,
    is_spaced: bool,
    text: &'a str,
    line: usize,
}

impl<'a> Table<'a> {
    /// The last row of values tells the separator, as a title or a footer may hold any.
    fn new(text: &'a str) -> Self {
        let is_values =
            |line: &&str| line.split(['\t', ';', ',', ' ', '"']).filter_map(bit).count() > 1;
        let lines = || super::lines(text).map(|(line, _)| line);
        let last = lines().filter(is_values).last().or_else(|| lines().last()).unwrap_or_default();
        let separator = b"\t;,".iter().copied().find(|&mark| last.as_bytes().contains(&mark));
        Self { text, separator: separator.unwrap_or(b' ') }
    }

    /// The rows that hold something.
    fn records(&self) -> impl Iterator<Item = Record<'a>> {
        let mut reader = ReaderBuilder::new();
        reader.has_headers(false).flexible(true).trim(Trim::All).delimiter(self.separator);
        let (text, is_spaced) = (self.text, self.separator == b' ');
        let mut reader = reader.from_reader(text.as_bytes());
        let (line_end, mut line, mut counted) = (super::line_end(text), 1, 0);
        let records = std::iter::from_fn(move || {
            let (start, mut fields) = (reader.position().byte() as usize, StringRecord::new());
            // Text in memory, with rows of any length, gives the reader nothing to fail on.
            reader.read_record(&mut fields).unwrap_or(false).then_some(())?;
            let row = text[start..reader.position().byte() as usize].trim();
            let start = row.as_ptr().addr() - text.as_ptr().addr();
            line += text[std::mem::replace(&mut counted, start)..start].matches(line_end).count();
            Some(Record { fields, is_spaced, text: row, line })
        });
        records.filter(|record| !record.cells().is_empty())
    }
}

impl Record<'_> {
    /// Its cells, without the empty ones at the end.
    fn cells(&self) -> Vec<&str> {
        let is_cell = |field: &&str| !(self.is_spaced && field.is_empty());
        let mut cells: Vec<_> = self.fields.iter().filter(is_cell).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells
    }

    fn indent(&self) -> usize {
        self.cells().iter().take_while(|cell| cell.is_empty()).count()
    }
}

/// Whether a row is mostly words, or numbers the columns. A row with a slip in it is neither.
fn is_heading(cells: &[&str]) -> bool {
    let is_after_corner = cells[0].is_empty();
    let cells: Vec<_> = cells.iter().filter(|cell| !cell.is_empty()).collect();
    let is_value = |cell: &str| {
        let digits = cell.matches(['0', '1']).count();
        // The letter O is the commonest slip for a zero.
        let is_mistyped = cell.chars().all(|character| "01Oo".contains(character));
        bit(cell).is_some()
            || is_number(cell)
            || is_mistyped
            || (digits > 2 && 2 * digits > cell.len())
    };
    let values = cells.iter().filter(|cell| is_value(cell)).count();
    2 * values < cells.len() || is_numbering(&cells, if is_after_corner { 2 } else { PAST_A_SLIP })
}

/// Whether cells count up from 0 or 1, and get as far as `least_last`.
fn is_numbering(cells: &[impl AsRef<str>], least_last: usize) -> bool {
    let counts_from = |first: usize| {
        cells.iter().zip(first..).all(|(cell, number)| cell.as_ref() == number.to_string())
    };
    (0..2).any(|first| first + cells.len() > least_last && counts_from(first))
}

fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok()
}
