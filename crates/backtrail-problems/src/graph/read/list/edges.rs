//! The rows of an edge list into edges.

use std::borrow::Cow;

use super::{Columns, Row, is_number, words};
use crate::Error;
use crate::graph::read::Draft;
use crate::graph::read::draft::parse_weight;
use crate::table::{Note, SEPARATORS, wrong_length};
use crate::text::excerpt;

pub(super) fn read(
    rows: &[Row],
    columns: &Columns,
    separator: u8,
    draft: &mut Draft,
) -> Result<(), Error> {
    let ends = || rows.iter().flat_map(|row| [row.cell(columns.from), row.cell(columns.to)]);
    let are_whole = ends().any(|end| end.contains('.'))
        && ends().all(|end| end.is_empty() || whole(end).is_some());
    if columns.to > 1 && !rows.is_empty() && rows.iter().all(|row| row.cell(columns.to).is_empty())
    {
        return Err(Error::new("no row has two vertices").at(rows[0].line()));
    }
    let has_decimal_commas = has_decimal_commas(rows, columns, separator)?;
    for &row in rows {
        if row.len() > columns.width {
            return Err(wrong_length(row.len(), columns.width, row.line()));
        }
        // pandas writes `3.0` in a column that has a gap, and NumPy `3.000e+00`.
        let name = |column| match row.cell(column) {
            cell if are_whole && cell.contains('.') => whole(cell).unwrap_or(0).to_string().into(),
            cell => Cow::from(cell),
        };
        let (from, to) = (name(columns.from), name(columns.to));
        let weight = weight(row, columns, has_decimal_commas, draft)
            .map_err(|error| error.at(row.line()))?;
        if from.is_empty() || (to.is_empty() && (weight.is_some() || row.attributes().is_some())) {
            return Err(Error::new("this edge lacks one of its ends").at(row.line()));
        }
        let known = draft.vertex_count();
        let start = draft.vertex(&from);
        if to.is_empty() {
            // It may be a remark, or an edge with another separator.
            if draft.vertex_count() > known && from.contains(SEPARATORS) {
                let message = format!("{} was read as a vertex with no edge", excerpt(&from));
                draft.note(Note::new(message).at(row.line()));
            }
            continue;
        }
        let end = draft.vertex(&to);
        match columns.direction.map(|column| row.cell(column)) {
            Some(kind) => {
                draft.mixed_edge(start, end, weight, kind.eq_ignore_ascii_case("directed"))
            }
            None if draft.is_directed && row.is_two_way() => {
                draft.mixed_edge(start, end, weight, false)
            }
            None => draft.edge(start, end, weight),
        }
    }
    Ok(())
}

fn whole(cell: &str) -> Option<i64> {
    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15;
    cell.parse().ok().filter(is_whole).map(|number| number as i64)
}

fn weight(
    row: Row,
    columns: &Columns,
    has_decimal_commas: bool,
    draft: &Draft,
) -> Result<Option<f64>, Error> {
    let text = match row.attributes() {
        Some(dictionary) if columns.weight.is_none() => {
            words::attribute(dictionary, |key| draft.is_weight(key))
        }
        _ => {
            columns.weight.map(|column| row.cell(column)).filter(|cell| !["", "NA"].contains(cell))
        }
    };
    let parse = |text: &str| match has_decimal_commas && is_number(text) {
        true => parse_weight(&text.replace(',', ".")),
        false => parse_weight(text),
    };
    text.map(parse).transpose()
}

/// Refuses `1,250` if nothing shows whether its mark parts thousands, and `1.250` beside `1,5`.
fn has_decimal_commas(rows: &[Row], columns: &Columns, separator: u8) -> Result<bool, Error> {
    let Some(column) = columns.weight else { return Ok(false) };
    let marked = |mark| {
        rows.iter()
            .filter(move |row| row.cell(column).contains(mark) && is_number(row.cell(column)))
    };
    let Some(first) = marked(',').next() else { return Ok(false) };
    let may_be_thousands = |row: &&Row| {
        let (before, after) = row.cell(column).split_once([',', '.']).unwrap_or_default();
        after.len() == 3 && before != "0"
    };
    let is_shown = separator == b';' || !marked(',').all(|row| may_be_thousands(&row));
    match if is_shown { marked('.').find(may_be_thousands) } else { Some(first) } {
        None => Ok(true),
        Some(row) => {
            let message = format!("{} could be thousands or a decimal", excerpt(row.cell(column)));
            Err(Error::new(message).with_advice("write weights as in 1250.5").at(row.line()))
        }
    }
}
