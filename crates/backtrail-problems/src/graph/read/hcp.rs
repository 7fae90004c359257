//! TSPLIB's Hamiltonian cycle problems: lines of `KEY : VALUE`, then the edges, which end in `-1`.

use super::draft::{check_vertex_count, parse_count, parse_vertex};
use super::{Draft, filled_lines};
use crate::Error;
use crate::table::Note;
use crate::text::excerpt;

/// Whether these first lines of a file are TSPLIB's.
pub(super) fn starts(top: &[&str]) -> bool {
    let has = |keys: &[&str]| top.iter().take(20).any(|row| keys.contains(&&*entry(row).0));
    has(&["DIMENSION"]) && has(&["TYPE", "EDGE_DATA_SECTION"])
}

fn entry(row: &str) -> (String, &str) {
    let (key, value) = row.split_once(':').unwrap_or((row, ""));
    (key.trim().to_ascii_uppercase(), value.trim())
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let mut rows = filled_lines(text).filter(|(row, _)| !row.starts_with('#'));
    let (mut count, mut is_adjacency, mut has_edges) = (None, false, false);
    while let Some((row, line)) = rows.next() {
        let (key, value) = entry(row);
        match &*key {
            "TYPE" if !value.eq_ignore_ascii_case("HCP") => {
                let message = format!("of TSPLIB's types only HCP is read, not {}", excerpt(value));
                return Err(Error::new(message).at(line));
            }
            "DIMENSION" if count.is_none() => {
                let declared = parse_count(value).and_then(check_vertex_count);
                count = Some(declared.map_err(|error| error.at(line))?);
            }
            "EDGE_DATA_FORMAT" => is_adjacency = value.eq_ignore_ascii_case("ADJ_LIST"),
            "EDGE_DATA_SECTION" => {
                let lacking = || Error::new("DIMENSION must come before the edges").at(line);
                read_edges(&mut rows, count.ok_or_else(lacking)?, is_adjacency, draft)?;
                has_edges = true;
            }
            "FIXED_EDGES" | "FIXED_EDGES_SECTION" => {
                draft.note(Note::new("the fixed edges were left out").at(line));
                rows.find(|(row, _)| row.ends_with("-1"));
            }
            "NAME" | "COMMENT" | "TYPE" | "EOF" => {}
            _ => return Err(Error::new(format!("unexpected {}", excerpt(row))).at(line)),
        }
    }
    let count = count.filter(|_| has_edges);
    draft.number_vertices(count.ok_or_else(|| Error::new("there is no EDGE_DATA_SECTION"))?, 1);
    Ok(())
}

/// Reads pairs, or else vertices that are each followed by their neighbours and `-1`.
fn read_edges<'a>(
    rows: impl Iterator<Item = (&'a str, usize)>,
    count: usize,
    is_adjacency: bool,
    draft: &mut Draft,
) -> Result<(), Error> {
    let mut from = None;
    for (word, line) in
        rows.flat_map(|(row, line)| row.split_whitespace().map(move |it| (it, line)))
    {
        let vertex = || parse_vertex(word, count).map_err(|error| error.at(line));
        match (word, from) {
            ("-1" | "EOF", None) => return Ok(()),
            ("-1", Some(_)) if is_adjacency => from = None,
            (_, None) => from = Some(vertex()?),
            (_, Some(start)) => {
                draft.edge(start, vertex()?, None);
                from = from.filter(|_| is_adjacency);
            }
        }
    }
    Err(Error::new("the edges do not end in -1; the file may have been cut short"))
}
