//! Runs any problem as the shared flags say. A subcommand only picks the problem and its printer.

mod answer;
mod batch;
mod destination;
mod direct;
mod ending;
mod forecast;
mod paint;
mod progress;
mod view;

pub use answer::Answer;
pub use batch::{Batch, Piece, Source};
pub use destination::Destination;
pub use paint::Palette;
pub use view::add_to_sheet;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use backtrail::{
    Cancel, Checkpoint, Objective, Outcome, Printer, Problem, Search, Status, Stop, Threads,
};

use self::answer::Printed;
use self::progress::Display;
use crate::exit::{Exit, note};
use crate::flags::{Flags, Format, Layout, Mode, ensure_shows_numbers};
use crate::watchdog;

/// A problem, with what checkpoints and messages need to know about it.
pub struct Job<P> {
    pub problem: P,
    /// The name and version of its tree.
    pub tree: (&'static str, u32),
    /// Text that differs whenever the tree or the printed solutions do, apart from `--format`.
    pub input: String,
    /// What `--stats` calls its kernel.
    pub kernel: &'static str,
}

pub struct Runner<'a, F: Format> {
    flags: &'a Flags<F>,
    pub mode: Mode,
    /// How a listing is put together, which is as its format says unless a command knows better.
    pub layout: Layout,
    /// The first line of a table.
    pub heading: String,
    /// The cap on a count's cache, if it is not the usual one.
    pub memory: Option<usize>,
    started: Instant,
    destination: Destination,
    cancel: Cancel,
    display: Display,
    /// What to say if there is no solution.
    pub why_none: Option<String>,
}

impl<'a, F: Format> Runner<'a, F> {
    /// `input` is the file that the problem was read from, which the output must not replace.
    pub fn new(flags: &'a Flags<F>, default: Mode, input: Option<&PathBuf>) -> Result<Self> {
        let (mode, format) = (flags.mode(default), flags.format().name());
        if mode == Mode::Count || flags.estimate {
            let what = if flags.estimate { "--estimate" } else { "--count" };
            ensure_shows_numbers(flags.named_format().as_deref().unwrap_or(&format), what)?;
        } else {
            flags.ensure_has_named_format()?;
        }

        let is_dash = flags.checkpoint.as_ref().is_some_and(|file| file.as_os_str() == "-");
        ensure!(!is_dash, "--checkpoint needs a file, not standard output");

        let mut in_use: Vec<_> = flags.checkpoint.iter().chain(input).cloned().collect();
        let destination = Destination::new(flags.output(), &in_use)?;
        if let Some(page) = &flags.trace {
            ensure!(page.as_os_str() != "-", "--trace needs a file, not standard output");
            in_use.extend(flags.output().cloned());
            Destination::new(Some(page), &in_use)?;
        }
        let shares_the_screen = matches!(mode, Mode::All | Mode::One)
            && flags.output().is_none()
            && io::stdout().is_terminal();
        let display = Display::new(io::stderr().is_terminal() && !shares_the_screen);
        let cancel = watchdog::cancel();
        let (layout, started) = (flags.format().layout(), *watchdog::STARTED);
        Ok(Self {
            flags,
            mode,
            layout,
            heading: String::new(),
            memory: None,
            started,
            destination,
            cancel,
            display,
            why_none: None,
        })
    }

    /// Colours the text format, if it goes to a terminal.
    pub fn paint(&mut self, palette: Palette) {
        if self.flags.format().name() == "text" && self.mode != Mode::Count && !self.flags.estimate
        {
            self.destination.palette = palette;
        }
    }

    /// Says `advice` once the search has proved slow.
    pub fn advise_if_slow(&mut self, advice: &'static str) {
        self.display.advise_if_slow(advice);
    }

    /// Answers in whichever mode was asked for. `printer` makes the printer of a format.
    pub fn solve<P, W>(&self, job: Job<P>, printer: impl Fn(F) -> W + Sync) -> Result<Exit>
    where
        P: Problem + Clone + Send,
        W: Printer<P> + Clone + Send,
    {
        match self.mode {
            Mode::Count => self.count(job),
            Mode::All => self.list(job, printer(self.flags.format())),
            _ if self.flags.estimate => self.forecast(self.search(job).estimate()),
            Mode::Any => self.pick(job, &printer, |search| search.any()),
            Mode::First | Mode::One => self.pick(job, &printer, |search| search.first()),
            Mode::Best => bail!("this problem has no objective"),
        }
    }

    /// Answers `Mode::Best`.
    pub fn optimize<P, W>(&self, job: Job<P>, printer: impl Fn(F) -> W + Sync) -> Result<Exit>
    where
        P: Objective + Clone + Send,
        W: Printer<P>,
    {
        if self.flags.estimate {
            return self.forecast(self.search(job).estimate());
        }
        self.pick(job, &printer, |search| search.best())
    }

    pub fn count<P: Problem + Clone + Send>(&self, job: Job<P>) -> Result<Exit> {
        let (kernel, copies) = (job.kernel, job.problem.copies());
        let search = self.search(job);
        if self.flags.estimate {
            return self.forecast(search.estimate_count());
        }
        let outcome = search.count();
        // The copies of the built-in problems are powers of two, so this fraction is exact.
        let fraction = (outcome.stats().extra_copies as f64 / copies as f64).to_string();
        self.conclude(outcome, kernel, |count| {
            self.destination.write_short(&format!("{count}{}\n", &fraction[1..]))?;
            Ok(true)
        })
    }

    fn list<P: Problem + Clone + Send>(
        &self,
        mut job: Job<P>,
        printer: impl Printer<P> + Clone + Send,
    ) -> Result<Exit> {
        let (kernel, format) = (job.kernel, self.flags.format());
        job.input = format!("format={} {}", format.name(), job.input);
        let search = self.search(job);
        if self.flags.estimate {
            return self.forecast(search.estimate_write(printer));
        }
        let [open, between, close] = self.layout.below(&self.heading);
        let outcome = search.write(
            printer,
            self.destination.for_listing().separator(between).enclosed(open, close),
        );
        let (is_enough, was_resumed) =
            (*outcome.status() == Status::Enough, outcome.stats().resumed);
        self.conclude(outcome, kernel, |solutions| {
            if was_resumed && self.flags.output().is_none() {
                note(format_args!(
                    "the listing is complete: {solutions} solutions, counting those that earlier runs \
                     printed and this one did not"
                ));
            }
            Ok(solutions > 0 || is_enough)
        })
    }

    fn pick<P, W>(
        &self,
        job: Job<P>,
        printer: &(impl Fn(F) -> W + Sync),
        find: impl FnOnce(Search<'_, Printed<'_, P>, Threads>) -> Outcome<Option<Answer>>,
    ) -> Result<Exit>
    where
        P: Problem + Clone + Send,
        W: Printer<P>,
    {
        let (Job { problem, tree, input, kernel }, heading) = (job, &self.heading);
        let print = |state: &P| {
            Answer::in_every_format(|format: F, out| {
                let [open, _, close] = format.layout().below(heading);
                out.extend(open.bytes());
                printer(format).print(state, out);
                out.extend(close.bytes());
            })
        };
        let problem = Printed { problem, print: &print };
        let search =
            self.search(Job { problem, tree, input, kernel }).store_answer(Answer::to_stored);
        let outcome = find(search);
        let format = self.flags.format().name();
        if self.mode == Mode::Best
            && !outcome.is_complete()
            && let Some(answer) = outcome.clone().partial()
        {
            self.display.clear();
            self.destination.write_short(Answer::text_of(Some(&answer), &format)?)?;
            note("the answer is the best so far, and a better one may exist");
        }
        self.conclude(outcome, kernel, |answer| {
            self.destination.write_short(Answer::text_of(answer.as_ref(), &format)?)?;
            Ok(answer.is_some())
        })
    }

    fn search<P: Problem + Clone + Send>(&self, job: Job<P>) -> Search<'_, P, Threads> {
        let (flags, (name, version)) = (self.flags, job.tree);
        let mut search = self.plain_search(job.problem).threads(flags.threads());
        if flags.unordered {
            search = search.unordered();
        }
        if let Some(solutions) = flags.limit {
            search = search.limit(solutions);
        }
        if let Some(nodes) = flags.max_nodes {
            search = search.max_nodes(nodes);
        }
        if let Some(bytes) = self.memory {
            search = search.memory(bytes);
        }
        if let Some(shard) = flags.shard {
            search = search.shard(shard);
        }
        if let Some(file) = &flags.checkpoint {
            watchdog::allow_for_saving();
            let checkpoint = Checkpoint::new(file, name, job.input).tree_version(version);
            search = search
                .checkpoint(flags.checkpoint_every.into_iter().fold(checkpoint, Checkpoint::every));
        }
        if self.display.is_wanted() {
            search =
                search.on_progress(|progress| self.display.show(progress, self.mode, flags.limit));
        }
        search
    }

    fn forecast(&self, estimate: Result<backtrail::Estimate, Stop>) -> Result<Exit> {
        match estimate {
            Ok(estimate) => {
                self.destination.write_short(&forecast::describe(
                    &estimate,
                    self.mode,
                    &self.flags.format().name(),
                ))?;
                Ok(Exit::Answered)
            }
            Err(Stop::Timeout) => {
                note("no forecast: not even one sample of the search finished in time");
                Ok(Exit::Stopped)
            }
            Err(stop) => self.stopped(stop),
        }
    }
}
