//! A model's data, to and from the plain forms that `backtrail._data` gives it.

use backtrail_problems::model::{Data, DataTable, Row, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyRange, PyString, PyTuple};

/// The fields of a `backtrail._data.Table`.
pub type Table = (String, Vec<String>, Vec<(usize, Vec<Py<PyAny>>)>);

/// A number, a string, or a `backtrail._data.Token`.
pub fn value(given: &Bound<'_, PyAny>) -> PyResult<Value> {
    given.py().check_signals()?;
    Ok(if given.is_instance_of::<PyBool>() {
        Value::Bool(given.extract()?)
    } else if given.is_instance_of::<PyInt>() {
        Value::Int(given.extract()?)
    } else if given.is_instance_of::<PyFloat>() {
        Value::Float(given.extract()?)
    } else if given.is_instance_of::<PyString>() {
        given.extract::<String>()?.into()
    } else {
        let (id, is_true) = (given.getattr("id")?, given.getattr("is_true")?);
        Value::Token { id: id.extract()?, is_true: is_true.extract()? }
    })
}

/// Any data. Python has limited its depth.
pub fn data(given: &Bound<'_, PyAny>) -> PyResult<Data> {
    let items = || given.try_iter()?.map(|item| data(&item?)).collect::<PyResult<_>>();
    let integer = |name: &str| given.getattr(name)?.extract::<i64>();
    let is_plain = given.is_instance_of::<PyInt>()
        || given.is_instance_of::<PyFloat>()
        || given.is_instance_of::<PyString>();
    Ok(if given.is_instance_of::<PyList>() {
        Data::List(items()?)
    } else if given.is_instance_of::<PyTuple>() {
        Data::Tuple(items()?)
    } else if given.is_instance_of::<PyRange>() {
        Data::Range { start: integer("start")?, stop: integer("stop")?, step: integer("step")? }
    } else if let Ok(dict) = given.cast::<PyDict>() {
        let entries = dict.iter().map(|(key, item)| Ok((data(&key)?, data(&item)?)));
        Data::Dict(entries.collect::<PyResult<_>>()?)
    } else if !is_plain && given.hasattr("rows")? {
        table(given)?.into()
    } else {
        value(given)?.into()
    })
}

fn table(given: &Bound<'_, PyAny>) -> PyResult<DataTable> {
    let mut rows = Vec::new();
    for row in given.getattr("rows")?.try_iter()? {
        let (line, cells): (usize, Vec<Option<Bound<'_, PyAny>>>) = row?.extract()?;
        let cells = cells.iter().map(|cell| cell.as_ref().map(value).transpose());
        rows.push(Row { line, cells: cells.collect::<PyResult<_>>()? });
    }
    let source: String = given.getattr("source")?.extract()?;
    Ok(DataTable::new(&source, given.getattr("columns")?.extract()?, rows))
}

/// The way back for a table.
pub fn fields(py: Python<'_>, table: &DataTable) -> PyResult<Table> {
    let mut rows = Vec::new();
    for Row { line, cells } in table.rows() {
        let cells = cells.iter().map(|cell| object(py, cell.as_ref()));
        rows.push((*line, cells.collect::<PyResult<_>>()?));
    }
    Ok((table.source().to_owned(), table.columns().to_vec(), rows))
}

/// The way back for a value.
pub fn object(py: Python<'_>, value: Option<&Value>) -> PyResult<Py<PyAny>> {
    match value {
        Some(Value::Bool(value)) => value.into_py_any(py),
        Some(Value::Int(value)) => value.into_py_any(py),
        Some(Value::Float(value)) => value.into_py_any(py),
        Some(Value::Text(value)) => (**value).into_py_any(py),
        Some(&Value::Token { id, is_true }) => {
            Ok(py.import("backtrail._data")?.call_method1("Token", (id, is_true))?.unbind())
        }
        _ => Ok(py.None()),
    }
}

/// The way back for keys and loop values. A whole table is its name.
pub fn data_object(py: Python<'_>, data: &Data) -> PyResult<Py<PyAny>> {
    match data {
        Data::Value(value) => object(py, Some(value)),
        Data::List(items) => objects(py, items)?.into_py_any(py),
        Data::Tuple(items) => PyTuple::new(py, objects(py, items)?)?.into_py_any(py),
        Data::Dict(entries) => {
            let dict = PyDict::new(py);
            for (key, item) in entries.iter() {
                dict.set_item(data_object(py, key)?, data_object(py, item)?)?;
            }
            dict.into_py_any(py)
        }
        &Data::Range { start, stop, step } => {
            Ok(py.get_type::<PyRange>().call1((start, stop, step))?.unbind())
        }
        other => other.to_string().into_py_any(py),
    }
}

pub fn objects(py: Python<'_>, items: &[Data]) -> PyResult<Vec<Py<PyAny>>> {
    items.iter().map(|item| data_object(py, item)).collect()
}
