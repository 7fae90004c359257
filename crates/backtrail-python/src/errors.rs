//! Refusals and stops, in Python's terms.

use std::fmt::Display;
use std::io;

use backtrail::Stop;
use backtrail_problems::Error;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::import_exception!(backtrail._errors, Timeout);
pyo3::import_exception!(backtrail._errors, NodeLimit);

/// Messages name the command's flags.
const KEYWORDS: &[(&str, &str)] = &[
    ("--heading", "heading=True"),
    ("--no-heading", "heading=False"),
    ("--labels", "labels=True"),
    ("--no-labels", "labels=False"),
    ("--input-format edges", "format='edges'"),
    ("--input-format adjacency", "format='adjacency'"),
    ("--input-format matrix", "format='matrix'"),
    ("--input-format", "format="),
    ("--directed", "directed=True"),
    ("--undirected", "directed=False"),
    ("--weight", "weight="),
    ("--format dot", "the command's --format dot"),
    ("--wall 0", "wall=0"),
    ("--wall", "wall="),
    ("--open", "open="),
    ("--start-mark", "start_mark="),
    ("--goal-mark", "goal_mark="),
    ("--start ROW,COL", "start="),
    ("--goal ROW,COL", "goal="),
    ("--start", "start="),
    ("--goal", "goal="),
    ("--any", "any()"),
    ("--first, --all and --count", "first(), solutions() and count()"),
    ("--checkpoint", "checkpoint="),
    ("--max-nodes", "max_nodes="),
    ("--limit ", "limit="),
    ("--sample", "sample()"),
    ("--best", "best()"),
    ("--why", "why()"),
    ("--data ", "data=, as "),
];

pub fn refused(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

/// The message with its place, and with keywords for the flags that it names.
pub fn message(error: &Error) -> String {
    let with_keywords = |text: String, (flag, keyword): &(&str, &str)| text.replace(flag, keyword);
    let message = KEYWORDS.iter().fold(error.to_string(), with_keywords);
    match (error.line(), error.column()) {
        (Some(line), Some(column)) => format!("line {line}, column {column}: {message}"),
        (Some(line), None) => format!("line {line}: {message}"),
        (None, _) => message,
    }
}

pub fn explained(error: Error) -> PyErr {
    refused(message(&error))
}

/// The exception for a search that gave up, having found `partial`.
pub fn stopped(stop: Stop, partial: Py<PyAny>) -> PyErr {
    match stop {
        Stop::Failed(error) => match error.io_kind() {
            Some(kind) => io::Error::new(kind, error.to_string()).into(),
            None => refused(error),
        },
        Stop::NodeLimit => NodeLimit::new_err((stop.to_string(), partial)),
        _ => Timeout::new_err((stop.to_string(), partial)),
    }
}

/// What was found, and the exception for Python to raise once it has put that in its final form.
pub type Partial<T> = (T, Option<Py<PyAny>>);

pub fn exception(py: Python<'_>, stop: Stop) -> Py<PyAny> {
    stopped(stop, py.None()).into_value(py).into_any()
}
