//! The flags and the help of a user's command.

use std::ffi::OsString;

use backtrail_problems::Format;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, Args, FromArgMatches};

use super::Invocation;
use crate::commands::merge;
use crate::flags::Flags;
use crate::{exit, watchdog};

/// What a user's command takes, and what it can answer.
#[derive(Clone, Default)]
pub struct Command {
    /// The program's name, for help and messages.
    pub name: String,
    /// The first lines of the help.
    pub about: String,
    /// The problem's own parameters.
    pub parameters: Vec<Parameter>,
    /// Whether to offer `--best`.
    pub has_objective: bool,
    /// Whether to offer `--tally`.
    pub has_tally: bool,
    /// Whether to offer `--format svg`.
    pub has_pictures: bool,
    /// Whether `-j` counts processes, of which there is one by default.
    pub uses_processes: bool,
}

/// One of a problem's own parameters.
#[derive(Clone)]
pub struct Parameter {
    /// Its name, without dashes.
    pub name: String,
    /// How it is given.
    pub spelling: Spelling,
    /// Its value if it is left out. Without one, it is required.
    pub default: Option<String>,
    /// Whether it takes any number of values.
    pub is_list: bool,
}

/// How a parameter is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// By its place.
    Positional,
    /// As `--name VALUE`.
    Option,
    /// As `--name` alone, which makes it `true`.
    Switch,
}

impl Command {
    /// Reads `arguments`, of which the first is the program, and starts to heed signals and the time
    /// limit. It ends the process after `--help`, a usage error or `merge`.
    pub fn parse(self, arguments: impl IntoIterator<Item = OsString>) -> Invocation {
        exit::set_program(&self.name);
        let mut usage = self.usage();
        let matches =
            usage.try_get_matches_from_mut(arguments).unwrap_or_else(|error| error.exit());
        if let Some(("merge", matches)) = matches.subcommand() {
            let merge = merge::Args::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
            exit::now(merge.run());
        }
        let flags = Flags::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        if let Err(error) = watchdog::start(flags.timeout) {
            exit::now(Err(error));
        }
        Invocation::new(self, usage, matches, flags)
    }

    fn usage(&self) -> clap::Command {
        let bare = clap::Command::new(self.name.clone());
        let shared = self.with_flags(bare.clone());
        // The problem's parameters come first in the help, and must avoid the flags' names.
        self.with_flags(bare.args(self.parameters.iter().map(|it| it.argument(&shared))))
    }

    fn with_flags(&self, usage: clap::Command) -> clap::Command {
        let name = &self.name;
        let merge = merge::Args::augment_args(clap::Command::new("merge"))
            .about("Print the whole answer from the checkpoints of finished shards");
        let mut formats = vec![Format::Text, Format::Json, Format::JsonLines, Format::Csv];
        formats.extend(self.has_pictures.then_some(Format::Svg));
        let formats = PossibleValuesParser::new(formats.into_iter().map(Format::name));
        let shard = format!(
            "Search only share I of N, counting from 1; `{name} merge` joins their checkpoints"
        );

        let mut usage = Flags::augment_args(usage)
            .bin_name(name)
            .about(self.about.clone())
            .after_help(exit::HELP)
            .mut_arg("format", |flag| flag.value_parser(formats.try_map(|it| it.parse::<Format>())))
            .mut_arg("shard", |flag| flag.help(shard))
            .subcommand(merge)
            .disable_help_subcommand(true)
            .args_conflicts_with_subcommands(true)
            .subcommand_negates_reqs(true);
        if self.uses_processes {
            let help = "The number of processes [default: 1]";
            usage = usage.mut_arg("threads", |flag| flag.help(help));
        }
        let restarts = Arg::new("restarts")
            .long("restarts")
            .help("With --any, add short runs with shuffled choices, so as not to get stuck")
            .action(ArgAction::SetTrue)
            .group("random")
            .conflicts_with("estimate");
        let seed = "What fixes a --sample [default: a random one], or --restarts [default: 0]";
        usage = usage.arg(restarts.help_heading("Answer")).mut_arg("seed", |flag| flag.help(seed));
        if self.has_tally {
            let help = "The number of solutions of each kind, as a table";
            usage = usage.arg(question("tally", help));
        }
        if self.has_objective {
            usage = usage.args(for_the_best().map(|flag| flag.help_heading("Answer")));
        }
        usage
    }
}

fn question(name: &'static str, help: &'static str) -> Arg {
    let flag = Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    flag.help_heading("Answer").group("mode").conflicts_with_all(["limit", "unordered", "memory"])
}

fn for_the_best() -> [Arg; 3] {
    [
        question(
            "best",
            "The solution with the best cost; each improvement goes to standard error",
        ),
        Arg::new("better_than")
            .long("better-than")
            .value_name("COST")
            .help("With --best, look only for solutions that beat this cost")
            .allow_hyphen_values(true),
        Arg::new("strategy")
            .long("strategy")
            .value_name("NAME")
            .help("With --best, search in rounds of more and more discrepancies, or depth")
            .value_parser(["discrepancy", "deepening"])
            .conflicts_with("estimate"),
    ]
}

impl Parameter {
    /// What clap knows it by. No shared flag's has a space.
    pub(super) fn id(&self) -> String {
        format!("own {}", self.name)
    }

    fn argument(&self, usage: &clap::Command) -> Arg {
        let mut argument = Arg::new(self.id()).help_heading("Problem");
        if self.spelling != Spelling::Positional {
            let long = self.name.replace('_', "-");
            let is_taken =
                long == "help" || usage.get_arguments().any(|flag| flag.get_long() == Some(&long));
            argument = argument.long(if is_taken { format!("problem-{long}") } else { long });
        }
        if self.spelling == Spelling::Switch {
            return argument
                .action(ArgAction::Set)
                .num_args(0)
                .default_missing_value("true")
                .default_value("false");
        }
        argument = argument.value_name(self.name.to_uppercase()).allow_negative_numbers(true);
        if self.is_list {
            argument = argument.num_args(1..).action(ArgAction::Append);
        }
        match &self.default {
            Some(default) => argument.default_value(default.clone()),
            None => argument.required(true),
        }
    }
}
