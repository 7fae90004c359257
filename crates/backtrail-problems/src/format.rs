//! The ways to write a solution.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::Error;

/// How solutions are written. A printer writes [`Text`](Self::Text) for a format that its problem
/// does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The problem's plain form, which ends its last line.
    #[default]
    Text,
    /// A JSON value with no line end, as an item of an array.
    Json,
    /// A JSON value on a line.
    JsonLines,
    /// One row a solution.
    Csv,
    /// For queens: the column of each row's queen, on a line.
    Columns,
    /// For Sudoku: all the cells on a line.
    Line,
    /// For a maze: a picture of one path.
    Png,
    /// A picture, or a sheet of them.
    Svg,
    /// For a graph: itself with the solution marked, in the language of Graphviz.
    Dot,
}

impl Format {
    /// In the order of the variants.
    const NAMES: [(Self, &str); 9] = [
        (Self::Text, "text"),
        (Self::Json, "json"),
        (Self::JsonLines, "jsonl"),
        (Self::Csv, "csv"),
        (Self::Columns, "columns"),
        (Self::Line, "line"),
        (Self::Png, "png"),
        (Self::Svg, "svg"),
        (Self::Dot, "dot"),
    ];

    /// What users and checkpoints call it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// The format that a file's name stands for, if it stands for one.
    pub fn of_file(file: &Path) -> Option<Self> {
        match file.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "ndjson" => Some(Self::JsonLines),
            "gv" => Some(Self::Dot),
            name @ ("csv" | "dot" | "json" | "jsonl" | "png" | "svg") => name.parse().ok(),
            _ => None,
        }
    }

    /// Whether it is one of the two kinds of JSON.
    #[inline]
    pub fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::JsonLines)
    }

    /// What goes before and after a list with commas: a JSON array, or else a line.
    #[inline]
    pub(crate) fn brackets(self) -> [&'static [u8]; 2] {
        match self {
            Self::Json => [b"[", b"]"],
            Self::JsonLines => [b"[", b"]\n"],
            _ => [b"", b"\n"],
        }
    }

    /// Whether a solution is a list with commas.
    #[inline]
    pub(crate) fn has_commas(self) -> bool {
        self.is_json() || self == Self::Csv
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let format = Self::NAMES.iter().find(|(_, own)| own.eq_ignore_ascii_case(name));
        format
            .map(|&(format, _)| format)
            .ok_or_else(|| Error::new(format!("there is no format {name:?}")))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
