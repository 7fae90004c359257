//! Graphs from files.

mod format;

pub use self::format::Format;
use super::{Builder, Graph};
use crate::table::{self, Note};
use crate::{Error, text};

/// What the user has settled. `None` leaves it to the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The format of the file.
    pub format: Option<Format>,
    /// Whether edges lead one way.
    pub is_directed: Option<bool>,
    /// The column or attribute that holds the weights.
    pub weight: Option<String>,
    /// Whether the first row is a heading, and whether the first column is an index.
    pub table: table::Options,
}

impl Graph {
    /// Reads a graph with two names on each line, and gives the warnings to print.
    pub fn read(text: &str, _name: &str, options: &Options) -> Result<(Self, Vec<Note>), Error> {
        let mut builder = Builder::default();
        for (row, line) in text::lines(text).zip(1..) {
            let [from, to] = row.split_whitespace().collect::<Vec<_>>()[..] else {
                return Err(Error::new("expected the two ends of an edge").at(line));
            };
            let (from, to) = (builder.vertex(from), builder.vertex(to));
            builder.edge(from, to, None);
        }
        Ok((builder.build(options.is_directed == Some(true)), Vec::new()))
    }
}
