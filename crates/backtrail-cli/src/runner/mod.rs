//! Turns the shared flags into a request, and the catalog's reply into output and an exit status.

mod batch;
mod destination;
mod ending;
mod forecast;
mod paint;
mod progress;
mod view;
mod why;

pub use batch::{Batch, Text};
pub use destination::Destination;
pub use paint::Palette;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::task::Poll;

use anyhow::{Context, Result, ensure};
use backtrail::Cluster;
use backtrail_catalog::{
    Answer, Delivery, Entry, Frame, Question, Reply, Request, Saving, Settings,
};
use backtrail_problems::Format;

use self::progress::Display;
use crate::exit::{Exit, note};
use crate::flags::{Flags, ensure_shows_numbers};
use crate::{table, watchdog};

pub struct Runner<'a> {
    pub flags: &'a Flags,
    pub question: Question,
    pub format: Format,
    destination: Destination,
    display: Arc<Display>,
    cluster: Mutex<Option<Box<dyn Cluster + Send>>>,
}

impl<'a> Runner<'a> {
    /// A run for entries of type `E`, which answers `default` if no flag asks another question.
    /// `inputs` are the files that the problem was read from, which the output must not replace.
    pub fn new<'p, E: Entry>(
        flags: &'a Flags,
        default: Question,
        inputs: impl IntoIterator<Item = &'p PathBuf>,
    ) -> Result<Self> {
        let question = match (flags.question(), default) {
            (_, Question::FirstBest | Question::Top { .. } | Question::CountByLength)
            | (None, _) => default,
            (Some(asked), _) => asked,
        };
        let writes = |format| E::FORMATS.iter().any(|&(known, _)| known == format);
        let format = flags.format(writes(Format::Dot));
        if question.is_counting() || flags.estimate {
            ensure_shows_numbers(format, if flags.estimate { "--estimate" } else { "--count" })?;
        } else {
            ensure!(
                writes(format),
                "the output file's name asks for {format}, which this command does not write; \
                 rename the file, or choose a --format"
            );
        }
        let is_dash = |file: &PathBuf| file.as_os_str() == "-";
        ensure!(
            !flags.checkpoint.iter().any(is_dash),
            "--checkpoint needs a file, not standard output"
        );
        ensure!(!flags.trace.iter().any(is_dash), "--trace needs a file, not standard output");

        let mut in_use: Vec<_> = inputs.into_iter().cloned().collect();
        in_use.extend(flags.checkpoint.clone());
        let destination = Destination::new(flags.output(), &in_use)?;
        in_use.extend(flags.output().cloned());
        Destination::new(flags.trace.as_ref(), &in_use)?;

        let shares_the_screen = matches!(question, Question::All | Question::One)
            && flags.output().is_none()
            && io::stdout().is_terminal();
        let has_bar = io::stderr().is_terminal() && !shares_the_screen;
        let display = Arc::new(Display::new(has_bar, question, flags.limit));
        Ok(Self { flags, question, format, destination, display, cluster: Mutex::default() })
    }

    /// A run that answers the entry's own question by default.
    pub fn of<E: Entry>(entry: &E, flags: &'a Flags, input: Option<&PathBuf>) -> Result<Self> {
        Self::new::<E>(flags, entry.default_question(), input)
    }

    /// Shows progress on a terminal for [`Question::One`] too, where no answer comes before the end.
    pub fn with_one_answer(mut self) -> Self {
        if self.question == Question::One {
            let has_bar = io::stderr().is_terminal();
            self.display = Arc::new(Display::new(has_bar, self.question, None));
        }
        self
    }

    /// Has other processes do the search, if there are any.
    pub fn on(self, cluster: Option<Box<dyn Cluster + Send>>) -> Self {
        Self { cluster: cluster.into(), ..self }
    }

    /// Says things on standard error from any thread, clear of the progress line.
    pub fn notes(&self) -> impl Fn(String) + Send + Sync + use<> {
        let display = Arc::clone(&self.display);
        move |message| display.suspend(|| note(message))
    }

    /// Colours the text format, if it goes to a terminal.
    pub fn painted(mut self, palette: Palette) -> Self {
        if self.format == Format::Text && !self.question.is_counting() && !self.flags.estimate {
            self.destination.palette = palette;
        }
        self
    }

    /// Writes the trace, with this title, if one was asked for, and then the answer.
    pub fn run<E: Entry>(&self, entry: &E, title: &str) -> Result<Exit> {
        self.run_and(entry, title, |_| {})
    }

    /// The same, and shows `inspect` the reply before it is delivered.
    pub fn run_and<E: Entry>(
        &self,
        entry: &E,
        title: &str,
        inspect: impl FnOnce(&Reply<E::Solution>),
    ) -> Result<Exit> {
        let is_sheet = self.format == Format::Svg && !entry.writes_svg(self.question)?;
        self.trace(entry, title)?;
        if is_sheet {
            return self.draw(entry);
        }
        let reply = self.ask(entry)?;
        inspect(&reply);
        self.deliver(entry, reply)
    }

    /// The settings that any work has, even in a batch.
    pub fn limits(&self) -> Settings {
        Settings {
            threads: self.flags.threads(),
            limit: self.flags.limit,
            deadline: self.flags.timeout.and_then(|time| watchdog::STARTED.checked_add(time)),
            cancel: watchdog::cancel(),
            ..Settings::default()
        }
    }

    /// What the flags ask, with the answer as values.
    pub fn request(&self) -> Request<'static> {
        let Flags { unordered, max_nodes, memory, shard, checkpoint_every: every, .. } =
            *self.flags;
        let saving = |file| Saving { file, every, stores_answer: true, ..Saving::default() };
        let checkpoint = self.flags.checkpoint.clone().map(saving);
        let mut settings =
            Settings { unordered, max_nodes, memory, shard, checkpoint, ..self.limits() };
        if self.display.is_wanted() {
            let display = Arc::clone(&self.display);
            settings.progress = Some(Arc::new(move |report| display.show(report)));
        }
        let delivery =
            if self.flags.estimate { Delivery::Estimate(self.format) } else { Delivery::Values };
        Request { question: self.question, settings, delivery }
    }

    pub fn ask<E: Entry>(&self, entry: &E) -> Result<Reply<E::Solution>> {
        self.display.advise_if_slow(entry.advice(self.question));
        let mut request = self.request();
        request.settings.cluster = self.cluster.lock().ok().and_then(|mut cluster| cluster.take());
        // A cluster's workers send back paths, and write nothing.
        if !self.flags.estimate && request.settings.cluster.is_none() {
            let frame = entry.frame(self.format);
            let output = self.destination.for_listing().separator(frame.between);
            request.delivery =
                Delivery::Written(self.format, output.enclosed(frame.open, frame.close));
        }
        if self.flags.checkpoint.is_some() {
            watchdog::allow_for_saving();
        }
        let reply = backtrail_catalog::answer(entry, request);
        let reply = reply.map_err(Into::into).and_then(|reply| self.drain(entry, reply));
        self.display.clear();
        reply
    }

    /// Writes a listing that has come as a stream.
    fn drain<E: Entry>(&self, entry: &E, reply: Reply<E::Solution>) -> Result<Reply<E::Solution>> {
        let Answer::Stream(mut stream) = reply.answer else { return Ok(reply) };
        let (frame, mut out) = (entry.frame(self.format), self.destination.open()?);
        let mut write_all = || {
            let (mut text, mut between) = (frame.open.clone().into_bytes(), "");
            loop {
                match stream.poll() {
                    Poll::Ready(Some(solution)) => {
                        text.extend(std::mem::replace(&mut between, frame.between).bytes());
                        entry.write(self.format, &solution, &mut text)?;
                        out.write_all(&std::mem::take(&mut text))?;
                    }
                    Poll::Ready(None) => break,
                    Poll::Pending => out.flush()?,
                }
            }
            text.extend(frame.close.bytes());
            out.write_all(&text).and_then(|()| out.flush())
        };
        write_all().with_context(|| self.destination.cannot_write())?;
        let (written, stop) = stream.finish(false, true);
        Ok(Reply { answer: Answer::Written(written), is_complete: stop.is_none(), stop, ..reply })
    }

    pub fn deliver<E: Entry>(&self, entry: &E, reply: Reply<E::Solution>) -> Result<Exit> {
        self.report_ending(&reply);
        let is_optimizing = self.question.is_optimizing();
        let has_answer = match &reply.answer {
            Answer::One(Some(best)) if !reply.is_complete && is_optimizing => {
                self.write(entry, std::slice::from_ref(best))?
            }
            Answer::Several(best) if !reply.is_complete && is_optimizing && !best.is_empty() => {
                self.write(entry, best)?
            }
            Answer::Several(start) if !reply.is_complete && self.question == Question::All => {
                self.write(entry, start)?
            }
            _ if !reply.is_complete => false,
            Answer::Count(count) => {
                let fraction = reply.fraction.to_string();
                self.destination.write_text(&format!("{count}{}\n", &fraction[1..]))?;
                true
            }
            Answer::CountByLength(counts) => {
                self.destination.write_text(&table::of_tally("length", counts, self.format))?;
                true
            }
            Answer::Table(heading, rows) => {
                self.destination.write_text(&table::of_rows(heading, rows, self.format))?;
                true
            }
            Answer::Estimate(Some(estimate)) => {
                let text = forecast::describe(estimate, self.question, self.format);
                self.destination.write_text(&text)?;
                true
            }
            Answer::One(solution) => self.write(entry, solution.as_slice())?,
            Answer::Several(solutions) => self.write_several(entry, solutions)?,
            Answer::Written(solutions) => self.conclude_listing(*solutions, &reply),
            Answer::Estimate(None) | Answer::Stream(_) => unreachable!("these were not asked for"),
        };
        match reply.stop {
            Some(stop) => self.stopped(stop),
            None if matches!(reply.answer, Answer::One(Some(_))) => Ok(Exit::Answered),
            None => Ok(self.ended(has_answer, entry.why_none())),
        }
    }

    fn write_several<E: Entry>(&self, entry: &E, solutions: &[E::Solution]) -> Result<bool> {
        if matches!(self.question, Question::Sample { size, .. } if (1..size).contains(&solutions.len()))
        {
            let found = solutions.len();
            note(format_args!("the problem has only {found}, so the sample is all its solutions"));
        }
        Ok(self.write(entry, solutions)? || self.flags.limit == Some(0))
    }

    /// Writes the solutions, and says whether there were any.
    fn write<E: Entry>(&self, entry: &E, solutions: &[E::Solution]) -> Result<bool> {
        let frame = match solutions {
            [answer] if self.question != Question::All => {
                Frame::of_answer(entry, self.format, self.question, answer)
            }
            _ => entry.frame(self.format),
        };
        // With no solution, an earlier answer in the output file is worth more than an empty file.
        if !solutions.is_empty() || !frame.close.is_empty() {
            self.destination.write(|out| frame.write(entry, self.format, solutions, out))?;
        }
        Ok(!solutions.is_empty())
    }

    fn conclude_listing<S>(&self, solutions: u64, reply: &Reply<S>) -> bool {
        if reply.stats.as_ref().is_some_and(|stats| stats.resumed) && self.flags.output().is_none()
        {
            note(format_args!(
                "the listing is complete: {solutions} solutions, counting those that earlier runs \
                 printed and this one did not"
            ));
        }
        solutions > 0 || self.flags.limit == Some(0)
    }
}
