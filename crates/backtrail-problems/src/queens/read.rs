//! Board files.
//!
//! The reader drops separators, comments and the text around the board. It can afford to, because
//! what is left must be square: a row or a cell that was dropped by mistake shows up as an error.

use std::str::FromStr;

use super::Board;
use crate::{Error, Square};

const LEGEND: &str = "write Q for a queen, x for a banned square and . for any other";

/// What may stand between the cells of a spreadsheet's row.
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Reads rows of `Q` (a fixed queen), `x` (a banned square) and `.`, as plain text, as a
/// spreadsheet saves them, or as a JSON array.
///
/// ```
/// use backtrail_problems::{Square, queens::Board};
///
/// let board: Board = "A small puzzle\n. Q .\n. . .\nx . .\n".parse()?;
/// assert!(board.fixed().eq([Square::new(0, 1)]));
/// assert!(board.banned().eq([Square::new(2, 0)]));
/// # Ok::<(), backtrail_problems::Error>(())
/// ```
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Word processors turn three dots into an ellipsis.
        let text = text.replace('…', "...");
        let lines = split(&text);
        let rows = find_rows(&lines)?;
        check_blanks(&lines, &rows)?;
        check_shape(&lines, &rows)?;
        build(&rows)
    }
}

/// A line of the file, without its comment.
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    /// Everything but the separators.
    fn marks(&self) -> impl Iterator<Item = char> + '_ {
        self.text.chars().filter(|&mark| !is_separator(mark))
    }

    fn width(&self) -> usize {
        self.marks().count()
    }

    /// Whether it is mostly cells, and so is meant as a row even if it has a typing error.
    fn is_row(&self) -> bool {
        2 * self.marks().filter(|&mark| is_cell(mark)).count() > self.width()
    }

    fn error(&self, message: String) -> Error {
        Error::new(message).at(self.number)
    }
}

fn is_cell(mark: char) -> bool {
    matches!(mark, 'Q' | 'q' | 'X' | 'x' | '.')
}

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || DELIMITERS.contains(&mark) || "\"'[]\u{feff}".contains(mark)
}

/// Cuts the text into lines, and a line of JSON into its rows.
fn split(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(crate::text::lines(text)) {
        let text = without_comment(text);
        if text.trim_start().starts_with('[') {
            // Rows are strings, unless each string is one cell.
            let has_long_strings =
                text.split(['"', '\'']).skip(1).step_by(2).any(|row| row.len() > 1);
            let end_of_row = if has_long_strings { ',' } else { ']' };
            lines.extend(text.split(end_of_row).map(|text| Line { number, text }));
        } else {
            lines.push(Line { number, text });
        }
    }
    lines
}

/// A comment starts a word with `#` or `//`. One glued to cells is a typing error instead.
fn without_comment(line: &str) -> &str {
    let start = line.match_indices(['#', '/']).map(|(start, _)| start).find(|&start| {
        let (before, rest) = line.split_at(start);
        !before.ends_with(is_cell) && (rest.starts_with('#') || rest.starts_with("//"))
    });
    &line[..start.unwrap_or(line.len())]
}

/// The lines from the first row to the last, less the blank ones. They must hold only cells.
fn find_rows<'a>(lines: &'a [Line<'a>]) -> Result<Vec<&'a Line<'a>>, Error> {
    let (Some(first), Some(last)) =
        (lines.iter().position(Line::is_row), lines.iter().rposition(Line::is_row))
    else {
        // Rows may be drowned in labels, or drawn with other characters.
        lines.iter().filter(|line| line.marks().any(is_cell)).try_for_each(check_cells)?;
        return Err(Error::new(format!("there is no board here: {LEGEND}")).at(1));
    };
    let rows: Vec<_> = lines[first..=last].iter().filter(|line| line.width() > 0).collect();
    rows.iter().try_for_each(|row| check_cells(row))?;
    Ok(rows)
}

fn check_cells(row: &Line<'_>) -> Result<(), Error> {
    match row.marks().find(|&mark| !is_cell(mark)) {
        Some(mark) => Err(row.error(format!("{mark:?} is not a square: {LEGEND}"))),
        None => Ok(()),
    }
}

/// Where no square is a dot, the empty ones may have been left blank or drawn with something else,
/// and a lone `Q` among them must not pass for a board of size 1.
fn check_blanks(lines: &[Line<'_>], rows: &[&Line<'_>]) -> Result<(), Error> {
    if rows.iter().any(|row| row.text.contains('.')) {
        return Ok(());
    }
    let has_blank = |line: &&Line<'_>| {
        let is_table = line.text.contains(DELIMITERS) && !line.text.contains('[');
        let is_padded = line.is_row() && line.text.trim() != line.text && !line.text.contains('"');
        is_padded
            || (is_table && line.text.split(DELIMITERS).any(|cell| cell.chars().all(is_separator)))
    };
    match lines.iter().find(has_blank) {
        Some(line) => Err(line.error(format!("a square is left blank: {LEGEND}"))),
        None => Ok(()),
    }
}

fn check_shape(lines: &[Line<'_>], rows: &[&Line<'_>]) -> Result<(), Error> {
    // The median, so that the odd row out is the one that is blamed.
    let mut widths: Vec<usize> = rows.iter().map(|row| row.width()).collect();
    let width = *widths.select_nth_unstable(rows.len() / 2).1;
    if let Some(row) = rows.iter().find(|row| row.width() != width) {
        let found = row.width();
        return Err(row.error(format!("the row has length {found}, expected {width}: {LEGEND}")));
    }
    let height = rows.len();
    if height == width {
        return Ok(());
    }
    if height < width {
        // A skipped line of the right length is likely a row in the wrong characters.
        lines.iter().filter(|line| line.width() == width).try_for_each(check_cells)?;
    }
    let shape = format!("the board is {height} high and {width} wide");
    Err(rows[width.min(height - 1)].error(format!("{shape}: give one board, and make it square")))
}

fn build(rows: &[&Line<'_>]) -> Result<Board, Error> {
    let mut board = Board::new(rows.len()).map_err(|error| rows[0].error(error.to_string()))?;
    for (row, line) in rows.iter().enumerate() {
        for (column, cell) in line.marks().enumerate() {
            let marked = match cell {
                'Q' | 'q' => board.fix(Square::new(row, column)),
                'X' | 'x' => board.ban(Square::new(row, column)),
                _ => Ok(()),
            };
            marked.map_err(|error| line.error(error.to_string()))?;
        }
    }
    Ok(board)
}
