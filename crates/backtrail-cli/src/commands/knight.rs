//! `backtrail knight`.

use anyhow::{Context, Result, anyhow};
use backtrail_problems::knight::{self, Listing, TourPrinter, Tours};
use backtrail_problems::{PathCounting, Square};
use clap::ValueEnum;

use crate::exit::Exit;
use crate::flags::{self, Flags, Layout, Memory, Mode, whole_number};
use crate::runner::{Job, Runner};

#[derive(clap::Args)]
pub struct Args {
    /// The size of the board, such as 8 or 5x100
    #[arg(value_name = "N|ROWSxCOLS", value_parser = size, allow_negative_numbers = true)]
    size: Size,
    /// Start on a square, such as b4, or 4,1 for ROW,COL from 0 at the top left
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    start: Option<String>,
    /// End a move away from the start; each such cycle is listed and counted once
    #[arg(long)]
    closed: bool,
    #[command(flatten)]
    flags: Flags<Format>,
    #[command(flatten)]
    memory: Memory,
}

#[derive(Clone, Copy)]
struct Size {
    rows: usize,
    columns: usize,
}

fn size(text: &str) -> Result<Size, String> {
    let side = |side: &str| {
        whole_number(side.trim()).map_err(|why| format!("{why}; give a size such as 8 or 5x100"))
    };
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok(Size { rows: side(rows)?, columns: side(columns)? })
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The board with move numbers, and a blank line between boards
    Text,
    /// One array of tours, each an array of [row,column]
    Json,
    /// One JSON tour a line
    Jsonl,
    /// A picture, or a sheet of them
    Svg,
}

impl flags::Format for Format {
    fn layout(self) -> Layout {
        match self {
            Self::Text => Layout::Paragraphs,
            Self::Svg => Layout::Sheet,
            Self::Json => Layout::JsonArray,
            Self::Jsonl => Layout::Lines,
        }
    }
}

impl From<Format> for knight::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Text | Format::Svg => Self::Text,
            Format::Json => Self::Json,
            Format::Jsonl => Self::JsonLines,
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let tours = self.read_tours()?;
        let input = tours.identity();
        let mut runner = Runner::new(&self.flags, Mode::One, None)?;
        runner.why_none = tours.obstacle().map(|obstacle| obstacle.to_string());
        runner.memory = self.memory.memory;
        let Size { rows, columns } = self.size;
        runner
            .trace(&format!("Knight's tours of {rows}×{columns}"), || Ok(Listing::new(&tours)?))?;

        match runner.mode {
            Mode::One | Mode::Any => self.find(&tours, runner),
            Mode::Count if PathCounting::suits(self.flags.limit) && tours.obstacle().is_none() => {
                let (problem, tree) =
                    (knight::counting(&tours)?, ("knight by edges", PathCounting::VERSION));
                runner.count_paths(Job { problem, tree, input, kernel: "none" })
            }
            _ => search_in_order(&tours, input, runner),
        }
    }

    fn read_tours(&self) -> Result<Tours> {
        let Size { rows, columns } = self.size;
        let mut tours = Tours::new(rows, columns)?;
        if let Some(text) = &self.start {
            let start = Square::parse(text, rows, columns).context("--start")?;
            tours = tours.starting_at(start)?;
        }
        Ok(if self.closed { tours.closed() } else { tours })
    }

    fn find(&self, tours: &Tours, runner: Runner<'_, Format>) -> Result<Exit> {
        if runner.wants_pictures() {
            return runner.draw_direct(
                |watch| knight::find(tours, watch),
                |tour| knight::picture(tours, tour),
            );
        }
        let format = knight::Format::from(self.flags.format());
        runner.direct(
            "knight without --all, --first or --count",
            |watch| knight::find(tours, watch),
            |tour, out| format.write(tours, tour, out),
        )
    }
}

fn search_in_order(tours: &Tours, input: String, mut runner: Runner<'_, Format>) -> Result<Exit> {
    let problem = Listing::new(tours)
        .map_err(|error| anyhow!("{error}; --any finds one tour of any board"))?;
    if runner.mode == Mode::First {
        runner.advise_if_slow(
            "the first tour in order can take very long; --any finds some tour at once",
        );
    }
    if runner.wants_pictures() {
        return runner.draw(problem, |tour| knight::picture(tours, tour));
    }
    let tree = ("knight by squares", Listing::VERSION);
    let job = Job { problem, tree, input, kernel: "shared endings" };
    runner.solve(job, |format| TourPrinter::new(format.into()))
}
