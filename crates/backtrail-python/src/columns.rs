//! A model's solutions as NumPy columns.

use backtrail::Stop;
use backtrail_problems::model::Solving;
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::escape::guarded;
use crate::puzzles::Puzzle;
use crate::puzzles::model::Modelled;
use crate::settings::{Settings, stop_of};

/// What to write for each position of a variable.
pub type Table<'py> = PyReadonlyArray1<'py, i64>;

/// Positions are kept in blocks that fit the cache, each of which is then spread over the columns.
const BLOCK: usize = 1 << 11;

pub fn gather(
    py: Python<'_>,
    model: &Modelled,
    tables: &[Table<'_>],
    settings: &Settings,
) -> PyResult<(Vec<Py<PyAny>>, Option<Stop>)> {
    let tables = tables.iter().map(Table::as_slice).collect::<Result<Vec<_>, _>>()?;
    match tables.iter().map(|table| table.len()).max() {
        None | Some(..=256) => {
            gather_as::<u8>(py, model, &tables, settings, |position| position as u8)
        }
        _ => gather_as::<u32>(py, model, &tables, settings, |position| position as u32),
    }
}

fn gather_as<T: Copy + Into<u32> + Send + Sync>(
    py: Python<'_>,
    model: &Modelled,
    tables: &[&[i64]],
    settings: &Settings,
    narrow: impl Fn(usize) -> T + Sync,
) -> PyResult<(Vec<Py<PyAny>>, Option<Stop>)> {
    let (keeps_gil, width, mut positions) = (model.calls_python(), tables.len(), Vec::new());
    let outcome = guarded(py, keeps_gil, || {
        let search = settings.search(Solving::new(&model.model), &model.label());
        let threads = if keeps_gil { 1 } else { settings.threads() };
        search.threads(threads).visit(|state| positions.extend(state.positions().map(&narrow)))
    })?;
    let stop = stop_of(outcome.status());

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
    let columns =
        all.call_method1("reshape", (width, rows))?.try_iter()?.map(|column| Ok(column?.unbind()));
    Ok((columns.collect::<PyResult<_>>()?, stop))
}
