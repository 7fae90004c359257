//! Mazes with a character for each square: `#` text, and Moving AI maps.

use std::ops::Range;

use super::{Fault, canvas_of, check_characters, is_mark, without_margins};
use crate::maze::grid::{Grid, Look, Marks, cell_byte};

/// A map's `map` line is among its first few.
const LONGEST_HEADER: usize = 12;

/// Reads the maze whose visible rows are `lines[span]`.
pub(super) fn read_text<'a>(lines: &[&'a str], span: Range<usize>) -> Result<Grid, Fault<'a>> {
    let trimmed = without_margins(&lines[span.clone()]);
    check_characters(&trimmed, "#. SEGFsegf", "# for a wall, a space or a dot, S, E, G or F")?;

    // White space around a maze is a margin, unless it may be the maze's own open edge.
    let has = |character| trimmed.iter().any(|row| row.contains(character));
    let is_side = |row: &str| {
        (row.starts_with('#') && row.ends_with('#')) || 4 * row.matches('#').count() > 3 * row.len()
    };
    let is_framed = trimmed.len() > 2 && is_side(trimmed[0]) && is_side(trimmed[trimmed.len() - 1]);
    let rows = if has('.') || is_framed {
        check_shape(&trimmed, has('.') && !has(' '))?;
        trimmed
    } else {
        with_open_edges(lines, span)
    };
    check_characters(&rows, "#. SEGFsegf", "spaces")?;

    let (canvas, mut marks) = (canvas_of(&rows, [1, 1])?, Marks::default());
    for (number, row) in rows.iter().enumerate() {
        for (column, _) in row.bytes().enumerate().filter(|&(_, byte)| is_mark(byte)) {
            marks.add(&row[column..], number * canvas.width + column)?;
        }
    }
    let cells = canvas.bytes.iter().map(|&byte| cell_byte(byte != b'#')).collect();
    Ok(Grid::of_blocks(cells, canvas.width, marks, Look::Blocks(canvas)))
}

/// Refuses the gaps that would silently become passages.
fn check_shape<'a>(rows: &[&'a str], is_dotted: bool) -> Result<(), Fault<'a>> {
    if let Some(blank) = rows.iter().find(|row| row.is_empty()) {
        return Err(Fault::blank(blank));
    }
    let width = rows[0].len();
    let is_spaced = |row: &&str| row.bytes().skip(1).step_by(2).all(|byte| byte == b' ');
    if width > 3 && rows.iter().all(is_spaced) {
        return Err(Fault::at(rows[0], "there are spaces between the squares; take them out"));
    }
    // Only spaces can have been stripped, and those would not stick out past a whole frame.
    let has_frame = width == rows[rows.len() - 1].len() && !rows[0].contains(['.', ' ']);
    let is_ragged =
        |row: &&&str| (is_dotted && row.len() != width) || (has_frame && row.len() > width);
    rows.iter().find(is_ragged).map_or(Ok(()), |row| Err(Fault::ragged(row, row.len(), width)))
}

/// The visible rows, and any rows of spaces around them that are just as wide.
fn with_open_edges<'a>(lines: &[&'a str], span: Range<usize>) -> Vec<&'a str> {
    let width = lines[span.clone()].iter().map(|row| row.len()).max().unwrap_or(0);
    let is_open_row = |line: &&&str| line.len() == width && line.bytes().all(|byte| byte == b' ');
    let above = lines[..span.start].iter().rev().take_while(is_open_row).count();
    let below = lines[span.end..].iter().take_while(is_open_row).count();
    lines[span.start - above..span.end + below].to_vec()
}

/// The number of lines in the header, if this is a Moving AI map.
pub(super) fn map_header(lines: &[&str]) -> Option<usize> {
    let is_last = |line: &&str| line.trim().eq_ignore_ascii_case("map");
    let length = lines.iter().take(LONGEST_HEADER).position(is_last)? + 1;
    ["height", "width"].iter().any(|key| field(&lines[..length], key).is_some()).then_some(length)
}

/// A map has no marks: its `G` is ground, and its `S` is swamp.
pub(super) fn read_map<'a>(header: &[&'a str], lines: &[&'a str]) -> Result<Grid, Fault<'a>> {
    let last_line = header[header.len() - 1];
    let [height, width] = ["height", "width"].map(|key| {
        let number = field(header, key).and_then(|value| value.parse().ok());
        let fault = || Fault::at(last_line, format!("the header needs a {key} of 1 or more"));
        number.filter(|&number: &usize| number > 0).ok_or_else(fault)
    });
    let (height, width) = (height?, width?);

    let rows: Vec<_> = lines.iter().map(|line| line.trim()).filter(|row| !row.is_empty()).collect();
    check_characters(&rows, ".GS@OTWgsotw", "one of . G S @ O T W")?;
    if let Some(row) = rows.iter().find(|row| row.len() != width) {
        return Err(Fault::ragged(row, row.len(), width));
    }
    if rows.len() != height {
        let message = format!("the map has {} rows, but its header says {height}", rows.len());
        return Err(Fault::at(rows.last().unwrap_or(&last_line), message));
    }
    let canvas = canvas_of(&rows, [1, 1])?;
    let cells = canvas.bytes.iter().map(|byte| cell_byte(b".GSgs".contains(byte))).collect();
    Ok(Grid::of_blocks(cells, width, Marks::default(), Look::Blocks(canvas)))
}

fn field<'a>(header: &[&'a str], key: &str) -> Option<&'a str> {
    let mut fields = header.iter().filter_map(|line| line.trim().split_once(char::is_whitespace));
    fields.find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
}
