//! A table whose heading names its columns, and whose cells may be any text.
//!
//! Words do not show that a line is a remark here, so every line under the heading is a row, or the
//! table is refused.

use std::borrow::Cow;
use std::collections::HashSet;

use super::body::is_ruled;
use super::cells::{self, Cell, is_number};
use super::records::{Record, Records};
use super::separator::{self, SAMPLE, SEPARATORS};
use super::{Note, Values, wrong_length};
use crate::Error;
use crate::text::{excerpt, lines, without_bom};

/// So many lines above the heading may be titles.
const MOST_TITLES: usize = 20;

/// Parts nothing, since no text has it.
const NO_SEPARATOR: u8 = 0;

/// The name of a first column that has none, as beside a matrix.
const LABEL: &str = "label";

pub(crate) struct NamedColumns {
    pub names: Vec<String>,
    /// The line that each row starts on.
    pub lines: Vec<usize>,
    /// For each name, a cell for each row.
    pub columns: Vec<Vec<Cell>>,
    pub notes: Vec<Note>,
}

impl NamedColumns {
    pub fn read(text: &str) -> Result<Self, Error> {
        let text = without_bom(text);
        let (separator, text) =
            separator::declared(text).unwrap_or_else(|| (likeliest(text), text));
        let (records, mut rows) = Records::split_at(text, separator, Values::new(&is_number));
        rows.iter().try_for_each(check_quotes)?;
        rows.retain(|row| !row.text.chars().all(|mark| SEPARATORS.contains(&mark)));

        let mut notes = Vec::new();
        let titles = (0..MOST_TITLES).take_while(|&top| starts_with_title(&rows[top..])).count();
        for title in rows.drain(..titles) {
            notes.push(Note::new("this line was left out as a title").at(title.line));
        }
        if rows.is_empty() {
            return Err(Error::new("the file is empty; its first row must name the columns"));
        }
        let heading = rows.remove(0);
        if rows.first().is_some_and(is_ruled) {
            rows.remove(0);
        }
        let is_heading = |row: &mut Record| records.cells(row) == records.cells(&heading);
        if let Some(again) = rows.extract_if(.., is_heading).last() {
            if heading.filled == 1 {
                return Err(Error::new("this row repeats the heading; remove it").at(again.line));
            }
            notes.push(Note::new("this row repeats the heading, and was left out").at(again.line));
        }

        let named = names(&records, &heading, &rows)?;
        for row in &rows {
            check_row(&records, row, &heading, &named)?;
        }
        let column = |&(field, _): &(usize, _)| {
            rows.iter().map(|row| unquoted(&records, row, field)).collect()
        };
        let texts: Vec<Vec<_>> = named.iter().map(column).collect();
        let lines: Vec<_> = rows.iter().map(|row| row.line).collect();
        let columns = cells::typed(&texts, &lines, separator)?;
        let names = named.into_iter().map(|(_, name)| name).collect();
        Ok(Self { names, lines, columns, notes })
    }
}

/// The separator that parts most lines. A space never does, as in `Ana Silva`.
fn likeliest(text: &str) -> u8 {
    let sample: Vec<_> = lines(text).filter(|line| !line.trim().is_empty()).take(SAMPLE).collect();
    let is_one_column_of_numbers = sample.iter().skip(1).all(|line| is_number(line.trim()));
    let sample = sample.join("\n");
    let mut best = (NO_SEPARATOR, (0, 0));
    for separator in SEPARATORS.into_iter().filter(|&mark| mark != ' ') {
        let (_, rows) = Records::split_at(&sample, separator as u8, Values::new(&|_| false));
        let parted = rows.iter().filter(|row| row.len() > 1).count();
        let votes = (parted, rows.iter().filter(|row| row.filled > 1).count());
        let parts_the_top = rows.first().is_some_and(|row| row.len() > 1);
        let parts_most = 2 * parted >= rows.len() && !is_one_column_of_numbers;
        if (parts_the_top || parts_most) && votes > best.1 {
            best = (separator as u8, votes);
        }
    }
    best.0
}

/// A quote that is never closed would take the rows under it into its cell.
fn check_quotes(row: &Record) -> Result<(), Error> {
    if row.text.contains(['\r', '\n']) && row.text.matches('"').count() % 2 == 1 {
        return Err(Error::new("a quote in this row is not closed").at(row.line));
    }
    Ok(())
}

/// Whether the first of `rows` is narrower than a heading under it.
fn starts_with_title(rows: &[Record]) -> bool {
    let [first, below @ ..] = rows else { return false };
    let Some(heading) = below.iter().take(MOST_TITLES).find(|row| row.filled > 1) else {
        return first.text.starts_with("# ") && first.filled == 1 && !below.is_empty();
    };
    let is_comment = first.text.starts_with("# ") && heading.values == 0;
    // A row with a cell too many is not the heading, unless the others are as wide.
    let others = below.iter().take(SAMPLE);
    let is_usual =
        2 * others.clone().filter(|row| row.span.end > first.span.end).count() > others.count();
    let is_narrower = first.span.end < heading.span.end;
    (is_narrower && (first.filled == 1 || (heading.values == 0 && is_usual)))
        || (is_comment && first.len() != heading.len())
}

/// The fields that are columns, each with its name.
fn names(
    records: &Records,
    heading: &Record,
    rows: &[Record],
) -> Result<Vec<(usize, String)>, Error> {
    let refuse = |why: String| Err(Error::new(why).at(heading.line));
    let (mut named, mut seen) = (Vec::new(), HashSet::new());
    for field in heading.span.clone() {
        let name = unquoted(records, heading, field).into_owned();
        if name.is_empty() {
            continue;
        }
        if !seen.insert(name.clone()) {
            let why = "the first row must give each column a name of its own";
            return refuse(format!("{} is repeated; {why}", excerpt(&name)));
        }
        named.push((field, name));
    }
    let corner = heading.span.start.checked_sub(1);
    match corner.filter(|&field| rows.iter().any(|row| row.span.start == field)) {
        Some(field) if seen.contains(LABEL) => named.insert(0, (field, String::new())),
        Some(field) => named.insert(0, (field, LABEL.to_owned())),
        None if is_number(&named[0].1) => {
            return refuse("the first row starts with a number; it must name the columns".into());
        }
        None => {}
    }
    Ok(named)
}

/// Refuses a row whose cells may have slipped into other columns.
fn check_row(
    records: &Records,
    row: &Record,
    heading: &Record,
    named: &[(usize, String)],
) -> Result<(), Error> {
    if row.len() < heading.span.end || row.span.end > heading.len() {
        return Err(wrong_length(row.len(), heading.len(), row.line)
            .with_advice(&format!("the heading is on line {}", heading.line)));
    }
    for field in row.span.clone() {
        let cell = records.cell(row, field);
        if !cell.is_empty() && named.binary_search_by_key(&field, |pair| pair.0).is_err() {
            let (cell, line) = (excerpt(cell), heading.line);
            let why = format!("{cell} is in a column that has no name on line {line}");
            return Err(Error::new(why).at(row.line));
        }
    }
    Ok(())
}

/// A cell with plain spaces and line ends. Quotes after a space, as in `Ana, "Mon"`, are not part of it.
fn unquoted<'r>(records: &'r Records, row: &Record, field: usize) -> Cow<'r, str> {
    let cell = records.cell(row, field);
    let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match inside {
        Some(inside) if !row.text.contains("\"\"\"") => inside.trim().into(),
        _ if cell.contains(['\r', '\u{a0}']) => {
            cell.replace("\r\n", "\n").replace('\u{a0}', " ").into()
        }
        _ => cell.into(),
    }
}
