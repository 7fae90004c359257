//! Bytes into pieces: lines, cut again at brackets and JSON keys.
//!
//! An innermost array is one piece however many lines it takes, so that nested arrays reach the
//! later steps as rows. The state moves a byte at a time, so it cannot matter where reads end.

use std::mem;

/// The most bytes in a piece.
pub(super) const PIECE_LIMIT: usize = 64 * 1024;
/// A piece this long is cut after its next puzzle.
const CUT_AFTER: usize = 8 * 1024;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What comes before or after a piece.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Edge {
    #[default]
    Line,
    Bracket(u8),
    /// The bracket that closes an array of arrays.
    Nest,
    /// The colon after a quoted key.
    Key,
    /// The separator after one of a series of puzzles.
    Item,
    /// The [`PIECE_LIMIT`].
    Limit,
    File,
}

pub(super) struct Piece<'a> {
    pub(super) text: &'a [u8],
    pub(super) line: u64,
    pub(super) spans_lines: bool,
    pub(super) is_in_array: bool,
    /// It follows a bracket that starts its line.
    pub(super) starts_line: bool,
    pub(super) before: Edge,
    pub(super) after: Edge,
}

#[derive(Default)]
pub(super) struct Splitter {
    /// The number of lines that have ended.
    pub(super) line: u64,
    text: Vec<u8>,
    /// The line of the first visible byte in `text`.
    start: Option<u64>,
    before: Edge,
    last_visible: u8,
    is_after_return: bool,
    is_comment: bool,
    is_in_array: bool,
    starts_line: bool,
}

impl Splitter {
    pub(super) fn is_between_lines(&self) -> bool {
        self.before == Edge::Line && self.text.is_empty() && !self.is_after_return
    }

    /// Takes bytes up to the end of a line, and returns the rest.
    pub(super) fn split_line<'a>(
        &mut self,
        bytes: &'a [u8],
        emit: &mut impl FnMut(Piece),
    ) -> &'a [u8] {
        for (index, &byte) in bytes.iter().enumerate() {
            let is_after_return = mem::replace(&mut self.is_after_return, byte == b'\r');
            if byte != b'\r' && byte != b'\n' {
                self.take(byte, emit);
                continue;
            }
            if byte == b'\r' || !is_after_return {
                if self.is_in_array && matches!(self.last_visible, b'[' | b',') {
                    self.text.truncate(self.text.trim_ascii_end().len());
                } else {
                    self.end_piece(Edge::Line, emit);
                }
                self.line += 1;
            }
            return &bytes[index + 1..];
        }
        &[]
    }

    fn take(&mut self, byte: u8, emit: &mut impl FnMut(Piece)) {
        let is_long = self.text.len() > CUT_AFTER;
        self.is_comment |= byte == b'#' && self.start.is_none() && self.before == Edge::Line;
        match byte {
            _ if self.before == Edge::Limit || (self.is_comment && is_long) => return,
            _ if self.is_comment => self.push(byte, emit),
            b']' if self.last_visible == b']' => self.end_piece(Edge::Nest, emit),
            b'[' | b']' | b'{' | b'}' => self.end_piece(Edge::Bracket(byte), emit),
            b':' if matches!(self.last_visible, b'"' | b'\'') => self.end_piece(Edge::Key, emit),
            b',' if self.is_in_array && self.ends_with_long_word() => {
                self.end_piece(Edge::Item, emit)
            }
            b',' | b';' | b' ' | b'\t' | b'<' if is_long && self.ends_with_long_word() => {
                self.end_piece(Edge::Item, emit);
            }
            _ => self.push(byte, emit),
        }
        if !byte.is_ascii_whitespace() {
            self.last_visible = byte;
        }
    }

    fn push(&mut self, byte: u8, emit: &mut impl FnMut(Piece)) {
        self.text.push(byte);
        if !byte.is_ascii_whitespace() {
            self.start.get_or_insert(self.line);
        }
        if self.text.ends_with(BYTE_ORDER_MARK) {
            self.text.truncate(self.text.len() - BYTE_ORDER_MARK.len());
            self.end_piece(Edge::File, emit);
        } else if self.text.len() > PIECE_LIMIT {
            self.end_piece(Edge::Limit, emit);
        }
    }

    fn ends_with_long_word(&self) -> bool {
        let word = self.text.iter().rev().take(32).skip_while(|byte| b"\"'/>".contains(byte));
        word.take_while(|byte| !b" \t,;\"'".contains(byte)).count() >= 15
    }

    pub(super) fn end_piece(&mut self, after: Edge, emit: &mut impl FnMut(Piece)) {
        let Self { before, is_in_array, starts_line, .. } = *self;
        self.starts_line = before == Edge::Line && self.start.is_none();
        let start = self.start.take().unwrap_or(self.line);
        let spans_lines = start < self.line && self.text.contains(&b',');
        let (text, line) = (&self.text, start + 1);
        emit(Piece { text, line, spans_lines, is_in_array, starts_line, before, after });
        self.text.clear();
        self.before = if after == Edge::File { Edge::Line } else { after };
        self.is_in_array = after == Edge::Bracket(b'[') || (is_in_array && after == Edge::Item);
        self.is_comment = false;
    }
}
