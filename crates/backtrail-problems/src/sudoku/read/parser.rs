//! Pieces into entries, leaving out solutions and the sections that hold no puzzle.

use super::grid::Stacker;
use super::line::{self, Line};
use super::split::{Event, Piece};
use super::{Entry, Fault, Options, Outcome, Puzzle, cells, values};

/// After so many pieces with control characters, the input is taken to be binary.
const MOST_BINARY_PIECES: usize = 10;
/// So many very short lines in succession are a puzzle in pieces, and not captions.
const MOST_FRAGMENTS: usize = 16;
/// The sections that SadMan Sudoku saves beside `[Puzzle]`.
const OTHER_SECTIONS: [&str; 4] = ["state", "solution", "pencilmarks", "colours"];

#[derive(Default)]
pub(super) struct Parser {
    pub(super) options: Options,
    stacker: Stacker,
    /// The last grid of this record, held back until it is known not to be a solution.
    held: Option<Outcome>,
    has_puzzle_section: bool,
    is_in_other_section: bool,
    binary_pieces: usize,
    fragments: usize,
}

impl Parser {
    /// Whether a puzzle on the next line would owe nothing to the lines before.
    pub(super) fn is_idle(&self) -> bool {
        let is_waiting = self.held.is_some() || self.fragments > 0;
        self.stacker.is_idle() && !is_waiting && !self.is_in_other_section
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.binary_pieces >= MOST_BINARY_PIECES
    }

    pub(super) fn take(&mut self, event: Event, out: &mut Vec<Outcome>) {
        match event {
            _ if self.has_given_up() => {}
            Event::Section(name) => self.start_section(name, out),
            _ if self.is_in_other_section => {}
            Event::Piece(piece) => self.take_piece(&piece, out),
            Event::Gap => self.stacker.gap(self.options, out),
            Event::RecordEnd => out.extend(self.held.take()),
            Event::GridEnd => self.stacker.close(self.options, out),
            Event::LongLine(line) => self.report(Fault::LongLine, line, out),
        }
    }

    fn start_section(&mut self, name: &[u8], out: &mut Vec<Outcome>) {
        self.stacker.close(self.options, out);
        let name = name.to_ascii_lowercase();
        let is_puzzle = name.starts_with(b"puzzle");
        let is_known = OTHER_SECTIONS.iter().any(|other| name == other.as_bytes());
        self.has_puzzle_section |= is_puzzle;
        self.is_in_other_section = !is_puzzle && (self.has_puzzle_section || is_known);
    }

    fn take_piece(&mut self, piece: &Piece, out: &mut Vec<Outcome>) {
        if piece.text.iter().any(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)) {
            self.binary_pieces += 1;
            let fault = if self.has_given_up() { Fault::MostlyBinary } else { Fault::Binary };
            return self.report(fault, piece.line, out);
        }
        let text = cells::to_ascii(piece.text);
        let line = line::classify(&text, piece.line, piece.is_field, self.options);
        self.fragments = if matches!(line, Line::Fragment) { self.fragments + 1 } else { 0 };
        match line {
            Line::Puzzles(puzzles) => {
                self.stacker.close(self.options, out);
                let is_listed = piece.is_listed || puzzles.len() > 2;
                for cells in puzzles {
                    let outcome = values::entry(&cells, |_| piece.line, None, self.options);
                    let outcome =
                        outcome.map(|entry| Entry { is_grid: piece.spans_lines, ..entry });
                    self.hold(outcome, is_listed, out);
                }
            }
            Line::Row(row) => {
                out.extend(self.held.take());
                self.stacker.push(row, self.options, out);
            }
            Line::Border => self.stacker.gap(self.options, out),
            Line::Fragment if self.fragments == MOST_FRAGMENTS => {
                self.report(Fault::Fragments(MOST_FRAGMENTS), piece.line, out);
            }
            Line::Fragment | Line::Prose => self.stacker.close(self.options, out),
            Line::Punctuation => {}
        }
    }

    /// Of two grids side by side, a complete one is the other's solution. In a longer list it
    /// must also agree with the givens.
    fn hold(&mut self, next: Outcome, is_listed: bool, out: &mut Vec<Outcome>) {
        let is_solution = |grid: &Outcome, of: &Outcome| match (grid, of) {
            (Ok(grid), _) if grid.puzzle.cells().contains(&0) => false,
            (Ok(grid), Ok(of)) if is_listed || !of.puzzle.cells().contains(&0) => {
                completes(&grid.puzzle, &of.puzzle)
            }
            _ => grid.is_ok() && !is_listed,
        };
        self.held = match self.held.take() {
            Some(held) if is_solution(&next, &held) => Some(held),
            Some(held) if is_solution(&held, &next) => Some(next),
            held => {
                out.extend(held);
                Some(next)
            }
        };
    }

    fn report(&mut self, fault: Fault, line: u64, out: &mut Vec<Outcome>) {
        out.extend(self.held.take());
        self.stacker.close(self.options, out);
        out.push(Err(fault.at(line)));
    }
}

fn completes(solution: &Puzzle, puzzle: &Puzzle) -> bool {
    let mut pairs = solution.cells().iter().zip(puzzle.cells());
    solution.shape().side() == puzzle.shape().side()
        && pairs.all(|(value, given)| *given == 0 || given == value)
}
