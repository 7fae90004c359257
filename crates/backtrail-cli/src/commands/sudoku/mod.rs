//! `backtrail sudoku`: its flags, and the choice between one search and a batch.

mod answers;
mod generate;
mod puzzles;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use backtrail_catalog::batch::Source;
use backtrail_catalog::entries::Sudoku;
use backtrail_catalog::{Answer, Frame, Question};
use backtrail_problems::sudoku::{Alphabet, Entry, Shape, Style};
use backtrail_problems::{Format, Simd};
use backtrail_view::MAX_PICTURES;

use self::answers::{Answerer, remarks};
use self::puzzles::{Puzzles, located};
use crate::exit::{Exit, note};
use crate::flags::{Flags, formats, whole_number};
use crate::runner::{Batch, Palette, Runner};
use crate::table_flags::TableFlags;

#[derive(clap::Args)]
#[command(mut_arg("format", formats::<Sudoku>))]
#[command(mut_arg("seed", |flag| flag.help("The number that fixes the puzzles made, or the solutions drawn [default: a random one]")))]
pub struct Args {
    /// A file of puzzles in any usual layout, or one puzzle as a line [default: standard input]
    file: Option<PathBuf>,
    /// The rows and columns of a box, such as 2x3 [default: from the size of the puzzle]
    #[arg(long = "box", value_name = "ROWSxCOLS")]
    shape: Option<Shape>,
    /// The symbols of the values in order, such as 0123456789ABCDEF [default: from the puzzle]
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<Alphabet>,
    #[command(flatten)]
    table: TableFlags,
    /// Make K minimal puzzles, each with exactly one solution
    #[arg(long, value_name = "K", value_parser = whole_number::<u64>, allow_negative_numbers = true)]
    #[arg(group = "random", conflicts_with_all = ["file", "mode", "limit", "unordered", "trace"])]
    generate: Option<u64>,
    #[command(flatten)]
    flags: Flags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let kernel = Simd::from_env()?.name();
        if let Some(count) = self.generate {
            return self.generate(count, kernel);
        }
        let file = self.file.clone().unwrap_or_else(|| "-".into());
        let mut puzzles = Puzzles::open(&file, self.shape, self.alphabet, self.table)?;
        let runner = Runner::new::<Sudoku>(&self.flags, Question::One, Some(&file))?;
        let runner = runner.painted(Palette { bright: b"", dim: b"|+-" });
        if self.flags.trace.is_some() {
            runner.trace(&sudoku(&puzzles.the_one("--trace")?)?, "Sudoku")?;
        }
        if runner.format == Format::Svg {
            return draw(puzzles, &runner);
        }

        let is_sampling = self.flags.is_sampling();
        let needs_a_tree = runner.request().tree_setting().or(is_sampling.then_some("--sample"));
        let lone = match needs_a_tree {
            Some(flag) => Some(puzzles.the_one(flag)?),
            None if Sudoku::gains_from_threads(runner.question, self.flags.limit) => {
                puzzles.only_one()?
            }
            None => None,
        };
        if let Some(entry) = lone {
            let sudoku = sudoku(&entry)?;
            let reply = runner.ask(&sudoku)?;
            // A batch has a line or a record to write even where there is no solution.
            if is_sampling || !matches!(reply.answer, Answer::Several(_)) {
                if let Some(remark) = entry.box_warning() {
                    note(format_args!("{}:{}: {remark}", puzzles.name, entry.line));
                }
                return runner.deliver(&sudoku, reply);
            }
        }

        let name = puzzles.name.clone();
        let frame = match runner.question {
            Question::Count => Frame::default(),
            _ => Sudoku::frame_of(runner.format, Style::new(runner.format, Alphabet::USUAL, false)),
        };
        let mut answerer = Answerer::new(&runner, &name);
        let batch = Batch { noun: "puzzles", kernel, frame };
        runner
            .batch(puzzles, batch, move |items, piece, watch| answerer.answer(items, piece, watch))
    }
}

fn sudoku(entry: &Entry) -> Result<Sudoku> {
    Ok(Sudoku::new(entry.puzzle.clone(), entry.alphabet, entry.is_grid)?)
}

/// One sheet for all the puzzles.
fn draw(mut puzzles: Puzzles, runner: &Runner<'_>) -> Result<Exit> {
    let mut items = Vec::new();
    while items.len() <= MAX_PICTURES && puzzles.read_some(&mut items)? {}
    ensure!(items.len() <= MAX_PICTURES, "a sheet holds {MAX_PICTURES} puzzles at most");
    let (mut sheet, mut worst) = (Vec::new(), Exit::Answered);
    for item in items {
        let entry = item.map_err(|error| anyhow!(located(&puzzles.name, &error)))?;
        let sudoku = sudoku(&entry)?;
        if runner.add_pictures(&sudoku, &mut sheet)?.is_none() {
            return runner.stopped_early();
        }
        let solutions = sudoku.solutions();
        for remark in remarks(&entry, solutions, runner.question, runner.format) {
            note(format_args!("{}:{}: {remark}", puzzles.name, entry.line));
        }
        worst = worst.max(if solutions == 0 { Exit::NoSolution } else { Exit::Answered });
    }
    Ok(runner.write_sheet(&sheet, None)?.max(worst))
}
