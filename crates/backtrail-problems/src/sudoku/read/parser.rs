//! Pieces into entries, leaving out solutions and the sections that hold no puzzle.

use super::context::Context;
use super::grid::Stacker;
use super::line::{self, Line};
use super::split::{Event, Piece};
use super::{Entry, Fault, Options, Outcome, Puzzle, cells, labels, values};

/// After so many pieces with control characters, the input is taken to be binary.
const MOST_BINARY_PIECES: usize = 10;
/// So many very short lines in succession are a puzzle in pieces, and not captions.
const MOST_FRAGMENTS: usize = 16;
/// The sections that SadMan Sudoku saves beside `[Puzzle]`.
const OTHER_SECTIONS: [&str; 4] = ["state", "solution", "pencilmarks", "colours"];

/// What some words say about the grid after them.
enum Label {
    /// With its line.
    Solution(u64),
    Other,
}

#[derive(Default)]
pub(super) struct Parser {
    pub(super) options: Options,
    pub(super) context: Context,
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
        let is_waiting =
            self.held.is_some() || self.fragments > 0 || self.context.solution_label.is_some();
        self.stacker.is_idle() && !is_waiting && !self.is_in_other_section
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.binary_pieces >= MOST_BINARY_PIECES
    }

    pub(super) fn take(&mut self, event: Event, out: &mut Vec<Outcome>) {
        let before = out.len();
        let mut label = None;
        match event {
            _ if self.has_given_up() => {}
            Event::Section(name) => self.start_section(name, out),
            _ if self.is_in_other_section => {}
            Event::Piece(piece) => label = self.take_piece(&piece, out),
            Event::Gap => self.stacker.gap(self.options, out),
            Event::RecordEnd => out.extend(self.held.take()),
            Event::GridEnd => self.stacker.close(self.options, out),
            Event::LongLine(line) => self.report(Fault::LongLine, line, out),
        }
        let outcomes = out.split_off(before);
        out.extend(outcomes.into_iter().filter_map(|outcome| self.context.admit(outcome)));
        // Only now, because a label also ends the grid above it.
        match label {
            Some(Label::Solution(line)) => self.context.solution_label = Some(line),
            Some(Label::Other) => self.context.solution_label = None,
            None => {}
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

    fn take_piece(&mut self, piece: &Piece, out: &mut Vec<Outcome>) -> Option<Label> {
        if piece.text.iter().any(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)) {
            self.binary_pieces += 1;
            let fault = if self.has_given_up() { Fault::MostlyBinary } else { Fault::Binary };
            self.report(fault, piece.line, out);
            return None;
        }
        let text = cells::to_ascii(piece.text);
        let line = line::classify(&text, piece, self.options);
        let label = label(&line, &text, piece.line);
        self.fragments = if matches!(line, Line::Fragment(_)) { self.fragments + 1 } else { 0 };
        match line {
            Line::Puzzles(puzzles) => {
                self.stacker.close(self.options, out);
                let is_listed = piece.is_listed || puzzles.len() > 2;
                for cells in puzzles {
                    let outcome = values::entry(&cells, |_| piece.line, None, self.options);
                    let outcome = outcome
                        .map(|entry| Entry { is_grid: piece.spans_lines, ..entry })
                        .map_err(|error| self.context.explain(error, cells.len(), self.options));
                    self.hold(outcome, is_listed, out);
                }
            }
            Line::Damaged(fault) => self.report(fault, piece.line, out),
            Line::Row(row) => {
                out.extend(self.held.take());
                self.stacker.push(row, self.options, out);
            }
            Line::Border => self.stacker.gap(self.options, out),
            Line::Fragment(_) if self.fragments == MOST_FRAGMENTS => {
                self.report(Fault::Fragments(MOST_FRAGMENTS), piece.line, out);
            }
            Line::Fragment(row) => self.stacker.push_fragment(row, self.options, out),
            Line::Prose => self.stacker.interrupt(self.options, out),
            Line::Punctuation => {}
        }
        label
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
        self.stacker.interrupt(self.options, out);
        out.push(Err(fault.at(line)));
    }
}

fn label(line: &Line, text: &[u8], number: u64) -> Option<Label> {
    match line {
        Line::Puzzles(_) => labels::starts_with_solution(text).then_some(Label::Solution(number)),
        Line::Prose if labels::starts_with_solution(text) && labels::is_heading(text) => {
            Some(Label::Solution(number))
        }
        Line::Prose => Some(Label::Other),
        _ => None,
    }
}

fn completes(solution: &Puzzle, puzzle: &Puzzle) -> bool {
    let mut pairs = solution.cells().iter().zip(puzzle.cells());
    solution.shape().side() == puzzle.shape().side()
        && pairs.all(|(value, given)| *given == 0 || given == value)
}
