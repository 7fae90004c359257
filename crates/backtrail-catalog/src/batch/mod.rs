//! A batch: many small inputs, answered on every core and delivered in their order.
//!
//! Each thread takes the next piece of the input, answers it into a buffer, and submits that.
//! Reading and delivering are done by whichever thread needs them, so no thread only waits.

mod queue;
mod reorder;

pub use queue::Source;
pub use reorder::Piece;

use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use backtrail::Watch;
use web_time::Instant;

use self::queue::InputQueue;
use self::reorder::Reorder;
use crate::Settings;
use crate::request::stop;

/// Pieces grow or shrink to take about this long. A quick one is all that a read brought, so that
/// threads take turns at reading, and do not run out together.
const PIECE_TIME: Duration = Duration::from_millis(5);
const LARGEST_PIECE: usize = 4096;

const HEARTBEAT: Duration = Duration::from_millis(10);
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// How far a batch has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The inputs whose answers are delivered.
    pub done: u64,
    /// How many there seem to be in all.
    pub expected: Option<f64>,
    /// Whether that is all of them.
    pub is_complete: bool,
}

/// Answers the inputs of `source`, until they end or the settings say stop.
///
/// Each thread has a clone of `answer`, which fills a piece's buffer, or returns `None` when told to
/// stop. `deliver` gets the buffers in order and empties them, or returns false to end the batch.
/// `report` is called on the caller's thread, up to ten times a second.
pub fn run<S: Source, B: Default + Send>(
    source: S,
    settings: &Settings,
    answer: impl FnMut(&[S::Item], &mut Piece<'_, B>, &Watch<'_>) -> Option<()> + Clone + Send,
    deliver: &(dyn Fn(&mut B) -> bool + Sync),
    mut report: impl FnMut(Progress),
) -> Result<Progress, S::Error> {
    let threads = settings.thread_count();
    let (queue, reorder) = (Mutex::new(InputQueue::new(source)), Reorder::new(deliver, threads));
    let (cancel, deadline) = (&settings.cancel, settings.deadline);
    let should_stop = || stop(cancel, deadline).is_some() || reorder.is_abandoned();
    let mut progress = Progress { done: 0, expected: None, is_complete: false };

    thread::scope(|scope| {
        let _if_reporting_panics = reorder.abandon_on_panic();
        let (is_alive, all_ended) = channel::<()>();
        let mut workers = Vec::new();
        for _ in 0..threads {
            let (is_alive, answer, shared) = (is_alive.clone(), answer.clone(), (&queue, &reorder));
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _until_it_ends = is_alive;
                work(shared, answer, &should_stop);
            });
            workers.extend(worker);
        }
        drop(is_alive);
        if workers.is_empty() {
            work((&queue, &reorder), answer, &should_stop);
        }

        let mut last_report = Instant::now();
        while all_ended.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
            // A front end may be able to hear a signal only on this thread.
            cancel.is_cancelled();
            if last_report.elapsed() >= REPORT_INTERVAL {
                let expected = queue.try_lock().map_or(progress.expected, |it| it.expected());
                (progress.done, progress.expected) = (reorder.done(), expected);
                report(progress);
                last_report = Instant::now();
            }
        }
        for worker in workers {
            worker.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
    });

    let inputs = queue.into_inner().unwrap_or_else(PoisonError::into_inner).finish()?;
    Ok(Progress { done: reorder.done(), is_complete: inputs == Some(reorder.done()), ..progress })
}

/// The life of a thread.
fn work<S: Source, B: Default>(
    (queue, reorder): (&Mutex<InputQueue<S>>, &Reorder<'_, B>),
    mut answer: impl FnMut(&[S::Item], &mut Piece<'_, B>, &Watch<'_>) -> Option<()>,
    should_stop: &dyn Fn() -> bool,
) {
    let (mut items, mut size) = (Vec::new(), 1);
    while !should_stop() {
        let taken = queue.lock().ok().and_then(|mut queue| queue.take(size, &mut items));
        let Some(first) = taken else { return };
        let (mut piece, started) = (reorder.piece(first, items.len()), Instant::now());
        if answer(&items, &mut piece, &Watch::new(should_stop)).is_none() {
            return;
        }
        let is_quick = started.elapsed() < PIECE_TIME;
        size = if is_quick { 2 * items.len() } else { items.len() / 2 }.clamp(1, LARGEST_PIECE);
        piece.submit();
    }
}
