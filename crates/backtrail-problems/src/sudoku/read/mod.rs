//! Puzzles from text, in any of the usual layouts.
//!
//! 1. Text is cut into pieces: lines, or the innermost parts of JSON ([`split`]).
//! 2. A piece is whole puzzles, a row, or neither ([`mod@line`]). What is nearly [`cells`] counts as
//!    cells, so that a typing mistake becomes an error and not a title.
//! 3. Each [`row`] joins a [`block`], a table that must divide into squares ([`grid`]).
//! 4. A puzzle's [`symbols`] show its alphabet.
//! 5. Solutions beside their puzzles are left out ([`parser`]), and a line that is shorter than its
//!    neighbours is refused ([`sizes`]).
//!
//! [`fast`] is a short cut for the lines that come in millions.

mod block;
mod cells;
mod fast;
mod grid;
mod line;
mod parser;
mod row;
mod sizes;
mod split;
mod symbols;

use std::io;
use std::str::FromStr;

use self::parser::Parser;
use self::split::{Edge, Splitter};
use super::{Alphabet, Puzzle, Shape};
use crate::{Error, table};

const READ_SIZE: usize = 256 * 1024;

type Outcome = Result<Entry, Error>;

/// A puzzle, and how it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle. Its givens may clash.
    pub puzzle: Puzzle,
    /// The line where it starts, from 1.
    pub line: u64,
    /// Whether it took several lines, or nested arrays.
    pub is_grid: bool,
    /// The symbols it was written in.
    pub alphabet: Alphabet,
    /// Whether its boxes were turned, because the givens clash only with the default ones.
    pub is_turned: bool,
}

impl Entry {
    /// What to tell the user if its boxes were turned.
    pub fn box_warning(&self) -> Option<String> {
        let shape = self.puzzle.shape();
        let warning =
            || format!("the givens clash with the usual boxes, so {shape} boxes are used");
        self.is_turned.then(warning)
    }
}

/// What the caller has fixed. The rest is worked out for each puzzle.
#[derive(Clone, Copy, Debug, Default)]
struct Options {
    shape: Option<Shape>,
    alphabet: Option<Alphabet>,
    table: table::Options,
}

/// Reads puzzles from a stream, in bounded memory.
///
/// ```
/// use backtrail_problems::sudoku::Reader;
///
/// let mut reader = Reader::new("Two puzzles\n1..4..1..3..4..3\n3....21..34....1\n".as_bytes());
/// let mut entries = Vec::new();
/// while reader.read_some(&mut entries)? {}
/// assert_eq!(entries[1].as_ref().unwrap().line, 3);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reader<R> {
    source: R,
    buffer: Vec<u8>,
    splitter: Splitter,
    parser: Parser,
    has_ended: bool,
}

impl<R: io::Read> Reader<R> {
    /// A reader of UTF-8 text. It needs no buffer around the source.
    pub fn new(source: R) -> Self {
        Self::with_read_size(source, READ_SIZE)
    }

    fn with_read_size(source: R, size: usize) -> Self {
        let (splitter, parser) = Default::default();
        Self { source, buffer: vec![0; size], splitter, parser, has_ended: false }
    }

    /// Fixes the boxes, and so the size, of every puzzle.
    #[must_use]
    pub fn shape(mut self, shape: Shape) -> Self {
        self.parser.options.shape = Some(shape);
        self.parser.sizes.side = Some(shape.side());
        self
    }

    /// Fixes the symbols of every puzzle.
    #[must_use]
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        self.parser.options.alphabet = Some(alphabet);
        self
    }

    /// Settles whether grids have a heading and labels.
    #[must_use]
    pub fn table(mut self, options: table::Options) -> Self {
        self.parser.options.table = options;
        self
    }

    /// Appends the next puzzles and errors, in input order, and returns as soon as there are any.
    ///
    /// Returns false once the input has ended. That call may append too.
    pub fn read_some(&mut self, out: &mut Vec<Result<Entry, Error>>) -> io::Result<bool> {
        let before = out.len();
        while !self.has_ended && out.len() == before {
            match self.source.read(&mut self.buffer) {
                Ok(0) => {
                    self.splitter.end_piece(Edge::End, &mut |piece| self.parser.take(piece));
                    self.parser.sizes.release();
                    self.has_ended = true;
                }
                Ok(length) => self.scan(length, out),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            out.append(&mut self.parser.sizes.ready);
        }
        Ok(!self.has_ended)
    }

    fn scan(&mut self, length: usize, out: &mut Vec<Outcome>) {
        let Self { splitter, parser, .. } = self;
        let mut bytes = &self.buffer[..length];
        while !bytes.is_empty() && !parser.has_given_up() {
            if splitter.is_between_lines() && parser.is_idle() {
                out.append(&mut parser.sizes.ready);
                let rest = fast::read_lines(bytes, &mut splitter.line, parser.options, out);
                if rest.len() < bytes.len() {
                    (parser.sizes.side, parser.has_puzzle, bytes) = (Some(9), true, rest);
                }
            }
            bytes = splitter.split_line(bytes, &mut |piece| parser.take(piece));
        }
        // Whoever stops after a blank line is waiting for an answer.
        if parser.is_after_blank_line && splitter.is_between_lines() || parser.has_given_up() {
            parser.sizes.release();
        }
        self.has_ended = parser.has_given_up();
    }
}

impl<'a> Reader<&'a [u8]> {
    /// A reader of text that is in memory. For a short text it is much quicker to make.
    pub fn of_text(text: &'a str) -> Self {
        Self::with_read_size(text.as_bytes(), text.len().min(READ_SIZE))
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads exactly one puzzle, in any layout.
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::of_text(text);
        let mut outcomes = Vec::new();
        // Reading from a slice cannot fail.
        while outcomes.len() < 2 && reader.read_some(&mut outcomes).unwrap_or(false) {}
        let mut outcomes = outcomes.into_iter();
        let first = outcomes.next().ok_or(Error::new("there is no puzzle").at(1))??;
        match outcomes.next().transpose()? {
            None => Ok(first.puzzle),
            Some(second) => {
                Err(Error::new("there is more than one puzzle").at(second.line as usize))
            }
        }
    }
}
