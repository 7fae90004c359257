//! Both ends of a cluster. The executor between them is Python's.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use backtrail::Cluster;
use backtrail_catalog::tree::Job;
use pyo3::prelude::*;

use crate::errors::refused;
use crate::unwinding::{OrUnwind, guarded};

/// A `backtrail._cluster.Cluster`.
pub struct Executor(pub Py<PyAny>);

impl Cluster for Executor {
    fn capacity(&self) -> usize {
        Python::attach(|py| self.0.call_method0(py, "capacity")?.extract(py)).or_unwind()
    }

    fn send(&mut self, job: String, _: Duration) {
        Python::attach(|py| self.0.call_method1(py, "send", (job,)).map(drop)).or_unwind();
    }

    fn receive(&mut self, wait: Duration) -> Option<String> {
        Python::attach(|py| self.0.call_method1(py, "receive", (wait.as_secs_f64(),))?.extract(py))
            .or_unwind()
    }
}

#[pyclass(module = "backtrail._native")]
pub struct Worker {
    /// The lock is never taken: it only makes the class `Sync`.
    pub work: Mutex<Job>,
    pub calls_python: bool,
}

#[pymethods]
impl Worker {
    /// Does a job, and returns its report.
    fn work(&mut self, py: Python<'_>, job: &str) -> PyResult<String> {
        let work = self.work.get_mut().unwrap_or_else(PoisonError::into_inner);
        guarded(py, self.calls_python, || work(job))?.map_err(refused)
    }
}
