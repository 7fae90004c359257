//! Signals and the time limit, which hold from the start of the process.
//!
//! A search heeds both by itself, and ends in good order. Other work may not: reading a pipe, or
//! multiplying huge numbers. A thread ends the process if that goes on for too long.

use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use backtrail::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::exit::{self, Exit, note};

const POLL: Duration = Duration::from_millis(20);

/// How long a run has to stop by itself.
const GRACE: Duration = Duration::from_millis(500);
const GRACE_TO_SAVE: Duration = Duration::from_secs(10);

pub static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static HAS_WORK_TO_SAVE: AtomicBool = AtomicBool::new(false);
static HAS_BEST_TO_SHOW: AtomicBool = AtomicBool::new(false);
static OUTPUTS_IN_PROGRESS: AtomicUsize = AtomicUsize::new(0);
static ON_FORCED_EXIT: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);

/// Makes Ctrl-C and SIGTERM cancel the run. A second signal does no more than the first, since
/// schedulers often send two at once, and that must not cut a save short.
pub fn start(timeout: Option<Duration>) -> Result<()> {
    LazyLock::force(&STARTED);
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, SIGNALLED.clone()).context("cannot handle signals")?;
    }
    // With a handler, a write past `ulimit -f` fails with a reason instead of killing the process.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    thread::Builder::new().spawn(move || enforce(timeout)).context("cannot start a thread")?;
    Ok(())
}

/// The switch that signals throw.
pub fn cancel() -> Cancel {
    Cancel::from(SIGNALLED.clone())
}

/// Allows for the time that a checkpoint's last save may take.
pub fn allow_for_saving() {
    HAS_WORK_TO_SAVE.store(true, Relaxed);
}

/// Allows for the time that the solver may take to stop, and to check and show its best so far.
pub fn allow_for_showing_best() {
    HAS_BEST_TO_SHOW.store(true, Relaxed);
}

/// Sets what is done if the run has to be ended from here, in place of whatever was set before.
pub fn on_forced_exit(action: impl FnOnce() + Send + 'static) {
    *ON_FORCED_EXIT.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(action));
}

/// Runs `output`, which the time limit does not cut short.
pub fn while_writing<T>(output: impl FnOnce() -> T) -> T {
    OUTPUTS_IN_PROGRESS.fetch_add(1, Relaxed);
    let result = output();
    OUTPUTS_IN_PROGRESS.fetch_sub(1, Relaxed);
    result
}

/// A writer whose slow reader is waited for, even past the time limit.
pub struct UntimedWriter<W>(pub W);

impl<W: Write> Write for UntimedWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        while_writing(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        while_writing(|| self.0.flush())
    }
}

fn enforce(timeout: Option<Duration>) -> ! {
    let mut overdue = Duration::ZERO;
    loop {
        thread::sleep(POLL);
        let is_late = timeout.is_some_and(|time| STARTED.elapsed() >= time);
        let (what, exit) = if SIGNALLED.load(Relaxed) {
            ("interrupted", Exit::Interrupted)
        } else if is_late && OUTPUTS_IN_PROGRESS.load(Relaxed) == 0 {
            ("stopped at the time limit", Exit::Stopped)
        } else {
            continue;
        };
        overdue += POLL;
        let (grace, detail) = match HAS_WORK_TO_SAVE.load(Relaxed) {
            true => (GRACE_TO_SAVE, "and could not save; the checkpoint is as it was last saved"),
            false if HAS_BEST_TO_SHOW.load(Relaxed) => {
                (GRACE_TO_SAVE, "and could not show the best so far")
            }
            false => (GRACE, "before the search was complete"),
        };
        if overdue >= grace {
            // Standard error may be the very pipe that is blocked.
            let _ = thread::Builder::new().spawn(move || note(format_args!("{what}, {detail}")));
            let action = ON_FORCED_EXIT.lock().ok().and_then(|mut action| action.take());
            let acting = action.and_then(|action| thread::Builder::new().spawn(action).ok());
            let since = Instant::now();
            thread::sleep(POLL);
            while acting.as_ref().is_some_and(|it| !it.is_finished()) && since.elapsed() < GRACE {
                thread::sleep(POLL);
            }
            exit::now(Ok(exit));
        }
    }
}
