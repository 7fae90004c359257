//! Edge lists and adjacency lists, as people and programs write them.
//!
//! The text is parted into rows. Titles, a heading and a size line come off the top, and the shape
//! of the other rows tells which kind of list they are. Where they could be either, the file is
//! refused with the flag that settles it.

mod columns;
mod edges;
mod heading;
mod rows;
mod shape;
mod size;
mod words;

use self::columns::Columns;
use self::rows::{Cells, Row};
use super::{Draft, Format, matrix};
use crate::Error;
use crate::table::Note;

pub(super) fn read(text: &str, format: Option<Format>, draft: &mut Draft) -> Result<(), Error> {
    let cells = Cells::split(text)?;
    let mut rows = cells.rows();
    if format.is_none() && !cells.has_colons && shape::is_matrix(&rows)? {
        return matrix::read(text, draft);
    }
    if format.is_none() {
        shape::check_arrows(&cells, &rows)?;
    }
    let format = format.or(cells.has_colons.then_some(Format::Adjacency));
    draft.is_directed = cells.has_arrows;
    if let Some(line) = cells.hashtag_line {
        let message =
            "this line was left out as a comment; put a name that starts with # in quotes";
        draft.note(Note::new(message).at(line));
    }

    let mut size = size::take(text, &mut rows, format, draft)?;
    let is_spaced = cells.separator == b' ';
    let heading = match size {
        Some(_) => None,
        None => heading::take(&mut rows, format, is_spaced, draft)?,
    };
    size = size.or_else(|| size::in_comments(text, draft));
    let format = match format {
        Some(format) => format,
        None if heading.is_some() => Format::Edges,
        None => shape::kind(&rows, is_spaced, draft)?,
    };
    if format == Format::Adjacency {
        read_adjacency(&rows, draft)?;
    } else {
        let columns = Columns::find(&rows, heading, draft)?;
        edges::read(&rows, &columns, cells.separator, draft)?;
    }
    size.map_or(Ok(()), |size| size.apply(&rows, draft))
}

fn read_adjacency(rows: &[Row], draft: &mut Draft) -> Result<(), Error> {
    for row in rows {
        if row.cell(0).is_empty() || row.attributes().is_some() {
            return Err(Error::new("expected a vertex and its neighbours").at(row.line()));
        }
        let from = draft.vertex(row.cell(0));
        for name in row.cells().skip(1).filter(|name| !name.is_empty()) {
            let to = draft.vertex(name);
            draft.edge(from, to, None);
        }
    }
    Ok(())
}

fn natural(cell: &str) -> Option<usize> {
    cell.parse().ok()
}

/// Whether a cell is a number with either decimal mark. `Nan` and `Inf` may be names.
fn is_number(cell: &str) -> bool {
    let is_float = |text: &str| text.parse().is_ok_and(f64::is_finite);
    is_float(cell) || (cell.contains(',') && is_float(&cell.replace(',', ".")))
}

/// Whether a cell stands where a number is lacking or has gone wrong.
fn is_no_number(cell: &str) -> bool {
    ["", "NA", "nan", "inf", "-inf"].iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// Whether a column has numbers, and nothing but gaps between them.
fn is_numeric(rows: &[Row], column: usize) -> bool {
    let mut cells = rows.iter().map(|row| row.cell(column));
    cells.clone().all(|cell| is_number(cell) || is_no_number(cell)) && cells.any(is_number)
}

/// Whether the first column could be an index: it counts the rows from 0 or 1.
fn counts_rows(rows: &[Row]) -> bool {
    crate::table::counts_up(rows.iter().map(|row| natural(row.cell(0))))
}

fn widest(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.len()).max().unwrap_or(0)
}

/// The first two cells of each row.
fn ends<'a>(rows: &[Row<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().flat_map(|row| row.cells().take(2))
}
