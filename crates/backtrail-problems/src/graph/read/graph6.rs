//! nauty's graph6, digraph6 and sparse6. Each character from `?` to `~` holds six bits: first the
//! number of vertices, then a triangle of the adjacency matrix, all of it, or a list of edges.

use super::draft::check_vertex_count;
use super::{Draft, filled_lines};
use crate::Error;

const HEADERS: [&str; 3] = [">>graph6<<", ">>digraph6<<", ">>sparse6<<"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Triangle,
    Square,
    Sparse,
}

struct Code<'a> {
    kind: Kind,
    vertices: usize,
    data: &'a [u8],
}

pub(super) fn is_graph(row: &str) -> bool {
    HEADERS.iter().any(|header| row.starts_with(header)) || Code::new(row).is_ok()
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let mut rows =
        filled_lines(text).filter(|(row, _)| !row.starts_with('#') && !HEADERS.contains(row));
    let (row, line) = rows.next().ok_or_else(|| Error::new("the file has no graph"))?;
    let code = Code::new(row).map_err(|error| error.at(line))?;
    if let Some((_, line)) = rows.next() {
        return Err(Error::new("a second graph starts here; give one graph a file").at(line));
    }
    draft.is_directed = code.kind == Kind::Square;
    match code.kind {
        Kind::Sparse => code.read_sparse(draft),
        _ => code.read_dense(draft),
    }?;
    draft.number_vertices(code.vertices, 0);
    Ok(())
}

impl<'a> Code<'a> {
    fn new(row: &'a str) -> Result<Self, Error> {
        let row = HEADERS.iter().find_map(|header| row.strip_prefix(header)).unwrap_or(row);
        let (kind, bytes) = match row.as_bytes() {
            [b'&', rest @ ..] => (Kind::Square, rest),
            [b':', rest @ ..] => (Kind::Sparse, rest),
            all => (Kind::Triangle, all),
        };
        if !bytes.iter().all(|byte| (b'?'..=b'~').contains(byte)) {
            return Err(Error::new("graph6 has only the characters from ? to ~"));
        }
        let split = match bytes {
            [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
            [b'~', rest @ ..] => rest.split_at_checked(3),
            _ => bytes.split_at_checked(1),
        };
        let (size, data) =
            split.ok_or_else(|| Error::new("the number of vertices is cut short"))?;
        let vertices = check_vertex_count(number(bits(size)))?;
        let cells = match kind {
            Kind::Triangle => vertices.saturating_mul(vertices.saturating_sub(1)) / 2,
            Kind::Square => vertices.saturating_mul(vertices),
            Kind::Sparse => 6 * data.len(),
        };
        let (found, needed) = (data.len(), cells.div_ceil(6));
        if found != needed {
            let message = format!("{vertices} vertices take {needed} characters, not {found}");
            return Err(Error::new(message));
        }
        Ok(Self { kind, vertices, data })
    }

    fn read_dense(&self, draft: &mut Draft) -> Result<(), Error> {
        draft.check_room(bits(self.data).filter(|&bit| bit).count())?;
        let (mut bits, count) = (bits(self.data), self.vertices as u32);
        for from in 0..count {
            for to in 0..if self.kind == Kind::Square { count } else { from } {
                if bits.next() == Some(true) {
                    self.add(from, to, draft);
                }
            }
        }
        Ok(())
    }

    /// Each item is a bit that steps to the next vertex, and a vertex to jump to or to join.
    fn read_sparse(&self, draft: &mut Draft) -> Result<(), Error> {
        let width = self.vertices.next_power_of_two().trailing_zeros() as usize;
        let (mut bits, mut current) = (bits(self.data), 0);
        for _ in 0..6 * self.data.len() / (1 + width) {
            current += number(bits.by_ref().take(1));
            let other = number(bits.by_ref().take(width));
            if current.max(other) >= self.vertices {
                break;
            } else if other > current {
                current = other;
            } else {
                draft.check_room(1)?;
                self.add(current as u32, other as u32, draft);
            }
        }
        Ok(())
    }

    /// An undirected edge has no first end here, so it leads both ways in a directed graph.
    fn add(&self, from: u32, to: u32, draft: &mut Draft) {
        draft.edge(from, to, None);
        if self.kind != Kind::Square && draft.options.is_directed == Some(true) {
            draft.edge(to, from, None);
        }
    }
}

fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - b'?') >> bit & 1 == 1))
}

fn number(bits: impl Iterator<Item = bool>) -> usize {
    bits.fold(0, |number, bit| number.saturating_mul(2) | usize::from(bit))
}
