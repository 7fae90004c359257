//! DIMACS: `p edge VERTICES EDGES`, then `e FROM TO` for an edge or `a FROM TO` for an arc.

use super::draft::{check_vertex_count, parse_count, parse_vertex, parse_weight};
use super::{Draft, filled_lines};
use crate::Error;
use crate::table::Note;
use crate::text::excerpt;

#[derive(Default)]
struct Reader {
    vertices: Option<usize>,
    first_vertex_line: Option<usize>,
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let (mut reader, mut words) = (Reader::default(), Vec::new());
    for (row, line) in filled_lines(text) {
        if !row.starts_with(['c', 'C', '#', '%']) {
            words.clear();
            words.extend(row.split_whitespace());
            reader.row(&words, line, draft).map_err(|error| error.at(line))?;
        }
    }
    draft.number_vertices(reader.vertices.ok_or_else(no_problem_line)?, 1);
    if let Some(line) = reader.first_vertex_line {
        draft.note(Note::new("the values of vertices were left out").at(line));
    }
    // Some published instances count each edge twice, and list it once.
    let found = draft.edge_count();
    if let Some((declared, line)) =
        draft.declared_edges.take_if(|it| found > 0 && it.0 == 2 * found)
    {
        let message = format!("this line declares {declared} edges, but the file has half as many");
        draft.note(Note::new(message).at(line));
    }
    Ok(())
}

impl Reader {
    fn row(&mut self, words: &[&str], line: usize, draft: &mut Draft) -> Result<(), Error> {
        match (words, self.vertices) {
            (["p" | "P", _, vertices, edges], None) => {
                self.vertices = Some(check_vertex_count(parse_count(vertices)?)?);
                draft.declared_edges = Some((parse_count(edges)?, line));
            }
            (_, None) => return Err(no_problem_line()),
            ([kind @ ("e" | "E" | "a" | "A"), from, to, rest @ ..], Some(count))
                if rest.len() < 2 =>
            {
                let (from, to) = (parse_vertex(from, count)?, parse_vertex(to, count)?);
                let weight = rest.first().map(|text| parse_weight(text)).transpose()?;
                draft.mixed_edge(from, to, weight, matches!(*kind, "a" | "A"));
            }
            (["n" | "N" | "v" | "V", ..], _) => _ = self.first_vertex_line.get_or_insert(line),
            _ => {
                let found = excerpt(&words.join(" "));
                return Err(Error::new(format!(
                    "expected an edge, as in \"e 1 2\", found {found}"
                )));
            }
        }
        Ok(())
    }
}

fn no_problem_line() -> Error {
    Error::new("a DIMACS file starts with its size, as in \"p edge 5 7\"")
        .with_advice("choose another format with --input-format")
}
