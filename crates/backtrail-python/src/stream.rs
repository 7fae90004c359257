//! A listing, as a Python iterator.

use std::sync::{Mutex, PoisonError};
use std::task::Poll;
use std::time::{Duration, Instant};
use std::{mem, process};

use backtrail::Stop;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::decode::{Decoder, Row};
use crate::errors::stopped;
use crate::unwinding::guarded;

type Rows = Box<dyn backtrail_catalog::Stream<Row>>;

/// While solutions come this quickly, letting go of the GIL would cost more than finding one.
const QUICK: Duration = Duration::from_micros(100);

#[pyclass(module = "backtrail._native")]
pub struct Stream {
    /// The lock is never taken: it only makes the class `Sync`.
    rows: Mutex<Option<Rows>>,
    decoder: Py<Decoder>,
    calls_python: bool,
    is_quick: bool,
    /// The caller may not have dealt with the last solution yet.
    is_unacknowledged: bool,
    process: u32,
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        self.is_unacknowledged = false;
        // Nothing else looks for Ctrl-C while `list` is being fed.
        py.check_signals()?;
        let (start, mut keeps_gil) = (Instant::now(), self.calls_python || self.is_quick);
        loop {
            let may_be_quick = keeps_gil && !self.calls_python;
            if !self.is_quick && self.was_forked() {
                return Err(PyRuntimeError::new_err(
                    "an iterator cannot go on in a forked process",
                ));
            }
            // After an exception it stays here, for `close` to save its place.
            let rows = self.rows.get_mut().unwrap_or_else(PoisonError::into_inner);
            let (Some(rows), is_unacknowledged) = (rows, &mut self.is_unacknowledged) else {
                return Ok(None);
            };
            let poll = || {
                loop {
                    let polled = rows.poll();
                    *is_unacknowledged = matches!(polled, Poll::Ready(Some(_)));
                    if polled.is_ready() || (may_be_quick && start.elapsed() >= QUICK) {
                        return polled;
                    }
                }
            };
            let overdue = match guarded(py, keeps_gil, || Stop::catch(poll))? {
                Ok(Poll::Ready(Some(row))) => {
                    self.is_quick = start.elapsed() < QUICK;
                    return self.decoder.get().decode(py, row).map(Some);
                }
                Ok(Poll::Pending) => {
                    (keeps_gil, self.is_quick) = (false, false);
                    continue;
                }
                Ok(Poll::Ready(None)) => None,
                Err(stop) => Some(stop),
            };
            let (given, stop) = self.finish(py, true)?;
            let Some(stop) = overdue.or(stop) else { return Ok(None) };
            return Err(stopped(stop, given.into_py_any(py)?));
        }
    }

    /// The number of solutions, if the checkpoint says that earlier runs gave them all.
    fn finished_earlier(&mut self) -> Option<u64> {
        self.rows().as_ref()?.finished_earlier()
    }

    /// Counts the last solution as dealt with, as asking for the next does.
    fn acknowledge(&mut self) {
        self.is_unacknowledged = false;
    }

    /// Ends the search, and saves its checkpoint. It leaves alone a problem that is not in place.
    fn close(&mut self, py: Python<'_>, is_in_place: bool) -> PyResult<()> {
        match self.finish(py, is_in_place)? {
            (_, Some(failure @ Stop::Failed(_))) => Err(stopped(failure, py.None())),
            _ => Ok(()),
        }
    }
}

impl Stream {
    pub fn new(rows: Rows, decoder: Py<Decoder>, calls_python: bool) -> Self {
        Self {
            rows: Mutex::new(Some(rows)),
            decoder,
            calls_python,
            is_quick: false,
            is_unacknowledged: false,
            process: process::id(),
        }
    }

    /// A listing that a direct method has found whole.
    pub fn of_rows(rows: Vec<Row>, decoder: Py<Decoder>) -> Self {
        Self::new(Box::new(Found { rows: rows.into_iter(), given: 0 }), decoder, false)
    }

    fn finish(&mut self, py: Python<'_>, is_in_place: bool) -> PyResult<(u64, Option<Stop>)> {
        self.forget_if_forked();
        let Some(rows) = self.rows().take() else { return Ok((0, None)) };
        let repeats_last = self.is_unacknowledged;
        guarded(py, self.calls_python, || rows.finish(repeats_last, is_in_place))
    }

    fn was_forked(&self) -> bool {
        self.process != process::id()
    }

    /// A child process has none of the search's threads, and must not save its checkpoint.
    fn forget_if_forked(&mut self) {
        if self.was_forked() {
            mem::forget(self.rows().take());
        }
    }

    fn rows(&mut self) -> &mut Option<Rows> {
        self.rows.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.forget_if_forked();
    }
}

struct Found {
    rows: std::vec::IntoIter<Row>,
    given: u64,
}

impl backtrail_catalog::Stream<Row> for Found {
    fn poll(&mut self) -> Poll<Option<Row>> {
        Poll::Ready(self.rows.next().inspect(|_| self.given += 1))
    }

    fn finish(self: Box<Self>, _: bool, _: bool) -> (u64, Option<Stop>) {
        (self.given, None)
    }
}
