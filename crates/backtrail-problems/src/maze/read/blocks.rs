//! Mazes with a character for each square.

use std::ops::Range;

use super::{Fault, canvas_of, check_characters, is_mark, without_margins};
use crate::maze::grid::{Grid, Marks, SourceFormat, cell_byte};

/// Reads the maze whose visible rows are `lines[span]`, in the usual symbols.
pub(super) fn read<'a>(lines: &[&'a str], span: Range<usize>) -> Result<Grid, Fault<'a>> {
    let trimmed = without_margins(&lines[span.clone()]);
    let has = |part| trimmed.iter().any(|row| row.contains(part));
    let (has_dots, has_spaces) = (has("."), has(" "));
    check_blanks(&lines[span.clone()], has_dots && !has_spaces)?;

    // White space around a maze is a margin, unless it may be the maze's own open edge.
    let is_side = |row: &str| {
        (row.starts_with('#') && row.ends_with('#')) || 4 * row.matches('#').count() > 3 * row.len()
    };
    let is_framed = trimmed.len() > 2 && is_side(trimmed[0]) && is_side(trimmed[trimmed.len() - 1]);
    let has_gaps = |row: &&str| row.bytes().skip(1).step_by(2).all(|byte| byte == b' ');
    let is_spaced =
        has_spaces && (has_dots || trimmed[0].len() > 3) && trimmed.iter().all(has_gaps);
    let (rows, stride) = if has_dots || is_framed {
        let stride = if is_spaced { 2 } else { 1 };
        check_widths(&trimmed, stride)?;
        (trimmed, stride)
    } else if is_spaced && has("# # #") {
        let message = "these spaces could part the squares or be squares; write open squares as .";
        return Err(Fault::at(trimmed[0], message));
    } else {
        (with_open_edges(lines, span), 1)
    };
    check_characters(&rows, "#. SEGFsegf", "spaces")?;

    let (mut canvas, mut marks) = (canvas_of(&rows, [1, 1])?, Marks::default());
    if stride > 1 {
        let squares = canvas.bytes.chunks(canvas.width).flat_map(|row| row.iter().step_by(stride));
        (canvas.bytes, canvas.width) = (squares.copied().collect(), canvas.width.div_ceil(stride));
    }
    for (number, row) in rows.iter().enumerate() {
        for (column, _) in row.bytes().enumerate().filter(|&(_, byte)| is_mark(byte)) {
            marks.add_letter(&row[column..], number * canvas.width + column / stride)?;
        }
    }
    let cells = canvas.bytes.iter().map(|&byte| cell_byte(byte != b'#')).collect();
    Ok(Grid::of_blocks(cells, canvas.width, marks, SourceFormat::Blocks(canvas)))
}

/// Refuses a blank line, unless it has a space for each square of a row.
fn check_blanks<'a>(lines: &[&'a str], is_dotted: bool) -> Result<(), Fault<'a>> {
    let width = lines.iter().map(|line| line.trim_end().len()).max().unwrap_or(0);
    let is_blank = |line: &&&str| line.trim().is_empty() && (is_dotted || line.len() < width);
    let message = "a blank line inside the maze; a file holds one maze, and an open row is dots";
    lines.iter().find(is_blank).map_or(Ok(()), |line| Err(Fault::at(line, message)))
}

/// Refuses the short rows that would silently become passages.
fn check_widths<'a>(rows: &[&'a str], stride: usize) -> Result<(), Fault<'a>> {
    let has = |row: &str, square| row.bytes().step_by(stride).any(|byte| byte == square);
    let is_dotted = rows.iter().any(|row| has(row, b'.')) && !rows.iter().any(|row| has(row, b' '));
    let length = |row: &str| row.len().div_ceil(stride);
    let (top, width) = (rows[0], length(rows[0]));
    // Only spaces can have been stripped, and those would not stick out past a whole frame.
    let has_frame = width == length(rows[rows.len() - 1]) && !has(top, b'.') && !has(top, b' ');
    let is_ragged =
        |row: &&&str| (is_dotted && length(row) != width) || (has_frame && length(row) > width);
    rows.iter().find(is_ragged).map_or(Ok(()), |row| Err(Fault::ragged(row, length(row), width)))
}

/// The visible rows, and any rows of spaces around them that are just as wide.
fn with_open_edges<'a>(lines: &[&'a str], span: Range<usize>) -> Vec<&'a str> {
    let width = lines[span.clone()].iter().map(|row| row.len()).max().unwrap_or(0);
    let is_open_row = |line: &&&str| line.len() == width && line.bytes().all(|byte| byte == b' ');
    let above = lines[..span.start].iter().rev().take_while(is_open_row).count();
    let below = lines[span.end..].iter().take_while(is_open_row).count();
    lines[span.start - above..span.end + below].to_vec()
}
