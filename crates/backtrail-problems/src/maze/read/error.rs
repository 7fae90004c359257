//! What is wrong with a file, and where.

/// Why a maze could not be read. Its message leaves out the [place](Self::place).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    message: String,
    place: Option<(usize, usize)>,
}

impl ReadError {
    /// The line and column in the text, both from 1, unless the whole file is at fault.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.place
    }
}

/// An error whose place is still a slice of the text, so that readers need not count lines.
pub(super) struct Fault<'a> {
    message: String,
    at: Option<&'a str>,
}

impl<'a> Fault<'a> {
    pub fn at(part: &'a str, message: impl Into<String>) -> Self {
        Self { message: message.into(), at: Some(part) }
    }

    pub fn anywhere(message: impl Into<String>) -> Self {
        Self { message: message.into(), at: None }
    }

    /// A row whose length is not that of the others.
    pub fn ragged(row: &'a str, found: usize, expected: usize) -> Self {
        Self::at(row, format!("the row has {found} squares, expected {expected}"))
    }

    pub fn blank(line: &'a str) -> Self {
        Self::at(line, "a blank line inside the maze; a file holds one maze")
    }

    pub fn locate(self, text: &str) -> ReadError {
        let place = self.at.map(|part| {
            let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
            let mut lines = before.split(super::line_end(text));
            (lines.clone().count(), lines.next_back().map_or(0, |line| line.chars().count()) + 1)
        });
        ReadError { message: self.message, place }
    }
}
