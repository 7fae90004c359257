//! Answering one piece of a batch of puzzles.

use std::io::Write;

use backtrail::{Output, Watch};
use backtrail_catalog::batch::Piece;
use backtrail_catalog::entries::Sudoku;
use backtrail_catalog::{Answer, Delivery, Entry as _, Question, Request, Settings};
use backtrail_problems::Format;
use backtrail_problems::sudoku::{Entry, Found, Solver, Style};

use super::puzzles::{Item, located};
use crate::exit::Exit;
use crate::runner::{Runner, Text};

#[derive(Clone)]
pub struct Answerer<'a> {
    runner: &'a Runner<'a>,
    name: &'a str,
    solver: Solver,
}

impl<'a> Answerer<'a> {
    pub fn new(runner: &'a Runner<'a>, name: &'a str) -> Self {
        let solver =
            Sudoku::batch_solver(runner.question, runner.flags.limit, has_status(runner.format));
        Self { runner, name, solver }
    }

    pub fn answer(
        &mut self,
        items: &[Item],
        piece: &mut Piece<'_, Text>,
        watch: &Watch<'_>,
    ) -> Option<()> {
        let puzzles = items.iter().flatten().map(|entry| &entry.puzzle);
        let findings = self.solver.solve_all(puzzles, watch)?;
        let mut findings = findings.iter();
        for item in items {
            match item {
                Ok(entry) => self.answer_one(entry, findings.next()?, piece)?,
                Err(error) => {
                    piece.buffer.note(located(self.name, error));
                    piece.buffer.fail(Exit::Failed);
                }
            }
        }
        Some(())
    }

    fn answer_one(&self, entry: &Entry, found: &Found, piece: &mut Piece<'_, Text>) -> Option<()> {
        let (&Runner { question, format, flags, .. }, text) = (self.runner, &mut piece.buffer);
        if question == Question::All && flags.limit == Some(0) {
            return Some(());
        }
        if entry.is_turned || found.count != 1 {
            for remark in remarks(entry, found.count, question, format) {
                text.note(format_args!("{}:{}: {remark}", self.name, entry.line));
            }
        }
        if question == Question::Count {
            return writeln!(text.next_answer(""), "{}", found.count).ok();
        }
        if found.count == 0 {
            text.fail(Exit::NoSolution);
        }
        let style = Style::new(format, entry.alphabet, entry.is_grid);
        // A blank line also tells where one puzzle's listing ends and the next begins.
        let separator = match format {
            Format::Json => ",",
            _ if style.is_drawn() || (question == Question::All && !has_status(format)) => "\n",
            _ => "",
        };
        if found.count > 1 && matches!(question, Question::First | Question::All) {
            return self.search(entry, separator, piece);
        }
        let out = text.next_answer(separator);
        style.write(&entry.puzzle, found.solution.as_ref(), found.count, out);
        Some(())
    }

    /// Writes the first of several solutions, or all.
    fn search(&self, entry: &Entry, separator: &str, piece: &mut Piece<'_, Text>) -> Option<()> {
        let (sudoku, format) =
            (super::sudoku(entry).ok()?.with_several_solutions(), self.runner.format);
        let output = Output::stream(Text::next_listing(piece, separator));
        let request = Request {
            question: self.runner.question,
            settings: Settings { threads: 1, ..self.runner.limits() },
            delivery: Delivery::Written(format, output.separator(sudoku.frame(format).between)),
        };
        let reply =
            backtrail_catalog::answer(&sudoku, request).ok().filter(|reply| reply.is_complete)?;
        if let Answer::One(Some(first)) = reply.answer {
            sudoku.write(format, &first, piece.buffer.next_answer(separator)).ok()?;
        }
        Some(())
    }
}

pub fn has_status(format: Format) -> bool {
    format.is_json() || format == Format::Csv
}

/// What the user should hear about a puzzle with so many `solutions`, beside its answer.
pub fn remarks(entry: &Entry, solutions: u64, question: Question, format: Format) -> Vec<String> {
    let mut remarks = Vec::from_iter(entry.box_warning());
    match (solutions, question) {
        (0, Question::Count) => remarks.extend(entry.puzzle.clash().map(|clash| clash.to_string())),
        (0, _) => {
            let why = entry.puzzle.clash().map(|clash| format!(": {clash}")).unwrap_or_default();
            remarks.push(format!("no solution{why}"));
        }
        (2.., Question::One) if !has_status(format) => {
            remarks.push(Sudoku::SEVERAL_SOLUTIONS.to_owned());
        }
        _ => {}
    }
    remarks
}
