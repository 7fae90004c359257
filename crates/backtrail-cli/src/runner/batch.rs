//! The output of a batch: answers and messages, both in the order of the input.

use std::fmt::Display;
use std::io::{self, Write};
use std::mem;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result};
use backtrail::Watch;
use backtrail_catalog::Frame;
use backtrail_catalog::batch::{self, Piece, Progress, Source};

use super::Runner;
use crate::exit::{self, Exit, note};
use crate::watchdog;

/// How long the workers have to stop, before what they have finished is written without them.
const GRACE: Duration = Duration::from_millis(200);

/// A piece that grows past this waits for its turn, and is then written as it comes.
const LARGEST_BUFFER: usize = 1 << 20;

/// How to present a batch.
pub struct Batch {
    /// What the inputs are, in the plural.
    pub noun: &'static str,
    /// What `--stats` calls the kernel.
    pub kernel: &'static str,
    pub frame: Frame,
}

/// What is to be written for some inputs.
#[derive(Default)]
pub struct Text {
    answers: Vec<u8>,
    /// The length of the separator that `answers` starts with, which the very first must lose.
    separator: usize,
    notes: Vec<u8>,
    exit: Option<Exit>,
}

impl Text {
    /// Starts an answer, which `separator` parts from any before it.
    #[inline]
    pub fn next_answer(&mut self, separator: &str) -> &mut Vec<u8> {
        if self.answers.is_empty() {
            self.separator = separator.len();
        }
        self.answers.extend_from_slice(separator.as_bytes());
        &mut self.answers
    }

    /// Starts an answer that may be too long to hold.
    pub fn next_listing<'a>(
        piece: &'a mut Piece<'_, Self>,
        separator: &'a str,
    ) -> impl Write + Send {
        Listing { piece, separator }
    }

    /// Says something on standard error, in its place among the other pieces' notes.
    pub fn note(&mut self, message: impl Display) {
        let _ = writeln!(self.notes, "{}: {message}", exit::program());
    }

    /// Makes the exit status of the batch at least as bad as `exit`.
    pub fn fail(&mut self, exit: Exit) {
        self.exit = self.exit.max(Some(exit));
    }
}

struct Listing<'a, 'b> {
    piece: &'a mut Piece<'b, Text>,
    /// It is held back until there is something to separate.
    separator: &'a str,
}

impl Write for Listing<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let answers = self.piece.buffer.next_answer(mem::take(&mut self.separator));
        answers.extend_from_slice(bytes);
        if answers.len() >= LARGEST_BUFFER && !self.piece.flush() {
            return Err(io::Error::other("the batch has ended"));
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Writer<'a> {
    runner: &'a Runner<'a>,
    frame: &'a Frame,
    /// It is opened with the first answer, so that bad input leaves an old file alone.
    out: Option<Box<dyn Write + Send>>,
    exit: Option<Exit>,
    error: Option<Error>,
}

impl Writer<'_> {
    /// Writes what `text` holds and empties it. Returns whether the output still works.
    fn deliver(&mut self, text: &mut Text) -> bool {
        if self.error.is_none() && !text.notes.is_empty() {
            self.runner.display.suspend(|| drop(io::stderr().write_all(&text.notes)));
        }
        if self.error.is_none() && !text.answers.is_empty() {
            self.error = self.write(&text.answers, text.separator).err();
        }
        self.exit = self.exit.max(text.exit.take());
        text.answers.clear();
        text.notes.clear();
        self.error.is_none()
    }

    fn write(&mut self, answers: &[u8], separator: usize) -> Result<()> {
        let (open, skip) =
            if self.out.is_none() { (&*self.frame.open, separator) } else { ("", 0) };
        let out = match &mut self.out {
            Some(out) => out,
            none => none.insert(self.runner.destination.open()?),
        };
        let written = out.write_all(open.as_bytes()).and_then(|()| out.write_all(&answers[skip..]));
        written.and_then(|()| out.flush()).with_context(|| self.runner.destination.cannot_write())
    }

    /// Ends the output, and returns the worst status that any piece had.
    fn close(&mut self, has_failed: bool) -> Result<Exit> {
        self.runner.display.clear();
        self.error.take().map_or(Ok(()), Err)?;
        if self.out.is_some() || !(has_failed || self.exit == Some(Exit::Failed)) {
            self.write(self.frame.close.as_bytes(), 0)?;
        }
        Ok(self.exit.unwrap_or(Exit::Answered))
    }
}

impl Runner<'_> {
    /// Has a clone of `answer` on each thread answer the inputs of `source`.
    pub fn batch<S: Source<Error = Error>>(
        &self,
        source: S,
        Batch { noun, kernel, frame }: Batch,
        answer: impl FnMut(&[S::Item], &mut Piece<'_, Text>, &Watch<'_>) -> Option<()> + Clone + Send,
    ) -> Result<Exit> {
        let writer = Writer { runner: self, frame: &frame, out: None, exit: None, error: None };
        let (writer, settings, mut stopped_since) = (Mutex::new(writer), self.limits(), None);
        let lock = || writer.lock().unwrap_or_else(PoisonError::into_inner);
        let report = |Progress { done, expected, .. }| {
            self.display.show_batch(done, expected, noun);
            // A thread that waits for input on a pipe cannot be stopped, or joined.
            if let Ok(mut writer) = writer.try_lock()
                && (settings.stop().is_some() || writer.error.is_some())
                && stopped_since.get_or_insert_with(Instant::now).elapsed() >= GRACE
            {
                exit::now(writer.close(false).and_then(|_| self.stopped_early()));
            }
        };
        let progress = batch::run(source, &settings, answer, &|text| lock().deliver(text), report);
        let exit = lock().close(progress.is_err())?;
        let Progress { done, is_complete, .. } = progress?;
        if self.flags.stats {
            let (seconds, threads) =
                (watchdog::STARTED.elapsed().as_secs_f64(), settings.thread_count());
            note(format_args!(
                "{noun}: {done}\ntime: {seconds:.3} s\nthreads: {threads}\nkernel: {kernel}"
            ));
        }
        if is_complete { Ok(exit) } else { self.stopped_early() }
    }
}
