//! `backtrail maze`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use backtrail_problems::maze::{self, EndsError, Grid, Listing, Maze, Notation, Route};
use backtrail_problems::{PathCounting, Square};
use clap::ValueEnum;

use crate::exit::Exit;
use crate::flags::{self, Flags, Layout, Memory, Mode};
use crate::input;
use crate::runner::{Job, Palette, Runner};
use crate::table_flags::{self, TableFlags};

#[derive(clap::Args)]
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
    flags: Flags<Format>,
    #[command(flatten)]
    memory: Memory,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The maze with the path drawn in, and a blank line between two
    Text,
    /// One array of paths, each an array of [ROW,COL]
    Json,
    /// One JSON path a line
    Jsonl,
    /// A picture of one path
    Png,
    /// A picture, or a sheet of them
    Svg,
}

impl flags::Format for Format {
    fn layout(self) -> Layout {
        match self {
            Self::Text => Layout::Paragraphs,
            Self::Svg => Layout::Sheet,
            Self::Json => Layout::JsonArray,
            Self::Jsonl | Self::Png => Layout::Lines,
        }
    }
}

impl From<Format> for maze::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Text | Format::Svg => Self::Text,
            Format::Json => Self::Json,
            Format::Jsonl => Self::JsonLines,
            Format::Png => Self::Png,
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let maze = self.read_maze()?;
        let mut runner = Runner::new(&self.flags, Mode::One, Some(&self.file))?;
        runner.memory = self.memory.memory;
        if self.flags.format() == Format::Png {
            self.ensure_one_picture(runner.mode)?;
        }
        runner.paint(Palette { bright: b"*SE", dim: b"." });
        runner.trace(&format!("The maze in {}", input::title(&self.file)), || {
            Ok(maze::textbook(&maze))
        })?;

        let picture = |route: Route| maze::picture(&maze, route.squares());
        let format = maze::Format::from(self.flags.format());
        let print = |route: &Route, out: &mut dyn Write| format.write(&maze, route, out);
        match runner.mode {
            Mode::All if runner.wants_pictures() => runner.draw(Listing::new(&maze), picture),
            Mode::First if runner.wants_pictures() => {
                runner.draw_direct(|watch| maze::first(&maze, watch), picture)
            }
            _ if runner.wants_pictures() => {
                runner.draw_direct(|watch| maze::shortest(&maze, watch), picture)
            }
            Mode::One | Mode::Any => {
                runner.direct("a shortest path", |watch| maze::shortest(&maze, watch), print)
            }
            Mode::First if self.flags.search_flag().is_none() => {
                runner.direct("maze --first", |watch| maze::first(&maze, watch), print)
            }
            Mode::Count if PathCounting::suits(self.flags.limit) => self.count(&maze, &runner),
            _ => self.list(&maze, &runner),
        }
    }

    fn read_maze(&self) -> Result<Maze> {
        let grid = self.read_grid()?;
        let [start, goal] =
            [("--start", &self.start), ("--goal", &self.goal)].map(|(flag, text)| {
                let parse = |text| Square::parse(text, grid.rows(), grid.columns()).context(flag);
                text.as_deref().map(parse).transpose()
            });
        grid.with_ends(start?, goal?).map_err(|error| {
            let advice = match error {
                EndsError::Unknown { .. } => "give --start ROW,COL and --goal ROW,COL",
                _ => "give another with --start or --goal, or --wall 0 if a matrix's walls are 0",
            };
            anyhow!("{}: {error}; {advice}", input::name(&self.file))
        })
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

    fn ensure_one_picture(&self, mode: Mode) -> Result<()> {
        ensure!(mode != Mode::All, "--format png does not apply to a listing: it draws one path");
        if let Some(flag) = self.flags.search_flag() {
            anyhow::bail!("--format png does not apply to a search with {flag}");
        }
        ensure!(
            self.flags.output().is_some() || !io::stdout().is_terminal(),
            "a terminal cannot show --format png; name a file with -o"
        );
        Ok(())
    }

    fn count(&self, maze: &Maze, runner: &Runner<'_, Format>) -> Result<Exit> {
        let problem = maze::counting(maze)
            .map_err(|error| anyhow!("{error}; --limit 1000 counts up to a thousand"))?;
        let tree = ("maze by edges", PathCounting::VERSION);
        runner.count_paths(Job { problem, tree, input: self.describe(maze), kernel: "none" })
    }

    fn list(&self, maze: &Maze, runner: &Runner<'_, Format>) -> Result<Exit> {
        let (problem, tree) = (Listing::new(maze), ("maze", Listing::VERSION));
        let job = Job { problem, tree, input: self.describe(maze), kernel: "none" };
        runner.solve(job, |format| {
            move |listing: &Listing, out: &mut Vec<u8>| {
                // A first path is kept as text in every format, and a picture is not text.
                if format != Format::Png {
                    let written = maze::Format::from(format).write(maze, listing.route(), out);
                    written.expect("writing to memory cannot fail");
                }
            }
        })
    }

    /// The input, as checkpoints record it. Hashing a large maze is not worth it for other runs.
    fn describe(&self, maze: &Maze) -> String {
        self.flags.checkpoint.as_ref().map(|_| maze.identity()).unwrap_or_default()
    }
}
