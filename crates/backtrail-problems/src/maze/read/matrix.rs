//! Matrices of 0 and 1: a row on each line, or a row in each pair of brackets.

use super::{Fault, Wall, check_size, is_blank, is_mark};
use crate::maze::grid::{Grid, Look, Marks, cell_byte};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub(super) fn read<'a>(lines: &[&'a str], wall: Wall) -> Result<Grid, Fault<'a>> {
    let mut matrix =
        Matrix { wall, cells: Vec::new(), marks: Marks::default(), columns: 0, rows: 0 };
    if lines.iter().any(|line| line.contains('[')) {
        matrix.read_brackets(lines)?;
    } else {
        for line in lines {
            if is_blank(line) {
                return Err(Fault::blank(line));
            }
            matrix.read_squares(line)?;
            matrix.end_row(line)?;
        }
    }
    let Matrix { cells, marks, columns, .. } = matrix;
    if cells.is_empty() {
        return Err(Fault::at(lines[0], "the matrix has no squares"));
    }
    Ok(Grid::of_blocks(cells, columns, marks, Look::Matrix))
}

/// Whether a line has `[0,` or `[[`, as no title does.
pub(super) fn has_bracketed_row(line: &str) -> bool {
    line.split('[').skip(1).any(|rest| {
        let rest = rest.trim_start();
        rest.starts_with(['0', '1']) && rest[1..].starts_with([',', ' ', '.'])
    }) || line.contains("[[")
}

/// Whether a line starts with a whole row, or has a row's fields and mostly its digits.
pub(super) fn is_spoilt_row(line: &str, row: &str) -> bool {
    let fields = |line| {
        let fields = str::split(line, |mark| mark == ' ' || SEPARATORS.contains(&mark));
        fields.map(unquoted).filter(|field| !field.is_empty())
    };
    let digits = fields(line).filter(|field| matches!(*field, "0" | "1" | "0.0" | "1.0")).count();
    let width = fields(row).count();
    width > 1 && 2 * digits >= width && (digits >= width || fields(line).count() == width)
}

struct Matrix {
    wall: Wall,
    cells: Vec<u8>,
    marks: Marks,
    columns: usize,
    rows: usize,
}

impl Matrix {
    /// Reads JSON, or the like from Python or NumPy.
    fn read_brackets<'a>(&mut self, lines: &[&'a str]) -> Result<(), Fault<'a>> {
        // Where the innermost brackets open, while they hold no others.
        let (mut row, mut unclosed, mut has_ended) = (None, Vec::new(), false);
        for piece in lines.iter().flat_map(|line| line.split_inclusive(['[', ']'])) {
            let (squares, bracket) = piece.split_at(piece.trim_end_matches(['[', ']']).len());
            if has_ended && !is_blank(piece) {
                return Err(Fault::at(piece, "this follows a bracket that was never opened"));
            }
            if !is_blank(squares) {
                if row.is_none() || bracket == "[" {
                    return Err(Fault::at(
                        squares,
                        "expected an array of rows, such as [[0,1],[0,0]]",
                    ));
                }
                self.read_squares(squares)?;
            }
            if bracket == "[" {
                row = Some(bracket);
                unclosed.push(bracket);
            } else if bracket == "]" {
                // The outermost bracket may have opened on a title's line, and then nothing follows.
                has_ended = unclosed.pop().is_none();
                row.take().map_or(Ok(()), |row| self.end_row(row))?;
            }
        }
        unclosed.pop().map_or(Ok(()), |open| Err(Fault::at(open, "this bracket is never closed")))
    }

    /// Reads squares that are parted by one kind of separator, by spaces, or by nothing.
    fn read_squares<'a>(&mut self, text: &'a str) -> Result<(), Fault<'a>> {
        let is_padding = |edge: char| edge.is_whitespace() || SEPARATORS.contains(&edge);
        let text = text.trim_start().trim_end_matches(is_padding);
        if let Some(separator) = SEPARATORS.into_iter().find(|&mark| text.contains(mark)) {
            text.split(separator).try_for_each(|field| self.read_square(field))
        } else if text.contains([' ', '.']) {
            text.split_whitespace().try_for_each(|field| self.read_square(field))
        } else {
            let mut characters = unquoted(text).split_inclusive(|_| true);
            characters.try_for_each(|field| self.read_square(field))
        }
    }

    fn read_square<'a>(&mut self, field: &'a str) -> Result<(), Fault<'a>> {
        let field = unquoted(field);
        let decimal = || field.parse::<f64>().ok().filter(|_| field.contains(['.', 'e', 'E']));
        let is_open = match field.as_bytes() {
            b"0" => self.wall != Wall::Zero,
            b"1" => self.wall != Wall::One,
            &[mark] if is_mark(mark) => self.marks.add(field, self.cells.len()).map(|()| true)?,
            _ if decimal() == Some(0.0) => self.wall != Wall::Zero,
            _ if decimal() == Some(1.0) => self.wall != Wall::One,
            _ => {
                let shown: String = field.chars().take(20).collect();
                let message = format!("unknown square {shown:?}; expected 0, 1, S, E, G or F");
                return Err(Fault::at(field, message));
            }
        };
        self.cells.push(cell_byte(is_open));
        Ok(())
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

fn unquoted(field: &str) -> &str {
    field.trim_matches(|edge: char| edge.is_whitespace() || edge == '"' || edge == '\'')
}
