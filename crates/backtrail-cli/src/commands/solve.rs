//! `backtrail solve`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use backtrail_catalog::entries::Model;
use backtrail_catalog::{Entry, Question, Verdict};

use crate::commands::flatzinc::StandardFlags;
use crate::data_flags::DataFlags;
use crate::exit::{Exit, note};
use crate::flags::{Flags, formats};
use crate::report::Report;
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
    /// A solution with the best objective; with --first, the first of those; with --limit, the K best [default where there is an objective]
    #[arg(long, conflicts_with_all = ["all", "any", "count", "sample", "unordered", "memory"])]
    #[arg(help_heading = "Answer")]
    best: bool,
    /// Constraints that cannot all hold, of which none can be left out
    #[arg(long, group = "mode", help_heading = "Answer")]
    #[arg(conflicts_with_all = ["best", "limit", "estimate", "unordered", "stats", "trace", "seed"])]
    #[arg(conflicts_with_all = ["max_nodes", "memory", "checkpoint", "shard"])]
    why: bool,
    /// Also write the status, objective, bound and time to a file, in JSON
    #[arg(long, value_name = "FILE", conflicts_with = "estimate", help_heading = "Output")]
    report: Option<PathBuf>,
    #[command(flatten)]
    flatzinc: StandardFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        if self.flatzinc.apply_to(&self.file)? {
            ensure!(self.data.is_empty(), "--data and --set do not apply to a FlatZinc file");
            ensure!(
                !self.why && self.report.is_none(),
                "--why and --report do not apply to a FlatZinc file"
            );
            let is_top = self.best && self.flags.limit.is_some();
            ensure!(!is_top, "--best --limit does not apply to a FlatZinc file");
            return self.flatzinc.run(&self.file, &self.flags, self.best);
        }
        self.report.as_deref().map(Report::before_reading).transpose()?;
        let (model, inputs) = self.data.load(&self.file)?;
        let model = Model::new(model)?;
        let question = match (self.flags.question(), self.flags.limit) {
            (Some(Question::Sample { size, seed }), _) => model.sample(size, seed)?,
            (_, Some(size)) if self.best => model.top(size)?,
            _ if self.best && self.flags.question().is_some() => Question::FirstBest,
            _ if self.best => Question::Best,
            _ => model.default_question(),
        };
        let runner = Runner::new::<Model>(&self.flags, question, &inputs)?;
        if runner.question.is_optimizing() || self.why {
            watchdog::allow_for_showing_best();
        }
        let outputs =
            [self.flags.output(), self.flags.checkpoint.as_ref(), self.flags.trace.as_ref()];
        let in_use = Vec::from_iter(inputs.iter().chain(outputs.into_iter().flatten()).cloned());
        let report = self.report.as_ref().map(|file| Report::new(file, &in_use)).transpose()?;

        let (exit, verdict) = self.answer(&runner.with_one_answer(), &model);
        // The process is about to end, and freeing a large model takes a noticeable time.
        std::mem::forget(model);
        if let Some((report, verdict)) = report.zip(verdict) {
            report.write(&verdict)?;
        }
        exit
    }

    /// There is a verdict once the work has ended, even if its answer then cannot be written.
    fn answer(&self, runner: &Runner<'_>, model: &Model) -> (Result<Exit>, Option<Verdict>) {
        if self.why {
            return match runner.ask_why(model) {
                Ok(why) => (runner.deliver_why(&why), Some(model.verdict_of_why(&why))),
                Err(error) => (Err(error), None),
            };
        }
        let mut verdict = None;
        let exit = runner.run_and(model, &input::title(&self.file), |reply| {
            verdict = Some(model.verdict(runner.question, reply).given(&runner.request().settings));
        });
        if matches!(exit, Ok(Exit::NoSolution)) && self.flags.shard.is_none() {
            note("--why shows which constraints conflict");
        }
        (exit, verdict)
    }
}
