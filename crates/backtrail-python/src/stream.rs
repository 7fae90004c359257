//! A listing, as a Python iterator.

use std::sync::{Mutex, PoisonError};
use std::task::Poll;
use std::time::{Duration, Instant};
use std::{mem, process};

use backtrail::Stop;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::decode::Decoder;
use crate::escape::guarded;
use crate::settings::stopped;
use crate::tree::Rows;

/// While solutions come this quickly, letting go of the GIL would cost more than finding one.
const QUICK: Duration = Duration::from_micros(100);

#[pyclass(module = "backtrail._native")]
pub struct Stream {
    /// The lock is never taken: it only makes the class `Sync`.
    rows: Mutex<Option<Box<dyn Rows>>>,
    decoder: Py<Decoder>,
    calls_python: bool,
    is_quick: bool,
    process: u32,
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        // Nothing else looks for Ctrl-C while `list` is being fed.
        py.check_signals()?;
        if !self.is_quick && self.was_forked() {
            return Err(PyRuntimeError::new_err("an iterator cannot go on in a forked process"));
        }
        // It is put back only if it can go on. Unwinding drops it, which saves the checkpoint.
        let Some(mut rows) = self.rows().take() else { return Ok(None) };
        let (start, mut keeps_gil) = (Instant::now(), self.calls_python || self.is_quick);
        loop {
            let is_hopeful = keeps_gil && !self.calls_python;
            let step = guarded(py, keeps_gil, move || {
                loop {
                    match rows.poll() {
                        Poll::Ready(Some(row)) => return Ok((rows, Some(row))),
                        Poll::Pending if is_hopeful && start.elapsed() >= QUICK => {
                            return Ok((rows, None));
                        }
                        Poll::Pending => {}
                        Poll::Ready(None) => return Err(rows.finish()),
                    }
                }
            })?;
            match step {
                Ok((unfinished, Some(row))) => {
                    (*self.rows(), self.is_quick) = (Some(unfinished), start.elapsed() < QUICK);
                    return self.decoder.get().decode(py, row).map(Some);
                }
                Ok((unfinished, None)) if self.was_forked() => {
                    (*self.rows(), self.is_quick) = (Some(unfinished), false);
                    return self.__next__(py);
                }
                Ok((unfinished, None)) => (rows, keeps_gil) = (unfinished, false),
                Err((_, None)) => return Ok(None),
                Err((found, Some(stop))) => return Err(stopped(stop, found.into_py_any(py)?)),
            }
        }
    }

    /// Ends the search, and saves its checkpoint.
    fn close(&mut self, py: Python<'_>) -> PyResult<()> {
        self.disown_if_forked();
        let Some(rows) = self.rows().take() else { return Ok(()) };
        match guarded(py, self.calls_python, || rows.finish())? {
            (_, Some(failure @ Stop::Failed(_))) => Err(stopped(failure, py.None())),
            _ => Ok(()),
        }
    }
}

impl Stream {
    pub fn new(rows: Box<dyn Rows>, decoder: Py<Decoder>, calls_python: bool) -> Self {
        Self {
            rows: Mutex::new(Some(rows)),
            decoder,
            calls_python,
            is_quick: false,
            process: process::id(),
        }
    }

    fn was_forked(&self) -> bool {
        self.process != process::id()
    }

    /// A child process has none of the search's threads, and must not save its checkpoint.
    fn disown_if_forked(&mut self) {
        if self.was_forked() {
            mem::forget(self.rows().take());
        }
    }

    fn rows(&mut self) -> &mut Option<Box<dyn Rows>> {
        self.rows.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.disown_if_forked();
    }
}
