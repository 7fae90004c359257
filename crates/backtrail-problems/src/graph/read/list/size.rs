//! The size that a list declares: in a first line `n m`, in SNAP's comments, or as Matrix Market does.

use foldhash::HashSet;

use super::{Row, ends, natural, widest};
use crate::Error;
use crate::graph::read::draft::{check_vertex_count, wrong_count};
use crate::graph::read::{Draft, Format, filled_lines};
use crate::table::Note;

pub(super) struct Size {
    vertices: usize,
    edges: Option<usize>,
    line: usize,
    /// Whether the vertices count from 0 or 1, so that those with no edge are known.
    is_numbered: bool,
}

/// Takes the size line off the top, if there is one.
pub(super) fn take(
    text: &str,
    rows: &mut Vec<Row>,
    format: Option<Format>,
    draft: &mut Draft,
) -> Result<Option<Size>, Error> {
    let numbers = |row: &Row| row.cells().map(natural).collect::<Option<Vec<_>>>();
    let Some(first) = rows.first().filter(|row| row.attributes().is_none()) else {
        return Ok(None);
    };
    let line = first.line();
    let banner = text.lines().next().unwrap_or_default().to_ascii_lowercase();
    let is_market = banner.starts_with("%%matrixmarket");
    let second = rows.get(1).and_then(numbers);
    let (vertices, edges, taken) = match (numbers(first).as_deref(), second.as_deref()) {
        (Some(&[n, columns, m]), _) if is_market && n == columns => (n, Some(m), 1),
        _ if is_market => {
            return Err(Error::new("expected the size of a square sparse matrix").at(line));
        }
        _ if format == Some(Format::Adjacency) && draft.options.table.heading.is_none() => {
            return Ok(None);
        }
        (Some(&[n]), Some(&[m])) if m == rows.len() - 2 => (n, Some(m), 2),
        (Some(&[n, m]), _) if (n, m) != (0, 1) => (n, Some(m), 1),
        (Some(&[n]), _) => (n, None, 1),
        _ => return Ok(None),
    };
    let size = Size { vertices, edges, line, is_numbered: true };
    draft.is_directed |= is_market && banner.contains("general");
    let is_size = match draft.options.table.heading {
        _ if is_market => true,
        Some(is_heading) => is_heading,
        None => size.is_likely(&rows[taken..])?,
    };
    if is_size {
        check_vertex_count(vertices).map_err(|error| error.at(line))?;
        rows.drain(..taken);
    }
    Ok(is_size.then_some(size))
}

/// SNAP starts with `# Directed graph` and `# Nodes: 7115 Edges: 103689`, and KONECT with `% asym`.
pub(super) fn in_comments(text: &str, draft: &mut Draft) -> Option<Size> {
    let mut size = None;
    for (comment, line) in filled_lines(text).take_while(|it| it.0.starts_with(['#', '%'])) {
        let comment = comment[1..].to_ascii_lowercase();
        match comment.split_whitespace().take(5).collect::<Vec<_>>()[..] {
            ["directed", "graph" | "graph:", ..] | ["asym", ..] => draft.is_directed = true,
            ["nodes:", n, "edges:", m] => {
                let edges = natural(m);
                size =
                    natural(n).map(|vertices| Size { vertices, edges, line, is_numbered: false });
            }
            _ => {}
        }
    }
    size
}

impl Size {
    fn is_likely(&self, body: &[Row]) -> Result<bool, Error> {
        let (n, count) = (self.vertices, body.len());
        let unclear = || {
            let message = "this row could give the size of the graph or be a part of it: \
                           choose with --heading or --no-heading";
            Err(Error::new(message).at(self.line))
        };
        if body.is_empty() || n == 0 || widest(body) > 3 {
            return Ok(false);
        }
        if ends(body).all(|name| natural(name).is_none()) {
            return Ok(self.edges.is_some() || ends(body).collect::<HashSet<_>>().len() == n);
        }
        let Some(highest) = ends(body).try_fold(0, |most, name| Some(natural(name)?.max(most)))
        else {
            return Ok(false);
        };
        let fits = highest < n || (highest == n && ends(body).all(|name| name != "0"));
        let Some(m) = self.edges else {
            let is_same = highest == n && ends(body).collect::<HashSet<_>>().len() == n;
            return if !is_same && (fits || n == count) { unclear() } else { Ok(false) };
        };
        let is_narrow = body.iter().all(|row| row.len() == 3);
        // As an edge, it would end far above every other vertex.
        let is_apart = m - 1.min(m) > n
            && m <= n.saturating_mul(n - 1)
            && (n - highest.min(n) < 2 || count >= 10);
        match fits {
            true if is_narrow || (m == count && m > n) => Ok(true),
            true if m == count => unclear(),
            true if is_apart && m > count => {
                let advice = "if it is an edge, give --no-heading";
                Err(wrong_count("edges", m, count).with_advice(advice).at(self.line))
            }
            _ => Ok(false),
        }
    }

    /// Adds the vertices that have no edge, and checks the counts.
    pub fn apply(self, rows: &[Row], draft: &mut Draft) -> Result<(), Error> {
        let Self { vertices, line, .. } = self;
        if self.is_numbered && ends(rows).all(|name| natural(name).is_some_and(|it| it <= vertices))
        {
            let first = usize::from(ends(rows).all(|name| name != "0"));
            (first..first + vertices).for_each(|name| _ = draft.vertex(&name.to_string()));
        }
        draft.declared_edges = self.edges.map(|edges| (edges, line));
        let found = draft.vertex_count();
        if found > vertices {
            return Err(wrong_count("vertices", vertices, found).at(line));
        } else if found < vertices {
            let message = format!("this line declares {vertices} vertices, but {found} are named");
            draft.note(Note::new(message).at(line));
        }
        Ok(())
    }
}
