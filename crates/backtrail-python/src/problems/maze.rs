//! Mazes.

use backtrail_catalog::entries::Maze;
use backtrail_problems::maze::{Grid, Notation};
use backtrail_problems::table::Options;
use pyo3::prelude::*;

use super::place::Place;
use crate::errors::{explained, message, refused};
use crate::search::Native;

#[derive(FromPyObject)]
pub enum Drawing {
    Text(String),
    Png(Vec<u8>),
}

/// The search, and the warnings. `symbols` are those of walls, open squares, the start and goals.
#[pyfunction]
pub fn maze(
    py: Python<'_>,
    drawing: Drawing,
    start: Option<Place>,
    goal: Option<Place>,
    symbols: [Vec<String>; 4],
    heading: Option<bool>,
    labels: Option<bool>,
) -> PyResult<(Native, Vec<String>)> {
    let [wall, open, start_marks, goal_marks] = symbols;
    let table = Options { heading, labels };
    let notation = Notation { wall, open, start: start_marks, goal: goal_marks, table };
    if matches!(drawing, Drawing::Png(_)) && notation != Notation::default() {
        return Err(refused("a picture has no symbols: its walls are black"));
    }
    let grid = py.detach(|| match &drawing {
        Drawing::Text(text) => Grid::from_text(text, Some(&notation)),
        Drawing::Png(file) => Grid::from_png(file),
    });
    let grid = grid.map_err(explained)?;
    let notes = grid.notes().iter().map(message).collect();
    let [start, goal] =
        [start, goal].map(|end| end.map(|end| end.on(grid.rows(), grid.columns())).transpose());
    Ok((Native::new(Maze(grid.with_ends(start?, goal?).map_err(explained)?)), notes))
}
