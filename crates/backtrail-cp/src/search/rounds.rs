//! Running the jobs of one round, on one thread or several, with the same result.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use backtrail::Watch;

use super::Options;

const HEARTBEAT: Duration = Duration::from_millis(10);

/// Runs `jobs`, and returns the first in their order that succeeds. Those after it may be cut short
/// or left out, and in a race so may those before it.
pub(super) fn run<J: Send>(
    mut jobs: Vec<J>,
    options: Options,
    watch: &Watch<'_>,
    run: impl Fn(&mut J, &Watch<'_>) -> bool + Sync,
) -> Option<J> {
    let threads = options.threads.min(jobs.len());
    if threads <= 1 {
        return jobs.into_iter().find_map(|mut job| run(&mut job, watch).then_some(job));
    }
    // The jobs from `first_unwanted` on should stop.
    let (winner, first_unwanted) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(usize::MAX));
    let waiting = Mutex::new(jobs.iter_mut().enumerate());
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = |should_stop: &dyn Fn() -> bool| {
        while let Some((number, job)) = next() {
            let is_unwanted = || number >= first_unwanted.load(Relaxed) || should_stop();
            if !is_unwanted() && run(job, &Watch::new(&is_unwanted)) {
                winner.fetch_min(number, Relaxed);
                first_unwanted.fetch_min(if options.is_racing { 0 } else { number }, Relaxed);
            }
        }
    };
    // Only the caller's thread can ask the watch, so it tells the others.
    let is_told_to_stop = || {
        if watch.should_stop() {
            first_unwanted.store(0, Relaxed);
        }
        first_unwanted.load(Relaxed) == 0
    };
    thread::scope(|scope| {
        let (is_alive, all_ended) = channel::<()>();
        let mut helpers = Vec::new();
        for is_alive in vec![is_alive; threads - 1] {
            helpers.extend(thread::Builder::new().spawn_scoped(scope, || {
                let _until_it_ends = is_alive;
                work(&|| false);
            }));
        }
        work(&is_told_to_stop);
        while all_ended.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
            is_told_to_stop();
        }
        for helper in helpers {
            helper.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
    });
    jobs.into_iter().nth(winner.into_inner())
}
