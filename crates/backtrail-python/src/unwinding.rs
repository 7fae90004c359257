//! How Python's exceptions get out of a search, which has no place for errors.
//!
//! One that a callback raises unwinds through the engine. One that a signal handler raises stops
//! the search as a cancellation, so that it ends in good order, and is raised afterwards.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use backtrail::Stop;
use pyo3::exceptions::{PyRuntimeError, PyStopIteration, PySystemExit};
use pyo3::prelude::*;

use crate::errors::stopped;

pyo3::import_exception!(backtrail._errors, Overdue);

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// How long searches get to end when the interpreter does.
const GRACE: Duration = Duration::from_secs(1);

static RUNNING: AtomicUsize = AtomicUsize::new(0);
static IS_EXITING: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// When to look for signals next. Only a thread that Python has called in on has a time.
    static NEXT_SIGNAL_CHECK: Cell<Option<Instant>> = const { Cell::new(None) };
    static INTERRUPTION: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

pub trait OrUnwind<T> {
    /// The value, or else unwinds to [`guarded`].
    fn or_unwind(self) -> T;
}

impl<T> OrUnwind<T> for PyResult<T> {
    #[inline]
    fn or_unwind(self) -> T {
        self.unwrap_or_else(|error| unwind(error))
    }
}

#[cold]
fn unwind(error: PyErr) -> ! {
    if Python::attach(|py| error.is_instance_of::<Overdue>(py)) {
        resume_unwind(Box::new(Stop::Timeout));
    }
    resume_unwind(Box::new(error))
}

/// Runs `work`, and raises what a callback or a signal handler raised meanwhile.
pub fn guarded<T: Send>(
    py: Python<'_>,
    keeps_gil: bool,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    RUNNING.fetch_add(1, Relaxed);
    let outer = NEXT_SIGNAL_CHECK.replace(Some(Instant::now() + SIGNAL_INTERVAL));
    let work = || Stop::catch(|| if keeps_gil { work() } else { py.detach(work) });
    let result = catch_unwind(AssertUnwindSafe(work));
    NEXT_SIGNAL_CHECK.set(outer);
    RUNNING.fetch_sub(1, Relaxed);
    match (result, INTERRUPTION.take()) {
        (Ok(value), None) => value.map_err(|stop| stopped(stop, py.None())),
        (Ok(_), Some(interruption)) => Err(interruption),
        (Err(payload), _) => Err(without_stop_iteration(
            py,
            *payload.downcast().unwrap_or_else(|panic| resume_unwind(panic)),
        )),
    }
}

/// Runs Python's signal handlers now and then, and says whether one has raised.
pub fn is_interrupted() -> bool {
    if NEXT_SIGNAL_CHECK.get().is_none_or(|time| Instant::now() < time) {
        return false;
    }
    if INTERRUPTION.with_borrow(Option::is_none) {
        let Err(interruption) = check_signals() else {
            NEXT_SIGNAL_CHECK.set(Some(Instant::now() + SIGNAL_INTERVAL));
            return false;
        };
        INTERRUPTION.set(Some(interruption));
    }
    true
}

fn check_signals() -> PyResult<()> {
    if IS_EXITING.load(Relaxed) {
        Err(PySystemExit::new_err(()))
    } else {
        Python::attach(|py| py.check_signals())
    }
}

/// Ends the searches of daemon threads. Python would otherwise end those threads in the middle of a
/// callback, in a way that aborts the process.
#[pyfunction]
pub fn stop_searches(py: Python<'_>) {
    let start = Instant::now();
    IS_EXITING.store(true, Relaxed);
    while RUNNING.load(Relaxed) > 0 && start.elapsed() < GRACE {
        py.detach(|| thread::sleep(SIGNAL_INTERVAL));
    }
    IS_EXITING.store(false, Relaxed);
}

/// A callback's `StopIteration` would look like the end of the solutions.
fn without_stop_iteration(py: Python<'_>, error: PyErr) -> PyErr {
    if !error.is_instance_of::<PyStopIteration>(py) {
        return error;
    }
    let wrapper = PyRuntimeError::new_err("a callback of the search raised StopIteration");
    wrapper.set_cause(py, Some(error));
    wrapper
}
