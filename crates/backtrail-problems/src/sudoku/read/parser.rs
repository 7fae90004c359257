//! Pieces into entries, leaving out solutions and the sections that hold no puzzle.

use super::super::puzzle::wrong_size;
use super::block::Block;
use super::line::{self, Line};
use super::row::Row;
use super::sizes::Sizes;
use super::split::{Edge, PIECE_LIMIT, Piece};
use super::{Entry, Error, Options, Outcome, cells, symbols};

/// The sections that SadMan Sudoku saves beside `[Puzzle]`.
const OTHER_SECTIONS: [&str; 4] = ["state", "solution", "pencilmarks", "colours"];

#[derive(Default)]
pub(super) struct Parser {
    pub(super) options: Options,
    pub(super) sizes: Sizes,
    /// A labelled solution is left out only after some puzzle.
    pub(super) has_puzzle: bool,
    /// Whether the last piece was a blank line, or the blank start of one.
    pub(super) is_after_blank_line: bool,
    block: Block,
    /// The last grid on this line or in this object, until it is known not to be a solution.
    last_in_record: Option<Outcome>,
    /// The line of a label such as `Solution:`, until a grid or other text follows it.
    solution_label: Option<usize>,
    has_puzzle_section: bool,
    is_in_other_section: bool,
    is_under_solution_key: bool,
    binary_pieces: usize,
}

impl Parser {
    /// Whether a 9 × 9 puzzle on the next line would owe nothing to the lines before.
    pub(super) fn is_idle(&self) -> bool {
        let is_empty = self.block.rows.is_empty() && self.sizes.waiting.is_empty();
        let is_plain = !self.is_skipping() && self.solution_label.is_none();
        is_empty && is_plain && self.sizes.side <= Some(9)
    }

    fn is_skipping(&self) -> bool {
        self.is_in_other_section || self.is_under_solution_key || self.has_given_up()
    }

    /// Whether so many pieces had control characters that the input is no text.
    pub(super) fn has_given_up(&self) -> bool {
        self.binary_pieces >= 10
    }

    pub(super) fn take(&mut self, piece: &Piece) {
        let text = cells::to_ascii(&piece.text);
        let (text, key) = if piece.after == Edge::Key { split_key(&text) } else { (&*text, "") };
        let is_after_blank = self.is_after_blank_line;
        self.is_after_blank_line = piece.before == Edge::Line && text.trim().is_empty();
        if let Some(name) = section(text, piece).filter(|_| is_after_blank) {
            self.with_block(Block::close);
            let is_puzzle = name.starts_with("puzzle");
            self.has_puzzle_section |= is_puzzle;
            self.is_in_other_section =
                !is_puzzle && (self.has_puzzle_section || OTHER_SECTIONS.contains(&&*name));
        } else if !self.is_skipping()
            && let Err(error) = self.take_text(text, piece)
        {
            self.with_block(Block::close);
            self.end_record();
            self.add(Err(error.at(piece.line)));
        }
        if matches!(piece.after, Edge::OuterBracket | Edge::Key | Edge::End) {
            self.with_block(Block::close);
        }
        if matches!(piece.after, Edge::Key | Edge::End) {
            self.is_under_solution_key = names_solution(key);
        }
        if matches!(piece.after, Edge::Line | Edge::End) {
            self.end_record();
        }
    }

    fn take_text(&mut self, text: &str, piece: &Piece) -> Result<(), Error> {
        let is_whole_line = (piece.before, piece.after) == (Edge::Line, Edge::Line);
        if piece.text.iter().any(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)) {
            self.binary_pieces += 1;
            return Err(Error::new(match self.has_given_up() {
                true => "the input is not text, so the rest of it was not read",
                false => "the line has control characters, so it is not text",
            }));
        } else if piece.after == Edge::Limit {
            let size = PIECE_LIMIT / 1024;
            return Err(Error::new(format!(
                "the line goes on for over {size} KB without a puzzle"
            )));
        } else if matches!(text.trim(), "" | ",") && !is_whole_line {
            return Ok(());
        }
        match line::classify(text, piece, self.options)? {
            Line::Puzzles(puzzles) => self.add_puzzles(&puzzles, text, piece),
            Line::Row(row) if self.is_puzzle(&row) => self.add_puzzles(&[row.cells], text, piece),
            Line::Row(row) => self.with_block(|block, options| block.push(row, options)),
            Line::Gap => self.with_block(Block::gap),
            Line::Text => {
                self.with_block(Block::gap);
                self.solution_label = is_solution_label(text).then_some(piece.line);
            }
        }
        Ok(())
    }

    /// Whether 16 cells are a 4 × 4 puzzle, and not a sparse row of a 16 × 16.
    fn is_puzzle(&self, row: &Row) -> bool {
        let (cells, options) = (&row.cells, self.options);
        let is_large = |row: &&Row| row.cells.len() == 16 && !row.may_be_puzzle(options);
        let large_rows = || self.block.rows.iter().filter(is_large).take(2).count();
        let repeats = |at: usize| options.is_given(cells[at]) && cells[..at].contains(&cells[at]);
        row.may_be_puzzle(options)
            && match options.shape {
                Some(shape) => shape.side() == 4,
                None if (1..16).any(repeats) => large_rows() < 2,
                None => self.sizes.side == Some(4) && large_rows() == 0,
            }
    }

    /// Of two grids in a record, a complete one is the other's solution. In a longer list it must
    /// also agree with the givens.
    fn add_puzzles(&mut self, puzzles: &[Vec<u8>], text: &str, piece: &Piece) {
        self.with_block(Block::close);
        self.solution_label =
            starts_with_solution(text).then_some(piece.line).or(self.solution_label);
        let is_list = piece.is_in_array || piece.before == Edge::Item || puzzles.len() > 2;
        let solves = |grid: &Outcome, other: &Outcome| match (grid, other) {
            (Ok(grid), Ok(other)) if is_list || is_complete(other) => {
                is_complete(grid) && agree(grid, other)
            }
            _ => grid.as_ref().is_ok_and(is_complete) && !is_list,
        };
        for cells in puzzles {
            // A line that cannot be read is measured against the one before it.
            let usual = self.sizes.side.map_or(cells.len(), |side| side * side);
            let next = match symbols::entry(cells, &[piece.line], self.options) {
                Err(_) if cells.len() != usual && cells.len() < 2 * usual => {
                    Err(wrong_size(cells.len(), usual).at(piece.line))
                }
                next => next.map(|entry| Entry { is_grid: piece.spans_lines, ..entry }),
            };
            match &self.last_in_record {
                Some(last) if solves(&next, last) => continue,
                Some(last) if solves(last, &next) => {}
                _ => self.end_record(),
            }
            self.last_in_record = Some(next);
        }
    }

    /// Does something to the block, and passes on the grids that this completes.
    fn with_block(&mut self, action: impl FnOnce(&mut Block, Options) -> Vec<Outcome>) {
        for grid in action(&mut self.block, self.options) {
            self.end_record();
            self.add(grid);
        }
    }

    fn end_record(&mut self) {
        if let Some(last) = self.last_in_record.take() {
            self.add(last);
        }
    }

    fn add(&mut self, outcome: Outcome) {
        let line = outcome.as_ref().map_or_else(Error::line, |entry| Some(entry.line as usize));
        let is_labelled = self.solution_label.take_if(|label| Some(*label) <= line).is_some();
        if !(is_labelled && self.has_puzzle && outcome.as_ref().is_ok_and(is_complete)) {
            self.has_puzzle = true;
            self.sizes.add(outcome);
        }
    }
}

fn is_complete(entry: &Entry) -> bool {
    !entry.puzzle.cells().contains(&0)
}

fn agree(solution: &Entry, puzzle: &Entry) -> bool {
    let (values, givens) = (solution.puzzle.cells(), puzzle.puzzle.cells());
    values.len() == givens.len()
        && values.iter().zip(givens).all(|(value, given)| *given == 0 || given == value)
}

/// The text before the quoted key that ends it, and that key. One as long as a puzzle may be one.
fn split_key(text: &str) -> (&str, &str) {
    let unclosed = text.trim_end().strip_suffix(['"', '\'']).unwrap_or_default();
    unclosed.rsplit_once(['"', '\'']).filter(|(_, key)| key.len() < 35).unwrap_or((text, ""))
}

/// The name in `[Name]`, in lower case.
fn section(text: &str, piece: &Piece) -> Option<String> {
    let is_name = text.get(..3)?.bytes().all(|byte| byte.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ');
    (piece.after == Edge::Bracket(b']') && is_name && text.len() < 16).then(|| text.to_lowercase())
}

fn names_solution(word: &str) -> bool {
    ["solution", "solved", "answer"].iter().any(|name| word.to_lowercase().starts_with(name))
}

/// Whether the text is a label whose solution is still to come, unlike `Solutions: 1`.
fn is_solution_label(text: &str) -> bool {
    let has_value = text.split([':', '=']).skip(1).any(|it| it.contains(char::is_alphanumeric));
    starts_with_solution(text) && !has_value && cells::words(text).count() <= 5
}

/// Whether the text starts like `solution = …`, and not like the heading `solution,puzzle`.
fn starts_with_solution(text: &str) -> bool {
    let is_column = matches!(text.matches([',', ';', ':', '=']).next(), Some("," | ";"));
    let first = cells::words(text).find(|word| word.starts_with(char::is_alphabetic));
    first.is_some_and(names_solution) && !(is_column && cells::words(text).count() > 1)
}
