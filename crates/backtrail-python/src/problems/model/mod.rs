//! Constraint models.

pub mod build;
pub mod columns;
pub mod data;
pub mod questions;

use backtrail_catalog::entries::Model;
use backtrail_problems::model::Values;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyRange;

use self::data::{object, objects};
use crate::search::Native;

/// A name, each dimension's keys and whether it is over `range(n)`, and the values.
type Declared = (String, Vec<(Vec<Py<PyAny>>, bool)>, Py<PyAny>);

pub fn model_in(native: &Native) -> PyResult<&Model> {
    native.entry().ok_or_else(|| PyTypeError::new_err("this is not a model"))
}

#[pyfunction]
pub fn has_objective(native: &Native) -> PyResult<bool> {
    Ok(model_in(native)?.model().has_objective())
}

/// The name of each variable, with an array's one after another.
#[pyfunction]
pub fn names(native: &Native) -> PyResult<Vec<String>> {
    Ok(model_in(native)?.model().names().map(str::to_owned).collect())
}

/// The single variables and the arrays, in order.
#[pyfunction]
pub fn declarations(py: Python<'_>, native: &Native) -> PyResult<Vec<Declared>> {
    let model = model_in(native)?.model();
    let (all_values, mut declared) = (model.values().collect::<Vec<_>>(), Vec::new());
    for declaration in model.declarations() {
        let mut dimensions = Vec::new();
        for dimension in &declaration.dimensions {
            dimensions.push((objects(py, &dimension.keys)?, dimension.is_counted));
        }
        let values = all_values[declaration.variables.clone()].first();
        let values = sequence(py, values.copied().unwrap_or(Values::List(&[])))?;
        declared.push((declaration.name.clone(), dimensions, values));
    }
    Ok(declared)
}

fn sequence(py: Python<'_>, values: Values<'_>) -> PyResult<Py<PyAny>> {
    match values {
        Values::Range { first, step, len } => {
            let stop = i128::from(first) + i128::from(step) * len as i128;
            Ok(py.get_type::<PyRange>().call1((first, stop, step))?.unbind())
        }
        Values::List(values) => {
            let values = values.iter().map(|value| object(py, Some(value)));
            values.collect::<PyResult<Vec<_>>>()?.into_py_any(py)
        }
        _ => unreachable!("both crates are of one version"),
    }
}
