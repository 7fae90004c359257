//! Bytes into pieces: lines, cut again at brackets and JSON keys.
//!
//! An innermost array is one piece however many lines it takes, so that nested arrays become rows.
//! The state moves a byte at a time, so it cannot matter where reads end.

use std::mem;

/// The most bytes in a piece. An eighth of that is enough to cut it after its next puzzle.
pub(super) const PIECE_LIMIT: usize = 64 * 1024;

/// What comes before or after a piece.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Edge {
    #[default]
    Line,
    Bracket(u8),
    /// The bracket that closes an array of arrays.
    OuterBracket,
    /// The colon after a quoted key.
    Key,
    /// The separator after one of a list of puzzles.
    Item,
    /// The [`PIECE_LIMIT`].
    Limit,
    /// The end of an object or a file.
    End,
}

#[derive(Default)]
pub(super) struct Piece {
    pub(super) text: Vec<u8>,
    /// The line of its first visible byte, from 1, or 0 until there is one.
    pub(super) line: usize,
    pub(super) spans_lines: bool,
    pub(super) is_in_array: bool,
    pub(super) before: Edge,
    pub(super) after: Edge,
}

#[derive(Default)]
pub(super) struct Splitter {
    /// The number of lines that have ended.
    pub(super) line: usize,
    piece: Piece,
    last_visible: u8,
    is_after_return: bool,
    is_comment: bool,
    /// Braces with a key in them are an object, and others an array as C writes it.
    has_key: bool,
}

impl Splitter {
    #[inline]
    pub(super) fn is_between_lines(&self) -> bool {
        self.piece.before == Edge::Line && self.piece.text.is_empty() && !self.is_after_return
    }

    /// Takes bytes up to the end of a line, and returns the rest.
    pub(super) fn split_line<'a>(
        &mut self,
        bytes: &'a [u8],
        emit: &mut impl FnMut(&Piece),
    ) -> &'a [u8] {
        for (index, &byte) in bytes.iter().enumerate() {
            let is_after_return = mem::replace(&mut self.is_after_return, byte == b'\r');
            if byte != b'\r' && byte != b'\n' {
                self.take(byte, emit);
                continue;
            } else if byte == b'\r' || !is_after_return {
                match self.piece.is_in_array && matches!(self.last_visible, b'[' | b',') {
                    true => self.piece.text.truncate(self.piece.text.trim_ascii_end().len()),
                    false => self.end_piece(Edge::Line, emit),
                }
                self.line += 1;
            }
            return &bytes[index + 1..];
        }
        &[]
    }

    fn take(&mut self, byte: u8, emit: &mut impl FnMut(&Piece)) {
        let piece = &mut self.piece;
        let is_long = piece.text.len() > PIECE_LIMIT / 8;
        self.is_comment |= byte == b'#' && piece.line == 0 && piece.before == Edge::Line;
        let may_end_item =
            byte == b',' && piece.is_in_array || is_long && b",; \t<".contains(&byte);
        let edge = match byte {
            _ if piece.before == Edge::Limit || self.is_comment && is_long => return,
            // A byte-order mark shows where files were joined.
            0xbf if piece.text.ends_with(b"\xef\xbb") => {
                piece.text.truncate(piece.text.len() - 2);
                Some(Edge::End)
            }
            _ if self.is_comment => None,
            b'}' if mem::take(&mut self.has_key) => Some(Edge::End),
            b']' | b'}' if self.last_visible == byte => Some(Edge::OuterBracket),
            b'[' | b']' | b'{' | b'}' => Some(Edge::Bracket(byte)),
            b':' if matches!(self.last_visible, b'"' | b'\'') => Some(Edge::Key),
            _ if may_end_item && ends_with_long_word(&piece.text) => Some(Edge::Item),
            _ => (piece.text.len() >= PIECE_LIMIT).then_some(Edge::Limit),
        };
        let is_visible = !byte.is_ascii_whitespace();
        self.last_visible = if is_visible { byte } else { self.last_visible };
        if let Some(edge) = edge {
            return self.end_piece(edge, emit);
        } else if is_visible && piece.line == 0 {
            piece.line = self.line + 1;
        }
        piece.text.push(byte);
    }

    pub(super) fn end_piece(&mut self, after: Edge, emit: &mut impl FnMut(&Piece)) {
        let piece = &mut self.piece;
        piece.after = after;
        self.has_key |= after == Edge::Key;
        piece.line = if piece.line == 0 { self.line + 1 } else { piece.line };
        piece.spans_lines = piece.line <= self.line && piece.text.contains(&b',');
        emit(piece);
        piece.text.clear();
        piece.before = if after == Edge::End { Edge::Line } else { after };
        piece.is_in_array =
            after == Edge::Bracket(b'[') || piece.is_in_array && after == Edge::Item;
        (piece.line, self.is_comment) = (0, false);
    }
}

fn ends_with_long_word(text: &[u8]) -> bool {
    let word = text.iter().rev().take(32).skip_while(|byte| b"\"'/>".contains(byte));
    word.take_while(|byte| !b" \t,;\"'".contains(byte)).count() >= 15
}
