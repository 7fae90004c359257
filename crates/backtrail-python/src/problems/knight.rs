//! Knight's tours.

use backtrail_catalog::entries::Knight;
use backtrail_problems::knight::Tours;
use pyo3::prelude::*;

use super::place::Place;
use crate::errors::explained;
use crate::search::Native;

#[pyfunction]
pub fn knight(rows: usize, columns: usize, start: Option<Place>, closed: bool) -> PyResult<Native> {
    let mut tours = Tours::new(rows, columns).map_err(explained)?;
    if let Some(start) = start {
        tours = tours.starting_at(start.on(rows, columns)?).map_err(explained)?;
    }
    Ok(Native::new(Knight(if closed { tours.closed() } else { tours })))
}
