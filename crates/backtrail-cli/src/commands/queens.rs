//! `backtrail queens`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use backtrail::Watch;
use backtrail_problems::Simd;
use backtrail_problems::queens::{
    self, Answer, Board, BoardPrinter, Counting, Distinct, Listing, Lookahead, Order, Queens,
    textbook,
};
use clap::ValueEnum;

use crate::exit::Exit;
use crate::flags::{self, Flags, Layout, Mode, whole_number};
use crate::input;
use crate::runner::{Job, Palette, Runner};

/// Drawing a larger board takes over a gigabyte.
const LARGEST_DRAWN: usize = 1 << 15;

#[derive(clap::Args)]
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
    #[arg(long, conflicts_with = "any")]
    distinct: bool,
    /// The order in which queens are placed
    #[arg(long, default_value = "rows", ignore_case = true, conflicts_with = "any")]
    by: By,
    #[command(flatten)]
    flags: Flags<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    Rows,
    Columns,
}

impl From<By> for Order {
    fn from(by: By) -> Self {
        match by {
            By::Rows => Self::Rows,
            By::Columns => Self::Columns,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Rows of . and Q, with a blank line between boards
    Text,
    /// One array of boards
    Json,
    /// One JSON board a line
    Jsonl,
    /// One line a board: the column of each row's queen, from 0
    Columns,
    /// A picture, or a sheet of them
    Svg,
}

impl flags::Format for Format {
    fn layout(self) -> Layout {
        match self {
            Self::Text => Layout::Paragraphs,
            Self::Svg => Layout::Sheet,
            Self::Json => Layout::JsonArray,
            Self::Jsonl | Self::Columns => Layout::Lines,
        }
    }
}

impl From<Format> for queens::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Text | Format::Svg => Self::Text,
            Format::Json => Self::Json,
            Format::Jsonl => Self::JsonLines,
            Format::Columns => Self::Columns,
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let simd = Simd::from_env()?;
        let board = self.read_board()?;
        let mut runner = Runner::new(&self.flags, Mode::All, self.board.as_ref())?;
        runner.why_none = board.clash().map(|clash| clash.to_string());
        runner.paint(Palette { bright: b"Q", dim: b"." });
        self.trace(&board, &runner)?;

        match runner.mode {
            Mode::Any => self.place_any(&board, runner),
            Mode::Count if Counting::suits(&board, self.distinct, self.flags.limit) => {
                let problem = if self.distinct {
                    Counting::distinct(board.size())
                } else {
                    Counting::new(&board)
                };
                let (problem, input) =
                    (problem?.with_simd(simd), board.identity(self.distinct, None));
                runner.count(Job {
                    problem,
                    tree: ("queens by halves", Counting::VERSION),
                    input,
                    kernel: simd.name(),
                })
            }
            _ => self.search_in_order(&board, runner),
        }
    }

    fn read_board(&self) -> Result<Board> {
        let mut board = match &self.board {
            None => Board::new(self.size.unwrap_or_default())?,
            Some(file) => {
                let name = input::name(file);
                let read = input::read_text(file)?.parse::<Board>();
                let board = read.map_err(|error| anyhow!("{name}:{}: {error}", error.line()))?;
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

    fn trace(&self, board: &Board, runner: &Runner<'_, Format>) -> Result<()> {
        let (title, order) = (&format!("{} queens", board.size()), self.by.into());
        match (board.size() <= Queens::MAX_SIZE, self.distinct) {
            (true, false) => runner.trace(title, || Ok(textbook(Queens::new(board, order)?))),
            (true, true) => {
                runner.trace(title, || Ok(textbook(Distinct::new(Queens::new(board, order)?))))
            }
            (false, _) => runner.trace(title, || Ok(textbook(Lookahead::new(board, order)?))),
        }
    }

    fn place_any(&self, board: &Board, runner: Runner<'_, Format>) -> Result<Exit> {
        let format = self.flags.format();
        let place = |watch: &Watch<'_>| match queens::any(board, watch) {
            Answer::Found(columns) => Some(Some(columns)),
            Answer::NoneExists => Some(None),
            _ => None,
        };
        ensure!(
            format == Format::Columns || board.size() <= LARGEST_DRAWN,
            "a board above size {LARGEST_DRAWN} is too large to draw; use --format columns"
        );
        if runner.wants_pictures() {
            return runner.draw_direct(place, |columns| queens::picture(board, &columns));
        }
        runner.direct("queens --any", place, |columns, out| {
            queens::Format::from(format).write(columns, out)
        })
    }

    fn search_in_order(&self, board: &Board, mut runner: Runner<'_, Format>) -> Result<Exit> {
        let order = self.by.into();
        if runner.mode == Mode::First {
            runner.advise_if_slow(
                "the first board in order can take very long; --any finds some board at once",
            );
        } else if board.size() <= Queens::MAX_SIZE {
            return self.list(Queens::new(board, order)?, "queens", board, runner);
        }
        let listing =
            Lookahead::new(board, order).map_err(|error| anyhow!("{error}; --any goes further"))?;
        self.list(listing, "queens with look-ahead", board, runner)
    }

    fn list(
        &self,
        listing: impl Listing,
        name: &'static str,
        board: &Board,
        runner: Runner<'_, Format>,
    ) -> Result<Exit> {
        let (tree, kernel) = ((name, queens::VERSION), "none");
        let input = board.identity(self.distinct, Some(self.by.into()));
        let printer = |format: Format| BoardPrinter::new(format.into());
        let picture = |columns: Vec<usize>| queens::picture(board, &columns);
        match (self.distinct, runner.wants_pictures()) {
            (true, true) => runner.draw(Distinct::new(listing), picture),
            (false, true) => runner.draw(listing, picture),
            (true, false) => {
                runner.solve(Job { problem: Distinct::new(listing), tree, input, kernel }, printer)
            }
            (false, false) => runner.solve(Job { problem: listing, tree, input, kernel }, printer),
        }
    }
}
