//! `backtrail cover`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use backtrail_problems::Simd;
use backtrail_problems::cover::{self, Covering, Instance};
use clap::ValueEnum;

use crate::exit::{Exit, note};
use crate::flags::{self, Flags, Layout, Memory, Mode};
use crate::input;
use crate::runner::{Job, Runner};
use crate::table_flags::{self, TableFlags};

/// So many dropped options get a warning each.
const MOST_WARNINGS: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// The problem in Knuth's DLX format, or a .csv or .json matrix of 0 and 1; - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    flags: Flags<Format>,
    #[command(flatten)]
    memory: Memory,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The options as they were written, and a blank line between two solutions
    Text,
    /// One array of solutions, each an array of option numbers from 0
    Json,
    /// One JSON solution a line
    Jsonl,
}

impl flags::Format for Format {
    fn layout(self) -> Layout {
        match self {
            Self::Text => Layout::Paragraphs,
            Self::Json => Layout::JsonArray,
            Self::Jsonl => Layout::Lines,
        }
    }
}

impl From<Format> for cover::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Text,
            Format::Json => Self::Json,
            Format::Jsonl => Self::JsonLines,
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (simd, instance) = (Simd::from_env()?, &self.read()?);
        table_flags::warn(&self.file, instance.notes());
        self.warn_of_dropped(instance);
        let mut runner = Runner::new(&self.flags, Mode::First, Some(&self.file))?;
        (runner.why_none, runner.memory) = (instance.obstacle(), self.memory.memory);
        runner.trace(&input::title(&self.file), || Ok(cover::illustrated(instance)))?;

        // Hashing a large instance is not worth it without a checkpoint.
        let input = self.flags.checkpoint.as_ref().map(|_| instance.identity()).unwrap_or_default();
        let (problem, tree) = (Covering::new(instance), ("cover", Covering::VERSION));
        runner.solve(Job { problem, tree, input, kernel: simd.name() }, |format| {
            let mut options = Vec::new();
            move |state: &Covering, out: &mut Vec<u8>| {
                options.clear();
                options.extend(state.options());
                options.sort_unstable();
                cover::Format::from(format).write(instance, &options, out);
            }
        })
    }

    fn read(&self) -> Result<Instance> {
        let text = input::read_text(&self.file)?;
        let extension = self.file.extension().unwrap_or_default().to_ascii_lowercase();
        let options = self.table.options();
        let instance = match extension.to_str() {
            Some("csv" | "tsv") => Instance::from_table(&text, options),
            _ if options != Default::default() => {
                bail!("only a table, in a .csv or .tsv file, has a heading or labels")
            }
            Some("json") => Instance::from_json(&text),
            _ => Instance::from_dlx(&text),
        };
        instance.map_err(|error| input::located(&self.file, &error))
    }

    fn warn_of_dropped(&self, instance: &Instance) {
        let (name, dropped) = (input::name(&self.file), instance.dropped());
        for dropped in dropped.iter().take(MOST_WARNINGS) {
            let (line, option) = (dropped.line.unwrap_or_default(), dropped.option);
            note(format_args!(
                "warning: {name}:{line}: option {option} has no primary item, and is dropped"
            ));
        }
        if dropped.len() > MOST_WARNINGS {
            note(format_args!("warning: so are {} more", dropped.len() - MOST_WARNINGS));
        }
    }
}
