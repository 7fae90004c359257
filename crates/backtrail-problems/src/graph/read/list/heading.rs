//! Titles and the heading, which must be told from an edge between two names.

use super::columns::{SOURCES, TARGETS, WEIGHTS, key};
use super::{Row, ends, is_no_number, is_number, is_numeric, widest};
use crate::Error;
use crate::graph::read::{Draft, Format};
use crate::table::{Note, SAMPLE};

/// So many rows at the top may be titles.
const MOST_TITLES: usize = 10;

/// Takes the titles and the heading off the top, and returns the heading.
pub(super) fn take<'a>(
    rows: &mut Vec<Row<'a>>,
    format: Option<Format>,
    is_spaced: bool,
    draft: &mut Draft,
) -> Result<Option<Row<'a>>, Error> {
    let given = draft.options.table.heading;
    let is_adjacency = format == Some(Format::Adjacency);
    if given == Some(false) || (is_adjacency && given.is_none() && is_spaced) {
        return Ok(None);
    }
    let top = 0..rows.len().min(MOST_TITLES);
    let is_title = |&at: &usize| !is_adjacency && is_title(rows[at], &rows[at + 1..], is_spaced);
    let above_heading = top.clone().find(|&at| names_ends(rows[at]) && !recurs(rows[at], rows));
    let above_heading =
        above_heading.filter(|&at| rows[..at].iter().all(|row| !recurs(*row, rows)));
    let titles = above_heading.unwrap_or_else(|| top.take_while(is_title).count());
    for title in rows.drain(..titles) {
        draft.note(Note::new("this line was left out as a title").at(title.line()));
    }
    let Some(&first) = rows.first() else { return Ok(None) };
    if given.is_none() && !is_heading(first, &rows[1..])? {
        return Ok(None);
    }
    rows.remove(0);
    // Files that were joined repeat their heading. pandas' `0,1` is as good an edge.
    rows.retain(|row| is_number(first.cell(1)) || !row.cells().eq(first.cells()));
    Ok(Some(first))
}

/// Whether a row has words such as `source` and `target`.
fn names_ends(row: Row) -> bool {
    let has = |words: &[&str]| row.cells().take(SAMPLE).any(|it| words.contains(&&*key(it)));
    has(SOURCES) && has(TARGETS) && row.attributes().is_none()
}

/// Whether one of a row's first two cells is in a row that differs from it.
fn recurs(row: Row, rows: &[Row]) -> bool {
    let is_own = |cell: &str| !cell.is_empty() && (cell == row.cell(0) || cell == row.cell(1));
    rows.iter().any(|other| other.cells().any(is_own) && !other.cells().eq(row.cells()))
}

fn is_title(row: Row, below: &[Row], is_spaced: bool) -> bool {
    let body = &below[below.len().min(MOST_TITLES + 1).saturating_sub(1)..];
    let is_words = !is_number(row.cell(0)) && !row.cell(0).is_empty() && row.attributes().is_none();
    if !is_words || body.is_empty() {
        return false;
    }
    let is_unlike = match row.len() {
        1 if row.cell(0).contains(' ') => ends(body).all(|name| !name.contains(' ')),
        1 => ends(body).all(is_number),
        // A row of an adjacency list may be this wide too, but shares its names with others.
        length => {
            let is_new = |cell| below.iter().all(|other| other.cells().all(|it| it != cell));
            let is_even = body.iter().all(|other| other.len() == body[0].len() && other.len() > 1);
            let is_wide = is_spaced && is_even && below.len() > 2 && length > body[0].len();
            is_wide && length < 30 && row.cells().filter(|cell| !is_number(cell)).all(is_new)
        }
    };
    is_unlike && !recurs(row, below)
}

fn is_heading(first: Row, body: &[Row]) -> Result<bool, Error> {
    if first.len() < 2 || first.attributes().is_some() {
        return Ok(false);
    }
    let is_word = |column| !is_number(first.cell(column)) && !is_no_number(first.cell(column));
    let is_above_numbers = |column| is_word(column) && is_numeric(body, column);
    let is_numbering = first.cells().zip(0..).all(|(cell, column)| cell.parse() == Ok(column));
    // Beside names that come again, a word may as well be a weight with a slip.
    let names_numbers = |column| {
        is_above_numbers(column)
            && (WEIGHTS.contains(&&*key(first.cell(column))) || !recurs(first, body))
    };
    let has_weights = !is_numeric(body, 0) && (2..first.len().min(30)).any(names_numbers);
    let has_corner = first.cell(0).is_empty() && first.len() > 2;
    if has_corner || has_weights || (is_numbering && !body.is_empty() && !ends(body).any(is_number))
    {
        return Ok(true);
    }
    let unclear = || {
        let message =
            "this row could be a heading or an edge: choose with --heading or --no-heading";
        Err(Error::new(message).at(first.line()))
    };
    if !is_word(0) || !is_word(1) {
        return Ok(false);
    } else if recurs(first, body) {
        let is_usual = matches!(
            [&*key(first.cell(0)), &*key(first.cell(1))],
            ["source", "target"] | ["from", "to"]
        );
        return if is_usual { unclear() } else { Ok(false) };
    } else if names_ends(first) || is_above_numbers(0) {
        return Ok(true);
    } else if body.is_empty() || widest(body) > first.len() {
        return Ok(false);
    }

    // The row's names are nowhere else, so it is a heading or a component of its own.
    let may_name_column = |cell: &str| !is_of_series(cell, ends(body).take(SAMPLE));
    let is_unclear = first.cells().take(2).all(may_name_column) && !first.cells().any(is_number);
    if is_unclear { unclear() } else { Ok(false) }
}

/// Whether a name is made up as vertices' names are: `TP53`, `n1` beside `n2`, or `a` before `b`.
fn is_of_series<'a>(name: &str, mut others: impl Iterator<Item = &'a str>) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    match name.strip_suffix(is_digit) {
        stem if stem.unwrap_or(name).contains(is_digit) => true,
        Some(stem) => others.any(|other| other.trim_end_matches(is_digit) == stem),
        None => name.len() == 1 && others.any(|other| other.len() == 1 && other > name),
    }
}
