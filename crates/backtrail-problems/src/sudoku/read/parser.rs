//! Pieces into entries, leaving out solutions and the sections that hold no puzzle.

use super::line::{self, Line};
use super::series::Series;
use super::split::{Edge, Piece};
use super::stack::Stack;
use super::{Entry, Fault, Options, Outcome, cells, values};

/// After so many pieces with control characters, the input is taken to be binary.
const MOST_BINARY_PIECES: usize = 10;
/// The sections that SadMan Sudoku saves beside `[Puzzle]`.
const OTHER_SECTIONS: [&str; 4] = ["state", "solution", "pencilmarks", "colours"];

#[derive(Default)]
pub(super) struct Parser {
    pub(super) options: Options,
    pub(super) series: Series,
    stack: Stack,
    has_puzzle_section: bool,
    is_in_other_section: bool,
    is_under_solution_key: bool,
    binary_pieces: usize,
}

impl Parser {
    /// Whether a 9 × 9 puzzle on the next line would owe nothing to the lines before.
    pub(super) fn is_idle(&self) -> bool {
        let is_skipping = self.is_in_other_section || self.is_under_solution_key;
        self.stack.is_empty() && self.series.is_idle() && !is_skipping
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.binary_pieces >= MOST_BINARY_PIECES
    }

    pub(super) fn take(&mut self, piece: Piece, out: &mut Vec<Outcome>) {
        if self.has_given_up() {
            return;
        }
        let text = cells::to_ascii(piece.text);
        let (text, key) =
            if piece.after == Edge::Key { split_key(&text) } else { (&text[..], &[][..]) };
        if let Some(name) = section(text, &piece) {
            self.close(out);
            let is_puzzle = name.starts_with("puzzle");
            self.has_puzzle_section |= is_puzzle;
            self.is_in_other_section =
                !is_puzzle && (self.has_puzzle_section || OTHER_SECTIONS.contains(&&*name));
        } else if !self.is_in_other_section && !self.is_under_solution_key {
            self.take_text(text, &piece, out);
        }
        match piece.after {
            Edge::Nest => self.close(out),
            Edge::Key | Edge::File | Edge::Bracket(b'}') => {
                self.close(out);
                self.is_under_solution_key = names_solution(key);
            }
            _ => {}
        }
        if matches!(piece.after, Edge::Line | Edge::File | Edge::Bracket(b'}')) {
            self.series.end_record(out);
        }
    }

    fn take_text(&mut self, text: &[u8], piece: &Piece, out: &mut Vec<Outcome>) {
        let line = if piece.text.iter().any(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)) {
            self.binary_pieces += 1;
            Line::Damaged(if self.has_given_up() { Fault::MostlyBinary } else { Fault::Binary })
        } else {
            line::classify(text, piece, self.options)
        };
        let mut grids = Vec::new();
        let puzzles = match line {
            Line::Puzzles(puzzles) => puzzles,
            Line::Row(row) if self.stack.is_tiny_puzzle(&row, self.series.side, self.options) => {
                vec![row.cells]
            }
            Line::Row(row) => {
                self.stack.push(row, self.options, &mut grids);
                return self.series.add_grids(grids, out);
            }
            Line::Gap | Line::Prose => {
                self.stack.gap(self.options, &mut grids);
                self.series.add_grids(grids, out);
                if matches!(line, Line::Prose) {
                    self.series.solution_label = is_solution_heading(text).then_some(piece.line);
                }
                return;
            }
            Line::Damaged(fault) => {
                self.close(out);
                return self.series.add_grids(vec![Err(fault.at(piece.line))], out);
            }
            Line::Punctuation => return,
        };
        self.close(out);
        if starts_with_solution(text) {
            self.series.solution_label = Some(piece.line);
        }
        let is_listed = piece.is_in_array || piece.before == Edge::Item || puzzles.len() > 2;
        for cells in puzzles {
            let outcome = values::entry(&cells, |_| piece.line, None, self.options)
                .map(|entry| Entry { is_grid: piece.spans_lines, ..entry })
                .map_err(|error| self.series.explain(error, cells.len()));
            self.series.add_to_record(outcome, is_listed, out);
        }
    }

    fn close(&mut self, out: &mut Vec<Outcome>) {
        let mut grids = Vec::new();
        self.stack.close(self.options, &mut grids);
        self.series.add_grids(grids, out);
    }
}

/// The text before the quoted key that ends it, and that key. One as long as a puzzle may be one.
fn split_key(text: &[u8]) -> (&[u8], &[u8]) {
    let Some((quote, unclosed)) = text.trim_ascii_end().split_last() else { return (text, &[]) };
    match unclosed.iter().rposition(|byte| byte == quote) {
        Some(start) if unclosed.len() - start < 36 => (&text[..start], &unclosed[start + 1..]),
        _ => (text, &[]),
    }
}

/// The name in `[Name]`, in lower case.
fn section(text: &[u8], piece: &Piece) -> Option<String> {
    let is_name = text.get(..3)?.iter().all(u8::is_ascii_alphabetic)
        && text.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b' ');
    (piece.starts_line && piece.after == Edge::Bracket(b']') && is_name && text.len() < 16)
        .then(|| String::from_utf8_lossy(text).to_lowercase())
}

fn names_solution(word: &[u8]) -> bool {
    let word = word.to_ascii_lowercase();
    ["solution", "solved", "answer"].iter().any(|name| word.starts_with(name.as_bytes()))
}

/// Whether the text starts like `solution = …`, and not like the heading `solution,puzzle`.
fn starts_with_solution(text: &[u8]) -> bool {
    let is_column = matches!(text.iter().find(|byte| b",;:=".contains(byte)), Some(b',' | b';'));
    let first = cells::words(text).find(|word| word[0].is_ascii_alphabetic());
    first.is_some_and(names_solution) && !(is_column && cells::words(text).count() > 1)
}

/// Whether the text is a label whose solution is still to come, unlike `Solutions: 1`.
fn is_solution_heading(text: &[u8]) -> bool {
    let value = text.iter().skip_while(|byte| !b":=".contains(byte));
    starts_with_solution(text)
        && cells::words(text).count() <= 5
        && !value.into_iter().any(u8::is_ascii_alphanumeric)
}
