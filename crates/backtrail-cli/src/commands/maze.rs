//! `backtrail maze`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use backtrail_catalog::Question;
use backtrail_catalog::entries::Maze;
use backtrail_problems::maze::{Grid, Notation};
use backtrail_problems::{Format, Square};

use crate::exit::Exit;
use crate::flags::{Flags, formats};
use crate::input;
use crate::runner::{Palette, Runner};
use crate::table_flags::{self, TableFlags};

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Maze>))]
pub struct Args {
    /// The maze: # text, a wall drawing, a matrix of 0 and 1, a Moving AI map or a PNG; - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Where to start, as ROW,COL from 0 at the top left [default: the mark S, or an opening]
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    start: Option<String>,
    /// Where to end [default: the nearest mark E, G or F, or an opening]
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    goal: Option<String>,
    /// A character or a cell that is a wall; may be repeated [default: #, X, % or █, and 1 in a matrix]
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    wall: Vec<String>,
    /// One that is an open square, besides a space, a dot, and 0 in a matrix
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    open: Vec<String>,
    /// One that marks the start [default: S]
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    start_mark: Vec<String>,
    /// One that marks a goal [default: E, G and F]
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    goal_mark: Vec<String>,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    flags: Flags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let maze = self.read_maze()?;
        let runner = Runner::of(&maze, &self.flags, Some(&self.file))?;
        if runner.format == Format::Png {
            self.ensure_one_picture(&runner)?;
        }
        let title = format!("The maze in {}", input::title(&self.file));
        runner.painted(Palette { bright: b"*SE", dim: b"." }).run(&maze, &title)
    }

    fn read_maze(&self) -> Result<Maze> {
        let grid = self.read_grid()?;
        let [start, goal] =
            [("--start", &self.start), ("--goal", &self.goal)].map(|(flag, text)| {
                let parse = |text| Square::parse(text, grid.rows(), grid.columns()).context(flag);
                text.as_deref().map(parse).transpose()
            });
        grid.with_ends(start?, goal?).map(Maze).map_err(|error| input::located(&self.file, &error))
    }

    fn read_grid(&self) -> Result<Grid> {
        let bytes = input::read_bytes(&self.file)?;
        let notation = Notation {
            wall: self.wall.clone(),
            open: self.open.clone(),
            start: self.start_mark.clone(),
            goal: self.goal_mark.clone(),
            table: self.table.options(),
        };
        let grid = if bytes.starts_with(Grid::PNG_SIGNATURE) {
            ensure!(
                notation == Notation::default(),
                "a picture has no symbols: its walls are black"
            );
            Grid::from_png(&bytes)
        } else {
            let text = input::decode(&self.file, &bytes)
                .map_err(|error| anyhow!("{error}, or as PNG if it is a picture"))?;
            drop(bytes);
            Grid::from_text(&text, Some(&notation))
        };
        let grid = grid.map_err(|error| input::located(&self.file, &error))?;
        table_flags::warn(&self.file, grid.notes());
        Ok(grid)
    }

    fn ensure_one_picture(&self, runner: &Runner<'_>) -> Result<()> {
        ensure!(
            !matches!(runner.question, Question::All | Question::Sample { size: 2.., .. }),
            "--format png does not apply to a listing: it draws one path"
        );
        if let Some(flag) = runner.request().tree_setting() {
            anyhow::bail!("--format png does not apply to a search with {flag}");
        }
        ensure!(
            self.flags.output().is_some() || !io::stdout().is_terminal(),
            "a terminal cannot show --format png; name a file with -o"
        );
        Ok(())
    }
}
