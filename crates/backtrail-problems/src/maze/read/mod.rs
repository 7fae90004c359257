//! Reading mazes: finding the maze in a text, and telling which kind it is.

mod blocks;
mod error;
mod matrix;
mod picture;
mod walls;

pub use error::ReadError;

use self::error::Fault;
use super::grid::{Canvas, Grid, Marks};

/// The digit that is a wall in a matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wall {
    /// 0 is a wall, and 1 is open.
    Zero,
    /// 1 is a wall, and 0 is open.
    #[default]
    One,
}

impl Grid {
    /// Reads `#` text, a wall drawing, a matrix or a Moving AI map. Only a matrix takes a `wall`.
    pub fn from_text(text: &str, wall: Option<Wall>) -> Result<Self, ReadError> {
        read(text, wall).map_err(|fault| fault.locate(text))
    }
}

fn read(text: &str, wall: Option<Wall>) -> Result<Grid, Fault<'_>> {
    let text = text.trim_start_matches('\u{feff}');
    let lines: Vec<&str> =
        text.split(line_end(text)).map(|line| line.trim_end_matches('\r')).collect();
    let is_row = |line: &&str| !is_blank(line) && !is_title(line) && !is_wrapping(line);

    let grid = if let Some(header) = blocks::map_header(&lines) {
        blocks::read_map(&lines[..header], &lines[header..])?
    } else {
        let (Some(mut top), Some(mut bottom)) =
            (lines.iter().position(is_row), lines.iter().rposition(is_row))
        else {
            return Err(Fault::anywhere(
                "there is no maze here; expected rows of # and ., of + - |, or of 0 and 1",
            ));
        };
        if top > 0 && is_spoilt_row(lines[top - 1], lines[top]) {
            top -= 1;
        }
        if lines.get(bottom + 1).is_some_and(|line| is_spoilt_row(line, lines[bottom])) {
            bottom += 1;
        }
        let rows = &lines[top..=bottom];
        let count = |set: &[u8]| -> usize {
            rows.iter().map(|row| row.bytes().filter(|byte| set.contains(byte)).count()).sum()
        };
        if walls::is_drawing(rows) {
            walls::read(rows)?
        } else if count(b"01,;[") > count(b"#.") / 2 {
            return matrix::read(rows, wall.unwrap_or_default());
        } else {
            blocks::read_text(&lines, top..bottom + 1)?
        }
    };
    match wall {
        None => Ok(grid),
        Some(_) => Err(Fault::anywhere("only a matrix of 0 and 1 has a wall digit to choose")),
    }
}

fn line_end(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

/// A spreadsheet saves an empty row as its separators.
fn is_blank(line: &str) -> bool {
    line.chars().all(|character| character.is_whitespace() || ",;\"\u{1a}".contains(character))
}

/// A Markdown fence, or the line that tells Excel the separator.
fn is_wrapping(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("sep=")
}

/// Whether a line has a word, and is not just a row with a slip in it.
fn is_title(line: &str) -> bool {
    let is_foreign = |character: &char| !"SEGFOsegfo".contains(*character);
    let is_word = |word: &str| {
        let mut letters = word.chars().filter(is_foreign);
        word.len() >= 3 && letters.next().is_some_and(|first| letters.any(|other| other != first))
    };
    let letters = || line.chars().filter(|character| character.is_alphabetic()).count();
    let squares = || line.bytes().filter(|byte| b"#.+-|01".contains(byte)).count();
    line.split(|character: char| !character.is_alphabetic()).any(is_word)
        && 2 * letters() > squares()
        && !matrix::has_bracketed_row(line)
}

/// Whether a line with a word in it has the shape of the `row` beside it, and some of its squares.
fn is_spoilt_row(line: &str, row: &str) -> bool {
    let (line, row) = (line.trim(), row.trim());
    let is_as_wide = line.chars().count() == row.len() && !line.contains(' ');
    (is_as_wide && line.contains(['#', '.']) && row.contains(['#', '.']))
        || matrix::is_spoilt_row(line, row)
}

fn check_size(rows: usize, columns: usize) -> Result<(), Fault<'static>> {
    if rows.saturating_mul(columns) <= Grid::MAX_SQUARES {
        return Ok(());
    }
    Err(Fault::anywhere(format!(
        "{rows} rows of {columns} are too large: the most is {} squares, such as 16384x16384",
        Grid::MAX_SQUARES
    )))
}

/// Refuses the first character of `rows` that is not `known`. The rest are then one byte each.
fn check_characters<'a>(rows: &[&'a str], known: &str, expected: &str) -> Result<(), Fault<'a>> {
    let is_known: [bool; 256] =
        std::array::from_fn(|byte| known.as_bytes().contains(&(byte as u8)));
    for row in rows {
        if let Some(column) = row.bytes().position(|byte| !is_known[usize::from(byte)]) {
            let (rest, found) = (&row[column..], row[column..].chars().next().unwrap_or_default());
            return Err(Fault::at(
                rest,
                format!("unknown character {found:?}; expected {expected}"),
            ));
        }
    }
    Ok(())
}

/// The rows without the indentation that they share, or any white space at their ends.
fn without_margins<'a>(rows: &[&'a str]) -> Vec<&'a str> {
    let rows = rows.iter().map(|row| row.trim_end());
    let indent = |row: &str| row.len() - row.trim_start_matches([' ', '\t']).len();
    let margin = rows.clone().filter(|row| !row.is_empty()).map(indent).min().unwrap_or(0);
    rows.map(|row| &row[margin.min(row.len())..]).collect()
}

/// The rows as a rectangle, with any spaces that an editor stripped put back.
fn canvas_of(rows: &[&str], pitch: [usize; 2]) -> Result<Canvas, Fault<'static>> {
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    check_size(rows.len(), width)?;
    let mut bytes = vec![b' '; rows.len() * width];
    for (line, row) in bytes.chunks_mut(width).zip(rows) {
        line[..row.len()].copy_from_slice(row.as_bytes());
    }
    Ok(Canvas { bytes, width, pitch })
}

fn is_mark(byte: u8) -> bool {
    matches!(byte.to_ascii_uppercase(), b'S' | b'E' | b'G' | b'F')
}

impl Marks {
    /// Notes the mark that `text` begins with.
    fn add<'a>(&mut self, text: &'a str, cell: usize) -> Result<(), Fault<'a>> {
        if !text.starts_with(['S', 's']) {
            self.goals.push(cell);
        } else if self.start.replace(cell).is_some() {
            return Err(Fault::at(text, "a second start; a maze has only one S"));
        }
        Ok(())
    }
}
