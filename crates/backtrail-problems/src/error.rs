//! What is wrong with an input, and where.

/// Why an input was refused. Its message leaves out the [line](Self::line). Where an expression is
/// at fault, two more lines point into it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    line: Option<usize>,
    column: Option<usize>,
}

impl Error {
    /// The line of the text, from 1, if one is at fault.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The character of that line, from 1, if it is known.
    pub fn column(&self) -> Option<usize> {
        self.column
    }

    /// A refusal with no place.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), line: None, column: None }
    }

    pub(crate) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn in_column(self, column: usize) -> Self {
        Self { column: Some(column), ..self }
    }

    /// Moves the place into the message, for a file other than the one that the caller is reading.
    pub(crate) fn in_file(self, name: &str) -> Self {
        let line = self.line.map_or(String::new(), |line| format!(":{line}"));
        Self::new(format!("{name}{line}: {}", self.message))
    }

    pub(crate) fn with_advice(self, advice: &str) -> Self {
        Self { message: format!("{}; {advice}", self.message), ..self }
    }
}
