//! Whether the first row or column holds names or values.

use std::collections::HashSet;

use super::Values;
use crate::Error;

/// What programs call a column of labels.
const LABEL_HEADINGS: [&str; 8] = ["id", "index", "row", "option", "name", "label", "no", "#"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Names,
    /// Different numbers, which are no values.
    LikelyNames,
    Either,
    Values,
}

pub(crate) fn unclear_heading(line: usize) -> Error {
    let message = "this row could number the columns or hold values: \
                   choose with --heading or --no-heading";
    Error::new(message).at(line)
}

pub(crate) fn unclear_labels(line: usize) -> Error {
    let message = "the first column could number the rows or hold values: \
                   choose with --labels or --no-labels";
    Error::new(message).at(line)
}

/// Whether numbers count up from 0 or 1.
pub(crate) fn counts_up(numbers: impl IntoIterator<Item = Option<usize>>) -> bool {
    let mut numbers = numbers.into_iter();
    let Some(Some(first @ (0 | 1))) = numbers.next() else { return false };
    numbers.zip(first + 1..).all(|(number, expected)| number == Some(expected))
}

fn is_numbering(cells: &[&str]) -> bool {
    cells.len() > 1 && counts_up(cells.iter().map(|cell| cell.parse().ok()))
}

/// Judges a row or a column by its own cells.
fn judge(cells: &[&str], values: Values) -> Verdict {
    let others = || cells.iter().filter(|cell| !cell.is_empty() && !values.has(cell));
    // The letter O is the commonest slip for a zero.
    let is_word = |cell: &str| {
        cell.contains(|letter: char| letter.is_alphabetic() && !"Oo".contains(letter))
            && cell.parse::<f64>().is_err()
    };
    let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
    let are_different = || cells.iter().collect::<HashSet<_>>().len() == cells.len();
    if is_numbering(cells) {
        if others().count() > 0 { Verdict::Names } else { Verdict::Either }
    } else if 2 * others().filter(|cell| is_word(cell)).count() > filled {
        Verdict::Names
    } else if 2 * others().filter(|cell| cell.contains(char::is_alphanumeric)).count() > filled
        && are_different()
    {
        Verdict::LikelyNames
    } else {
        Verdict::Values
    }
}

/// Judges the first row. `below` is the first column of the rows under it.
pub(super) fn heading(cells: &[&str], below: &[&str], values: Values) -> Verdict {
    let [corner, rest @ ..] = cells else { return Verdict::Values };
    let has_corner = !values.has(corner) && corner.parse::<f64>().is_err() && !rest.is_empty();
    if !has_corner {
        return match judge(cells, values) {
            // Above `True` or `1.0`, plain numbers are not the table's own.
            Verdict::Either if below.iter().all(|cell| cell.len() > 1) && !below.is_empty() => {
                Verdict::LikelyNames
            }
            verdict => verdict,
        };
    }
    let is_named = LABEL_HEADINGS.contains(&&*corner.to_lowercase());
    let is_above_values =
        below.len() > 1 && below.iter().all(|cell| values.has(cell)) && !is_numbering(below);
    match judge(rest, values) {
        // Above values, an empty corner may be a value that is missing.
        Verdict::Either if corner.is_empty() && is_above_values => Verdict::Either,
        Verdict::Either if corner.is_empty() && !below.contains(&"") => Verdict::Names,
        Verdict::Either if is_named || is_numbering(below) => Verdict::Either,
        Verdict::Either => Verdict::Values,
        Verdict::LikelyNames => Verdict::Names,
        Verdict::Values if rest == ["0"] && corner.is_empty() => Verdict::Names,
        verdict => verdict,
    }
}

/// Judges the first column. `corner` is the cell of the heading above it.
pub(super) fn labels(cells: &[&str], corner: Option<&str>, values: Values) -> Verdict {
    let is_named = corner.is_some_and(|name| LABEL_HEADINGS.contains(&&*name.to_lowercase()));
    match judge(cells, values) {
        _ if corner == Some("") => Verdict::Names,
        Verdict::LikelyNames if is_named => Verdict::Names,
        // Half of all matrices with two rows have 0 above 1 in some column.
        Verdict::Either if cells.len() < 3 && !is_named => Verdict::Values,
        Verdict::Values if is_named && !cells.iter().all(|cell| values.has(cell)) => {
            let are_different = cells.iter().collect::<HashSet<_>>().len() == cells.len();
            if are_different { Verdict::Names } else { Verdict::Values }
        }
        verdict => verdict,
    }
}
