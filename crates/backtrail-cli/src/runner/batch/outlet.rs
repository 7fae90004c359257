//! Putting the answered pieces of a batch back in order, in bounded memory.

use std::collections::BTreeMap;
use std::fmt::Display as Message;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{mem, thread};

use anyhow::{Context, Error, Result};

use crate::exit::{self, Exit};
use crate::runner::Destination;
use crate::runner::progress::Display;

/// So many finished pieces for each thread may wait for an earlier one.
const PIECES_AHEAD: usize = 4;

/// A piece that grows past this waits for its turn, and is then written as it comes.
const LARGEST_BUFFER: usize = 1 << 20;

pub(super) struct Outlet<'a> {
    destination: &'a Destination,
    display: &'a Display,
    open: &'a str,
    most_waiting: usize,
    state: Mutex<State>,
    has_moved_on: Condvar,
    /// The number of inputs whose answers are written.
    done: AtomicU64,
    /// Some piece will never be handed in, so no later one is wanted.
    is_abandoned: AtomicBool,
}

#[derive(Default)]
struct State {
    /// It is opened with the first answer, so that bad input leaves an old file alone.
    out: Option<Box<dyn Write + Send>>,
    /// By the number of their first input.
    waiting: BTreeMap<u64, Text>,
    spares: Vec<Text>,
    exit: Option<Exit>,
    error: Option<Error>,
}

#[derive(Default)]
struct Text {
    answers: Vec<u8>,
    /// The length of the separator that `answers` starts with, which the very first must lose.
    separator: usize,
    notes: Vec<u8>,
    inputs: u64,
    exit: Option<Exit>,
}

/// The answers to some inputs. Dropping it without handing it in ends the batch.
pub struct Piece<'a> {
    outlet: &'a Outlet<'a>,
    first: u64,
    text: Text,
    is_handed_in: bool,
}

impl<'a> Outlet<'a> {
    pub fn new(
        destination: &'a Destination,
        display: &'a Display,
        open: &'a str,
        threads: usize,
    ) -> Self {
        Self {
            destination,
            display,
            open,
            most_waiting: PIECES_AHEAD * threads,
            state: Mutex::default(),
            has_moved_on: Condvar::new(),
            done: AtomicU64::new(0),
            is_abandoned: AtomicBool::new(false),
        }
    }

    pub fn piece(&'a self, first: u64, inputs: usize) -> Piece<'a> {
        // Memory to reuse is not worth waiting for a write to end.
        let spare = self.state.try_lock().ok().and_then(|mut state| state.spares.pop());
        let text = Text { inputs: inputs as u64, ..spare.unwrap_or_default() };
        Piece { outlet: self, first, text, is_handed_in: false }
    }

    pub fn done(&self) -> u64 {
        self.done.load(Ordering::Relaxed)
    }

    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Ordering::Relaxed)
    }

    pub fn is_writing(&self) -> bool {
        self.state.try_lock().is_err()
    }

    pub fn abandon(&self, error: Option<Error>) {
        self.abandon_with(&mut self.lock(), error);
    }

    /// Ends the output, and returns the worst status that any piece had.
    pub fn close(&self, close: &str, has_failed: bool) -> Result<Exit> {
        let mut state = self.lock();
        state.error.take().map_or(Ok(()), Err)?;
        if state.out.is_some() || !(has_failed || state.exit == Some(Exit::Failed)) {
            self.write_answers(&mut state, close.as_bytes(), 0)?;
        }
        Ok(state.exit.unwrap_or(Exit::Answered))
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn abandon_with(&self, state: &mut State, error: Option<Error>) {
        state.error = state.error.take().or(error);
        self.is_abandoned.store(true, Ordering::Relaxed);
        self.has_moved_on.notify_all();
    }

    /// Waits until it is the turn of the piece that starts at `first`, or `may_go_early` holds.
    fn wait(&self, first: u64, may_go_early: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let must_wait = |state: &mut State| {
            self.done() != first && !may_go_early(state) && !self.is_abandoned()
        };
        self.has_moved_on.wait_while(self.lock(), must_wait).unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes what `text` holds, and empties it.
    fn write(&self, state: &mut State, text: &mut Text) {
        if state.error.is_none() {
            if !text.notes.is_empty() {
                self.display.suspend(|| drop(io::stderr().write_all(&text.notes)));
            }
            if !text.answers.is_empty()
                && let Err(error) = self.write_answers(state, &text.answers, text.separator)
            {
                self.abandon_with(state, Some(error));
            }
        }
        state.exit = state.exit.max(text.exit.take());
        text.answers.clear();
        text.notes.clear();
        text.separator = 0;
    }

    fn write_answers(&self, state: &mut State, answers: &[u8], separator: usize) -> Result<()> {
        let (open, skip) = if state.out.is_none() { (self.open, separator) } else { ("", 0) };
        let out = match &mut state.out {
            Some(out) => out,
            none => none.insert(self.destination.open()?),
        };
        [open.as_bytes(), &answers[skip..]]
            .into_iter()
            .try_for_each(|bytes| out.write_all(bytes))
            .and_then(|()| out.flush())
            .with_context(|| self.destination.cannot_write())
    }
}

impl Piece<'_> {
    /// Starts an answer, which `separator` parts from any before it.
    #[inline]
    pub fn next_answer(&mut self, separator: &str) -> &mut Vec<u8> {
        if self.text.answers.is_empty() {
            self.text.separator = separator.len();
        }
        self.text.answers.extend_from_slice(separator.as_bytes());
        &mut self.text.answers
    }

    /// Starts an answer that may be too long to hold.
    pub fn next_listing<'a>(&'a mut self, separator: &'a str) -> impl Write + Send {
        Listing { piece: self, separator }
    }

    /// Says something on standard error, in its place among the other pieces' notes.
    pub fn note(&mut self, message: impl Message) {
        let _ = writeln!(self.text.notes, "{}{message}", exit::PREFIX);
    }

    /// Makes the exit status of the batch at least as bad as `exit`.
    pub fn fail(&mut self, exit: Exit) {
        self.text.exit = self.text.exit.max(Some(exit));
    }

    pub(super) fn hand_in(mut self) {
        let outlet = self.outlet;
        let mut state = outlet.wait(self.first, |state| state.waiting.len() < outlet.most_waiting);
        state.waiting.insert(self.first, mem::take(&mut self.text));
        while let Some(mut text) = state.waiting.remove(&outlet.done()) {
            outlet.write(&mut state, &mut text);
            outlet.done.fetch_add(text.inputs, Ordering::Relaxed);
            state.spares.push(text);
        }
        outlet.has_moved_on.notify_all();
        self.is_handed_in = true;
    }
}

/// An answer of any length, which comes in whole solutions.
struct Listing<'a, 'b> {
    piece: &'a mut Piece<'b>,
    /// It is held back until there is something to separate.
    separator: &'a str,
}

impl Write for Listing<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let answers = self.piece.next_answer(mem::take(&mut self.separator));
        answers.extend_from_slice(bytes);
        if answers.len() >= LARGEST_BUFFER {
            let Piece { outlet, first, text, .. } = self.piece;
            let mut state = outlet.wait(*first, |_| false);
            if outlet.is_abandoned() {
                return Err(io::Error::other("the batch has ended"));
            }
            outlet.write(&mut state, text);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Piece<'_> {
    fn drop(&mut self) {
        if !self.is_handed_in {
            let mut state = self.outlet.lock();
            // What it holds so far still continues the answers before it.
            if self.outlet.done() == self.first && !thread::panicking() {
                self.outlet.write(&mut state, &mut self.text);
            }
            self.outlet.abandon_with(&mut state, None);
        }
    }
}
