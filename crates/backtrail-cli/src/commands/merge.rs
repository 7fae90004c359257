//! `backtrail merge`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use backtrail_catalog::StoredAnswer;
use backtrail_problems::Format;

use crate::exit::{Exit, note};
use crate::flags::{ensure_shows_numbers, format_of_file};
use crate::runner::Destination;
use crate::table;

#[derive(clap::Args)]
pub struct Args {
    /// The checkpoint of every shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// How to write a solution: text, json, jsonl, or another format of the shards' command
    #[arg(long)]
    format: Option<Format>,
    /// Write to a file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Accepted, as by every search, though merging needs only one thread
    #[arg(short = 'j', long, value_name = "N", hide = true)]
    threads: Option<u16>,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let output = self.output.as_ref().filter(|path| path.as_os_str() != "-");
        let destination = Destination::new(output, &self.files)?;
        let merged = backtrail::merge(&self.files)?;
        let answer = merged.stored_answer().map(StoredAnswer::decode);
        let writes_dot = answer.as_ref().is_some_and(|answer| answer.text(Format::Dot).is_ok());
        let format = self.format.unwrap_or_else(|| format_of_file(output, writes_dot));
        if let Some(count) = merged.count() {
            ensure_shows_numbers(format, "a count")?;
            let table = merged.table().map(|(name, rows)| table::of_rows(name, &rows, format));
            destination.write_text(&table.unwrap_or_else(|| format!("{count}\n")))?;
            return Ok(Exit::Answered);
        }
        ensure!(
            answer.is_some() == merged.has_solution(),
            "the shards found a solution but stored no text for it; their program can call \
             `Search::store_answer`, or merge them itself"
        );
        let Some(answer) = answer else {
            destination.write_text(if format == Format::Json { "[]\n" } else { "" })?;
            note("no solution");
            return Ok(Exit::NoSolution);
        };
        destination.write_text(answer.text(format)?)?;
        Ok(Exit::Answered)
    }
}
