//! `backtrail solve` for a FlatZinc file, as MiniZinc runs it.

use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use backtrail::Watch;
use backtrail_catalog::Question;
use backtrail_flatzinc::{Ending, Error, Instance, Options};

use crate::exit::{Exit, note};
use crate::flags::Flags;
use crate::input;
use crate::watchdog::{self, STARTED, UntimedWriter};

/// The flags that MiniZinc gives to every solver.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "FlatZinc only")]
pub struct StandardFlags {
    /// Every solution or, with an objective, every improvement
    #[arg(short = 'a')]
    all_solutions: bool,
    /// The same, but stop after K
    #[arg(short = 'n', value_name = "K", conflicts_with = "limit")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    most_solutions: Option<u64>,
    /// With an objective, every improvement
    #[arg(short = 'i')]
    intermediate: bool,
    /// Free search. The solver always alternates between the model's order and its own
    #[arg(short = 'f')]
    free_search: bool,
    /// The number of threads, as -j
    #[arg(short = 'p', value_name = "N", conflicts_with = "threads")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=4096))]
    parallel: Option<u16>,
    /// The seed of the solver's random choices
    #[arg(short = 'r', value_name = "SEED", allow_negative_numbers = true)]
    random_seed: Option<i128>,
    /// End with statistics
    #[arg(short = 's')]
    statistics: bool,
    /// Stop after so many milliseconds; 0 is no limit
    #[arg(short = 't', value_name = "MS", conflicts_with = "timeout")]
    milliseconds: Option<u64>,
    /// Add comments that show the best value and the bound as they change
    #[arg(short = 'v')]
    verbose: bool,
}

impl StandardFlags {
    /// Whether `file` is FlatZinc, which these flags require.
    pub fn apply_to(&self, file: &Path) -> Result<bool> {
        let ends_in = |end| file.extension().is_some_and(|it| it.eq_ignore_ascii_case(end));
        ensure!(
            !ends_in("mzn"),
            "MiniZinc must compile this model: run `backtrail minizinc install` once, and then \
             `minizinc --solver backtrail {}`",
            file.display()
        );
        ensure!(
            ends_in("fzn") || *self == Self::default(),
            "-a, -f, -i, -n, -p, -r, -s, -t and -v are only for a FlatZinc file, which ends in .fzn"
        );
        Ok(ends_in("fzn"))
    }

    /// Exits with 0 whatever the search finds, since MiniZinc takes any other status for a crash.
    pub fn run(&self, file: &Path, flags: &Flags, best: bool) -> Result<Exit> {
        let options = self.options(flags)?;
        let located = |error| match error {
            Error::Item { line, message } => anyhow!("{}:{line}: {message}", input::name(file)),
            Error::Output(error) => error.into(),
            error => anyhow!("{}: {error}", input::name(file)),
        };
        let instance = Instance::read(&input::read_text(file)?).map_err(located)?;
        ensure!(!best || instance.has_objective(), "--best needs a model with an objective");

        let time = self.milliseconds.filter(|&it| it > 0).map(Duration::from_millis);
        let (time, cancel) = (time.or(flags.timeout), watchdog::cancel());
        let is_over = || cancel.is_cancelled() || time.is_some_and(|it| STARTED.elapsed() >= it);
        watchdog::allow_for_showing_best();
        let ending =
            instance.solve(&options, &Watch::new(&is_over), &mut UntimedWriter(io::stdout()));
        let ending = ending.map_err(located)?;
        if let Some(line) = ending.unbounded_line {
            note(format_args!(
                "{}:{line}: this variable may pass the range that was searched, so the answer is \
                 not proven; give it bounds",
                input::name(file)
            ));
        }
        if options.count { report_count(ending, &options) } else { Ok(Exit::Answered) }
    }

    fn options(&self, flags: &Flags) -> Result<Options> {
        ensure!(!flags.is_sampling(), "--sample does not apply to a FlatZinc file");
        let question = flags.question();
        let unsuited = [
            ("--first", question == Some(Question::First)),
            ("--estimate", flags.estimate),
            ("--output", flags.output().is_some()),
            ("--format", flags.format(false) != Default::default()),
            ("--trace", flags.trace.is_some()),
            ("--max-nodes", flags.max_nodes.is_some()),
            ("--memory", flags.memory.is_some()),
            ("--checkpoint", flags.checkpoint.is_some()),
            ("--shard", flags.shard.is_some()),
        ];
        if let Some((flag, _)) = unsuited.iter().find(|(_, is_given)| *is_given) {
            bail!("{flag} does not apply to a FlatZinc file");
        }
        let any = (question == Some(Question::Any)).then_some(1);
        Ok(Options {
            all: self.all_solutions || question == Some(Question::All),
            limit: any.or(self.most_solutions).or(flags.limit),
            intermediate: self.intermediate,
            count: question == Some(Question::Count),
            threads: match self.parallel.map_or(flags.threads(), usize::from) {
                0 => std::thread::available_parallelism().map_or(1, usize::from),
                threads => threads,
            },
            seed: self.random_seed.unwrap_or(0) as u64,
            statistics: self.statistics || flags.stats,
            verbose: self.verbose,
        })
    }
}

/// MiniZinc never asks for a count, so this ends as other counts do.
fn report_count(ending: Ending, options: &Options) -> Result<Exit> {
    if ending.is_complete || options.limit == Some(ending.solutions) {
        io::Write::write_all(&mut io::stdout(), format!("{}\n", ending.solutions).as_bytes())?;
        return Ok(Exit::Answered);
    }
    note(format_args!("the count is not complete; there are at least {}", ending.solutions));
    Ok(if watchdog::cancel().is_cancelled() { Exit::Interrupted } else { Exit::Stopped })
}
