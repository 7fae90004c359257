//! Telling the format of a file from how it starts, or else from its name.

use super::{Format, dot, filled_lines, graph6, hcp};
use crate::Error;
use crate::table::SAMPLE;

/// `None` is a list or a matrix, which only its rows can tell apart.
pub(super) fn format(text: &str, name: &str) -> Result<Option<Format>, Error> {
    let lines = filled_lines(text).map(|(line, _)| line);
    let top: Vec<_> = lines.filter(|line| !line.starts_with(['#', '%'])).take(SAMPLE).collect();
    let first = top.first().copied().unwrap_or_default();
    let extension = name.rsplit_once('.').map_or("", |(_, it)| it).to_ascii_lowercase();
    let starts_with = |line: &str, start: &str| {
        line.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
    };
    let starts_before = |open: char, next: &[char]| {
        let rest = text.trim_start().strip_prefix(open);
        rest.is_some_and(|rest| rest.trim_start().starts_with(next))
    };

    if starts_with(first, "*vertices") || starts_with(first, "*network") {
        return Err(unread("Pajek"));
    } else if extension == "lgl" {
        return Err(unread("LGL"));
    } else if is_gml(&top) && !dot::starts(text) {
        return Err(unread("GML"));
    }
    Ok(Some(match &*extension {
        _ if ["<?xml", "<!", "<graphml", "<gexf"].iter().any(|it| starts_with(first, it)) => {
            Format::GraphMl
        }
        _ if starts_before('{', &['"', '}']) || starts_before('[', &['{', '[']) => Format::Json,
        _ if dot::starts(text) => Format::Dot,
        _ if is_dimacs(&top) => Format::Dimacs,
        _ if hcp::starts(&top) => Format::Hcp,
        _ if !top.is_empty() && top.iter().all(|line| graph6::is_graph(line)) => Format::Graph6,
        "graphml" => Format::GraphMl,
        "json" => Format::Json,
        "dot" | "gv" => Format::Dot,
        "col" | "clq" | "dimacs" => Format::Dimacs,
        "hcp" => Format::Hcp,
        "g6" | "s6" | "d6" => Format::Graph6,
        "adjlist" => Format::Adjacency,
        "edgelist" | "edges" => Format::Edges,
        _ if is_networkx_adjacency(text) => Format::Adjacency,
        _ => return Ok(None),
    }))
}

fn unread(format: &str) -> Error {
    Error::new(format!("{format} files are not read; save the graph as GraphML or an edge list"))
}

fn is_gml(top: &[&str]) -> bool {
    let words: Vec<_> = top.iter().take(5).flat_map(|it| it.split_whitespace().take(2)).collect();
    words.windows(2).any(|pair| pair == ["graph", "["])
}

/// Whether `p edge 5 7` follows the comments. An adjacency list may have vertices `c` and `p`.
fn is_dimacs(top: &[&str]) -> bool {
    let problem = top.iter().find(|line| !line.starts_with(['c', 'C']));
    let words: Vec<_> = problem.iter().flat_map(|it| it.split_whitespace().take(5)).collect();
    let is_count = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    matches!(words[..], ["p" | "P", kind, vertices, edges]
        if !is_count(kind) && is_count(vertices) && is_count(edges))
}

/// `write_adjlist` starts with three comments, of which the second is the time.
fn is_networkx_adjacency(text: &str) -> bool {
    filled_lines(text).take(2).any(|(line, _)| line.starts_with("# GMT "))
}
