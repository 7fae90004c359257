//! Python's numbers as the engine's ranks, and back. `backtrail._cost` has the rarer kinds.

use backtrail::{Cost, ExactRank};
use backtrail_problems::model::Value;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};

use crate::problems::model::data::object;

/// The rank of a number, unless it is `None`.
pub fn rank(number: &Bound<'_, PyAny>) -> PyResult<Option<ExactRank>> {
    if number.is_none() {
        return Ok(None);
    }
    if let Some(value) = ranked(number) {
        return Ok(Some(value.exact_rank()));
    }
    let placed = number.py().import("backtrail._cost")?.call_method1("placed", (number,))?;
    let (below, tiebreak): (Bound<'_, PyAny>, String) = placed.extract()?;
    Ok(ranked(&below).map(|below| ExactRank { rank: below.rank(), tiebreak }))
}

/// The number, if it is of those that have a rank to themselves.
fn ranked(number: &Bound<'_, PyAny>) -> Option<Value> {
    if number.is_instance_of::<PyInt>() {
        let integer: i128 = number.extract().ok()?;
        return (integer.unsigned_abs() < 1 << 100).then_some(Value::Int(integer));
    }
    Some(number.cast::<PyFloat>().ok()?.value()).filter(|float| !float.is_nan()).map(Value::Float)
}

/// The number that has this rank.
pub fn number(py: Python<'_>, rank: ExactRank) -> PyResult<Py<PyAny>> {
    if rank.tiebreak.is_empty() {
        return object(py, Some(&approximately(rank.rank)));
    }
    Ok(py.import("backtrail._cost")?.call_method1("from_text", (rank.tiebreak,))?.unbind())
}

/// The number of a rank without its tiebreak. One past a number's rank stands for the next worse.
pub fn approximately(rank: i128) -> Value {
    Value::from_rank(rank.into()).unwrap_or_else(|| match Value::from_rank((rank - 1).into()) {
        Some(Value::Int(integer)) => Value::Int(integer + 1),
        Some(Value::Float(float)) => Value::Float(float.next_up()),
        _ => Value::Float(f64::INFINITY),
    })
}
