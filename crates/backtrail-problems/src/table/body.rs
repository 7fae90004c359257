//! Records into a table: which are its rows, and which fields are its cells.

use std::collections::BTreeMap;
use std::ops::Range;

use super::names::{self, Verdict, unclear_heading, unclear_labels};
use super::records::{Record, Records};
use super::{Note, Options, SEPARATORS, Table, Values};
use crate::Error;

const MOST_NOTES: usize = 10;

/// These start with `#`, and are no comments.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

struct Finder<'r> {
    records: &'r Records,
    values: Values<'r>,
    options: Options,
    /// The columns that the rows of values fill.
    span: Range<usize>,
    /// The commonest number of fields in those rows.
    length: usize,
    notes: Vec<Note>,
}

pub(super) fn find<'a>(
    records: Records,
    mut rows: Vec<Record<'a>>,
    values: Values,
    options: Options,
) -> Result<Table<'a>, Error> {
    let mut finder =
        Finder { records: &records, values, options, span: 0..0, length: 0, notes: Vec::new() };
    let comments: Vec<_> = rows.extract_if(.., |row| finder.is_comment(row)).collect();
    rows.retain(|row| !is_ruled(row));
    finder.measure(&rows);
    let (size, heading) = finder.take_top(&mut rows)?;
    let has_labels = finder.has_labels(&rows, heading.as_ref())?;
    finder.drop_remarks(&mut rows, has_labels);
    finder.check_comments(&comments, has_labels || rows.is_empty())?;
    let columns = finder.columns(&rows, heading.as_ref(), has_labels)?;
    if let Some(size) = size {
        finder.check_size(&size, rows.len(), columns.len())?;
    }
    let heading = heading.map(|heading| {
        let shift = usize::from(finder.lacks_corner(&heading) && has_labels);
        columns.clone().map(|column| records.cell(&heading, column - shift).to_owned()).collect()
    });
    let mut notes = finder.notes;
    notes.sort_by_key(Note::line);
    if notes.len() > MOST_NOTES {
        let more = notes.drain(MOST_NOTES - 1..).count();
        notes.push(Note::new(format!("{more} more lines were left out")));
    }
    Ok(Table { records, heading, rows, columns, has_labels, notes })
}

pub(crate) fn wrong_length(found: usize, expected: usize, line: usize) -> Error {
    Error::new(format!("the row has {found} cells, expected {expected}")).at(line)
}

/// Whether a record is a line such as `-----` or Markdown's `|---|:--|`, or a code fence.
pub(super) fn is_ruled(record: &Record) -> bool {
    let is_stroke = |mark| "-=+:".contains(mark) || SEPARATORS.contains(&mark);
    let is_rule = record.text.chars().all(is_stroke)
        && (record.text.contains("--") || record.text.contains("=="));
    record.values == 0 && (is_rule || record.text.starts_with("```"))
}

impl Finder<'_> {
    fn is_comment(&self, record: &Record) -> bool {
        let is_corner = self.records.cell(record, 0) == "#" && !self.records.is_spaced;
        let is_error = SPREADSHEET_ERRORS.contains(&self.records.cell(record, 0));
        let is_cell = self.values.has("#") || is_error || (is_corner && record.filled > 1);
        record.text.starts_with('#') && !is_cell
    }

    fn measure(&mut self, rows: &[Record]) {
        let has_values = rows.iter().any(Record::has_values);
        let rows = || rows.iter().filter(|row| row.has_values() || !has_values);
        let mut votes = BTreeMap::new();
        for row in rows() {
            *votes.entry(row.len()).or_insert(0) += 1 + row.values;
        }
        self.length = votes.into_iter().max_by_key(|&(_, votes)| votes).map_or(0, |vote| vote.0);
        let spans = || rows().filter(|row| row.len() == self.length).map(|row| &row.span);
        let start = spans().map(|span| span.start).min().unwrap_or(0);
        self.span = start..spans().map(|span| span.end).max().unwrap_or(0);
    }

    /// Whether a record is words, and neither a row with a slip nor one with another separator.
    fn is_prose(&self, record: &Record) -> bool {
        let words = record.text.split(|c: char| SEPARATORS.contains(&c) || c.is_whitespace());
        let words: Vec<_> = words.map(|w| w.trim_matches('"')).filter(|w| !w.is_empty()).collect();
        let is_value =
            |word: &&&str| self.values.has(word) || (word.len() > 2 && self.values.is_packed(word));
        let values = words.iter().filter(is_value).count();
        let starts_with_value = words.first().is_some_and(|word| is_value(&word));
        let is_row = match values {
            0 => false,
            1 => (starts_with_value && words.len() < 3) || (record.values > 0 && self.fits(record)),
            _ => 2 * values >= words.len(),
        };
        !is_row && record.text.contains(char::is_alphanumeric)
    }

    /// Whether a record has the fields of a row, and more than a title's one cell.
    fn fits(&self, record: &Record) -> bool {
        record.len() >= self.span.end
            && record.span.end <= self.length
            && (record.filled > 1 || self.length == 1)
    }

    /// R, and pandas between spaces, write nothing above the labels.
    fn lacks_corner(&self, heading: &Record) -> bool {
        heading.len() + 1 == self.length && heading.span.end + 1 == self.span.end
    }

    fn first_column(&self, rows: &[Record]) -> Vec<&str> {
        let rows = rows.iter().filter(|row| self.fits(row));
        rows.map(|row| self.records.cell(row, self.span.start)).collect()
    }

    /// The numbers of a line such as `3 5`.
    fn size(&self, record: &Record) -> Option<Vec<usize>> {
        let words = record.text.split(|c| SEPARATORS.contains(&c) || c == 'x' || c == '"');
        let numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok());
        let numbers: Vec<_> = numbers.collect::<Option<_>>()?;
        (matches!(numbers.len(), 1 | 2) && !numbers.contains(&0)).then_some(numbers)
    }

    /// Removes the titles, and returns the size line and the heading.
    fn take_top<'a>(
        &mut self,
        rows: &mut Vec<Record<'a>>,
    ) -> Result<(Option<Record<'a>>, Option<Record<'a>>), Error> {
        let (mut size, mut heading, mut top) = (None, None::<Record>, 0);
        let mut taken = Vec::new();
        while let Some(record) = rows.get(top) {
            let is_size = |numbers: Vec<usize>| {
                let is_right = numbers == [rows.len() - top - 1, self.span.len()];
                let (fits, has_others) = (self.fits(record), record.values < record.filled);
                if is_right { !fits || has_others } else { !fits && has_others }
            };
            if heading.is_none() && size.is_none() && self.size(record).is_some_and(is_size) {
                size = Some(record.clone());
            } else if self.is_heading(record, &rows[top + 1..], heading.as_ref())? {
                taken.extend(heading.replace(record.clone()));
            } else if heading.is_none() && self.is_title(record) {
                taken.push(record.clone());
            } else {
                break;
            }
            top += 1;
        }
        rows.drain(..top);
        for title in taken.iter().filter(|title| title.values > 0 || title.filled > 1) {
            if !self.records.is_spaced || title.values > 0 {
                self.notes.push(Note::new("this line was left out as a title").at(title.line));
            }
        }
        Ok((size, heading))
    }

    fn is_title(&self, record: &Record) -> bool {
        // A spreadsheet gives a title as many fields as a row.
        let is_padded = record.span.end < self.span.end && record.values == 0;
        let may_be_text_row = self.options.heading == Some(false);
        (!self.fits(record) || (is_padded && !may_be_text_row)) && self.is_prose(record)
    }

    fn is_heading(
        &mut self,
        record: &Record,
        below: &[Record],
        earlier: Option<&Record>,
    ) -> Result<bool, Error> {
        let is_full = record.span.end >= self.span.end && self.fits(record);
        if !is_full && !self.lacks_corner(record) {
            return Ok(false);
        }
        let firsts = self.first_column(below);
        let has_labels = self.options.labels.unwrap_or_else(|| {
            let verdict = names::labels(&firsts, None, self.values);
            verdict != Verdict::Values || (firsts == ["0", "1"] && !self.is_prose(record))
        });
        let columns = self.span.start..record.span.end;
        let cells: Vec<_> = columns.map(|column| self.records.cell(record, column)).collect();
        let verdict = names::heading(&cells, &firsts, self.values);
        match (self.options.heading, verdict) {
            _ if !is_full && !has_labels => Ok(false),
            (Some(is_heading), _) => Ok(is_heading && earlier.is_none()),
            (None, Verdict::Values) => Ok(false),
            // A label and words, under a heading, are a row with something wrong in it.
            _ if earlier.is_some() && has_labels && !self.records.is_spaced => {
                Ok(earlier.is_some_and(|earlier| !self.fits(earlier)) || cells[0].is_empty())
            }
            // No program writes a heading with nothing between its cells.
            (None, Verdict::Either) if !record.text.contains(SEPARATORS) => Ok(false),
            (None, Verdict::Either) if !is_full => Ok(true),
            (None, Verdict::Either) if earlier.is_some() && !self.records.is_spaced => Ok(false),
            (None, Verdict::Either) => Err(unclear_heading(record.line)),
            (None, Verdict::LikelyNames) if earlier.is_some() => Ok(false),
            (None, Verdict::LikelyNames) => {
                self.notes.push(Note::new("this row was read as a heading").at(record.line));
                Ok(true)
            }
            (None, Verdict::Names) => Ok(true),
        }
    }

    fn has_labels(&mut self, rows: &[Record], heading: Option<&Record>) -> Result<bool, Error> {
        let Some(first) = rows.first() else { return Ok(false) };
        if let Some(has_labels) = self.options.labels {
            return Ok(has_labels);
        }
        let corner = heading.map(|heading| match self.lacks_corner(heading) {
            true => "",
            false => self.records.cell(heading, self.span.start),
        });
        match names::labels(&self.first_column(rows), corner, self.values) {
            _ if self.span.len() < 2 => Ok(false),
            Verdict::Values => Ok(false),
            Verdict::Either => Err(unclear_labels(first.line)),
            Verdict::LikelyNames => {
                self.notes.push(Note::new("the first column was read as labels").at(first.line));
                Ok(true)
            }
            Verdict::Names => Ok(true),
        }
    }

    fn drop_remarks(&mut self, rows: &mut Vec<Record>, has_labels: bool) {
        let last = rows.iter().rfind(|row| row.has_values()).map_or(0, |row| row.line);
        rows.retain(|row| {
            let is_bare_label = has_labels && self.values.may_be_empty && row.len() == self.length;
            // A label and too few values are a short row.
            let is_short = has_labels && row.has_values();
            let is_row = self.fits(row) && (row.values > 0 || !self.records.is_spaced);
            if is_row || is_bare_label || is_short || !self.is_prose(row) {
                return true;
            }
            if row.line < last || row.values > 0 || self.fits(row) {
                self.notes.push(Note::new("this line was left out as a remark").at(row.line));
            }
            false
        });
    }

    /// A row after `#` is switched off, unless that could be the start of its label.
    fn check_comments(&mut self, comments: &[Record], has_labels: bool) -> Result<(), Error> {
        for comment in comments {
            let is_row = comment.values > 0 && comment.values + 1 == comment.filled;
            if is_row && has_labels && self.length.max(2) <= comment.len() {
                let message = "this line could be a comment or a row: \
                               remove it, or put its label in quotes";
                return Err(Error::new(message).at(comment.line));
            } else if is_row || comment.text.contains(['\r', '\n']) {
                self.notes.push(Note::new("this line was left out as a comment").at(comment.line));
            }
        }
        Ok(())
    }

    /// The fields that are cells, which every row must have.
    fn columns(
        &mut self,
        rows: &[Record],
        heading: Option<&Record>,
        has_labels: bool,
    ) -> Result<Range<usize>, Error> {
        let mut span = self.span.clone();
        let named = heading.filter(|heading| self.fits(heading));
        for row in rows.iter().filter(|row| row.len() == self.length).chain(named) {
            span = span.start.min(row.span.start)..span.end.max(row.span.end);
        }
        let columns = span.start + usize::from(has_labels)..span.end;
        if rows.is_empty() || columns.is_empty() {
            return Err(Error::new("there is no row of values"));
        }
        for row in rows {
            if row.len() < span.end || row.span.end > span.end || row.span.start < span.start {
                let end = if row.len() < span.end { row.len() } else { row.span.end };
                let start = row.span.start.min(span.start) + usize::from(has_labels);
                return Err(wrong_length(end.saturating_sub(start), columns.len(), row.line));
            }
        }
        let has_empty_cells = || rows.iter().any(|row| row.filled < span.len());
        if self.values.may_be_empty && heading.is_none() && span.len() < self.length {
            let note = Note::new("an empty column at the side was left out").at(rows[0].line);
            self.notes.extend(has_empty_cells().then_some(note));
        }
        Ok(columns)
    }

    fn check_size(&self, line: &Record, rows: usize, columns: usize) -> Result<(), Error> {
        let size = self.size(line).unwrap_or_default();
        if [&[rows][..], &[columns], &[rows, columns], &[columns, rows]].contains(&&size[..]) {
            return Ok(());
        }
        let message = format!("this line gives a size, but the table is {rows} by {columns}");
        Err(Error::new(message).at(line.line))
    }
}
