//! Packing puzzles.

use backtrail_catalog::entries::Pack;
use backtrail_problems::Error;
use backtrail_problems::pack::{Drawing, Flips, Puzzle};
use pyo3::prelude::*;

use crate::errors::{explained, refused};
use crate::search::Native;

/// The search, the names of the pieces, the cells, and each placement's piece and cells by number.
type Built = (Native, Vec<String>, Vec<Vec<i32>>, Vec<(usize, Vec<u32>)>);

/// With `pieces`, each a name, its copies and its drawing, the `text` is only the board.
#[pyfunction]
pub fn pack(
    py: Python<'_>,
    text: &str,
    pieces: Option<Vec<(String, usize, String)>>,
    flips: Option<bool>,
    distinct: bool,
) -> PyResult<Built> {
    py.detach(|| {
        let drawing = match pieces {
            None => text.parse().map_err(explained)?,
            Some(pieces) => assemble(text, &pieces)?,
        };
        let flips = flips.map_or(Flips::Flat, |on| if on { Flips::All } else { Flips::Never });
        let puzzle = Puzzle::new(drawing, flips).map_err(explained)?;
        let names = puzzle.names().map(str::to_owned).collect();
        let cells = puzzle.cells().map(<[i32]>::to_vec).collect();
        let placements = puzzle.placements().map(|(piece, at)| (piece, at.to_vec())).collect();
        Ok((Native::new(Pack::new(puzzle, distinct).map_err(explained)?), names, cells, placements))
    })
}

fn assemble(board: &str, pieces: &[(String, usize, String)]) -> PyResult<Drawing> {
    let within = |what: &str, error: Error| match error.line() {
        Some(line) => refused(format_args!("{what}, line {line}: {error}")),
        None => explained(error),
    };
    let mut drawing = Drawing::of_board(board).map_err(|error| within("the board", error))?;
    for (name, copies, piece) in pieces {
        let added = drawing.add_piece(name, *copies, piece);
        added.map_err(|error| within(&format!("piece {name:?}"), error))?;
    }
    Ok(drawing)
}
