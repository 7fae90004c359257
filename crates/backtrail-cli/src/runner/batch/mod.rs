//! A batch: many small inputs, answered on every core and written in their order.
//!
//! Each thread takes the next piece of the input, answers it into a buffer, and hands that in.
//! Reading and writing are done by whichever thread needs them, so no thread only waits.

mod intake;
mod outlet;

pub use intake::Source;
pub use outlet::Piece;

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use backtrail::Watch;

use self::intake::Intake;
use self::outlet::Outlet;
use super::Runner;
use crate::exit::{self, Exit, note};
use crate::flags::Format;

/// How long the workers have to stop, before what they have finished is written without them.
const GRACE: Duration = Duration::from_millis(200);

/// Pieces grow or shrink to take about this long. A quick one is all that a read brought, so that
/// threads take turns at reading, and do not run out together.
const PIECE_TIME: Duration = Duration::from_millis(5);
const LARGEST_PIECE: usize = 4096;

const HEARTBEAT: Duration = Duration::from_millis(100);

/// What to do with the inputs of a batch.
pub struct Batch<'a, W> {
    /// What the inputs are, in the plural.
    pub noun: &'a str,
    /// What `--stats` calls the kernel.
    pub kernel: &'a str,
    /// What goes before and after all the answers.
    pub enclosure: [&'a str; 2],
    /// Answers some inputs, or returns `None` if told to stop. Each thread has a clone.
    pub answer: W,
}

impl<F: Format> Runner<'_, F> {
    pub fn batch<S, W>(&self, source: S, batch: Batch<'_, W>) -> Result<Exit>
    where
        S: Source,
        W: FnMut(&[S::Item], &mut Piece<'_>, &Watch<'_>) -> Option<()> + Clone + Send,
    {
        let Batch { noun, kernel, enclosure: [open, close], answer } = batch;
        let threads = match self.flags.threads() {
            0 => thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads,
        };
        let intake = Mutex::new(Intake::new(source));
        let outlet = Outlet::new(&self.destination, &self.display, open, threads);
        let conclude = |has_failed| {
            self.display.clear();
            if self.flags.stats {
                let (done, seconds) = (outlet.done(), self.started.elapsed().as_secs_f64());
                note(format_args!(
                    "{noun}: {done}\ntime: {seconds:.3} s\nthreads: {threads}\nkernel: {kernel}"
                ));
            }
            outlet.close(close, has_failed)
        };

        thread::scope(|scope| {
            let (is_alive, all_ended) = channel::<()>();
            let mut workers = Vec::new();
            for _ in 0..threads {
                let (is_alive, answer, shared) =
                    (is_alive.clone(), answer.clone(), (&intake, &outlet));
                let work = move || {
                    let _until_it_ends = is_alive;
                    self.work(shared, answer);
                };
                let spawned = thread::Builder::new().spawn_scoped(scope, work);
                match spawned.context("cannot start a thread") {
                    Ok(worker) => workers.push(worker),
                    Err(error) => outlet.abandon(Some(error)),
                }
            }
            drop(is_alive);

            let (mut stopped_since, mut expected) = (None, None);
            while all_ended.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
                expected = intake.try_lock().map_or(expected, |intake| intake.expected());
                self.display.show_batch(outlet.done(), expected, noun);
                let is_over = self.reason_to_stop().is_some() || outlet.is_abandoned();
                let has_waited =
                    is_over && stopped_since.get_or_insert_with(Instant::now).elapsed() >= GRACE;
                // A thread that waits for input on a pipe cannot be stopped, or joined.
                if has_waited && !outlet.is_writing() {
                    exit::now(conclude(false).and_then(|_| self.stopped_early()));
                }
            }
            for worker in workers {
                worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            }
        });

        let inputs = intake.into_inner().unwrap_or_else(PoisonError::into_inner).finish();
        let exit = conclude(inputs.is_err())?;
        if inputs? == Some(outlet.done()) { Ok(exit) } else { self.stopped_early() }
    }

    /// The life of a thread.
    fn work<S: Source>(
        &self,
        (intake, outlet): (&Mutex<Intake<S>>, &Outlet<'_>),
        mut answer: impl FnMut(&[S::Item], &mut Piece<'_>, &Watch<'_>) -> Option<()>,
    ) {
        let should_stop = || self.reason_to_stop().is_some() || outlet.is_abandoned();
        let (mut items, mut size) = (Vec::new(), 1);
        while !should_stop() {
            let taken = intake.lock().ok().and_then(|mut intake| intake.take(size, &mut items));
            let Some(first) = taken else { return };
            let (mut piece, started) = (outlet.piece(first, items.len()), Instant::now());
            if answer(&items, &mut piece, &Watch::new(&should_stop)).is_none() {
                return;
            }
            let is_quick = started.elapsed() < PIECE_TIME;
            size = if is_quick { 2 * items.len() } else { items.len() / 2 }.clamp(1, LARGEST_PIECE);
            piece.hand_in();
        }
    }
}
