//! Putting the answered pieces of a batch back in order, in bounded memory.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{mem, thread};

/// So many finished pieces for each thread may wait for an earlier one.
const PIECES_AHEAD: usize = 4;

pub(super) struct Reorder<'a, B> {
    deliver: &'a (dyn Fn(&mut B) -> bool + Sync),
    most_waiting: usize,
    state: Mutex<State<B>>,
    has_moved_on: Condvar,
    /// The number of inputs whose answers are delivered.
    done: AtomicU64,
    /// Some piece will never be submitted, so no later one is wanted.
    is_abandoned: AtomicBool,
}

#[derive(Default)]
struct State<B> {
    /// Each buffer and its number of inputs, by the number of its first input.
    waiting: BTreeMap<u64, (B, u64)>,
    spares: Vec<B>,
}

/// The answers to some inputs. Dropping it without submitting it ends the batch.
pub struct Piece<'a, B: Default> {
    /// Where the answers go.
    pub buffer: B,
    reorder: &'a Reorder<'a, B>,
    first: u64,
    inputs: u64,
    is_submitted: bool,
}

impl<'a, B: Default> Reorder<'a, B> {
    pub fn new(deliver: &'a (dyn Fn(&mut B) -> bool + Sync), threads: usize) -> Self {
        let (state, has_moved_on, done, is_abandoned) = Default::default();
        let most_waiting = PIECES_AHEAD * threads;
        Self { deliver, most_waiting, state, has_moved_on, done, is_abandoned }
    }

    pub fn piece(&'a self, first: u64, inputs: usize) -> Piece<'a, B> {
        // Memory to reuse is not worth waiting for a delivery to end.
        let spare = self.state.try_lock().ok().and_then(|mut state| state.spares.pop());
        let buffer = spare.unwrap_or_default();
        Piece { buffer, reorder: self, first, inputs: inputs as u64, is_submitted: false }
    }

    pub fn done(&self) -> u64 {
        self.done.load(Ordering::Relaxed)
    }

    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Ordering::Relaxed)
    }

    pub fn abandon_on_panic(&self) -> impl Drop {
        struct Guard<'a, 'b, B: Default>(&'a Reorder<'b, B>);
        impl<B: Default> Drop for Guard<'_, '_, B> {
            fn drop(&mut self) {
                if thread::panicking() {
                    self.0.abandon(&self.0.lock());
                }
            }
        }
        Guard(self)
    }

    fn lock(&self) -> MutexGuard<'_, State<B>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The lock keeps a thread from starting to wait just after the news.
    fn abandon(&self, _locked: &State<B>) {
        self.is_abandoned.store(true, Ordering::Relaxed);
        self.has_moved_on.notify_all();
    }

    /// Waits until it is the turn of the piece that starts at `first`, or `may_go_early` holds.
    fn wait(
        &self,
        first: u64,
        may_go_early: impl Fn(&State<B>) -> bool,
    ) -> MutexGuard<'_, State<B>> {
        let must_wait = |state: &mut State<B>| {
            self.done() != first && !may_go_early(state) && !self.is_abandoned()
        };
        self.has_moved_on.wait_while(self.lock(), must_wait).unwrap_or_else(PoisonError::into_inner)
    }

    fn deliver(&self, locked: &State<B>, buffer: &mut B) {
        if !(self.deliver)(buffer) {
            self.abandon(locked);
        }
    }
}

impl<B: Default> Piece<'_, B> {
    /// Waits for this piece's turn and delivers what it has so far, so that a long answer need not
    /// be held whole. It returns false if the batch has ended.
    pub fn flush(&mut self) -> bool {
        let state = self.reorder.wait(self.first, |_| false);
        if !self.reorder.is_abandoned() {
            self.reorder.deliver(&state, &mut self.buffer);
        }
        !self.reorder.is_abandoned()
    }

    pub(super) fn submit(mut self) {
        let reorder = self.reorder;
        let mut state =
            reorder.wait(self.first, |state| state.waiting.len() < reorder.most_waiting);
        state.waiting.insert(self.first, (mem::take(&mut self.buffer), self.inputs));
        while let Some((mut buffer, inputs)) = state.waiting.remove(&reorder.done()) {
            reorder.deliver(&state, &mut buffer);
            reorder.done.fetch_add(inputs, Ordering::Relaxed);
            state.spares.push(buffer);
        }
        reorder.has_moved_on.notify_all();
        self.is_submitted = true;
    }
}

impl<B: Default> Drop for Piece<'_, B> {
    fn drop(&mut self) {
        if !self.is_submitted {
            let state = self.reorder.lock();
            // What it holds so far still continues the answers before it.
            if self.reorder.done() == self.first && !thread::panicking() {
                self.reorder.deliver(&state, &mut self.buffer);
            }
            self.reorder.abandon(&state);
        }
    }
}
