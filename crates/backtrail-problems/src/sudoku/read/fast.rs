//! The lines that come in millions: 81 cells, perhaps with a label, a solution and a short note.
//!
//! The loops have a fixed length and no early exit, so the compiler turns them into vector
//! operations. A line that is in any way unusual is left to the general rules.

use super::super::puzzle::Cells;
use super::{Entry, Options, Outcome, Puzzle, Shape};

/// A note of this length is too short to be another puzzle.
const LONGEST_NOTE: usize = 35;

/// A row number or a hash, too short to be a 4 × 4 puzzle.
const LONGEST_LABEL: usize = 12;

/// Reads as many such lines as `bytes` starts with, and returns the rest.
pub(super) fn read_lines<'a>(
    mut bytes: &'a [u8],
    line: &mut usize,
    options: Options,
    out: &mut Vec<Outcome>,
) -> &'a [u8] {
    let alphabet = options.alphabet.unwrap_or_default();
    if !alphabet.starts_with_digits() || options.shape.is_some_and(|shape| shape != Shape::CLASSIC)
    {
        return bytes;
    }
    while let Some((cells, tail)) = grid_at(bytes).or_else(|| grid_at(after_label(bytes)?))
        && let Some(rest) = after_line_end(tail).or_else(|| after_fields(&cells, tail))
        // A complete grid among other fields may be the solution of a damaged puzzle.
        && (bytes.len() - rest.len() <= 81 + 2 || cells.iter().fold(false, |any, &c| any | (c == 0)))
    {
        let puzzle = Puzzle::from_checked(Shape::CLASSIC, Cells::from_buf(cells));
        *line += 1;
        let line = *line as u64;
        out.push(Ok(Entry { puzzle, line, is_grid: false, alphabet, is_turned: false }));
        bytes = rest;
    }
    bytes
}

#[inline]
fn grid_at(bytes: &[u8]) -> Option<([u8; 81], &[u8])> {
    let (symbols, tail) = bytes.split_first_chunk()?;
    Some((values(symbols)?, tail))
}

#[inline]
fn after_label(bytes: &[u8]) -> Option<&[u8]> {
    let label = bytes.iter().take(LONGEST_LABEL).take_while(|byte| byte.is_ascii_alphanumeric());
    Some(label.count())
        .filter(|&length| length > 0)
        .and_then(|length| after_separator(&bytes[length..]))
}

#[inline]
fn values(symbols: &[u8; 81]) -> Option<[u8; 81]> {
    let value = |symbol: u8| if symbol == b'.' { 0 } else { symbol.wrapping_sub(b'0') };
    let mut cells = [0; 81];
    let mut largest = 0;
    for (cell, &symbol) in cells.iter_mut().zip(&symbols[..80]) {
        *cell = value(symbol);
        largest = largest.max(*cell);
    }
    cells[80] = value(symbols[80]);
    (largest.max(cells[80]) <= 9).then_some(cells)
}

#[inline]
fn after_line_end(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}

#[inline]
fn after_fields<'a>(cells: &[u8; 81], tail: &'a [u8]) -> Option<&'a [u8]> {
    let field = after_separator(tail)?;
    match field.split_first_chunk() {
        Some((solution, tail)) if solves(solution, cells) => {
            after_line_end(tail).or_else(|| after_note(after_separator(tail)?))
        }
        _ => after_note(field),
    }
}

#[inline]
fn after_separator(bytes: &[u8]) -> Option<&[u8]> {
    let (first, rest) = bytes.split_first()?;
    matches!(first, b',' | b';' | b':' | b' ' | b'\t').then_some(rest)
}

#[inline]
fn solves(solution: &[u8; 81], cells: &[u8; 81]) -> bool {
    let misfit = |(&symbol, &cell): (&u8, &u8)| {
        let value = symbol.wrapping_sub(b'0');
        u8::from((value.wrapping_sub(1) > 8) | (cell != 0) & (cell != value))
    };
    let last = misfit((&solution[80], &cells[80]));
    solution[..80].iter().zip(cells).map(misfit).fold(last, |any, misfit| any | misfit) == 0
}

#[inline]
fn after_note(bytes: &[u8]) -> Option<&[u8]> {
    let is_plain = |byte: &&u8| matches!(byte, b'\t' | b' '..=b'Z' | b'_' | b'a'..=b'z');
    let length = bytes.iter().take(LONGEST_NOTE).take_while(is_plain).count();
    after_line_end(&bytes[length..])
}
