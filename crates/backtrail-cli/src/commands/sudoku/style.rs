//! How the answer to one puzzle is written.

use backtrail_problems::sudoku::{Alphabet, Entry, Puzzle};
use clap::ValueEnum;

use crate::flags::{self, Layout};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// A drawn grid for a grid, and a line for a line
    Text,
    /// One array of records, each with the puzzle, a solution and the status
    Json,
    /// One such record a line
    Jsonl,
    /// One line a puzzle: its solution, or `no solution`
    Line,
    /// A picture, or a sheet of them
    Svg,
}

impl flags::Format for Format {
    fn layout(self) -> Layout {
        match self {
            Self::Json => Layout::JsonArray,
            Self::Svg => Layout::Sheet,
            _ => Layout::Lines,
        }
    }
}

impl Format {
    pub fn has_status(self) -> bool {
        matches!(self, Self::Json | Self::Jsonl)
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    format: Format,
    alphabet: Alphabet,
    is_drawn: bool,
}

impl Style {
    /// The style that answers `entry` in kind.
    pub fn new(format: Format, entry: &Entry) -> Self {
        Self { format, alphabet: entry.alphabet, is_drawn: format == Format::Text && entry.is_grid }
    }

    pub fn for_lines(format: Format, alphabet: Alphabet) -> Self {
        Self { format, alphabet, is_drawn: false }
    }

    pub fn layout(self) -> Layout {
        if self.is_drawn { Layout::Paragraphs } else { flags::Format::layout(self.format) }
    }

    pub fn separator(self) -> &'static str {
        self.layout().punctuation()[1]
    }

    /// Writes one `solution` of a puzzle that has `solutions` of them, or two for several.
    #[inline]
    pub fn write(
        self,
        puzzle: &Puzzle,
        solution: Option<&Puzzle>,
        solutions: u64,
        out: &mut Vec<u8>,
    ) {
        match solution {
            _ if self.format.has_status() => self.write_record(puzzle, solution, solutions, out),
            None => out.extend_from_slice(b"no solution\n"),
            Some(solution) if self.is_drawn => solution.write_grid(self.alphabet, out),
            Some(solution) => {
                solution.write_line(self.alphabet, out);
                out.push(b'\n');
            }
        }
    }

    fn write_record(
        self,
        puzzle: &Puzzle,
        solution: Option<&Puzzle>,
        solutions: u64,
        out: &mut Vec<u8>,
    ) {
        out.extend_from_slice(b"{\"puzzle\":");
        self.write_string(puzzle, out);
        out.extend_from_slice(b",\"solution\":");
        match solution {
            Some(solution) => self.write_string(solution, out),
            None => out.extend_from_slice(b"null"),
        }
        out.extend_from_slice(match solutions {
            0 => b",\"status\":\"none\"}".as_slice(),
            1 => b",\"status\":\"unique\"}",
            _ => b",\"status\":\"multiple\"}",
        });
        out.extend((self.format == Format::Jsonl).then_some(b'\n'));
    }

    /// An alphabet has only letters and digits, so nothing needs an escape.
    fn write_string(self, grid: &Puzzle, out: &mut Vec<u8>) {
        out.push(b'"');
        grid.write_line(self.alphabet, out);
        out.push(b'"');
    }
}
