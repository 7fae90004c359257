//! Where one block of rows ends and the next begins.
//!
//! Blank lines, borders and remarks are all gaps. A block ends at a gap that is longer than those
//! within it, once it has rows enough. Until then a row may be missing, so no grid is passed on.

use std::mem;

use super::cells::{EMPTY, is_letter};
use super::grid::{self, Layout, SAMPLE};
use super::row::Row;
use super::{Error, Options, Outcome};

/// The most rows that are held back.
const LONGEST_BLOCK: usize = 20_000;

/// So many short lines in succession are rather a damaged puzzle with a cell on each line.
const MOST_TITLES: usize = 16;

#[derive(Default)]
pub(super) struct Block {
    pub(super) rows: Vec<Row>,
    /// The lines since the last row.
    gap: usize,
    /// The lines among those that were taken for titles.
    titles: usize,
    /// The symbol that these rows write for a blank.
    blank: Option<u8>,
}

impl Block {
    pub(super) fn push(&mut self, mut row: Row, options: Options) -> Vec<Outcome> {
        if self.rows.is_empty() || self.blank.is_none() {
            self.blank = written_blank(&row, options);
            self.rows.iter_mut().take_while(|_| self.blank.is_some()).for_each(drop_empty_fields);
        }
        let blank = self.blank.inspect(|_| drop_empty_fields(&mut row));
        let is_long_margin = || {
            let above = self.rows.last_chunk::<SAMPLE>();
            row.is_filler() && above.is_some_and(|rows| rows.iter().all(Row::is_filler))
        };
        if self.rows.last().is_some_and(|last| is_stray(&row, last, blank)) {
            self.titles += usize::from(!row.is_filler());
            if self.titles == MOST_TITLES {
                let message = "too many lines in succession have too few cells for a row";
                return vec![Err(Error::new(message).at(row.line))];
            }
            return self.gap(options);
        } else if is_long_margin() {
            return Vec::new();
        } else if self.rows.len() <= 2 * SAMPLE {
            // The first full row shows which lines above it were titles and borders.
            let is_alone = self.rows.len() == 1;
            let may_go = |above: &Row| is_alone || above.is_filler() || above.cells.len() < 4;
            self.rows.retain(|above| !(may_go(above) && is_stray(above, &row, blank)));
        }
        self.titles = 0;
        self.rows.push(Row { gap: mem::take(&mut self.gap), ..row });
        if self.rows.len() < LONGEST_BLOCK { Vec::new() } else { self.release_half(options) }
    }

    pub(super) fn gap(&mut self, options: Options) -> Vec<Outcome> {
        self.gap += 1;
        let Some(Layout { top, side, .. }) = Layout::of(&self.rows, options) else {
            return Vec::new();
        };
        let body = &self.rows[top..];
        let last_gap = body.iter().rposition(|row| row.gap > 0).unwrap_or(0);
        let inner_gap = gaps(body).take(SAMPLE).min().unwrap_or(0);
        if last_gap > 0 && body.len() > side && body.len() - last_gap + 1 >= side {
            // So many rows with no gap are a grid by themselves.
            let grid = self.rows.split_off(top + last_gap);
            let earlier = self.close(options);
            (self.rows, self.gap) = (grid, 0);
            return [earlier, self.gap(options)].concat();
        }
        if body.len() >= side && self.gap > inner_gap { self.close(options) } else { Vec::new() }
    }

    /// Ends the block, complete or not. If it is more than one grid, its longest gaps part them.
    pub(super) fn close(&mut self, options: Options) -> Vec<Outcome> {
        let rows = mem::take(&mut self.rows);
        let Some(Layout { top, side, .. }) = Layout::of(&rows, options) else { return Vec::new() };
        let body = &rows[top..];
        let longest =
            gaps(body).max().filter(|&gap| body.len() > side && Some(gap) > gaps(body).min());
        let parts = rows.chunk_by(|_, next| Some(next.gap) != longest);
        parts.flat_map(|rows| grid::read(rows, options)).collect()
    }

    /// A missing row would shift the later half, and most of its grids would then clash.
    fn release_half(&mut self, options: Options) -> Vec<Outcome> {
        let Some(layout) = Layout::of(&self.rows, options) else { return self.close(options) };
        let (side, grids) = (layout.side, LONGEST_BLOCK / 2 / layout.side);
        let half = layout.top + grids * side;
        let clashes = self.rows[half..].chunks_exact(side).filter(|rows| !layout.is_sound(rows));
        let is_before_spacer = |rows: &[Row]| rows.iter().position(Row::is_filler) == Some(side);
        let spacer =
            || self.rows.windows(side + 1).rposition(is_before_spacer).map(|top| top + side);
        let end = if 10 * clashes.count() < grids { Some(half) } else { spacer() };
        let rows: Vec<_> = self.rows.drain(..end.unwrap_or(half)).collect();
        if end.is_some() {
            grid::read(&rows, options)
        } else {
            vec![Err(grid::uneven(&rows, side))]
        }
    }
}

fn gaps(rows: &[Row]) -> impl Iterator<Item = usize> {
    rows.iter().skip(1).map(|row| row.gap).filter(|&gap| gap > 0)
}

/// Where blanks are written, an empty field is a margin, or parts two boxes.
fn drop_empty_fields(row: &mut Row) {
    row.cells.retain(|&cell| cell != EMPTY);
}

/// Whether a row is a border, a margin or a title, to judge by the row beside it.
fn is_stray(row: &Row, beside: &Row, blank: Option<u8>) -> bool {
    let (length, expected) = (row.cells.len(), beside.cells.len());
    !beside.is_filler()
        && match row.is_filler() {
            true => length != expected || blank.is_some_and(|blank| blank != row.cells[0]),
            false => row.may_be_title && length + 1 < expected && expected >= 4,
        }
}

/// A row's symbol for a blank. Its first cell may be a label, and among letters `0` and `X` values.
fn written_blank(row: &Row, options: Options) -> Option<u8> {
    let has_letters = row.cells.iter().any(|&cell| is_letter(cell));
    let mut symbols = row.cells.iter().copied().filter(|&cell| cell != EMPTY).skip(1);
    let blank = symbols
        .find(|&cell| !(options.is_given(cell) || has_letters && cell.is_ascii_alphanumeric()));
    let is_title = row.may_be_title && (has_letters || row.cells.len() < 4);
    blank.filter(|_| !row.is_filler() && !row.counts_up() && !is_title)
}
