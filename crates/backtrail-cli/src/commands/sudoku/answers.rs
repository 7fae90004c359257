//! Answering one piece of a batch of puzzles.

use std::io::Write;

use backtrail::{Output, Watch};
use backtrail_problems::Simd;
use backtrail_problems::sudoku::{Entry, Found, Order, Puzzle, SolutionPrinter, Solver, Sudoku};

use super::puzzles::Item;
use super::style::{Format, Style};
use crate::exit::Exit;
use crate::flags::{Flags, Mode};
use crate::runner::{Piece, Runner};

#[derive(Clone)]
pub struct Answerer<'a> {
    runner: &'a Runner<'a, Format>,
    format: Format,
    limit: u64,
    name: &'a str,
    solver: Solver,
}

impl<'a> Answerer<'a> {
    pub fn new(
        runner: &'a Runner<'a, Format>,
        flags: &Flags<Format>,
        name: &'a str,
        simd: Simd,
    ) -> Self {
        let (format, limit) = (flags.format(), flags.limit.unwrap_or(u64::MAX));
        let solutions = match runner.mode {
            Mode::Count => limit,
            Mode::Any if !format.has_status() => 1,
            _ => 2,
        };
        Self { runner, format, limit, name, solver: Solver::new().with_simd(simd).limit(solutions) }
    }

    pub fn answer(
        &mut self,
        items: &[Item],
        piece: &mut Piece<'_>,
        watch: &Watch<'_>,
    ) -> Option<()> {
        let puzzles = items.iter().flatten().map(|entry| &entry.puzzle);
        let findings = self.solver.solve_all(puzzles, watch)?;
        let mut findings = findings.iter();
        for item in items {
            match item {
                Ok(entry) => self.answer_one(entry, findings.next()?, piece)?,
                Err(error) => {
                    piece.note(format_args!("{}:{}: {error}", self.name, error.line()));
                    piece.fail(Exit::Failed);
                }
            }
        }
        Some(())
    }

    fn answer_one(&self, entry: &Entry, found: &Found, piece: &mut Piece<'_>) -> Option<()> {
        let (Entry { puzzle, line, .. }, name, mode) = (entry, self.name, self.runner.mode);
        if entry.is_turned {
            piece.note(format_args!("{name}:{line}: {}", turned(puzzle)));
        }
        match (found.count, mode) {
            _ if self.limit == 0 && mode == Mode::All => return Some(()),
            (0, Mode::Count) => {
                why_none(puzzle).inspect(|why| piece.note(format_args!("{name}:{line}: {why}")));
            }
            (0, _) => {
                let why = why_none(puzzle).map(|why| format!(": {why}")).unwrap_or_default();
                piece.note(format_args!("{name}:{line}: no solution{why}"));
                piece.fail(Exit::NoSolution);
            }
            (2.., Mode::One) if !self.format.has_status() => {
                piece.note(format_args!("{name}:{line}: multiple solutions; this is one of them"));
            }
            _ => {}
        }
        if mode == Mode::Count {
            return writeln!(piece.next_answer(""), "{}", found.count).ok();
        }

        let style = Style::new(self.format, entry);
        // A blank line tells where one puzzle's listing ends and the next begins.
        let is_paragraph = mode == Mode::All && !self.format.has_status();
        let separator = if is_paragraph { "\n" } else { style.separator() };
        let write = |solution: Option<&Puzzle>, out: &mut Vec<u8>| {
            style.write(puzzle, solution, found.count, out);
        };
        let search = || self.runner.plain_search(Sudoku::new(puzzle, Order::Reading));
        match (found.count, mode) {
            (2.., Mode::First) => {
                write(search().first().answer().ok()?.as_ref(), piece.next_answer(separator))
            }
            (2.., Mode::All) => {
                let printer = SolutionPrinter::new(|solution, out| write(Some(solution), out));
                let output = Output::stream(piece.next_listing(separator));
                search()
                    .limit(self.limit)
                    .write(printer, output.separator(style.separator()))
                    .answer()
                    .ok()?;
            }
            _ => write(found.solution.as_ref(), piece.next_answer(separator)),
        }
        Some(())
    }
}

pub fn turned(puzzle: &Puzzle) -> String {
    format!("the givens clash with the usual boxes, so {} boxes are used", puzzle.shape())
}

pub fn why_none(puzzle: &Puzzle) -> Option<String> {
    puzzle.clash().map(|clash| clash.to_string())
}
