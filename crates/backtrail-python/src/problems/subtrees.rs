//! Choosing the subtrees that `backtrail._subtrees` walks in Python.
//!
//! That kernel cannot pause, so it gets a subtree only where recent ones at the same depth were
//! quick. It may still give up, and then the engine walks the same nodes again.

use std::mem;
use std::time::{Duration, Instant};

use backtrail::Watch;
use pyo3::prelude::*;

use crate::unwinding::OrUnwind;

/// A call of the kernel costs about what it saves on so many nodes.
const CALL_NODES: u64 = 6;

/// The longest that a subtree may be expected to take.
const QUICK: Duration = Duration::from_millis(5);

/// The kernel may waste one node for so many that it has finished, and for so many of the engine's.
const FINISHED_PER_WASTED: u64 = 4;
const ENTERED_PER_WASTED: u64 = 128;

pub struct Subtrees {
    /// A `backtrail._subtrees.Subtrees`.
    kernel: Py<PyAny>,
    started: Instant,
    levels: Vec<Level>,
    /// So many levels have a node that the engine is inside.
    open: usize,
    /// The nodes that the engine entered, and those that the kernel finished or gave up on.
    entered: u64,
    finished: u64,
    wasted: u64,
    /// The finished nodes that the statistics still lack.
    unreported: u64,
}

#[derive(Clone, Copy, Default)]
struct Level {
    /// The nodes before the latest one at this depth.
    nodes_before: u64,
    /// The size of the largest subtree here, which fades with each smaller one.
    size: u64,
}

impl FromPyObject<'_, '_> for Subtrees {
    type Error = PyErr;

    fn extract(kernel: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (kernel, started) = (kernel.to_owned().unbind(), Instant::now());
        let (levels, open, entered, finished, wasted, unreported) = Default::default();
        Ok(Self { kernel, started, levels, open, entered, finished, wasted, unreported })
    }
}

impl Subtrees {
    /// Notes that the engine has entered a node at `depth`. If its subtree looks quick, this has
    /// `walk` call the kernel, and returns the number of solutions unless that gives up.
    #[inline]
    pub fn offer(
        &mut self,
        depth: usize,
        watch: &Watch<'_>,
        walk: impl for<'py> FnOnce(&Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>>,
    ) -> Option<u64> {
        let size = self.enter(depth);
        if !self.is_worth_trying(size) || watch.should_stop() {
            return None;
        }
        let (found, nodes): (Option<u64>, u64) =
            Python::attach(|py| walk(self.kernel.bind(py))?.extract()).or_unwind();
        if found.is_some() {
            self.finished += nodes;
            self.unreported += nodes;
        } else {
            self.wasted += nodes + CALL_NODES;
        }
        found
    }

    pub fn take_nodes(&mut self) -> u64 {
        mem::take(&mut self.unreported)
    }

    /// Measures the subtrees that have just ended, and returns the size to expect of this one.
    #[inline]
    fn enter(&mut self, depth: usize) -> u64 {
        let nodes = self.entered + self.finished;
        if depth >= self.levels.len() {
            self.levels.resize(depth + 1, Level::default());
        }
        for level in self.levels.get_mut(depth..self.open).unwrap_or_default() {
            level.size = (nodes - level.nodes_before).max(level.size - level.size.div_ceil(16));
        }
        (self.open, self.entered) = (depth + 1, self.entered + 1);
        self.levels[depth].nodes_before = nodes;
        self.levels[depth].size
    }

    #[inline]
    fn is_worth_trying(&self, size: u64) -> bool {
        let may_waste = self.finished / FINISHED_PER_WASTED + self.entered / ENTERED_PER_WASTED;
        let share = size as f64 / (self.entered + self.finished) as f64;
        size > CALL_NODES
            && self.wasted <= may_waste
            && self.started.elapsed().as_secs_f64() * share <= QUICK.as_secs_f64()
    }
}
