//! Bytes into pieces: lines, cut again at brackets and JSON keys.
//!
//! An innermost array is one piece however many lines it takes, so that nested arrays reach the
//! later steps as rows. The state moves a byte at a time, so it cannot matter where reads end.

use std::mem;

use super::{cells, labels};

/// The most bytes in a piece.
pub(super) const PIECE_LIMIT: usize = 64 * 1024;
/// A piece this long is cut after its next puzzle.
const CUT_AFTER: usize = 8 * 1024;
/// Enough of a comment to tell it from cells that start with `#`.
const COMMENT_LIMIT: usize = 1024;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) enum Event<'a> {
    Piece(Piece<'a>),
    /// A line that starts with `[Name]`.
    Section(&'a [u8]),
    /// An empty line or a comment.
    Gap,
    /// The end of a line or of an object, beyond which a solution is not beside its puzzle.
    RecordEnd,
    /// The end of an array of arrays, or of the input.
    GridEnd,
    /// The start of a line that was too long to keep.
    LongLine(u64),
}

pub(super) struct Piece<'a> {
    pub(super) text: &'a [u8],
    pub(super) line: u64,
    pub(super) spans_lines: bool,
    /// It is the value of a key or the rest of a long line, and so not a row.
    pub(super) is_field: bool,
    /// It is one of a series, such as the strings in an array.
    pub(super) is_listed: bool,
}

#[derive(Default)]
pub(super) struct Splitter {
    /// The number of lines that have ended.
    pub(super) line: u64,
    text: Vec<u8>,
    /// The start of this line, if it starts with `#`.
    comment: Vec<u8>,
    /// The lines of the first and last visible bytes in `text`.
    span: Option<(u64, u64)>,
    visible_on_line: usize,
    last_visible: u8,
    is_after_return: bool,
    is_skipping_line: bool,
    is_in_array: bool,
    may_be_section: bool,
    open_braces: usize,
    is_field: bool,
    is_cut: bool,
    is_under_solution_key: bool,
}

impl Splitter {
    pub(super) fn is_between_lines(&self) -> bool {
        let is_inside = self.is_in_array || self.open_braces > 0;
        self.text.is_empty() && self.visible_on_line == 0 && !self.is_after_return && !is_inside
    }

    /// Takes bytes up to the end of a line, and returns the rest.
    pub(super) fn split_line<'a>(
        &mut self,
        bytes: &'a [u8],
        emit: &mut impl FnMut(Event),
    ) -> &'a [u8] {
        for (index, &byte) in bytes.iter().enumerate() {
            let is_after_return = mem::replace(&mut self.is_after_return, byte == b'\r');
            if byte == b'\r' || byte == b'\n' {
                if byte == b'\r' || !is_after_return {
                    self.end_line(emit);
                }
                return &bytes[index + 1..];
            } else if !self.is_skipping_line {
                self.take(byte, emit);
            } else if (1..COMMENT_LIMIT).contains(&self.comment.len()) {
                self.comment.push(byte);
            }
        }
        &[]
    }

    pub(super) fn finish(&mut self, emit: &mut impl FnMut(Event)) {
        self.end_comment(emit);
        self.end_record(emit);
        emit(Event::GridEnd);
    }

    fn take(&mut self, byte: u8, emit: &mut impl FnMut(Event)) {
        match byte {
            b'#' if self.visible_on_line == 0 => {
                self.is_skipping_line = true;
                self.visible_on_line = 1;
                return self.comment.push(byte);
            }
            b'[' | b'{' => self.open(byte, emit),
            b']' | b'}' => self.close(byte, emit),
            b':' if self.open_braces > 0 && matches!(self.last_visible, b'"' | b'\'') => {
                self.end_key(emit);
            }
            b',' if self.is_in_array && self.ends_with_long_word(15) => self.end_piece(emit),
            b',' | b';' | b' ' | b'\t' | b'<'
                if self.text.len() > CUT_AFTER && self.ends_with_long_word(16) =>
            {
                self.is_cut = true;
                self.end_piece(emit);
            }
            _ => self.text.push(byte),
        }
        if !byte.is_ascii_whitespace() {
            self.visible_on_line += 1;
            self.last_visible = byte;
            if !self.text.is_empty() {
                self.span = Some((self.span.map_or(self.line, |span| span.0), self.line));
            }
        }
        if byte == BYTE_ORDER_MARK[2] && self.text.ends_with(BYTE_ORDER_MARK) {
            // Another file starts here.
            self.text.truncate(self.text.len() - BYTE_ORDER_MARK.len());
            self.finish(emit);
            self.visible_on_line = 0;
        } else if self.text.len() > PIECE_LIMIT {
            emit(Event::LongLine(self.line + 1));
            self.text.clear();
            (self.span, self.is_skipping_line) = (None, true);
            self.visible_on_line += 1;
        }
    }

    fn open(&mut self, bracket: u8, emit: &mut impl FnMut(Event)) {
        self.end_piece(emit);
        self.is_in_array = bracket == b'[';
        self.may_be_section = self.is_in_array && self.visible_on_line == 0;
        if bracket == b'{' {
            self.open_braces += 1;
            self.is_under_solution_key = false;
        }
    }

    fn close(&mut self, bracket: u8, emit: &mut impl FnMut(Event)) {
        let is_name =
            self.text.get(..3).is_some_and(|start| start.iter().all(u8::is_ascii_alphabetic))
                && self.text.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b' ')
                && self.text.len() < 16;
        if self.may_be_section && is_name {
            emit(Event::Section(&self.text));
            self.span = None;
        }
        self.end_piece(emit);
        self.is_in_array = false;
        if matches!(self.last_visible, b']' | b'}') {
            emit(Event::GridEnd);
        }
        if bracket == b'}' {
            self.open_braces = self.open_braces.saturating_sub(1);
            self.is_under_solution_key = false;
            emit(Event::RecordEnd);
        }
    }

    fn end_key(&mut self, emit: &mut impl FnMut(Event)) {
        let quoted = self.text.trim_ascii_end();
        let unclosed = &quoted[..quoted.len().saturating_sub(1)];
        let start = unclosed.iter().rposition(|&byte| byte == self.last_visible).unwrap_or(0);
        let key = unclosed.get(start + 1..).unwrap_or_default();
        let is_solution = labels::names_solution(key);
        // A key as long as a puzzle may be one.
        if key.len() < 36 {
            self.text.truncate(start);
        }
        self.end_piece(emit);
        emit(Event::GridEnd);
        (self.is_field, self.is_in_array) = (true, false);
        self.is_under_solution_key = is_solution;
    }

    fn ends_with_long_word(&self, length: usize) -> bool {
        let from_end = self.text.iter().rev().take(2 * length);
        let word = from_end.skip_while(|byte| b"\"'/>".contains(byte));
        word.take_while(|byte| !b" \t,;\"'".contains(byte)).count() >= length
    }

    fn end_comment(&mut self, emit: &mut impl FnMut(Event)) {
        if self.comment.is_empty() {
            return;
        }
        emit(match cells::has_hash_as_blank(&self.comment) {
            true => Event::Piece(Piece {
                text: &self.comment,
                line: self.line + 1,
                spans_lines: false,
                is_field: false,
                is_listed: false,
            }),
            false => Event::Gap,
        });
        self.comment.clear();
    }

    fn end_line(&mut self, emit: &mut impl FnMut(Event)) {
        self.end_comment(emit);
        if self.is_in_array && matches!(self.last_visible, b'[' | b',') {
            self.text.truncate(self.text.trim_ascii_end().len());
            self.may_be_section = false;
        } else {
            self.end_record(emit);
            if self.visible_on_line == 0 {
                emit(Event::Gap);
            }
        }
        self.line += 1;
        (self.visible_on_line, self.is_skipping_line) = (0, false);
    }

    fn end_record(&mut self, emit: &mut impl FnMut(Event)) {
        self.end_piece(emit);
        (self.is_in_array, self.is_cut) = (false, false);
        emit(Event::RecordEnd);
    }

    fn end_piece(&mut self, emit: &mut impl FnMut(Event)) {
        // A row of empty fields may be nothing but tabs.
        let tabs = (self.visible_on_line == 0 && self.text.starts_with(b"\t\t\t"))
            .then_some((self.line, self.line));
        if let Some((first, last)) = self.span.take().or(tabs)
            && !self.is_under_solution_key
        {
            self.visible_on_line += usize::from(tabs.is_some());
            emit(Event::Piece(Piece {
                text: &self.text,
                line: first + 1,
                spans_lines: last > first,
                is_field: self.is_field || self.is_cut,
                is_listed: self.is_in_array || self.is_cut,
            }));
        }
        self.text.clear();
        (self.is_field, self.may_be_section) = (false, false);
    }
}
