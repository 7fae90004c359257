//! Many Sudokus at once.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use backtrail::{Stop, Watch};
use backtrail_problems::sudoku::{Alphabet, Found, Puzzle, Solver};
use pyo3::prelude::*;

use crate::decode::{Decoder, Row};
use crate::escape::{guarded, is_interrupted, refused};
use crate::puzzles::sudoku::{Given, Layout, read, read_all};
use crate::settings::{Partial, Settings, exception, is_past};

/// The kernel wants hundreds of puzzles at a time, and slow ones want to be shared out.
const CHUNK: usize = 512;
const CHUNKS_PER_THREAD: usize = 8;

const HEARTBEAT: Duration = Duration::from_millis(10);
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

#[derive(FromPyObject)]
pub enum Batch {
    Text(String),
    Each(Vec<Given>),
}

/// A solution or `None`, and the number of solutions up to 2.
type Answer = (Py<PyAny>, u64);

#[pyfunction]
pub fn solve_sudokus(
    py: Python<'_>,
    puzzles: Batch,
    layout: Layout,
    settings: Settings,
) -> PyResult<Partial<Vec<Answer>>> {
    let entries = py.detach(|| match &puzzles {
        Batch::Text(text) => read_all(text, &layout),
        Batch::Each(all) => all
            .iter()
            .enumerate()
            .map(|(number, given)| {
                read(given, &layout).map_err(|why| format!("puzzle {number}: {why}"))
            })
            .collect(),
    });
    let (puzzles, alphabets): (Vec<_>, Vec<Option<Alphabet>>) =
        entries.map_err(refused)?.into_iter().unzip();
    let found = guarded(py, false, || solve(&puzzles, &settings))?;
    let stop = (found.len() < puzzles.len()).then(|| exception(py, Stop::Timeout));
    let answers =
        found.into_iter().zip(alphabets).map(|(Found { count, solution, .. }, alphabet)| {
            let decoded =
                solution.map(|grid| Decoder::of_grids(alphabet).decode(py, Row::Grid(grid)));
            Ok((decoded.transpose()?.unwrap_or_else(|| py.None()), count))
        });
    Ok((answers.collect::<PyResult<_>>()?, stop))
}

/// What was found in each puzzle, up to the first that there was no time for.
fn solve(puzzles: &[Puzzle], settings: &Settings) -> Vec<Found> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let threads =
        if settings.threads == 0 { cores } else { settings.threads }.min(puzzles.len().max(1));
    let chunks: Vec<_> = puzzles
        .chunks(puzzles.len().div_ceil(threads * CHUNKS_PER_THREAD).clamp(1, CHUNK))
        .collect();
    let results: Vec<_> = chunks.iter().map(|_| OnceLock::new()).collect();
    let (next, must_stop, (alive, ended)) =
        (AtomicUsize::new(0), AtomicBool::new(false), channel::<()>());
    let work = |_alive| {
        let (mut solver, is_told) = (Solver::new(), || must_stop.load(Relaxed));
        loop {
            let number = next.fetch_add(1, Relaxed);
            let Some(chunk) = chunks.get(number).filter(|_| !is_told()) else { return };
            let Some(found) = solver.solve_all(*chunk, &Watch::new(&is_told)) else { return };
            results[number].get_or_init(|| found);
        }
    };
    thread::scope(|scope| {
        // A progress callback that raises must not leave the threads running.
        let _stop = SetOnDrop(&must_stop);
        for alive in vec![alive; threads] {
            scope.spawn(|| work(alive));
        }
        let (start, deadline, mut reported) = (Instant::now(), settings.deadline(), Instant::now());
        while ended.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout)
            && !is_interrupted()
            && !is_past(deadline)
        {
            if reported.elapsed() >= REPORT_INTERVAL {
                settings.report(
                    start,
                    next.load(Relaxed).saturating_sub(threads) as f64 / chunks.len() as f64,
                );
                reported = Instant::now();
            }
        }
    });
    results.into_iter().map_while(OnceLock::into_inner).flatten().collect()
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
