//! Telling an edge list from an adjacency list and from a matrix, by the shape of its rows.

use foldhash::HashSet;

use super::rows::{ARROWS, Cells, LINES};
use super::{Row, counts_rows, ends, is_number, is_numeric, natural, widest};
use crate::Error;
use crate::graph::read::{Draft, Format};
use crate::table::Note;

/// Whether the rows are a square of numbers, perhaps with names, that no list would be.
pub(super) fn is_matrix(rows: &[Row]) -> Result<bool, Error> {
    let Some((&first, body)) = rows.split_first() else { return Ok(false) };
    let width = widest(rows);
    let names = first.cells().skip(first.len().saturating_sub(body.len()));
    let is_labelled =
        body.len() > 1 && width == body.len() + 1 && names.eq(body.iter().map(|row| row.cell(0)));
    let is_value = |cell: &str| cell.is_empty() || is_number(cell);
    let has_corner = first.len() < width || !is_number(first.cell(0));
    if is_labelled && has_corner && body.iter().all(|row| row.cells().skip(1).all(is_value)) {
        let is_full = body.iter().all(|row| row.len() == width);
        return match first.cell(0).is_empty() || is_full {
            true if width == 3 && is_number(body[0].cell(0)) => Err(matrix_or_edges(first)),
            is_matrix => Ok(is_matrix),
        };
    }
    let is_numbering = first.cells().zip(0..).all(|(cell, column)| cell.parse() == Ok(column));
    let has_heading = rows.len() == width + 1 && (is_numbering || !first.cells().any(is_number));
    let square = if has_heading || first.len() == 1 { body } else { rows };
    if width < 3 || !square.iter().all(|row| row.len() == width && row.cells().all(is_number)) {
        return Ok(false);
    }
    let equals = |cell: &str, value| cell.parse() == Ok(value);
    let is_binary =
        square.iter().flat_map(|row| row.cells()).all(|it| equals(it, 0.0) || equals(it, 1.0));
    let is_hollow = square.iter().enumerate().all(|(at, row)| equals(row.cell(at), 0.0));
    let repeats_zero = |row: &Row| row.cells().filter(|cell| equals(cell, 0.0)).count() > 1;
    match (width, square.len() == width) {
        (3, true) if is_binary || is_hollow => Err(matrix_or_edges(first)),
        (3, _) => Ok(false),
        (_, true) => Ok(is_binary || is_hollow || square.iter().skip(1).any(repeats_zero)),
        // Its reader then says that it is not square.
        (_, false) => Ok(square.len() > 1 && (is_binary || is_hollow)),
    }
}

fn matrix_or_edges(first: Row) -> Error {
    let message = "this could be an adjacency matrix or an edge list: \
                   choose with --input-format matrix or --input-format edges";
    Error::new(message).at(first.line())
}

/// Refuses rows such as `New York -> Rome` and `a -> b, c`, whose arrow would become part of a name.
pub(super) fn check_arrows(cells: &Cells, rows: &[Row]) -> Result<(), Error> {
    let is_link = |word: &str| ARROWS.contains(&word) || LINES.contains(&word);
    let holds_link = |row: &Row| match cells.has_colons {
        true => row.cell(0).split(' ').any(is_link) && is_number(row.cell(1)),
        false => row.cell(0).split(' ').any(|word| ARROWS.contains(&word)),
    };
    let has_loose_word = |row: &&Row| match cells.has_arrows {
        true => row.len() > 2 && !is_number(row.cell(2)),
        false => row.cells().skip(2).any(|cell| ARROWS.contains(&cell)),
    };
    let unfit = match rows.iter().all(holds_link) {
        true => rows.first(),
        false => rows.iter().find(has_loose_word).filter(|_| cells.separator == b' '),
    };
    let Some(row) = unfit else { return Ok(()) };
    let message = "expected one edge a row, as in a -> b or a -- b 2.5, \
                   with quotes around a name that has spaces";
    Err(Error::new(message).at(row.line()))
}

/// Which kind of list some rows with no heading are.
pub(super) fn kind(rows: &[Row], is_spaced: bool, draft: &mut Draft) -> Result<Format, Error> {
    let (width, labels) = (widest(rows), draft.options.table.labels);
    if width == 1 {
        let message =
            "no row has two vertices; if the graph has no edges, give --input-format edges";
        return Err(Error::new(message).at(rows[0].line()));
    }
    let Some(wide) = rows.iter().find(|row| row.len() > 2) else { return Ok(Format::Edges) };
    if labels == Some(true) || rows.iter().any(|row| row.attributes().is_some()) {
        return Ok(Format::Edges);
    }
    let extras = || rows.iter().flat_map(|row| row.cells().skip(2));
    let is_numbered = ends(rows).all(|name| natural(name).is_some());
    let is_named = !ends(rows).any(is_number);
    let has_values = (is_numbered && extras().any(|cell| natural(cell).is_none()))
        || (is_named && extras().any(is_number))
        || (width == 3 && !is_numbered && is_numeric(rows, 2));
    let has_index = counts_rows(rows) && !rows.iter().any(|row| is_number(row.cell(1)));
    let is_even = rows.iter().all(|row| row.len() == width);
    let mut heads = HashSet::default();
    let has_own_rows = rows.iter().all(|row| heads.insert(row.cell(0)));
    if (has_values && (is_even || width == 3)) || (has_index && is_even) {
        return Ok(Format::Edges);
    }

    let unclear = |what: &str| {
        let index = match labels.is_none() && is_even && counts_rows(rows) {
            true => ", or with --labels if the first column numbers the rows",
            false => "",
        };
        let message = format!(
            "this could be an adjacency list or {what}: \
             choose with --input-format adjacency or --input-format edges{index}"
        );
        Err(Error::new(message).at(wide.line()))
    };
    if width == 3 && is_numbered {
        let is_full = rows.iter().all(|row| row.len() != 2);
        let is_weighted = is_full && !(has_own_rows && are_neighbours(rows));
        return if is_weighted { Ok(Format::Edges) } else { unclear("a weighted edge list") };
    }
    let is_closed = rows.iter().flat_map(|row| row.cells()).all(|name| heads.contains(name));
    match (has_own_rows, is_even) {
        (false, true) if !is_spaced || is_numbered => Ok(Format::Edges),
        (false, _) => {
            let message = format!(
                "the row has {} cells: put quotes around a name with spaces, \
                 or choose with --input-format adjacency or --input-format edges",
                wide.len()
            );
            Err(Error::new(message).at(wide.line()))
        }
        (true, true) if is_closed && (!is_numbered || is_mutual(rows)) => Ok(Format::Adjacency),
        (true, true) => unclear("an edge list with more columns"),
        (true, false) if has_values => unclear("an edge list with more columns"),
        (true, false) => {
            if !is_closed {
                draft.note(Note::new("the file was read as an adjacency list").at(wide.line()));
            }
            Ok(Format::Adjacency)
        }
    }
}

/// Whether a third column could hold vertices: known ones, or such as leave no number unused.
fn are_neighbours(rows: &[Row]) -> bool {
    let mut names: HashSet<_> = ends(rows).filter_map(natural).collect();
    let known = names.len();
    names.extend(rows.iter().filter_map(|row| natural(row.cell(2))));
    let is_new = |row: &Row| row.len() < 3 || row.cell(2) != row.cell(1);
    rows.iter().all(is_new) && (names.len() == known || names.iter().all(|&it| it <= names.len()))
}

/// Whether each vertex is listed by each one that it lists.
fn is_mutual(rows: &[Row]) -> bool {
    let arcs = rows.iter().flat_map(|row| row.cells().skip(1).map(|to| (row.cell(0), to)));
    let arcs: HashSet<_> = arcs.collect();
    arcs.iter().all(|&(from, to)| arcs.contains(&(to, from)))
}
