//! `backtrail sudoku`: its flags, and the choice between one search and a batch.

mod answers;
mod generate;
mod puzzles;
mod style;
mod view;

use std::path::PathBuf;

use anyhow::{Result, bail};
use backtrail::Watch;
use backtrail_problems::Simd;
use backtrail_problems::sudoku::{Alphabet, Entry, Order, Shape, SolutionPrinter, Solver, Sudoku};

use self::answers::{Answerer, turned, why_none};
use self::puzzles::Puzzles;
use self::style::{Format, Style};
use crate::exit::{Exit, note};
use crate::flags::{Flags, Mode, whole_number};
use crate::runner::{Batch, Job, Palette, Piece, Runner};
use crate::table_flags::TableFlags;

/// Counting up to this takes no time worth sharing between threads.
const FEW_SOLUTIONS: u64 = 1000;

#[derive(clap::Args)]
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
    #[arg(conflicts_with_all = ["file", "mode", "limit", "unordered", "trace"])]
    generate: Option<u64>,
    /// The series of puzzles to make [default: a random one]
    #[arg(long, value_name = "S", value_parser = whole_number::<u64>, allow_negative_numbers = true)]
    #[arg(requires = "generate", conflicts_with_all = ["file", "mode", "limit", "unordered"])]
    seed: Option<u64>,
    #[command(flatten)]
    flags: Flags<Format>,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let simd = Simd::from_env()?;
        if let Some(count) = self.generate {
            let runner = Runner::new(&self.flags, Mode::All, None)?;
            if runner.wants_pictures() {
                bail!("--format svg draws solutions, and does not apply to --generate");
            }
            return self.generate(count, &runner, simd);
        }
        let file = self.file.clone().unwrap_or_else(|| "-".into());
        let mut puzzles = Puzzles::open(&file, self.shape, self.alphabet, self.table)?;
        let mut runner = Runner::new(&self.flags, Mode::One, Some(&file))?;
        let (mode, search_flag) = (runner.mode, self.flags.search_flag());
        runner.paint(Palette { bright: b"", dim: b"|+-" });
        view::trace(&mut puzzles, &runner)?;
        if runner.wants_pictures() {
            return view::draw(puzzles, &runner);
        }

        let could_use_threads = match mode {
            Mode::All => true,
            Mode::Count => self.flags.limit.is_none_or(|limit| limit > FEW_SOLUTIONS),
            _ => false,
        };
        if let (Some(flag), Mode::One | Mode::Any) = (search_flag, mode) {
            bail!("{flag} applies to a search of one puzzle; add --count, --first or --all");
        }
        if could_use_threads || search_flag.is_some() {
            if let Some(entry) = puzzles.only_one(search_flag.is_some())? {
                let place = format!("{}:{}", puzzles.name, entry.line);
                if let Some(exit) = self.search(&entry, &place, &mut runner, simd)? {
                    return Ok(exit);
                }
            } else if let Some(flag) = search_flag {
                bail!("{flag} applies to a search of one puzzle, and {} has more", puzzles.name);
            }
        }

        let name = puzzles.name.clone();
        let is_array = self.flags.format() == Format::Json && mode != Mode::Count;
        let mut answerer = Answerer::new(&runner, &self.flags, &name, simd);
        runner.batch(
            puzzles,
            Batch {
                noun: "puzzles",
                kernel: simd.name(),
                enclosure: if is_array { ["[", "]\n"] } else { ["", ""] },
                answer: move |items: &[_], piece: &mut Piece<'_>, watch: &Watch<'_>| {
                    answerer.answer(items, piece, watch)
                },
            },
        )
    }

    /// Searches a lone puzzle on the engine, unless it has too few solutions to need that.
    fn search(
        &self,
        entry: &Entry,
        place: &str,
        runner: &mut Runner<'_, Format>,
        simd: Simd,
    ) -> Result<Option<Exit>> {
        let Entry { puzzle, .. } = entry;
        let mut solutions = 0;
        if runner.mode != Mode::Count {
            let mut solver = Solver::new().with_simd(simd);
            let Some(found) = runner.watching(|watch| solver.solve(puzzle, watch)) else {
                return runner.stopped_early().map(Some);
            };
            solutions = found.count;
            let needs_a_tree = self.flags.search_flag().is_some_and(|flag| flag != "--max-nodes");
            if solutions < 2 && !needs_a_tree {
                return Ok(None);
            }
        }
        if entry.is_turned {
            note(format_args!("{place}: {}", turned(puzzle)));
        }
        runner.why_none = why_none(puzzle);

        let style = |format| Style::new(format, entry);
        let job = |order, name, input| Job {
            problem: Sudoku::new(puzzle, order).with_simd(simd),
            tree: (name, Sudoku::VERSION),
            input: format!("box={} puzzle={puzzle}{input}", puzzle.shape()),
            kernel: simd.name(),
        };
        if runner.mode == Mode::Count {
            return runner.count(job(Order::Fewest, "sudoku by fewest", String::new())).map(Some);
        }
        let input = format!(" grid={} symbols={}", entry.is_grid, entry.alphabet);
        let printer = |format| {
            let style = style(format);
            SolutionPrinter::new(move |solution, out| {
                style.write(puzzle, Some(solution), solutions, out)
            })
        };
        runner.layout = style(self.flags.format()).layout();
        runner.solve(job(Order::Reading, "sudoku", input), printer).map(Some)
    }
}
