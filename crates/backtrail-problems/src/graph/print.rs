//! Writing paths, cycles, cliques and colourings.
//!
//! Each name is quoted once, when the writer is made. A solution usually starts as the one before it
//! did, so the writer keeps its last line and rewrites only the end.

use std::sync::Arc;

use backtrail::Printer;

use super::{Graph, Marks};
use crate::Format;
use crate::text::csv_field;

/// A name up to this long is copied in one move, with whatever follows it.
const SHORT: usize = 16;

/// What the numbers of a solution stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The vertices of a path, in order.
    Path,
    /// The vertices of a cycle, in order. The first is not repeated.
    Cycle,
    /// The vertices of a clique.
    Clique,
    /// The colour of each vertex, from 0.
    Colouring,
}

impl Shape {
    /// A solution of this shape, for a picture or for DOT.
    pub fn marks(self, solution: &[u32]) -> Marks<'_> {
        match self {
            Self::Path => Marks::Path(solution),
            Self::Cycle => Marks::Cycle(solution),
            Self::Clique => Marks::Clique(solution),
            Self::Colouring => Marks::Colours(solution),
        }
    }
}

/// Writes solutions in text, JSON, CSV or DOT. A clone shares the names.
///
/// It is a [`Printer`] for any problem that shows its solution through `AsRef<[u32]>`.
#[derive(Clone, Debug)]
pub struct Writer {
    labels: Arc<Labels>,
    is_colouring: bool,
    open: &'static str,
    close: &'static str,
    last: Vec<u32>,
    /// The items of `last`, each followed by a separator, and where each of them ends.
    line: Vec<u8>,
    ends: Vec<usize>,
    separator: u8,
    /// For DOT, which repeats the whole graph with each solution.
    dot: Option<(Arc<Graph>, Shape)>,
}

/// What is written for each vertex, end to end, and then [`SHORT`] spare bytes.
#[derive(Debug)]
struct Labels {
    bytes: Vec<u8>,
    starts: Vec<usize>,
}

impl Writer {
    /// It takes time in proportion to the number of vertices.
    pub fn new(graph: &Arc<Graph>, shape: Shape, format: Format) -> Self {
        let is_colouring = shape == Shape::Colouring;
        let separator = if format.has_commas() { b',' } else { b' ' };
        let (mut bytes, mut starts) = (Vec::new(), vec![0]);
        for vertex in 0..graph.len() as u32 {
            match (is_colouring, format) {
                (true, Format::Csv) => {}
                (true, _) => {
                    write_name(graph.name(vertex), format, &mut bytes);
                    bytes.push(if format.is_json() { b':' } else { b'=' });
                }
                (false, _) => {
                    write_name(graph.name(vertex), format, &mut bytes);
                    bytes.push(separator);
                }
            }
            starts.push(bytes.len());
        }
        bytes.extend([0; SHORT]);
        let (open, close) = match (format, is_colouring) {
            (Format::Json, true) => ("{", "}"),
            (Format::Json, false) => ("[", "]"),
            (Format::JsonLines, true) => ("{", "}\n"),
            (Format::JsonLines, false) => ("[", "]\n"),
            _ => ("", "\n"),
        };
        let (labels, (last, line, ends)) = (Arc::new(Labels { bytes, starts }), Default::default());
        let dot = (format == Format::Dot).then(|| (Arc::clone(graph), shape));
        Self { labels, is_colouring, open, close, last, line, ends, separator, dot }
    }

    /// Appends a solution to `out`.
    #[inline]
    pub fn write(&mut self, solution: &[u32], out: &mut Vec<u8>) {
        if let Some((graph, shape)) = &self.dot {
            let written = graph.write_dot(shape.marks(solution), out);
            return written.expect("writing to memory cannot fail");
        }
        let shared = self.last.iter().zip(solution).take_while(|(old, new)| old == new).count();
        self.last.truncate(shared);
        self.last.extend_from_slice(&solution[shared..]);
        self.ends.truncate(shared);
        self.line.truncate(self.ends.last().copied().unwrap_or(0));
        for (place, &item) in solution.iter().enumerate().skip(shared) {
            if self.is_colouring {
                self.labels.append(place, &mut self.line);
                self.line.extend_from_slice(itoa::Buffer::new().format(item).as_bytes());
                self.line.push(self.separator);
            } else {
                self.labels.append(item as usize, &mut self.line);
            }
            self.ends.push(self.line.len());
        }
        out.extend(self.open.bytes());
        out.extend_from_slice(&self.line[..self.line.len().saturating_sub(1)]);
        out.extend(self.close.bytes());
    }

    /// What goes before and after the names, for a kernel that builds its own lines. It is `None` if
    /// a solution is not written as a list of names.
    pub(super) fn brackets(&self) -> Option<(&'static str, &'static str)> {
        (!self.is_colouring && self.dot.is_none()).then_some((self.open, self.close))
    }

    /// Reads the names of these vertices, so that the cache misses of a large graph overlap.
    pub(super) fn prefetch(&self, vertices: impl Iterator<Item = u32>) {
        let Labels { bytes, starts } = &*self.labels;
        std::hint::black_box(vertices.fold(0, |sum, vertex| sum ^ bytes[starts[vertex as usize]]));
    }

    /// Appends a vertex's name and a separator of one byte.
    #[inline]
    pub(super) fn append(&self, vertex: u32, line: &mut Vec<u8>) {
        self.labels.append(vertex as usize, line);
    }
}

impl<P: AsRef<[u32]>> Printer<P> for Writer {
    #[inline]
    fn print(&mut self, problem: &P, out: &mut Vec<u8>) {
        self.write(problem.as_ref(), out);
    }
}

impl Labels {
    #[inline]
    fn append(&self, vertex: usize, out: &mut Vec<u8>) {
        let (start, end) = (self.starts[vertex], self.starts[vertex + 1]);
        if end - start > SHORT {
            return out.extend_from_slice(&self.bytes[start..end]);
        }
        let len = out.len() + end - start;
        out.extend_from_slice(&self.bytes[start..start + SHORT]);
        out.truncate(len);
    }
}

/// The line above colourings in CSV, which names a vertex for each column.
pub fn csv_heading(graph: &Graph) -> String {
    let names = (0..graph.len() as u32).map(|vertex| csv_field(graph.name(vertex), false));
    Vec::from_iter(names).join(",") + "\n"
}

fn write_name(name: &str, format: Format, out: &mut Vec<u8>) {
    match format {
        Format::Json | Format::JsonLines => {
            serde_json::to_writer(out, name).expect("writing to memory cannot fail");
        }
        Format::Csv => out.extend(csv_field(name, false).bytes()),
        _ if is_plain(name) => out.extend(name.bytes()),
        _ => out.extend(format!("{name:?}").bytes()),
    }
}

/// Whether a name can stand in a line of text without being misread or acting on a terminal.
fn is_plain(name: &str) -> bool {
    let is_unclear = |character: char| {
        character.is_whitespace()
            || character.is_control()
            || matches!(character, '"' | '=' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    !name.is_empty() && !name.starts_with('#') && !name.contains(is_unclear)
}
