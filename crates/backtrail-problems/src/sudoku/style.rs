//! How the answer to one puzzle is written.

use super::{Alphabet, Puzzle};
use crate::Format;

/// A format, and what it takes to answer a puzzle in the way that it was written.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    format: Format,
    alphabet: Alphabet,
    is_drawn: bool,
}

impl Style {
    /// The line that names the columns of [`Format::Csv`], with its line end.
    pub const HEADING: &str = "puzzle,solution,status\n";

    /// The style for a puzzle in this alphabet. As text, one that came as a grid is drawn as a grid.
    #[inline]
    pub fn new(format: Format, alphabet: Alphabet, is_grid: bool) -> Self {
        let is_one_line = format.is_json() || matches!(format, Format::Csv | Format::Line);
        Self { format, alphabet, is_drawn: is_grid && !is_one_line }
    }

    /// Whether a solution takes several lines.
    #[inline]
    pub fn is_drawn(self) -> bool {
        self.is_drawn
    }

    /// Appends one `solution` of a puzzle that has `solutions` of them, or two for several.
    #[inline]
    pub fn write(
        self,
        puzzle: &Puzzle,
        solution: Option<&Puzzle>,
        solutions: u64,
        out: &mut Vec<u8>,
    ) {
        match solution {
            _ if self.format.is_json() => self.write_json(puzzle, solution, solutions, out),
            _ if self.format == Format::Csv => self.write_csv(puzzle, solution, solutions, out),
            None => out.extend_from_slice(b"no solution\n"),
            Some(solution) if self.is_drawn => solution.write_grid(self.alphabet, out),
            Some(solution) => {
                solution.write_line(self.alphabet, out);
                out.push(b'\n');
            }
        }
    }

    /// An alphabet has only letters and digits, so nothing needs an escape.
    fn write_json(self, puzzle: &Puzzle, solution: Option<&Puzzle>, count: u64, out: &mut Vec<u8>) {
        out.extend_from_slice(b"{\"puzzle\":\"");
        puzzle.write_line(self.alphabet, out);
        out.extend_from_slice(b"\",\"solution\":");
        match solution {
            Some(solution) => {
                out.push(b'"');
                solution.write_line(self.alphabet, out);
                out.push(b'"');
            }
            None => out.extend_from_slice(b"null"),
        }
        out.extend_from_slice(b",\"status\":\"");
        out.extend_from_slice(status(count));
        out.extend_from_slice(b"\"}");
        out.extend((self.format == Format::JsonLines).then_some(b'\n'));
    }

    fn write_csv(self, puzzle: &Puzzle, solution: Option<&Puzzle>, count: u64, out: &mut Vec<u8>) {
        puzzle.write_line(self.alphabet, out);
        out.push(b',');
        if let Some(solution) = solution {
            solution.write_line(self.alphabet, out);
        }
        out.push(b',');
        out.extend_from_slice(status(count));
        out.push(b'\n');
    }
}

#[inline]
fn status(solutions: u64) -> &'static [u8] {
    match solutions {
        0 => b"none",
        1 => b"unique",
        _ => b"multiple",
    }
}
