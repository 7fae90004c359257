//! Tallies whose key is a Python function. `backtrail._tally` writes the keys as JSON.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use backtrail::{Count, Error, KeptTally, RemoteWorker, Status, Tally};
use backtrail_catalog::tree::Name;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::cluster::Worker;
use crate::decode::integer;
use crate::errors::stopped;
use crate::problems::custom::Methods;
use crate::settings::Keywords;
use crate::unwinding::{OrUnwind, guarded};

/// A `backtrail._tally.Rows`, which a checkpoint of a listing saves and restores.
#[derive(Debug)]
pub struct Kept(pub Py<PyAny>);

impl KeptTally for Kept {
    fn restore(&self, rows: Tally<String>) -> Result<(), Error> {
        let restore = |py: Python<'_>| self.0.call_method1(py, "restore", (as_dict(py, rows)?,));
        Python::attach(|py| restore(py).map(drop).map_err(Error::new))
    }

    fn rows(&self, solutions: &Count) -> Result<Tally<String>, Error> {
        let rows = |py: Python<'_>| -> PyResult<Vec<(String, u64)>> {
            self.0.call_method1(py, "saved", (integer(py, solutions)?,))?.extract(py)
        };
        // Ctrl-C may come in the middle of it, and must reach the caller as it is.
        let rows = Python::attach(rows).or_unwind();
        Ok(rows.into_iter().map(|(key, count)| (key, count.into())).collect())
    }
}

fn as_dict(py: Python<'_>, rows: impl IntoIterator<Item = (String, Count)>) -> PyResult<Py<PyAny>> {
    let dict = PyDict::new(py);
    rows.into_iter().try_for_each(|(key, count)| dict.set_item(key, integer(py, &count)?))?;
    dict.into_py_any(py)
}

/// The rows of a class's tally, which the workers of an executor find.
#[pyfunction]
pub fn tally(py: Python<'_>, walk: Methods, settings: Keywords) -> PyResult<Py<PyAny>> {
    let (name, settings) = (Name::new("python", 1, String::new), settings.settings(true));
    let outcome = guarded(py, true, move || name.search(walk, settings, None).tally(key))?;
    let status = outcome.status().clone();
    let rows = outcome.partial().into_iter().map(|(key, count)| (key.0.get().to_owned(), count));
    let rows = as_dict(py, rows)?;
    if let Status::Stopped(stop) = status { Err(stopped(stop, rows)) } else { Ok(rows) }
}

/// What does the jobs of such a tally.
#[pyfunction]
pub fn tally_worker(walk: Methods) -> Worker {
    let mut worker = RemoteWorker::new(walk, 0).tallying(key);
    let work: backtrail_catalog::tree::Job = Box::new(move |job| worker.work(job));
    Worker { work: work.into(), calls_python: true }
}

/// The walk's `solution` has been replaced by what gives its key.
pub fn key(walk: &Methods) -> Json {
    let text = Python::attach(|py| backtrail::Problem::solution(walk).0.extract(py)).or_unwind();
    Json(RawValue::from_string(text).expect("Python's json module wrote it"))
}

/// A key that is already written.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Json(Box<RawValue>);

impl Ord for Json {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.get().cmp(other.0.get())
    }
}

impl PartialOrd for Json {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}

impl Eq for Json {}

impl Hash for Json {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.get().hash(state);
    }
}
