//! `backtrail cover`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use backtrail_catalog::entries::Cover;
use backtrail_problems::cover::Instance;

use crate::exit::Exit;
use crate::flags::{Flags, formats};
use crate::input;
use crate::runner::Runner;
use crate::table_flags::{self, TableFlags};

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Cover>))]
pub struct Args {
    /// The problem in Knuth's DLX format, or a .csv or .json matrix of 0 and 1; - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    flags: Flags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let instance = self.read()?;
        table_flags::warn(&self.file, instance.notes());
        table_flags::warn(&self.file, &instance.dropped_notes());
        let cover = Cover::new(instance)?;
        Runner::of(&cover, &self.flags, Some(&self.file))?.run(&cover, &input::title(&self.file))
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
}
