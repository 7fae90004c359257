//! `backtrail knight`.

use anyhow::{Context, Result};
use backtrail_catalog::entries::Knight;
use backtrail_problems::knight::Tours;
use backtrail_problems::{Square, board_size};

use crate::exit::Exit;
use crate::flags::{Flags, formats};
use crate::runner::Runner;

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Knight>))]
pub struct Args {
    /// The size of the board, such as 8 or 5x100
    #[arg(value_name = "N|ROWSxCOLS", value_parser = board_size, allow_negative_numbers = true)]
    size: (usize, usize),
    /// Start on a square, such as b4, or 4,1 for ROW,COL from 0 at the top left
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    start: Option<String>,
    /// End a move away from the start; each such cycle is listed and counted once
    #[arg(long)]
    closed: bool,
    #[command(flatten)]
    flags: Flags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (rows, columns) = self.size;
        let mut tours = Tours::new(rows, columns)?;
        if let Some(text) = &self.start {
            tours = tours.starting_at(Square::parse(text, rows, columns).context("--start")?)?;
        }
        let knight = Knight(if self.closed { tours.closed() } else { tours });
        let title = format!("Knight's tours of {rows}×{columns}");
        Runner::of(&knight, &self.flags, None)?.run(&knight, &title)
    }
}
