//! Where one run of rows ends and the next begins.
//!
//! Blank lines, borders and remarks are all gaps. A run ends at a gap that is longer than those
//! within it, once it has rows enough. Until then nothing shows that no row is missing, so none
//! of its grids is passed on.

use std::mem;

use super::cells::{EMPTY, is_blank};
use super::frame::{Frame, SAMPLE};
use super::line::{Row, SHORTEST_ROW};
use super::{Fault, Options, Outcome, values};

/// The most rows that are held back.
const LONGEST_RUN: usize = 20_000;

#[derive(Default)]
pub(super) struct Stack {
    rows: Vec<Row>,
    /// The lines since the last row.
    gap: usize,
    /// The symbol that these rows write for a blank.
    blank: Option<u8>,
}

impl Stack {
    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether 16 cells with values up to 4 are a puzzle, and not a sparse row of a 16 × 16.
    pub(super) fn is_tiny_puzzle(&self, row: &Row, side: Option<usize>, options: Options) -> bool {
        let is_large = |row: &&Row| row.cells.len() == 16 && !row.may_be_puzzle;
        let large_rows = || self.rows.iter().filter(is_large).take(2).count();
        let cells = &row.cells;
        let repeats = |at: usize| options.is_given(cells[at]) && cells[..at].contains(&cells[at]);
        row.may_be_puzzle
            && match options.shape {
                Some(shape) => shape.side() == 4,
                None if (1..cells.len()).any(repeats) => large_rows() < 2,
                None => side == Some(4) && large_rows() == 0,
            }
    }

    pub(super) fn push(&mut self, mut row: Row, options: Options, out: &mut Vec<Outcome>) {
        let known = self.blank.filter(|_| !self.rows.is_empty());
        let shows_blank = || !row.is_filler() && !row.counts_up();
        self.blank = known.or_else(|| written_blank(&row.cells, options).filter(|_| shows_blank()));
        if self.blank.is_some() {
            // Where blanks are written, an empty field is a margin, or parts two boxes.
            let earlier = self.rows.iter_mut().take_while(|_| known.is_none());
            earlier.chain([&mut row]).for_each(|row| row.cells.retain(|&cell| cell != EMPTY));
        }
        let blank = self.blank;
        let last_rows = &self.rows[self.rows.len().saturating_sub(SAMPLE)..];
        if last_rows.last().is_some_and(|last| !last.is_filler() && is_stray(&row, last, blank)) {
            return self.gap(options, out);
        } else if row.is_filler()
            && last_rows.len() == SAMPLE
            && last_rows.iter().all(Row::is_filler)
        {
            return;
        } else if !row.is_filler() && self.rows.len() <= 2 * SAMPLE {
            let is_alone = self.rows.len() == 1;
            let may_go = |it: &Row| is_alone || it.is_filler() || it.cells.len() < SHORTEST_ROW;
            self.rows.retain(|above| !(may_go(above) && is_stray(above, &row, blank)));
        }
        row.gap = mem::take(&mut self.gap);
        self.rows.push(row);
        if self.rows.len() == LONGEST_RUN {
            self.release_half(options, out);
        }
    }

    pub(super) fn gap(&mut self, options: Options, out: &mut Vec<Outcome>) {
        self.gap += 1;
        let Some(frame) = Frame::of(&self.rows, options) else { return };
        let (body, side) = (&self.rows[frame.top..], frame.side);
        let band = body.iter().rposition(|row| row.gap > 0).unwrap_or(0);
        let inner_gaps = body.iter().take(SAMPLE).skip(1).map(|row| row.gap).filter(|&gap| gap > 0);
        if band > 0 && body.len() > side && body.len() - band + 1 >= side {
            // So tall a band is a grid by itself.
            let grid = self.rows.split_off(frame.top + band);
            self.close(options, out);
            (self.rows, self.gap) = (grid, 0);
            self.gap(options, out);
        } else if body.len() >= side && self.gap > inner_gaps.min().unwrap_or(0) {
            self.close(options, out);
        }
    }

    /// Ends the run, complete or not. If it is more than one grid, its longest gaps part them.
    pub(super) fn close(&mut self, options: Options, out: &mut Vec<Outcome>) {
        let rows = mem::take(&mut self.rows);
        let Some(frame) = Frame::of(&rows, options) else { return };
        let gaps = || rows.iter().skip(frame.top + 1).map(|row| row.gap).filter(|&gap| gap > 0);
        let is_one = rows.len() - frame.top <= frame.side || gaps().min() == gaps().max();
        let longest = gaps().max().filter(|_| !is_one);
        for run in rows.chunk_by(|_, next| Some(next.gap) != longest) {
            read_run(run, options, out);
        }
    }

    /// A missing row would shift the later half, and most of its grids would then clash.
    fn release_half(&mut self, options: Options, out: &mut Vec<Outcome>) {
        let Some(frame) = Frame::of(&self.rows, options) else { return self.rows.clear() };
        let (side, grids) = (frame.side, LONGEST_RUN / 2 / frame.side.max(1));
        let half = frame.top + grids * side;
        let clashes = self.rows[half..].chunks_exact(side).filter(|grid| !frame.is_sound(grid));
        let is_before_spacer = |rows: &[Row]| rows.iter().position(Row::is_filler) == Some(side);
        let end = match clashes.count() * 10 < grids {
            true => Some(half),
            false => self.rows.windows(side + 1).rposition(is_before_spacer).map(|top| top + side),
        };
        let run: Vec<_> = self.rows.drain(..end.unwrap_or(half)).collect();
        match end {
            Some(_) => read_run(&run, options, out),
            None => out.push(Err(Fault::Shifted { last: run[half - 1].line }.at(run[0].line))),
        }
    }
}

/// Whether a row is a border, a margin or a caption, to judge by the row beside it.
fn is_stray(row: &Row, beside: &Row, blank: Option<u8>) -> bool {
    if row.is_filler() {
        row.cells.len() != beside.cells.len() || blank.is_some_and(|blank| blank != row.cells[0])
    } else {
        row.may_be_caption && row.cells.len() + 1 < beside.cells.len()
    }
}

fn read_run(rows: &[Row], options: Options, out: &mut Vec<Outcome>) {
    let are_tiny = options.shape.is_none() && rows.iter().all(|row| row.may_be_puzzle);
    match rows {
        [row] if row.may_be_caption => {}
        // Many more would be a puzzle with a cell on each line.
        _ if rows.len() < 16 && rows.iter().all(|row| row.cells.len() < SHORTEST_ROW) => {}
        [first, ..] if are_tiny && rows.len().is_multiple_of(16) => {
            out.push(Err(Fault::AmbiguousSize.at(first.line)));
        }
        _ if are_tiny || matches!(rows, [row] if (15..=17).contains(&row.cells.len())) => {
            out.extend(
                rows.iter().map(|row| values::entry(&row.cells, |_| row.line, None, options)),
            );
        }
        _ => out.extend(Frame::of(rows, options).into_iter().flat_map(|frame| frame.grids(rows))),
    }
}

/// A row's symbol for a blank. Its first cell may be a label, and among letters `0` and `X` values.
fn written_blank(cells: &[u8], options: Options) -> Option<u8> {
    let has_letters = cells.iter().any(|&cell| cell.is_ascii_alphabetic() && !is_blank(cell));
    let mut symbols = cells.iter().copied().filter(|&cell| cell != EMPTY).skip(1);
    symbols.find(|&cell| !(options.is_given(cell) || has_letters && cell.is_ascii_alphanumeric()))
}
