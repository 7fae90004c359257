//! `backtrail queens`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use backtrail_catalog::Question;
use backtrail_catalog::entries::Queens;
use backtrail_problems::Format;
use backtrail_problems::queens::{Board, Order};

use crate::exit::Exit;
use crate::flags::{Flags, formats, whole_number};
use crate::input;
use crate::runner::{Palette, Runner};

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Queens>))]
pub struct Args {
    /// The size of the board
    #[arg(value_name = "N", value_parser = whole_number::<usize>, allow_negative_numbers = true)]
    #[arg(required_unless_present = "board")]
    size: Option<usize>,
    /// Require a queen on a square, such as b4, or 4,1 for ROW,COL from 0 at the top left
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    fix: Vec<String>,
    /// Read the board from a file: Q for a fixed queen, x for a banned square, . for any other
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// One board of each set that are rotations or reflections of each other
    #[arg(long)]
    distinct: bool,
    /// The order in which queens are placed
    #[arg(long, default_value = "rows", value_parser = ["rows", "columns"], ignore_case = true)]
    by: String,
    #[command(flatten)]
    flags: Flags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let board = self.read_board()?;
        let size = board.size();
        let order = if self.by.eq_ignore_ascii_case("rows") { Order::Rows } else { Order::Columns };
        let queens = Queens::new(board, self.distinct, order)?;
        let runner = Runner::of(&queens, &self.flags, self.board.as_ref())?;
        let is_drawn = !matches!(runner.format, Format::Columns | Format::Csv);
        ensure!(
            !(is_drawn && runner.question == Question::Any && size > Queens::LARGEST_DRAWN),
            "a board above size {} is too large to draw; use --format columns",
            Queens::LARGEST_DRAWN
        );
        runner.painted(Palette { bright: b"Q", dim: b"." }).run(&queens, &format!("{size} queens"))
    }

    fn read_board(&self) -> Result<Board> {
        let mut board = match &self.board {
            None => Board::new(self.size.unwrap_or_default())?,
            Some(file) => {
                let name = input::name(file);
                let read = input::read_text(file)?.parse::<Board>();
                let board = read.map_err(|error| input::located(file, &error))?;
                let (found, asked) = (board.size(), self.size.unwrap_or(board.size()));
                ensure!(found == asked, "{name} holds a board of size {found}, not {asked}");
                board
            }
        };
        for square in &self.fix {
            board.fix(board.square(square).context("--fix")?)?;
        }
        Ok(board)
    }
}
