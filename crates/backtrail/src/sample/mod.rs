//! Uniform samples, in two passes.
//!
//! The first is a count, which notes where each of its slices began and how many solutions it found.
//! The seed then picks ranks in the order of the tree, and so the sample does not depend on how the
//! tree was sliced. The second pass walks again only the slices that hold one of those ranks.

mod fetcher;
mod ranks;

use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{thread, vec};

use web_time::Instant;

use self::fetcher::Fetcher;
use self::ranks::Stretch;
use crate::cancel::StopCondition;
use crate::sharing::Memo;
use crate::task::Task;
use crate::walk::{Collector, Cursor, Pacer, SliceBudget, SliceEnd, Walker};
use crate::{Count, Error, Problem, Stop, Watch};

/// Solutions, each with its place in the sample.
pub(crate) type Fetched<S> = Result<Vec<(usize, S)>, Stop>;

/// The second pass, which threads share.
pub(crate) struct Fetch {
    stretches: Mutex<vec::IntoIter<Stretch>>,
    threads: usize,
    stop_condition: StopCondition,
    /// A thread has stopped or panicked.
    is_abandoned: AtomicBool,
    max_nodes: u64,
    pub nodes: AtomicU64,
}

impl Fetch {
    /// Draws a sample from the solutions that the `slices` of a count found.
    pub fn new(
        slices: Vec<(Task, Count)>,
        (size, seed): (usize, u64),
        threads: usize,
        max_nodes: Option<u64>,
        stop_condition: StopCondition,
    ) -> Result<Self, Stop> {
        let total = slices.iter().map(|(_, found)| found.clone()).sum();
        let stretches = ranks::stretches(slices, ranks::draw(&total, size, seed, &stop_condition)?);
        Ok(Self {
            // Only one thread can keep exactly to a node limit.
            threads: if max_nodes.is_some() { 1 } else { threads.min(stretches.len()) },
            stretches: Mutex::new(stretches.into_iter()),
            stop_condition,
            is_abandoned: AtomicBool::new(false),
            max_nodes: max_nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
        })
    }

    /// Walks stretches until none is left.
    pub fn alone<P: Problem>(&self, walker: &mut Walker<P>, memo: Memo) -> Fetched<P::Solution> {
        let mut guard = AbandonOnDrop(Some(&self.is_abandoned));
        let (mut fetcher, mut pacer) = (Fetcher::new(memo), Pacer::new());
        let halt = || self.is_abandoned.load(Relaxed) || self.stop_condition.check().is_err();
        while let Some(Stretch { task, wanted }) = self.next_stretch() {
            fetcher.wanted = wanted;
            let nodes_left = self.max_nodes - self.nodes.load(Relaxed);
            let mut budget = SliceBudget::new(nodes_left, Instant::now());
            let mut end = SliceEnd::Stopped;
            let is_ready = walker.start_until(&task, &Watch::new(&halt))?;
            while is_ready && end == SliceEnd::Stopped && budget.nodes < nodes_left && !halt() {
                end = pacer.walk(&mut budget, &halt, |limits| {
                    walker.advance_untuned(&mut fetcher, limits)
                });
            }
            fetcher.end();
            self.nodes.fetch_add(budget.nodes, Relaxed);
            match end {
                _ if fetcher.is_full() => {}
                SliceEnd::Finished => return Err(miscounted().into()),
                _ if budget.nodes == nodes_left => return Err(Stop::NodeLimit),
                // The thread that abandoned the pass has the reason.
                _ => return self.stop_condition.check().map(|()| Vec::new()),
            }
        }
        guard.0 = None;
        Ok(fetcher.fetched)
    }

    /// The same on all the threads.
    pub fn together<P>(&self, walker: &mut Walker<P>, memo: Memo) -> Fetched<P::Solution>
    where
        P: Problem<Solution: Send> + Clone + Send,
    {
        walker.back_up_to(0);
        thread::scope(|scope| {
            let spawn = |_| {
                let (problem, memo) = (walker.problem.clone(), memo.clone());
                let work = move || self.alone(&mut Walker::new(problem), memo);
                thread::Builder::new().name("backtrail".into()).spawn_scoped(scope, work).ok()
            };
            let others = Vec::from_iter((1..self.threads).map_while(spawn));
            let mut fetched = self.alone(walker, memo.clone());
            for other in others {
                // Some reasons to stop, such as Python's signals, show only on the caller's thread.
                while !other.is_finished() && self.stop_condition.check().is_ok() {
                    thread::sleep(Duration::from_micros(200));
                }
                let more = other.join().unwrap_or_else(|panic| resume_unwind(panic));
                fetched = fetched.and_then(|all| Ok(all.into_iter().chain(more?).collect()));
            }
            fetched
        })
    }

    fn next_stretch(&self) -> Option<Stretch> {
        self.stretches.lock().unwrap_or_else(PoisonError::into_inner).next()
    }
}

struct AbandonOnDrop<'a>(Option<&'a AtomicBool>);

impl Drop for AbandonOnDrop<'_> {
    fn drop(&mut self) {
        if let Some(is_abandoned) = self.0 {
            is_abandoned.store(true, Relaxed);
        }
    }
}

fn miscounted() -> Error {
    Error::new(
        "the tree has fewer solutions than were counted; its kernel or its keys are wrong, or it \
         breaks the contract that `backtrail::check` tests",
    )
}
