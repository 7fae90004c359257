//! Mazes with a cell for each square: tables, and arrays in brackets.

use super::symbols::{ADVICE, Legend, Notation, Role, unquoted};
use super::{Fault, check_size, is_blank};
use crate::Error;
use crate::maze::grid::{Grid, Marks, SourceFormat, cell_byte};
use crate::table::{Note, Table, Values};
use crate::text::characters;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub(super) fn read_table(text: &str, legend: &Legend, notation: &Notation) -> Result<Grid, Error> {
    // Unless they were named, 2 and 3 are no reason to doubt a heading of `0,1,2,3`.
    let is_guess = |cell: &str| matches!(cell, "2" | "3") && !cell.chars().any(|c| notation.has(c));
    let is_value = |cell: &str| legend.of_cell(cell).is_some() && !is_guess(cell);
    let options = notation.table;
    let table = Table::read(text, Values::new(&is_value).or_packed(), options).map_err(
        |error| match error.line() {
            None => error.with_advice("name the maze's symbols with --wall and --open"),
            Some(_) => error,
        },
    )?;
    check_size(table.rows().len(), table.width()).map_err(|fault| fault.locate(text))?;
    let mut matrix = Matrix::new(legend);
    let (mut notes, mut last_line, mut gap) = (table.notes().to_vec(), None, None);
    for row in table.rows() {
        if last_line.replace(row.line).is_some_and(|last| last + 1 < row.line) {
            gap = gap.or(Some(row.line));
        }
        for (cell, number) in row.cells.iter().zip(1..) {
            let place = |message| Error::new(format!("cell {number}: {message}")).at(row.line);
            matrix.add(cell).map_err(place)?;
        }
    }
    let grid = Grid::of_blocks(matrix.cells, table.width(), matrix.marks, SourceFormat::Matrix);
    let message = "this row is read as part of the same maze as the rows before the gap";
    notes.extend(gap.map(|line| Note::new(message).at(line)));
    Ok(Grid { notes, ..grid })
}

/// Reads JSON, or the like from Python, NumPy or MATLAB.
pub(super) fn read_array<'a>(lines: &[&'a str], legend: &Legend) -> Result<Grid, Fault<'a>> {
    let mut matrix = Matrix::new(legend);
    let is_flat = lines.iter().map(|line| line.matches('[').count()).sum::<usize>() == 1;
    // Where the innermost brackets open, while they hold no others.
    let (mut row, mut unclosed, mut has_ended) = (None, Vec::new(), false);
    for piece in lines.iter().flat_map(|line| line.split_inclusive(['[', ']'])) {
        let (squares, bracket) = piece.split_at(piece.trim_end_matches(['[', ']']).len());
        if has_ended && !is_blank(piece) {
            return Err(Fault::at(piece, "this follows a bracket that was never opened"));
        }
        if !is_blank(squares) && (row.is_none() || bracket == "[") {
            return Err(Fault::at(squares, "expected an array of rows, such as [[0,1],[0,0]]"));
        } else if is_flat {
            for row in squares.split(';').filter(|row| !is_blank(row)) {
                matrix.read_squares(row)?;
                matrix.end_row(row)?;
            }
        } else if !is_blank(squares) {
            matrix.read_squares(squares)?;
        }
        if bracket == "[" {
            row = Some(bracket);
            unclosed.push(bracket);
        } else if bracket == "]" {
            // The outermost bracket may have opened on a title's line, and then nothing follows.
            has_ended = unclosed.pop().is_none();
            row.take().filter(|_| !is_flat).map_or(Ok(()), |row| matrix.end_row(row))?;
        }
    }
    if let Some(open) = unclosed.pop() {
        return Err(Fault::at(open, "this bracket is never closed"));
    } else if matrix.cells.is_empty() {
        return Err(Fault::at(lines[0], "the matrix has no squares"));
    }
    Ok(Grid::of_blocks(matrix.cells, matrix.columns, matrix.marks, SourceFormat::Matrix))
}

/// Whether a line has `[0,` or `[[`, as no title does.
pub(super) fn has_bracketed_row(line: &str) -> bool {
    line.split('[').skip(1).any(|rest| {
        let rest = rest.trim_start();
        rest.starts_with(['0', '1']) && rest[1..].starts_with([',', ' ', '.'])
    }) || line.contains("[[")
}

struct Matrix<'l> {
    legend: &'l Legend,
    cells: Vec<u8>,
    marks: Marks,
    columns: usize,
    rows: usize,
}

impl<'l> Matrix<'l> {
    fn new(legend: &'l Legend) -> Self {
        Self { legend, cells: Vec::new(), marks: Marks::default(), columns: 0, rows: 0 }
    }

    fn add(&mut self, symbol: &str) -> Result<(), String> {
        let role = self.legend.of_cell(symbol).ok_or_else(|| {
            let shown: String = unquoted(symbol).chars().take(20).collect();
            let advice = if shown.is_empty() { "fill it in" } else { ADVICE };
            format!("unknown square {shown:?}; {advice}")
        })?;
        self.marks.add(role, self.cells.len())?;
        self.cells.push(cell_byte(role != Role::Wall));
        Ok(())
    }

    /// Reads squares that are parted by one kind of separator, by spaces, or by nothing.
    fn read_squares<'a>(&mut self, text: &'a str) -> Result<(), Fault<'a>> {
        let is_padding = |edge: char| edge.is_whitespace() || SEPARATORS.contains(&edge);
        let text = text.trim_start().trim_end_matches(is_padding);
        let is_one_square = self.legend.of_cell(text).is_some();
        let mut add = |field| self.add(str::trim(field)).map_err(|why| Fault::at(field, why));
        if let Some(separator) = SEPARATORS.into_iter().find(|&mark| text.contains(mark)) {
            text.split(separator).try_for_each(add)
        } else if is_one_square {
            add(text)
        } else if text.contains([' ', '.']) {
            text.split_whitespace().try_for_each(add)
        } else {
            characters(unquoted(text)).try_for_each(add)
        }
    }

    fn end_row<'a>(&mut self, row: &'a str) -> Result<(), Fault<'a>> {
        let found = self.cells.len() - self.rows * self.columns;
        if self.rows > 0 && found != self.columns {
            return Err(Fault::ragged(row, found, self.columns));
        }
        (self.rows, self.columns) = (self.rows + 1, found);
        check_size(self.rows, self.columns)
    }
}
