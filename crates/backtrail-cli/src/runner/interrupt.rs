//! Ctrl-C and SIGTERM.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use backtrail::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::exit::{Exit, note};

const POLL: Duration = Duration::from_millis(20);

/// How long a run has to stop by itself. It cannot while it waits on a pipe.
pub const GRACE: Duration = Duration::from_millis(200);
const GRACE_TO_SAVE: Duration = Duration::from_secs(10);

/// Makes both signals cancel the run. A second one does no more than the first, since schedulers
/// often send two at once, and that must not cut a save short.
pub fn on_signals(has_checkpoint: bool) -> Result<Cancel> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&flag)).context("cannot handle signals")?;
    }
    let cancel = Cancel::from(flag);
    let watched = cancel.clone();
    let enforce = move || {
        while !watched.is_cancelled() {
            thread::sleep(POLL);
        }
        thread::sleep(if has_checkpoint { GRACE_TO_SAVE } else { GRACE });
        if has_checkpoint {
            note("interrupted, and could not save in time; the checkpoint is as it was last saved");
        }
        std::process::exit(Exit::Interrupted as i32)
    };
    thread::Builder::new().spawn::<_, ()>(enforce).context("cannot start a thread")?;
    Ok(cancel)
}
