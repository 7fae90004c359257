//! A model's solutions as NumPy columns.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::model_in;
use crate::errors::{Partial, exception, explained};
use crate::search::Native;
use crate::settings::Keywords;
use crate::unwinding::guarded;

/// What to write for each position of a variable.
pub type Table<'py> = PyReadonlyArray1<'py, i64>;

/// Positions are kept in blocks that fit the cache, each of which is then spread over the columns.
const BLOCK: usize = 1 << 11;

/// A row for each variable, with its table's entry at each solution, and why they are not all if so.
#[pyfunction]
pub fn columns(
    py: Python<'_>,
    native: &Native,
    tables: Vec<Table<'_>>,
    settings: Keywords,
) -> PyResult<Partial<Py<PyAny>>> {
    let tables = tables.iter().map(Table::as_slice).collect::<Result<Vec<_>, _>>()?;
    match tables.iter().map(|table| table.len()).max() {
        None | Some(..=256) => {
            gather_as::<u8>(py, native, &tables, settings, |position| position as u8)
        }
        _ => gather_as::<u32>(py, native, &tables, settings, |position| position as u32),
    }
}

fn gather_as<T: Copy + Into<u32> + Send + Sync>(
    py: Python<'_>,
    native: &Native,
    tables: &[&[i64]],
    keywords: Keywords,
    narrow: impl Fn(usize) -> T + Sync,
) -> PyResult<Partial<Py<PyAny>>> {
    let (model, settings) = (model_in(native)?, keywords.settings(native.calls_python));
    let (width, mut positions) = (tables.len(), Vec::new());
    let stop = guarded(py, native.calls_python, || {
        model.visit(settings, |state| positions.extend(state.positions().map(&narrow)))
    })?
    .map_err(explained)?;

    let rows = positions.len().checked_div(width).unwrap_or(0);
    // Unlike the C API's wrapper, this raises where memory runs out.
    let empty = py.import("numpy")?.getattr("empty")?;
    let all = empty.call1((rows * width, "int64"))?.cast_into::<PyArray1<i64>>()?;
    let mut writable = all.readwrite();
    let columns = writable.as_slice_mut()?;
    py.detach(|| {
        for start in (0..rows).step_by(BLOCK) {
            for (variable, (column, table)) in columns.chunks_mut(rows).zip(tables).enumerate() {
                let block = positions[start * width..].chunks_exact(width).take(BLOCK);
                for (cell, row) in column[start..].iter_mut().zip(block) {
                    *cell = table[row[variable].into() as usize];
                }
            }
        }
    });
    drop(writable);
    let columns = all.call_method1("reshape", (width, rows))?.unbind();
    Ok((columns, stop.map(|stop| exception(py, stop))))
}
