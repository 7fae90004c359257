//! A graph with a solution marked, in the DOT language of Graphviz.

use std::io::{self, BufWriter, Write};

use backtrail_view::class_colour;

use super::{Graph, Marks};

const BOLD: &str = r##"color="#0b5cad", penwidth=3"##;

impl Graph {
    /// Writes the whole graph. Marked vertices and edges are bold, and a colour is a fill with its
    /// number beside it.
    pub fn write_dot(&self, marks: Marks<'_>, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let ids: Vec<_> = (0..self.len() as u32).map(|it| id(self.name(it), it)).collect();
        let (mut is_chosen, mut successors) = (vec![false; self.len()], vec![None; self.len()]);
        if let Marks::Path(vertices) | Marks::Cycle(vertices) | Marks::Clique(vertices) = marks {
            vertices.iter().for_each(|&vertex| is_chosen[vertex as usize] = true);
        }
        marks.walk().windows(2).for_each(|step| successors[step[0] as usize] = Some(step[1]));
        let is_step = |from: u32, to| successors[from as usize] == Some(to);

        let (kind, link) = if self.is_directed() { ("digraph", "->") } else { ("graph", "--") };
        writeln!(out, "{kind} {{")?;
        for (vertex, id) in ids.iter().enumerate() {
            let fill = match marks {
                Marks::Colours(colours) => colours.get(vertex).map(|&colour| {
                    let fill = class_colour(colour as usize);
                    format!(r#"style=filled, fillcolor="{fill}", xlabel={colour}"#)
                }),
                _ => is_chosen[vertex]
                    .then(|| format!(r##"style=filled, fillcolor="#cfe3f8", {BOLD}"##)),
            };
            writeln!(out, "  {id}{};", attributes([label(self.name(vertex as u32)), fill]))?;
        }
        for (from, to) in self.edges_and_loops() {
            let is_marked = match marks {
                Marks::Clique(_) => {
                    from != to && is_chosen[from as usize] && is_chosen[to as usize]
                }
                _ => is_step(from, to) || !self.is_directed() && is_step(to, from),
            };
            let weight = self.weight(from, to).filter(|_| self.is_weighted());
            let weight = weight.map(|weight| format!(r#"weight="{weight}""#));
            let attributes = attributes([weight, is_marked.then(|| BOLD.to_owned())]);
            writeln!(out, "  {} {link} {}{attributes};", ids[from as usize], ids[to as usize])?;
        }
        writeln!(out, "}}")?;
        out.flush()
    }
}

fn attributes(each: [Option<String>; 2]) -> String {
    let list = each.into_iter().flatten().collect::<Vec<_>>().join(", ");
    if list.is_empty() { list } else { format!(" [{list}]") }
}

/// The name, written so that Graphviz reads it back.
///
/// In quotes, a pair of backslashes stays a pair, and a lone one escapes a quote or a line end. A
/// name with such a backslash goes in angle brackets, which escape nothing but must be balanced. If
/// neither will do, only its label has the exact name.
fn id(name: &str, vertex: u32) -> String {
    let lone = name.replace(r"\\", "");
    let escapes = lone.ends_with('\\') || lone.contains("\\\"") || lone.contains("\\\n");
    let depth = name.chars().try_fold(0_usize, |depth, character| match character {
        '<' => Some(depth + 1),
        '>' => depth.checked_sub(1),
        _ => Some(depth),
    });
    match (escapes, depth) {
        (false, _) => quoted(name),
        (true, Some(0)) => format!("<{name}>"),
        (true, _) => quoted(&format!("{} #{vertex}", name.replace('\\', r"\\"))),
    }
}

/// Graphviz expands escapes and entities in what it shows, and hides a name that starts with `%`.
fn label(name: &str) -> Option<String> {
    let text = || name.replace('\\', r"\\").replace('&', "&amp;");
    (name.contains(['\\', '&']) || name.starts_with('%'))
        .then(|| format!("label={}", quoted(&text())))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\\\""))
}
