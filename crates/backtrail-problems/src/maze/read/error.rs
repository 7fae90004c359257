//! Errors whose place is a slice of the text, so that readers need not count lines.

use crate::Error;
use crate::text::lines;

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

    /// The error, with its line and column in `text`.
    pub fn locate(self, text: &str) -> Error {
        let error = Error::new(self.message);
        let Some(part) = self.at else { return error };
        let before = format!("{}^", &text[..part.as_ptr().addr() - text.as_ptr().addr()]);
        let (line, last) = (1..).zip(lines(&before)).last().expect("the line of the ^");
        error.at(line).in_column(last.chars().count())
    }
}
