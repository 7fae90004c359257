//! Where one grid ends and the next begins.
//!
//! A grid ends with its last row, so that one typed in is answered at once. Blank lines and
//! borders are both gaps. They may cut a grid only into equal bands, which keeps a grid with a
//! missing row from borrowing one from the next.

use std::mem;
use std::ops::Range;

use super::block::{self, bands, has_even_bands, is_header};
use super::cells::{EMPTY, is_blank};
use super::line::Row;
use super::{Fault, Options, Outcome, Shape, values};

#[derive(Default)]
pub(super) struct Stacker {
    rows: Vec<Row>,
    is_after_gap: bool,
    /// The side of the grid that `rows` follow with no gap between.
    side_above: Option<usize>,
    has_seen_tiny_puzzle: bool,
    /// A very short line just above: a number, or a bad first row.
    fragment_above: Option<Row>,
    /// How many rows may be left over from a grid that text broke into.
    leftover_rows: Range<usize>,
}

impl Stacker {
    pub(super) fn is_idle(&self) -> bool {
        let is_waiting = self.fragment_above.is_some() || !self.leftover_rows.is_empty();
        self.rows.is_empty() && self.side_above.is_none() && !is_waiting
    }

    pub(super) fn push(&mut self, row: Row, options: Options, out: &mut Vec<Outcome>) {
        if row.may_be_puzzle && self.is_tiny_puzzle(&row, options) {
            self.has_seen_tiny_puzzle = true;
            self.close(options, out);
            return out.push(tiny_puzzle(&row, options));
        }
        if self.has_only_filler() {
            self.rows.retain(|filler| is_blank_row_beside(filler, &row));
        } else if row.filler().is_some()
            && !self.rows.iter().any(|own| is_blank_row_beside(&row, own))
        {
            return self.gap(options, out);
        }
        if let [first] = &self.rows[..] {
            let is_caption = first.may_be_caption && first.cells.len() + 1 < row.cells.len();
            if is_caption || block::labels_columns_of(first, &row) {
                self.rows.clear();
            }
        }
        let fragment = self.fragment_above.take();
        self.rows.extend(fragment.filter(|above| above.cells.len() + 1 == row.cells.len()));
        self.append(row, options, out);
    }

    /// Takes a line with too few cells for any grid. Under an unfinished grid it is a bad row.
    pub(super) fn push_fragment(&mut self, row: Row, options: Options, out: &mut Vec<Outcome>) {
        let is_under_row = match &self.rows[..] {
            _ if self.is_after_gap || self.has_only_filler() => false,
            [first] if first.may_be_caption => row.cells.len() + 1 == first.cells.len(),
            rows => !rows.iter().all(|row| row.may_be_puzzle),
        };
        if is_under_row {
            self.append(row, options, out);
        } else {
            self.interrupt(options, out);
            (self.fragment_above, self.is_after_gap) = (Some(row), false);
        }
    }

    /// Ends the grid at other text. That may be a garbled row, with the rest of the grid below.
    pub(super) fn interrupt(&mut self, options: Options, out: &mut Vec<Outcome>) {
        let missing = block::width(&self.rows).saturating_sub(self.rows.len());
        let Range { start, end } = self.leftover_rows;
        let (start, end) = match self.rows.len() {
            _ if self.has_only_filler() => (start, end),
            _ if self.rows.iter().all(|row| row.may_be_puzzle) => (0, 0),
            height if height < end => (start.saturating_sub(height), end - height),
            // After a gap the text is no note within the grid, but a row or the next title.
            _ => (missing, missing + usize::from(!self.is_after_gap)),
        };
        // Text between a gap and any further row is the title of the next grid.
        let is_heading = self.rows.is_empty() && self.is_after_gap;
        self.close(options, out);
        self.leftover_rows = if is_heading { 0..0 } else { start.saturating_sub(1).max(1)..end };
    }

    fn append(&mut self, mut row: Row, options: Options, out: &mut Vec<Outcome>) {
        row.is_after_gap = mem::take(&mut self.is_after_gap);
        self.rows.push(row);
        self.end_if_full(options, out);
    }

    /// Ends the grid at a blank line or a border, unless another band may follow.
    pub(super) fn gap(&mut self, options: Options, out: &mut Vec<Outcome>) {
        (self.is_after_gap, self.fragment_above) = (true, None);
        if self.has_only_filler() {
            self.side_above = None;
            return;
        }
        let side = block::width(&self.rows);
        let body = &self.rows[usize::from(is_header(&self.rows[0]))..];
        let bands = bands(body);
        let is_double_spaced = bands.iter().all(|&rows| rows == 1) && self.rows.len() < side;
        let is_too_tall = bands.last().is_some_and(|rows| rows * 2 > side);
        let is_left_over =
            self.side_above.is_some() || self.leftover_rows.contains(&self.rows.len());
        if is_left_over || is_too_tall || body.len() + 1 >= side && !is_double_spaced {
            self.close(options, out);
        }
    }

    /// Ends the grid, complete or not.
    pub(super) fn close(&mut self, options: Options, out: &mut Vec<Outcome>) {
        let has_only_filler = self.has_only_filler();
        let side_above = self.side_above.take();
        (self.fragment_above, self.leftover_rows) = (None, 0..0);
        let rows = mem::take(&mut self.rows);
        let width = block::width(&rows);
        let tiny = rows.iter().filter(|row| row.may_be_puzzle).count();
        let allows_tiny = options.shape.is_none_or(|shape| shape.side() == 4);
        let is_all_tiny = self.has_seen_tiny_puzzle && rows.len() <= 8 || tiny * 2 > rows.len();
        match &rows[..] {
            _ if has_only_filler => {}
            [row] if row.may_be_caption && side_above != Some(width) => {}
            _ if allows_tiny && rows.len() < 16 && (15..=17).contains(&width) && is_all_tiny => {
                out.extend(rows.iter().map(|row| tiny_puzzle(row, options)));
            }
            [first, ..] if side_above == Some(width) && rows.len() * 2 < width => {
                out.push(Err(Fault::SpareRows { found: rows.len() }.at(first.line)));
            }
            _ => out.push(block::entry(rows, options)),
        }
    }

    fn end_if_full(&mut self, options: Options, out: &mut Vec<Outcome>) {
        let (height, side) = (self.rows.len(), block::width(&self.rows));
        // A spreadsheet with a few columns may have any number of empty rows.
        if side < 9 && self.rows.iter().all(|row| row.filler() == Some(EMPTY)) {
            self.rows.truncate(side / 2);
            return;
        }
        if height < side {
            return;
        }
        let has_blanks = self.rows.iter().any(|row| row.cells.iter().any(|&cell| is_blank(cell)));
        let is_even = has_even_bands(&self.rows);
        let last_band = bands(&self.rows).pop().unwrap_or(0);
        let grid_height = if is_header(&self.rows[0]) && (has_blanks || !is_even) {
            // Only the number of rows tells column numbers from a first row of 1 to 9.
            (height > side + 1).then_some(side)
        } else if is_even || height >= 2 * side {
            Some(height)
        } else {
            (last_band * 2 > side).then_some(height - last_band)
        };
        if let Some(grid_height) = grid_height {
            let next = self.rows.split_off(grid_height);
            out.push(block::entry(mem::replace(&mut self.rows, next), options));
            self.side_above = (grid_height == side).then_some(side);
            self.leftover_rows = 0..0;
        }
    }

    fn has_only_filler(&self) -> bool {
        self.rows.iter().all(|row| row.filler().is_some())
    }

    /// Whether 16 cells with values up to 4 are a puzzle, and not a sparse row of a 16 × 16.
    fn is_tiny_puzzle(&self, row: &Row, options: Options) -> bool {
        if let Some(shape) = options.shape {
            return shape.side() == 4;
        }
        let is_large = |row: &&Row| row.cells.len() == 16 && !row.may_be_puzzle;
        let large_rows = self.rows.iter().filter(is_large).count();
        let is_zero_a_value = options.alphabet.is_some_and(|own| own.value_of(b'0').is_some());
        let is_given = |cell| !is_blank(cell) || cell == b'0' && is_zero_a_value;
        let cells = &row.cells;
        let has_repeat = (1..16).any(|at| is_given(cells[at]) && cells[..at].contains(&cells[at]));
        has_repeat && large_rows <= 1 || self.has_seen_tiny_puzzle && large_rows == 0
    }
}

/// Whether a row of dashes or of empty fields is blank in the way that `neighbour` writes blanks.
fn is_blank_row_beside(filler: &Row, neighbour: &Row) -> bool {
    let mut blanks = neighbour.cells.iter().filter(|&&cell| is_blank(cell)).peekable();
    let symbol = filler.cells[0];
    filler.cells.len() == neighbour.cells.len()
        && (symbol == EMPTY || blanks.peek().is_some())
        && blanks.all(|&blank| blank == symbol)
}

fn tiny_puzzle(row: &Row, options: Options) -> Outcome {
    let options = Options { shape: Shape::for_side(4).ok(), ..options };
    values::entry(&row.cells, |_| row.line, None, options)
}
