//! `backtrail solve`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use backtrail_catalog::entries::Model;
use backtrail_catalog::{Entry, Question};

use crate::commands::flatzinc::StandardFlags;
use crate::data_flags::DataFlags;
use crate::exit::Exit;
use crate::flags::{Flags, formats, seed_or_random, whole_number};
use crate::runner::Runner;
use crate::{input, watchdog};

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Model>))]
pub struct Args {
    /// The model, in TOML, JSON or FlatZinc (.fzn); - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    data: DataFlags,
    #[command(flatten)]
    flags: Flags,
    /// A solution with the best objective; with --first, the first of those [default where there is an objective]
    #[arg(long, conflicts_with_all = ["all", "any", "count", "sample", "limit", "unordered", "memory"])]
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
    flatzinc: StandardFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        if self.flatzinc.apply_to(&self.file)? {
            ensure!(self.data.is_empty(), "--data and --set do not apply to a FlatZinc file");
            return self.flatzinc.run(&self.file, &self.flags, self.best, self.sample.is_some());
        }
        let (model, inputs) = self.data.load(&self.file)?;
        let model = Model::new(model)?;
        ensure!(self.sample != Some(0), "--sample takes from 1 solution up");
        let question = match self.sample {
            Some(size) => model.sample(size, seed_or_random(self.seed))?,
            None if self.best && self.flags.question().is_some() => Question::FirstBest,
            None if self.best => Question::Best,
            None => model.default_question(),
        };
        let runner = Runner::new::<Model>(&self.flags, question, &inputs)?;
        if self.best || self.flags.question().unwrap_or(question) == Question::Best {
            watchdog::allow_for_showing_best();
        }
        let exit = runner.with_one_answer().run(&model, &input::title(&self.file));
        // The process is about to end, and freeing a large model takes a noticeable time.
        std::mem::forget(model);
        exit
    }
}
