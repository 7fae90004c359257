//! `backtrail pack`.

use std::path::PathBuf;

use anyhow::Result;
use backtrail_catalog::entries::Pack;
use backtrail_problems::pack::{Flips, Puzzle};

use crate::exit::Exit;
use crate::flags::{Flags, formats};
use crate::input;
use crate::runner::Runner;

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Pack>))]
pub struct Args {
    /// A `board` and each `piece NAME [COPIES]`, drawn with # and . below those lines; - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// One solution of each set that are rotations or reflections of each other
    #[arg(long)]
    distinct: bool,
    /// Also allow the mirror images of solid pieces; flat ones are turned over anyway
    #[arg(long)]
    flips: bool,
    /// Keep the pieces face up, on a board of one layer
    #[arg(long, conflicts_with = "flips")]
    no_flips: bool,
    #[command(flatten)]
    flags: Flags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let flips = match (self.flips, self.no_flips) {
            (true, _) => Flips::All,
            (_, true) => Flips::Never,
            _ => Flips::Flat,
        };
        let drawing = input::read_text(&self.file)?.parse();
        let puzzle = drawing.and_then(|drawing| Puzzle::new(drawing, flips));
        let puzzle = puzzle.map_err(|error| input::located(&self.file, &error))?;
        let pack = Pack::new(puzzle, self.distinct)?;
        Runner::of(&pack, &self.flags, Some(&self.file))?.run(&pack, &input::title(&self.file))
    }
}
