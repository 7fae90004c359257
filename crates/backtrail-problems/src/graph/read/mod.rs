//! Graphs from files: edge lists, adjacency lists and matrices, DIMACS, TSPLIB's HCP, graph6,
//! GraphML, node-link JSON and DOT.
//!
//! ```
//! use backtrail_problems::graph::{Graph, read::Options};
//!
//! let text = "from,to,weight\nOslo,Rome,2\nRome,New York,7\n";
//! let (graph, warnings) = Graph::read(text, "flights.csv", &Options::default())?;
//! assert_eq!(graph.weight(graph.vertex("New York")?, graph.vertex("Rome")?), Some(7.0));
//! assert!(warnings.is_empty());
//! # Ok::<(), backtrail_problems::Error>(())
//! ```

mod detect;
mod dimacs;
mod dot;
mod draft;
mod format;
mod graph6;
mod graphml;
mod hcp;
mod json;
mod list;
mod matrix;

use self::draft::Draft;
pub use self::format::Format;
use super::Graph;
use crate::Error;
use crate::table::{self, Note};
use crate::text::{composed, without_bom};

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
    /// Reads a graph, and gives the warnings to print. The file's name helps to tell its format.
    pub fn read(text: &str, name: &str, options: &Options) -> Result<(Self, Vec<Note>), Error> {
        let normal = composed(text);
        let text = without_bom(normal.as_deref().unwrap_or(text));
        let format = match options.format {
            None => detect::format(text, name)?,
            given => given,
        };
        let mut draft = Draft::new(options);
        match format {
            None | Some(Format::Edges | Format::Adjacency) => list::read(text, format, &mut draft),
            Some(Format::Matrix) => matrix::read(text, &mut draft),
            Some(Format::Dimacs) => dimacs::read(text, &mut draft),
            Some(Format::Hcp) => hcp::read(text, &mut draft),
            Some(Format::Graph6) => graph6::read(text, &mut draft),
            Some(Format::GraphMl) => graphml::read(text, &mut draft),
            Some(Format::Json) => json::read(text, &mut draft),
            Some(Format::Dot) => dot::read(text, &mut draft),
        }?;
        draft.finish()
    }
}

/// The line, from 1, that has this byte of the text.
fn line_of(text: &str, offset: usize) -> usize {
    let before = &text.as_bytes()[..offset.min(text.len())];
    let breaks = before.iter().filter(|byte| b"\r\n".contains(byte)).count();
    1 + breaks - before.windows(2).filter(|pair| pair == b"\r\n").count()
}

/// The lines that hold something, trimmed, each with its number.
fn filled_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let lines = crate::text::lines(text).map(|line| without_bom(line).trim());
    lines.zip(1..).filter(|(line, _)| !line.is_empty())
}
