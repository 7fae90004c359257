//! One run of a user's command.

use std::fmt::{Debug, Display};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use backtrail::Cluster;
use backtrail_catalog::Question;
use backtrail_catalog::tree::Portable;
use backtrail_problems::Format;
use clap::ArgMatches;
use clap::error::ErrorKind;
use clap::parser::ValueSource;

use super::entry::{Asked, Options};
use super::{Command, Own, Spelling, identity};
use crate::exit::{self, Exit};
use crate::flags::Flags;
use crate::runner::Runner;
use crate::watchdog;

/// A command line that has been read.
pub struct Invocation {
    command: Command,
    usage: clap::Command,
    matches: ArgMatches,
    flags: Flags,
}

impl Invocation {
    pub(super) fn new(
        command: Command,
        usage: clap::Command,
        matches: ArgMatches,
        flags: Flags,
    ) -> Self {
        let invocation = Self { command, usage, matches, flags };
        if let Err(error) = invocation.check() {
            invocation.refuse(error);
        }
        invocation
    }

    /// For each parameter, what messages call it, and its texts.
    pub fn values(&self) -> Vec<(String, Vec<String>)> {
        let values = self.command.parameters.iter().map(|parameter| {
            let id = parameter.id();
            let argument = self.usage.get_arguments().find(|argument| *argument.get_id() == *id);
            let texts = self.matches.get_many::<String>(&id).unwrap_or_default();
            (argument.map(ToString::to_string).unwrap_or_default(), texts.cloned().collect())
        });
        values.collect()
    }

    /// Whether the parameter with this number was given, and not left to its default.
    pub fn is_given(&self, parameter: usize) -> bool {
        self.has(&self.command.parameters[parameter].id())
    }

    /// Ends the process with a usage message.
    pub fn refuse(&self, why: impl Display) -> ! {
        self.usage.clone().error(ErrorKind::ValueValidation, why).exit()
    }

    /// What is asked.
    pub fn question(&self) -> Question {
        match self.flags.question() {
            _ if self.has("best") => Question::Best,
            _ if self.is_tally() => Question::Count,
            asked => asked.unwrap_or(Question::All),
        }
    }

    /// Whether the count is to be a table.
    pub fn is_tally(&self) -> bool {
        self.has("tally")
    }

    /// The file of `--checkpoint`.
    pub fn checkpoint(&self) -> Option<&PathBuf> {
        self.flags.checkpoint.as_ref()
    }

    /// The number of `--limit`.
    pub fn limit(&self) -> Option<u64> {
        self.flags.limit
    }

    /// The bytes of `--memory`.
    pub fn memory(&self) -> Option<usize> {
        self.flags.memory
    }

    /// Leaves the engine so many bytes, where the problem needs the rest of the memory for its keys.
    pub fn set_memory(&mut self, memory: Option<usize>) {
        self.flags.memory = memory;
    }

    /// The number of `--max-nodes`.
    pub fn max_nodes(&self) -> Option<u64> {
        self.flags.max_nodes
    }

    /// Whether only an estimate is wanted.
    pub fn is_estimate(&self) -> bool {
        self.flags.estimate
    }

    /// What is left of `--timeout`.
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.flags.timeout?.saturating_sub(watchdog::STARTED.elapsed()))
    }

    /// The number of processes that should search, if that is not just this one.
    pub fn processes(&self) -> Option<usize> {
        let is_wanted = self.command.uses_processes && !self.flags.estimate;
        Some(self.flags.threads()).filter(|&processes| is_wanted && processes > 1)
    }

    /// Answers, on the `cluster` if there is one, and returns the exit status.
    pub fn run<P: Portable<Choice: Debug>>(
        &mut self,
        own: Own<P>,
        cluster: Option<Box<dyn Cluster + Send>>,
    ) -> u8 {
        if self.command.uses_processes && self.flags.threads() == 0 {
            self.flags.use_one_thread();
        }
        let advice = own.advice;
        let result = self.answer(own, cluster).map_err(|error| {
            match error.to_string().contains("is a checkpoint of another search: its input") {
                true => anyhow!("{error}\n{advice}"),
                false => error,
            }
        });
        exit::report(result) as u8
    }

    fn answer<P: Portable<Choice: Debug>>(
        &self,
        own: Own<P>,
        cluster: Option<Box<dyn Cluster + Send>>,
    ) -> Result<Exit> {
        let arguments = Vec::from_iter(self.values().into_iter().flat_map(|(_, texts)| texts));
        let files = arguments.iter().filter(|text| identity::is_file(text)).map(PathBuf::from);
        let files = Vec::from_iter(files);
        let runner = Runner::new::<Asked<P>>(&self.flags, self.question(), &files)?.on(cluster);
        let options = Options {
            identity: self.identity(&own.identity)?,
            is_drawn: runner.format == Format::Svg,
            is_tally: self.is_tally(),
            better_than: self.text("better_than"),
            strategy: self.text("strategy").map(|name| name.parse()).transpose()?,
            restart_seed: self.has("restarts").then(|| *self.matches.get_one("seed").unwrap_or(&0)),
            note: Arc::new(runner.notes()),
        };
        let asked =
            Asked::new(own, runner.question, options).unwrap_or_else(|why| self.refuse(why));
        runner.run(&asked, &self.title())
    }

    /// The rules that clap cannot state.
    fn check(&self) -> Result<()> {
        for (id, needed) in [("better_than", "best"), ("strategy", "best"), ("restarts", "any")] {
            ensure!(
                !self.has(id) || self.has(needed),
                "--{} needs --{needed}",
                id.replace('_', "-")
            );
        }
        if self.processes().is_some() {
            ensure!(
                self.flags.shard.is_none(),
                "a shard runs in one process; in place of -j, run more shards"
            );
            ensure!(
                self.question() != Question::All || self.checkpoint().is_none(),
                "a listing with a checkpoint runs in one process; leave out -j"
            );
        }
        Ok(())
    }

    fn identity(&self, of_problem: &str) -> Result<String> {
        let mut identity = of_problem.to_owned();
        if self.checkpoint().is_some() {
            for (parameter, (_, texts)) in self.command.parameters.iter().zip(self.values()) {
                for text in texts {
                    identity += &format!(" {}={}", parameter.name, identity::of_argument(&text)?);
                }
            }
        }
        Ok(identity)
    }

    /// Pages are passed around, so their titles leave out folders.
    fn title(&self) -> String {
        let mut words = vec![self.command.name.clone()];
        for (parameter, (_, texts)) in self.command.parameters.iter().zip(self.values()) {
            let shown = |text: String| match identity::is_file(&text) {
                true => crate::input::title(text.as_ref()),
                false => text,
            };
            if parameter.spelling == Spelling::Positional {
                words.extend(texts.into_iter().map(shown));
            }
        }
        words.join(" ")
    }

    /// Whether a flag is on the command line. It need not be one that this command has.
    fn has(&self, id: &str) -> bool {
        self.matches.ids().any(|known| known == id)
            && self.matches.value_source(id) == Some(ValueSource::CommandLine)
    }

    fn text(&self, id: &str) -> Option<String> {
        self.matches.try_get_one(id).ok()?.cloned()
    }
}
