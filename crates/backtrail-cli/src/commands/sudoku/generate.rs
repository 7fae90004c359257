//! `backtrail sudoku --generate`.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use backtrail_catalog::Question;
use backtrail_catalog::batch::Source;
use backtrail_catalog::entries::Sudoku;
use backtrail_problems::Format;
use backtrail_problems::sudoku::{Shape, Solver, Style, generate};

use super::Args;
use super::answers::has_status;
use crate::exit::{Exit, note};
use crate::runner::{Batch, Runner};

const NUMBERS_AT_ONCE: usize = 4096;

impl Args {
    pub(super) fn generate(&self, count: u64, kernel: &'static str) -> Result<Exit> {
        let runner = Runner::new::<Sudoku>(&self.flags, Question::All, None)?;
        let format = runner.format;
        ensure!(
            format != Format::Svg,
            "--format svg draws solutions, and does not apply to --generate"
        );
        if let Some(flag) = runner.request().tree_setting() {
            bail!("{flag} does not apply to --generate");
        }
        let (shape, alphabet) =
            (self.shape.unwrap_or(Shape::CLASSIC), self.alphabet.unwrap_or_default());
        let side = shape.side();
        ensure!(alphabet.covers(shape), "a {side}x{side} grid needs an alphabet of {side} symbols");
        if Shape::for_side(side) != Ok(shape) {
            note(format_args!("a line does not show its boxes, so solve these with --box {shape}"));
        }
        let seed = self.flags.seed();

        let (style, mut solver) = (Style::new(format, alphabet, false), Solver::new().limit(1));
        let frame = Sudoku::frame_of(format, style);
        let (between, batch) = (frame.between, Batch { noun: "puzzles", kernel, frame });
        runner.batch(Numbers(0..count), batch, move |numbers, piece, watch| {
            for &number in numbers {
                let puzzle = generate(shape, seed, number, watch)?;
                let solution =
                    if has_status(format) { solver.solve(&puzzle, watch)?.solution } else { None };
                let shown = solution.as_ref().unwrap_or(&puzzle);
                style.write(&puzzle, Some(shown), 1, piece.buffer.next_answer(between));
            }
            Some(())
        })
    }
}

struct Numbers(Range<u64>);

impl Source for Numbers {
    type Item = u64;
    type Error = anyhow::Error;

    fn read_some(&mut self, numbers: &mut Vec<u64>) -> Result<bool> {
        numbers.extend(self.0.by_ref().take(NUMBERS_AT_ONCE));
        Ok(!self.0.is_empty())
    }

    fn share_read(&self) -> Option<f64> {
        Some(self.0.start as f64 / self.0.end as f64)
    }
}
