//! `backtrail sudoku --generate`.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use backtrail::Watch;
use backtrail_problems::Simd;
use backtrail_problems::sudoku::{Shape, Solver, generate};

use super::Args;
use super::style::{Format, Style};
use crate::exit::{Exit, note};
use crate::runner::{Batch, Piece, Runner, Source};

const NUMBERS_AT_ONCE: usize = 4096;

impl Args {
    pub(super) fn generate(
        &self,
        count: u64,
        runner: &Runner<'_, Format>,
        simd: Simd,
    ) -> Result<Exit> {
        if let Some(flag) = self.flags.search_flag() {
            bail!("{flag} does not apply to --generate");
        }
        let (shape, alphabet) =
            (self.shape.unwrap_or(Shape::CLASSIC), self.alphabet.unwrap_or_default());
        let side = shape.side();
        ensure!(alphabet.covers(shape), "a {side}x{side} grid needs an alphabet of {side} symbols");
        if Shape::for_side(side) != Ok(shape) {
            note(format_args!("a line does not show its boxes, so solve these with --box {shape}"));
        }
        let seed = crate::flags::seed_or_random(self.seed);

        let format = self.flags.format();
        let (style, mut solver) =
            (Style::for_lines(format, alphabet), Solver::new().with_simd(simd).limit(1));
        let answer = move |numbers: &[u64], piece: &mut Piece<'_>, watch: &Watch<'_>| {
            for &number in numbers {
                let puzzle = generate(shape, seed, number, watch)?;
                let solution =
                    if format.has_status() { solver.solve(&puzzle, watch)?.solution } else { None };
                let shown = solution.as_ref().unwrap_or(&puzzle);
                style.write(&puzzle, Some(shown), 1, piece.next_answer(style.separator()));
            }
            Some(())
        };
        let [open, _, close] = style.layout().punctuation();
        runner.batch(
            Numbers(0..count),
            Batch { noun: "puzzles", kernel: simd.name(), enclosure: [open, close], answer },
        )
    }
}

struct Numbers(Range<u64>);

impl Source for Numbers {
    type Item = u64;

    fn read_some(&mut self, numbers: &mut Vec<u64>) -> Result<bool> {
        numbers.extend(self.0.by_ref().take(NUMBERS_AT_ONCE));
        Ok(!self.0.is_empty())
    }

    fn share_read(&self) -> Option<f64> {
        Some(self.0.start as f64 / self.0.end as f64)
    }
}
