//! The rows gathered for one grid, and the puzzle or the fault in them.

use super::cells::{EMPTY, NUMBER, is_blank};
use super::line::{Row, SHORTEST_ROW};
use super::{Alphabet, Entry, Fault, Options, Outcome, Shape, values};

/// The most common length of a row. The first may be the faulty one.
pub(super) fn width(rows: &[Row]) -> usize {
    let lengths = || rows.iter().map(|row| row.cells.len());
    let votes = |length| lengths().filter(|&other| other == length).count();
    lengths().max_by_key(|&length| (length >= SHORTEST_ROW, votes(length), length)).unwrap_or(0)
}

/// The number of rows between each gap and the next.
pub(super) fn bands(rows: &[Row]) -> Vec<usize> {
    rows.chunk_by(|_, next| !next.is_after_gap).map(<[Row]>::len).collect()
}

pub(super) fn has_even_bands(rows: &[Row]) -> bool {
    bands(rows).windows(2).all(|pair| pair[0] == pair[1])
}

/// Whether the cells count up from 0, 1 or A, as the labels of rows and columns do.
pub(super) fn are_labels(cells: impl IntoIterator<Item = u8>) -> bool {
    let number = |cell: u8| cell.checked_sub(NUMBER).or(Alphabet::USUAL.value_of(cell));
    let numbers: Vec<_> = cells.into_iter().map(|cell| number(cell).unwrap_or(0)).collect();
    // Row letters often skip I.
    let follows = |pair: &[u8]| pair[1] == pair[0] + 1 || pair == [17, 19];
    matches!(numbers.first(), Some(0 | 1 | 10)) && numbers.windows(2).all(follows)
}

pub(super) fn is_header(row: &Row) -> bool {
    are_labels(row.cells.iter().copied())
}

/// Whether `header` numbers the columns of `first`, a row that starts with its own label.
pub(super) fn labels_columns_of(header: &Row, first: &Row) -> bool {
    let labels = header.cells.strip_prefix(&[EMPTY]).unwrap_or(&header.cells);
    labels.len() + 1 == first.cells.len()
        && are_labels(labels.iter().copied())
        && are_labels([first.cells[0]])
        && (labels.len() == header.cells.len() || !is_blank(first.cells[0]) || labels[0] == b'0')
}

/// Removes column numbers, row labels and trailing commas, where that leaves a square.
fn trim(rows: &mut Vec<Row>) {
    let width = width(rows);
    if rows.len() == width + 1 && is_header(&rows[0]) {
        rows.remove(0);
    }
    let height = rows.len();
    if height + 1 == width && Shape::for_side(height).is_ok() {
        if are_labels(rows.iter().map(|row| row.cells[0])) {
            rows.iter_mut().for_each(|row| _ = row.cells.remove(0));
        } else if rows.iter().all(|row| row.cells.last() == Some(&EMPTY)) {
            rows.iter_mut().for_each(|row| _ = row.cells.pop());
        }
    }
    for row in rows {
        if row.cells.len() == width + 1 && row.cells.iter().position(|&c| c == EMPTY) == Some(width)
        {
            row.cells.pop();
        }
    }
}

/// The puzzle in one or more rows.
pub(super) fn entry(mut rows: Vec<Row>, options: Options) -> Outcome {
    trim(&mut rows);
    let line = rows[0].line;
    let side = options.shape.map_or_else(|| width(&rows), Shape::side);
    if let Some(row) = rows.iter().find(|row| row.cells.len() != side) {
        return Err(Fault::Row { found: row.cells.len(), expected: side }.at(row.line));
    }
    if Shape::for_side(side).is_err() {
        return Err(Fault::Side(side).at(line));
    }
    if rows.len() != side {
        return Err(Fault::Rows { found: rows.len(), expected: side }.at(line));
    }
    if !has_even_bands(&rows) {
        return Err(Fault::UnevenBands.at(line));
    }
    if options.shape.is_none() && rows.iter().all(|row| row.may_be_puzzle) {
        return Err(Fault::AmbiguousSize.at(line));
    }
    let across = rows[0].boxes_across.filter(|&across| {
        side.is_multiple_of(across) && rows.iter().all(|row| row.boxes_across == Some(across))
    });
    let drawn = across.and_then(|across| Shape::new(across, side / across).ok());
    let cells: Vec<_> = rows.iter().flat_map(|row| &row.cells).copied().collect();
    let entry = values::entry(&cells, |row| rows[row].line, drawn, options)?;
    Ok(Entry { is_grid: true, ..entry })
}
