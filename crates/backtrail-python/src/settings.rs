//! The keywords of a run, and how its end is told to Python.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use backtrail::{Cancel, Checkpoint, Count, Problem, Progress, Search, Status, Stop, Watch};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

use crate::cluster::Executor;
use crate::escape::{OrUnwind, is_interrupted, refused};

pyo3::import_exception!(backtrail._errors, Timeout);
pyo3::import_exception!(backtrail._errors, NodeLimit);

/// Python has checked the values.
#[derive(FromPyObject)]
pub struct Settings {
    /// 0 stands for all cores.
    pub threads: usize,
    pub limit: Option<u64>,
    timeout: Option<f64>,
    max_nodes: Option<u64>,
    #[pyo3(from_py_with = memory)]
    pub memory: usize,
    progress: Option<Py<PyAny>>,
    checkpoint: Option<PathBuf>,
    checkpoint_every: f64,
    /// What a checkpoint must know of the input, beyond what the puzzle does.
    identity: String,
    /// The same, as release 0.1.0 wrote it, if that differs.
    former_identity: Option<String>,
    cluster: Option<Py<PyAny>>,
}

/// What checkpoints know a tree by.
pub struct Label {
    pub name: &'static str,
    pub version: u32,
    pub input: Box<dyn Fn() -> String + Send>,
}

impl Settings {
    /// Whether a direct method may take the place of a search.
    pub fn is_plain(&self) -> bool {
        self.checkpoint.is_none() && self.cluster.is_none() && self.max_nodes.is_none()
    }

    /// A search on one thread, or on the cluster.
    pub fn search<P: Problem>(&self, problem: P, label: &Label) -> Search<'static, P> {
        let mut search =
            Search::new(problem).memory(self.memory).cancel_on(&Cancel::when(is_interrupted));
        search = self.limit.into_iter().fold(search, Search::limit);
        search = self.max_nodes.into_iter().fold(search, Search::max_nodes);
        search = self.timeout.map(duration).into_iter().fold(search, Search::timeout);
        if let Some(file) = &self.checkpoint {
            let input = (label.input)();
            let checkpoint = Checkpoint::new(file, label.name, input.clone() + &self.identity);
            let former = self.former_identity.as_ref().map(|identity| input + identity);
            let checkpoint = former.into_iter().fold(checkpoint, Checkpoint::formerly);
            search = search.checkpoint(
                checkpoint.tree_version(label.version).every(duration(self.checkpoint_every)),
            );
        }
        if let Some(report) = self.progress.as_ref().map(shared) {
            search = search.on_progress(move |Progress { stats, fraction, remaining, .. }| {
                let (elapsed, remaining) =
                    (stats.elapsed.as_secs_f64(), remaining.map(|time| time.as_secs_f64()));
                let report = |py: Python<'_>| {
                    report
                        .call1(
                            py,
                            (
                                stats.nodes,
                                integer(py, &stats.solutions)?,
                                elapsed,
                                fraction,
                                remaining,
                            ),
                        )
                        .map(drop)
                };
                Python::attach(report).or_unwind();
            });
        }
        self.cluster.iter().map(|cluster| Executor(shared(cluster))).fold(search, Search::cluster)
    }

    pub fn threads(&self) -> usize {
        if self.cluster.is_some() { 1 } else { self.threads }
    }

    /// Runs a direct method, which gives `None` if it was told to stop.
    pub fn watching<T>(&self, work: impl FnOnce(&Watch<'_>) -> Option<T>) -> Result<T, Stop> {
        let deadline = self.deadline();
        work(&Watch::new(&|| is_interrupted() || is_past(deadline))).ok_or(Stop::Timeout)
    }

    pub fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(duration(self.timeout?))
    }

    /// Takes the time since `start` off the time limit.
    pub fn spend(&mut self, start: Instant) {
        self.timeout =
            self.timeout.map(|seconds| (seconds - start.elapsed().as_secs_f64()).max(0.0));
    }

    /// Tells how far a direct method has come.
    pub fn report(&self, start: Instant, fraction: f64) {
        if let Some(report) = &self.progress {
            let arguments = (0, 0, start.elapsed().as_secs_f64(), fraction, None::<f64>);
            Python::attach(|py| report.call1(py, arguments).map(drop)).or_unwind();
        }
    }
}

/// The size of a count's cache in this process, unless one is given.
#[pyfunction]
pub fn default_memory() -> usize {
    backtrail::default_memory()
}

fn memory(given: &Bound<'_, PyAny>) -> PyResult<usize> {
    Ok(given.extract::<Option<usize>>()?.unwrap_or_else(default_memory))
}

pub fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

/// Why a search gave up, if it did.
pub fn stop_of(status: &Status) -> Option<Stop> {
    if let Status::Stopped(stop) = status { Some(stop.clone()) } else { None }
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

pub fn integer(py: Python<'_>, count: &Count) -> PyResult<Py<PyAny>> {
    let bytes = PyBytes::new(py, &count.to_le_bytes());
    Ok(py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))?.unbind())
}

fn shared(object: &Py<PyAny>) -> Py<PyAny> {
    Python::attach(|py| object.clone_ref(py))
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}
