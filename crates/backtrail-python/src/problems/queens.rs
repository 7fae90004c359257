//! N-Queens.

use backtrail_catalog::entries::Queens;
use backtrail_problems::queens::{Board, Order};
use pyo3::prelude::*;

use super::place::Place;
use crate::errors::explained;
use crate::search::Native;

#[pyfunction]
pub fn queens(
    size: usize,
    fixed: Vec<Place>,
    banned: Vec<Place>,
    distinct: bool,
    by_columns: bool,
) -> PyResult<Native> {
    let mut board = Board::new(size).map_err(explained)?;
    for place in fixed {
        board.fix(place.on(size, size)?).map_err(explained)?;
    }
    for place in banned {
        board.ban(place.on(size, size)?).map_err(explained)?;
    }
    let order = if by_columns { Order::Columns } else { Order::Rows };
    Queens::new(board, distinct, order).map(Native::new).map_err(explained)
}
