//! `backtrail solve`.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use backtrail_problems::Simd;
use backtrail_problems::model::{self, Model, Optimizing, Solving, Writer};
use clap::ValueEnum;

use crate::exit::{Exit, note};
use crate::flags::{self, Flags, Layout, Memory, Mode, whole_number};
use crate::input;
use crate::runner::{Job, Runner};

/// A sample is held in memory, at a word for each value and a few for each solution: 2 GiB in all.
const MOST_SAMPLED_WORDS: usize = 1 << 28;
const WORDS_PER_SOLUTION: usize = 16;

#[derive(clap::Args)]
pub struct Args {
    /// The model, in TOML or JSON; - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    flags: Flags<Format>,
    /// The first solution with the best objective [default where the model has one]
    #[arg(long, group = "mode", conflicts_with_all = ["limit", "unordered", "memory"])]
    #[arg(help_heading = "Answer")]
    best: bool,
    /// K different solutions, drawn uniformly
    #[arg(long, value_name = "K", value_parser = whole_number::<usize>, allow_negative_numbers = true)]
    #[arg(group = "mode", conflicts_with_all = ["limit", "unordered", "memory"], help_heading = "Answer")]
    sample: Option<usize>,
    /// The number that fixes which are drawn [default: a random one, which is reported]
    #[arg(long, value_name = "S", value_parser = whole_number::<u64>, allow_negative_numbers = true)]
    #[arg(requires = "sample", conflicts_with_all = ["all", "first", "any", "count", "best"])]
    #[arg(help_heading = "Answer")]
    seed: Option<u64>,
    #[command(flatten)]
    memory: Memory,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// One solution a line, as name=value
    Text,
    /// One array of solutions, each an object from variable to value
    Json,
    /// One JSON solution a line
    Jsonl,
    /// A heading, and one row a solution
    Csv,
}

impl flags::Format for Format {
    fn layout(self) -> Layout {
        match self {
            Self::Text | Self::Jsonl => Layout::Lines,
            Self::Json => Layout::JsonArray,
            Self::Csv => Layout::Table,
        }
    }
}

impl From<Format> for model::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Text,
            Format::Json => Self::Json,
            Format::Jsonl => Self::JsonLines,
            Format::Csv => Self::Csv,
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (kernel, model) = (Simd::from_env()?.name(), &self.read()?);
        let mut optimizing = Optimizing::new(model);
        let default = match self.sample {
            Some(_) => Mode::All,
            None if self.best || optimizing.is_some() => Mode::Best,
            None => Mode::First,
        };
        let mut runner = Runner::new(&self.flags, default, Some(&self.file))?;
        (runner.why_none, runner.memory) =
            (model.obstacle().map(str::to_owned), self.memory.memory);
        runner.heading = Writer::heading(model);
        let title = &input::title(&self.file);
        match optimizing.as_mut().filter(|_| runner.mode == Mode::Best) {
            Some(problem) => runner.trace_best(title, problem)?,
            None => runner.trace(title, || Ok(Solving::new(model)))?,
        }
        if let Some(wanted) = self.sample {
            return self.draw(&runner, model, wanted);
        }

        // Hashing a large model is not worth it without a checkpoint.
        let input = self.flags.checkpoint.as_ref().map(|_| model.identity()).unwrap_or_default();
        let writers: Vec<_> = Format::value_variants().iter().map(|_| OnceLock::new()).collect();
        let printer = |format: Format| {
            writers[format as usize].get_or_init(|| Writer::new(model, format.into())).clone()
        };
        let tree = ("model", Solving::VERSION);
        if runner.mode != Mode::Best {
            return runner
                .solve(Job { problem: Solving::new(model), tree, input, kernel }, printer);
        }
        let problem = optimizing.context("--best needs a model with `minimize` or `maximize`")?;
        runner.optimize(Job { problem, tree, input, kernel }, printer)
    }

    fn read(&self) -> Result<Model> {
        Model::read(&input::read_text(&self.file)?)
            .map_err(|error| input::located(&self.file, &error))
    }

    fn draw(&self, runner: &Runner<'_, Format>, model: &Model, wanted: usize) -> Result<Exit> {
        let most = MOST_SAMPLED_WORDS / (model.names().len() + WORDS_PER_SOLUTION);
        anyhow::ensure!(
            (1..=most).contains(&wanted),
            "--sample takes from 1 to {most} for this model"
        );
        let (seed, writer) =
            (flags::seed_or_random(self.seed), Writer::new(model, self.flags.format().into()));
        let [_, between, _] = runner.layout.punctuation();
        let draw = |watch: &backtrail::Watch<'_>| {
            let sample = model.sample(wanted, seed, watch)?;
            if (1..wanted).contains(&sample.len()) {
                note(format_args!(
                    "the model has only {}, so the sample is all its solutions",
                    sample.len()
                ));
            }
            Some(Some(sample).filter(|sample| !sample.is_empty()))
        };
        runner.direct("--sample", draw, |sample, out| {
            let (mut out, mut bytes) = (BufWriter::new(out), Vec::new());
            for solution in sample {
                writer.write(solution, &mut bytes);
                out.write_all(&bytes)?;
                between.as_bytes().clone_into(&mut bytes);
            }
            out.flush()
        })
    }
}
