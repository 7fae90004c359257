//! The keywords of a run, as the catalog's settings.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use backtrail::{Cancel, Progress};
use backtrail_catalog::{Report, Saving, Settings};
use pyo3::prelude::*;

use crate::cluster::Executor;
use crate::decode::integer;
use crate::problems::model::data::object;
use crate::tally::Kept;
use crate::unwinding::{OrUnwind, is_interrupted};

/// A `backtrail._options.Settings`, which has checked the values.
#[derive(FromPyObject)]
pub struct Keywords {
    threads: usize,
    limit: Option<u64>,
    timeout: Option<f64>,
    max_nodes: Option<u64>,
    memory: Option<usize>,
    progress: Option<Py<PyAny>>,
    checkpoint: Option<PathBuf>,
    checkpoint_every: f64,
    identity: String,
    former_identity: Option<String>,
    cluster: Option<Py<PyAny>>,
    key_name: Option<String>,
    kept_tally: Option<Py<PyAny>>,
    /// The size and the seed of a sample.
    pub sample: Option<(usize, u64)>,
}

impl Keywords {
    pub fn settings(self, calls_python: bool) -> Settings {
        let Self { limit, max_nodes, memory, identity, former_identity, .. } = self;
        let (started, every) = (Instant::now(), Some(duration(self.checkpoint_every)));
        let (key_name, kept_tally) =
            (self.key_name, self.kept_tally.map(|rows| Arc::new(Kept(rows)) as _));
        let saving = |file| Saving {
            file,
            every,
            identity,
            former_identity,
            stores_answer: false,
            key_name,
            kept_tally,
        };
        Settings {
            threads: if calls_python { 1 } else { self.threads },
            limit,
            deadline: self.timeout.and_then(|seconds| started.checked_add(duration(seconds))),
            max_nodes,
            memory,
            checkpoint: self.checkpoint.map(saving),
            cancel: Cancel::when(is_interrupted),
            progress: self.progress.map(|callback| {
                Arc::new(move |report: Report<'_>| {
                    Python::attach(|py| tell(callback.bind(py), report, started)).or_unwind();
                }) as _
            }),
            cluster: self.cluster.map(|cluster| Box::new(Executor(cluster)) as _),
            ..Settings::default()
        }
    }
}

/// Gives `callback` the fields of a `backtrail.Progress`.
fn tell(callback: &Bound<'_, PyAny>, report: Report<'_>, started: Instant) -> PyResult<()> {
    match report {
        Report::Search(Progress { stats, fraction, remaining, .. }, bounds) => {
            let solutions = integer(callback.py(), &stats.solutions)?;
            let remaining = remaining.map(|time| time.as_secs_f64());
            let elapsed = stats.elapsed.as_secs_f64();
            let best = object(callback.py(), bounds.best.as_ref())?;
            let bound = object(callback.py(), bounds.bound.as_ref())?;
            callback.call1((stats.nodes, solutions, elapsed, fraction, remaining, best, bound))
        }
        Report::Solver(solver_stats) => {
            let (py, unknown) = (callback.py(), None::<f64>);
            callback.call1((
                solver_stats.decisions,
                solver_stats.solutions,
                solver_stats.elapsed.as_secs_f64(),
                unknown,
                unknown,
                object(py, solver_stats.objective.as_ref())?,
                object(py, solver_stats.bound.as_ref())?,
            ))
        }
        Report::Bounds(bounds) => {
            let (py, unknown) = (callback.py(), None::<f64>);
            let best = object(py, bounds.best.as_ref())?;
            let bound = object(py, bounds.bound.as_ref())?;
            callback.call1((0, 0, started.elapsed().as_secs_f64(), unknown, unknown, best, bound))
        }
        Report::Share(share) => {
            callback.call1((0, 0, started.elapsed().as_secs_f64(), share, None::<f64>))
        }
        Report::Fallback => return Ok(()),
    }
    .map(drop)
}

/// The size of a count's cache in this process, unless one is given.
#[pyfunction]
pub fn default_memory() -> usize {
    backtrail::default_memory()
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}
