//! The flags that mean the same in every subcommand.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, ensure};
use backtrail::Shard;
use backtrail_catalog::{Entry, Question};
use backtrail_problems::Format;
pub use backtrail_problems::whole_number;
use backtrail_view::Trace;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::exit::note;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("mode").args(["all", "first", "any", "count", "sample"]))]
#[command(group = clap::ArgGroup::new("random").args(["sample"]))]
pub struct Flags {
    /// Every solution, in order
    #[arg(long, help_heading = "Answer")]
    all: bool,
    /// The first solution in that order
    #[arg(long, help_heading = "Answer")]
    first: bool,
    /// Some solution, as fast as possible
    #[arg(long, help_heading = "Answer")]
    any: bool,
    /// The number of solutions
    #[arg(long, help_heading = "Answer")]
    count: bool,
    /// K different solutions, drawn uniformly
    #[arg(long, value_name = "K", value_parser = sample_size, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["limit", "unordered", "memory"], help_heading = "Answer")]
    sample: Option<usize>,
    /// The number that fixes which are drawn [default: a random one, which is reported]
    #[arg(long, value_name = "S", value_parser = whole_number::<u64>, allow_negative_numbers = true)]
    #[arg(requires = "random", help_heading = "Answer")]
    seed: Option<u64>,
    #[arg(skip)]
    random_seed: OnceLock<u64>,
    /// Stop after K solutions
    #[arg(long, value_name = "K", value_parser = whole_number::<u64>, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["first", "any"], help_heading = "Answer")]
    pub limit: Option<u64>,
    /// Forecast the nodes, solutions and time, instead of searching
    #[arg(long, conflicts_with_all = ["limit", "max_nodes", "checkpoint", "stats"])]
    #[arg(help_heading = "Answer")]
    pub estimate: bool,

    /// How to write solutions [default: as the output file's name ends, or text]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    format: Option<Format>,
    /// Write to a file instead of standard output
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// List in whatever order the threads find the solutions
    #[arg(long, conflicts_with_all = ["first", "any", "count"], help_heading = "Output")]
    pub unordered: bool,
    /// Report the nodes, time and kernel on standard error
    #[arg(long, help_heading = "Output")]
    pub stats: bool,
    /// Also write a page that plays the search, step by step
    #[arg(long, value_name = "FILE.html", help_heading = "Output")]
    pub trace: Option<PathBuf>,
    /// Cut that page after so many nodes and rejected choices [default: 100000]
    #[arg(long, value_name = "N", requires = "trace", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=Trace::MAX_NODES), help_heading = "Output")]
    pub trace_nodes: Option<u64>,

    /// The number of threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=4096), help_heading = "Running")]
    threads: Option<u16>,
    /// Give up after so long, such as 10s, 5m or 2h
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = "Running")]
    pub timeout: Option<Duration>,
    /// Give up after so many nodes
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>, allow_negative_numbers = true)]
    #[arg(help_heading = "Running")]
    pub max_nodes: Option<u64>,
    /// The most memory for a count's cache or sweep, such as 500M or 8G [default: 1G, or a quarter of a memory limit]
    #[arg(long, value_name = "SIZE", value_parser = bytes, help_heading = "Running")]
    #[arg(requires = "count", conflicts_with_all = ["all", "first", "any"], allow_hyphen_values = true)]
    pub memory: Option<usize>,
    /// Save the search to a file as it goes, and resume from the file if it exists
    #[arg(long, value_name = "FILE", help_heading = "Running")]
    pub checkpoint: Option<PathBuf>,
    /// The time between saves [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = duration, requires = "checkpoint")]
    #[arg(help_heading = "Running")]
    pub checkpoint_every: Option<Duration>,
    /// Search only share I of N, counting from 1; `backtrail merge` joins their checkpoints
    #[arg(long, value_name = "I/N", help_heading = "Running")]
    pub shard: Option<Shard>,
}

impl Flags {
    /// The question that the flags ask, if they ask one.
    pub fn question(&self) -> Option<Question> {
        if let Some(size) = self.sample {
            return Some(Question::Sample { size, seed: self.seed() });
        }
        let questions = [
            (self.first, Question::First),
            (self.any, Question::Any),
            (self.count, Question::Count),
            (self.all || self.limit.is_some() || self.unordered, Question::All),
        ];
        questions.into_iter().find_map(|(is_given, question)| is_given.then_some(question))
    }

    /// The seed that was given, or a random one that the user is told.
    pub fn seed(&self) -> u64 {
        let random = || {
            let seed = fastrand::u32(..);
            note(format_args!("--seed {seed} gives the same again"));
            seed.into()
        };
        self.seed.unwrap_or_else(|| *self.random_seed.get_or_init(random))
    }

    /// Whether a sample is asked for. Unlike `question`, it draws no seed.
    pub fn is_sampling(&self) -> bool {
        self.sample.is_some()
    }

    pub fn format(&self, writes_dot: bool) -> Format {
        self.format.unwrap_or_else(|| format_of_file(self.output(), writes_dot))
    }

    /// The output file, or `None` for standard output.
    pub fn output(&self) -> Option<&PathBuf> {
        self.output.as_ref().filter(|path| path.as_os_str() != "-")
    }

    pub fn use_one_thread(&mut self) {
        self.threads = Some(1);
    }

    /// The number of threads, where 0 stands for all cores.
    pub fn threads(&self) -> usize {
        self.threads.map_or(0, usize::from)
    }
}

/// The format that an output file's name asks for. Only for a graph does it ever ask for DOT.
pub fn format_of_file(file: Option<&PathBuf>, writes_dot: bool) -> Format {
    let named = file.and_then(|file| Format::of_file(file));
    named.filter(|&format| writes_dot || format != Format::Dot).unwrap_or_default()
}

/// Makes `--format` take the formats of a problem.
pub fn formats<E: Entry>(flag: clap::Arg) -> clap::Arg {
    let values =
        E::FORMATS.iter().map(|&(format, help)| PossibleValue::new(format.name()).help(help));
    flag.value_parser(PossibleValuesParser::new(values).try_map(|name| name.parse::<Format>()))
}

/// Units are powers of 1024, as for `sort` and Slurm.
fn bytes(text: &str) -> Result<usize, String> {
    let size = parse_size::Config::new().with_binary().parse_size(text).ok();
    size.and_then(|size| size.try_into().ok())
        .ok_or("expected a size such as 500M or 8G".to_owned())
}

fn sample_size(text: &str) -> Result<usize, String> {
    match whole_number(text)? {
        0 => Err("--sample takes from 1 solution up".to_owned()),
        size => Ok(size),
    }
}

/// Refuses the formats that are only for solutions.
pub fn ensure_shows_numbers(format: Format, what: &str) -> Result<()> {
    let is_for_solutions =
        matches!(format, Format::Columns | Format::Png | Format::Svg | Format::Dot);
    ensure!(!is_for_solutions, "--format {format} does not apply to {what}");
    Ok(())
}

/// A bare number is seconds, as for `timeout` and `sleep`.
fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let duration = seconds.or_else(|| humantime::parse_duration(text).ok());
    duration.ok_or("expected a time such as 500ms, 10s, 5m or 2h".to_owned())
}
