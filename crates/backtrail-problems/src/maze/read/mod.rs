//! Reading mazes.

mod blocks;
mod error;
mod layout;
mod map;
mod matrix;
mod picture;
mod symbols;
mod walls;

pub use symbols::Notation;

use self::error::Fault;
use self::layout::{Kind, Layout};
use self::symbols::{ADVICE, Legend, Role};
use super::grid::{Canvas, Grid, Marks};
use crate::Error;
use crate::text::lines;

impl Grid {
    /// Reads text, a wall drawing, a matrix or a Moving AI map, with the usual symbols unless there
    /// is a `notation`. What is left out is in the grid's [notes](Self::notes).
    pub fn from_text(text: &str, notation: Option<&Notation>) -> Result<Self, Error> {
        let usual = Notation::default();
        let (notation, lines): (_, Vec<_>) = (notation.unwrap_or(&usual), lines(text).collect());
        if let Some(symbol) = notation.clash() {
            return Err(Error::new(format!("the symbol {symbol:?} cannot have two meanings")));
        }
        if notation.symbols().any(|(symbol, _)| symbol.is_empty()) {
            return Err(Error::new("a symbol cannot be empty"));
        }
        if let Some(header) = map::header(&lines) {
            if *notation != usual {
                return Err(Error::new("a Moving AI map has its own symbols, and no heading"));
            }
            return map::read(&lines[..header], &lines[header..])
                .map_err(|fault| fault.locate(text));
        }
        let layout = Layout::of(&lines, notation).ok_or(Error::new(
            "there is no maze here; if it is in letters, name them with --wall and --open",
        ))?;
        if layout.kind != Kind::Table && notation.table != usual.table {
            return Err(Error::new("only a table has a heading or labels"));
        }

        let read = |marks| {
            let legend = match layout.has_digits {
                true => Legend::of_digits(notation, marks),
                false => Legend::of_text(notation, &lines[layout.span.clone()], marks),
            };
            read(text, &lines, &layout, &legend, notation)
        };
        // These could mean anything alone, or beside other marks.
        let pair = if layout.has_digits { ["2", "3"] } else { ["Aa", "Bb"] };
        let has_both = |grid: &Self| grid.marks.start.is_some() && grid.marks.goals.len() == 1;
        let may_pair = notation.start.is_empty() && notation.goal.is_empty();
        let grid = read(["Ss", "EGFegf"]).or_else(|error| {
            may_pair.then(|| read(pair).ok().filter(has_both)).flatten().ok_or(error)
        })?;
        let start = notation.start.first().filter(|_| grid.marks.start.is_none());
        let goal = notation.goal.first().filter(|_| grid.marks.goals.is_empty());
        match start.or(goal) {
            Some(mark) => Err(Error::new(format!("the maze has no mark {mark:?}"))),
            None => Ok(grid),
        }
    }
}

fn read(
    text: &str,
    lines: &[&str],
    layout: &Layout,
    legend: &Legend,
    notation: &Notation,
) -> Result<Grid, Error> {
    let span = layout.span.clone();
    let grid = match layout.kind {
        Kind::Table => return matrix::read_table(text, legend, notation),
        Kind::Array => matrix::read_array(&lines[span], legend).map_err(|fault| fault.locate(text)),
        Kind::Blocks | Kind::Walls => {
            let text =
                in_usual_symbols(lines, layout, legend).map_err(|fault| fault.locate(text))?;
            let lines: Vec<_> = text.lines().collect();
            match layout.kind {
                Kind::Walls => walls::read(&lines[span]),
                _ => blocks::read(&lines, span),
            }
            .map_err(|fault| fault.locate(&text))
        }
    }?;
    let (rows, columns) = (grid.rows, grid.columns);
    let sizes = [&[rows][..], &[columns], &[rows, columns], &[columns, rows]];
    if let Some((line, _)) = layout.size.as_ref().filter(|size| !sizes.contains(&&size.1[..])) {
        let message = format!("this line gives a size, but the maze is {rows} by {columns}");
        return Err(Error::new(message).at(line + 1));
    }
    Ok(Grid { notes: layout.notes(lines), ..grid })
}

/// The text with `#`, `.`, `S` and `E` for the maze's own symbols, each in the same place.
fn in_usual_symbols<'a>(
    lines: &[&'a str],
    layout: &Layout,
    legend: &Legend,
) -> Result<String, Fault<'a>> {
    let strokes = if layout.kind == Kind::Walls { "+oO-|" } else { "" };
    let is_known = |symbol: char| {
        legend.of_character(symbol).is_some() || symbol.is_whitespace() || strokes.contains(symbol)
    };
    let stays =
        |symbol: char| symbol.is_ascii() && is_known(symbol) && legend.usual(symbol) == symbol;
    let stays: [bool; 256] = std::array::from_fn(|byte| stays(char::from(byte as u8)));
    let mut text = String::with_capacity(lines.iter().map(|line| line.len() + 1).sum());
    for (number, line) in lines.iter().enumerate() {
        if !layout.span.contains(&number) || line.bytes().all(|byte| stays[usize::from(byte)]) {
            text.push_str(line);
        } else {
            for (at, symbol) in line.char_indices().filter(|&(_, symbol)| symbol != '\u{fe0f}') {
                if !is_known(symbol) {
                    let message = format!("unknown character {symbol:?}; {ADVICE}");
                    return Err(Fault::at(&line[at..], message));
                }
                text.push(legend.usual(symbol));
            }
        }
        text.push('\n');
    }
    Ok(text)
}

/// A spreadsheet saves an empty row as its separators.
fn is_blank(line: &str) -> bool {
    line.chars().all(|character| character.is_whitespace() || ",;\"\u{1a}".contains(character))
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
            let message = format!("unknown character {found:?}; expected {expected}");
            return Err(Fault::at(rest, message));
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
    fn add(&mut self, role: Role, cell: usize) -> Result<(), &'static str> {
        match role {
            Role::Start if self.start.is_some() => {
                return Err("a second start; a maze has only one");
            }
            Role::Start => self.start = Some(cell),
            Role::Goal => self.goals.push(cell),
            Role::Wall | Role::Open => {}
        }
        Ok(())
    }

    /// Notes the usual mark that `text` begins with.
    fn add_letter<'a>(&mut self, text: &'a str, cell: usize) -> Result<(), Fault<'a>> {
        let role = if text.starts_with(['S', 's']) { Role::Start } else { Role::Goal };
        self.add(role, cell).map_err(|message| Fault::at(text, message))
    }
}
