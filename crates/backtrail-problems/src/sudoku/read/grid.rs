//! The grids in a block of rows, among a heading, labels and empty margins.
//!
//! These are the rules of [`table`], with two differences. An empty row or column may be part of a
//! grid, and a grid is square, which settles most doubts.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cells::{self, EMPTY};
use super::row::Row;
use super::{Error, Options, Outcome, Shape, symbols};
use crate::table;

/// So many rows show how a block is written.
pub(super) const SAMPLE: usize = 52;

/// The puzzles in a block.
pub(super) fn read(rows: &[Row], options: Options) -> Vec<Outcome> {
    let are_puzzles = options.shape.is_none() && rows.iter().all(|row| row.may_be_puzzle(options));
    match rows {
        [row] if row.may_be_title => Vec::new(),
        // Many more would be a puzzle with a cell on each line.
        _ if rows.len() < 16 && rows.iter().all(|row| row.cells.len() < 4) => Vec::new(),
        [first, ..] if are_puzzles && rows.len().is_multiple_of(16) => {
            let message = "these could be 16 puzzles of 4x4 or one of 16x16: \
                           choose with --box 2x2 or --box 4x4";
            vec![Err(Error::new(message).at(first.line))]
        }
        _ if are_puzzles || matches!(rows, [row] if (15..=17).contains(&row.cells.len())) => {
            rows.iter().map(|row| symbols::entry(&row.cells, &[row.line], options)).collect()
        }
        _ => Layout::of(rows, options).map_or(Vec::new(), |layout| {
            layout.grids(rows).unwrap_or_else(|error| vec![Err(error)])
        }),
    }
}

/// The error for rows that are no whole number of grids, any of which could be shifted.
pub(super) fn uneven(rows: &[Row], side: usize) -> Error {
    let message = match rows.len() {
        1 => format!("the grid has 1 row, expected {side}"),
        found if found <= side + side / 2 => format!("the grid has {found} rows, expected {side}"),
        found => format!(
            "a row is missing or extra between here and line {}; \
             put a blank line or a title after each grid to find it",
            rows[found - 1].line
        ),
    };
    Error::new(message).at(rows[0].line)
}

/// How a block is written.
pub(super) struct Layout {
    /// The number of rows down to the end of the heading.
    pub(super) top: usize,
    pub(super) side: usize,
    /// The number of fields in a row.
    length: usize,
    /// The fields that could be a row's first cell.
    lefts: Range<usize>,
    has_labels: bool,
    doubt: Option<Error>,
    options: Options,
}

impl Layout {
    /// The layout of a block, unless it is nothing but filler.
    pub(super) fn of(rows: &[Row], options: Options) -> Option<Self> {
        let filled = filled_rows(rows)?;
        let (head, height) = (&rows[filled.start], filled.len());
        let may_have_heading = height > 1 && options.table.heading.unwrap_or(head.counts_up());
        let below = &rows[filled.start + usize::from(may_have_heading)..];
        let mut layout = Self::of_columns(head, below, rows.len(), options)?;
        let has_enough = below.len() >= layout.side;

        // Only the rows below tell column numbers from a first row of 1 to 9.
        let has_zero = |row: &Row| row.cells.contains(&b'0');
        let is_heading = options.table.heading.is_some()
            || layout.has_labels
            || head.cells.len() != layout.length
            || height == layout.side + 1
            || matches!(below, [next, after, ..] if next.gap > 0 && after.gap == 0)
            || has_enough && has_zero(head) && !below.iter().take(SAMPLE).any(has_zero);
        if may_have_heading && is_heading {
            layout.top = filled.start + 1;
        } else if may_have_heading && has_enough && height <= layout.side {
            layout.doubt = Some(table::unclear_heading(head.line));
        }
        Some(layout)
    }

    /// The labels, margins and side. `head` is the first row, or the heading above `body`.
    fn of_columns(head: &Row, body: &[Row], height: usize, options: Options) -> Option<Self> {
        let filled = body.iter().filter(|row| !row.is_filler());
        let mut sample: Vec<_> = filled.take(SAMPLE).map(|row| &row.cells[..]).collect();
        sample.sort_by_key(|cells| cells.len());
        let length = sample[sample.len() / 2].len();
        sample.retain(|cells| cells.len() == length);

        let first = filled_columns(&sample, length)?.start;
        let column: Vec<_> = sample.iter().map(|cells| cells[first]).collect();
        let labels = count_labels(&column, length - first);
        let has_labels = options.table.labels.unwrap_or(labels > 0);
        sample.extend((head.cells.len() == length).then_some(&head.cells[..]));
        let Range { start, end } = filled_columns(&sample, length)?;
        // With labels, the grid's last column would be empty.
        let is_unsure = options.table.labels.is_none() && first + labels >= end;
        let doubt = is_unsure.then(|| table::unclear_labels(body[0].line));

        let start = if has_labels { first + 1 } else { start };
        let room = if has_labels { length - start } else { length };
        let cells = sample.iter().flat_map(|cells| &cells[start..]);
        let givens = cells.filter(|&&cell| options.is_given(cell));
        let side = match options.shape {
            Some(shape) => shape.side(),
            None if end - start == room || room == 9 && height >= 9 => room.max(1),
            None => likely_side(end - start, room, givens.collect::<BTreeSet<_>>().len()),
        };
        let leftmost = if has_labels { start } else { end.saturating_sub(side) };
        let lefts = leftmost..start.min(length.saturating_sub(side)) + 1;
        Some(Self { top: 0, side, length, lefts, has_labels, doubt, options })
    }

    /// Grids stand between empty rows, or else follow one another with nothing between.
    fn grids(&self, rows: &[Row]) -> Result<Vec<Outcome>, Error> {
        self.doubt.clone().map_or(Ok(()), Err)?;
        let (body, side) = (&rows[self.top..], self.side);
        let filled = filled_rows(body).unwrap_or_default();
        Shape::for_side(side).map_err(|error| error.at(body[filled.start].line))?;
        let joined = |start: usize| {
            let rows = body.get(start..start + (filled.end - start).next_multiple_of(side))?;
            let is_sure = !rows.iter().any(Row::is_filler)
                || rows.len() < filled.len() + 4
                    && rows.chunks(side).all(|grid| self.is_sound(grid));
            is_sure.then(|| rows.chunks(side).map(|grid| self.place(&[grid])).collect())
        };
        let grids =
            self.between_spacers(body).or_else(|| joined(filled.start)).or_else(|| joined(0));
        let body = &body[filled];
        grids.ok_or_else(|| self.check_lengths(body).err().unwrap_or_else(|| uneven(body, side)))
    }

    /// Grids with empty rows around them, some of which may be their own.
    fn between_spacers(&self, mut rows: &[Row]) -> Option<Vec<Outcome>> {
        let (mut grids, side) = (Vec::new(), self.side);
        while let Some(first) = rows.iter().position(|row| !row.is_filler()) {
            let is_clear =
                |top: &usize| rows.get(top + side).map_or(top + side == rows.len(), Row::is_filler);
            let tops: Vec<_> = (first.saturating_sub(side - 1)..=first).filter(is_clear).collect();
            let end = filled_rows(&rows[..tops.last()? + side])?.end;
            let tops = tops.into_iter().filter(|top| top + side >= end);
            grids.push(self.place(&tops.map(|top| &rows[top..top + side]).collect::<Vec<_>>()));
            rows = &rows[end..];
        }
        Some(grids)
    }

    /// The one puzzle that these choices of rows allow, or the only one without a clash.
    fn place(&self, choices: &[&[Row]]) -> Outcome {
        choices.iter().try_for_each(|rows| self.check_lengths(rows))?;
        let each = |&rows| self.lefts.clone().map(move |left| self.entry(rows, left));
        let mut entries = choices.iter().flat_map(each).collect::<Result<Vec<_>, _>>()?;
        if entries.len() > 1 {
            entries.retain(|entry| entry.puzzle.clash().is_none());
        }
        let message = "empty rows or columns leave the grid's edges unclear: \
                       remove them, or write . for a blank";
        entries
            .pop()
            .filter(|_| entries.is_empty())
            .ok_or_else(|| Error::new(message).at(choices[0][0].line))
    }

    /// Whether these rows are a puzzle whose givens do not clash.
    pub(super) fn is_sound(&self, rows: &[Row]) -> bool {
        self.place(&[rows]).is_ok_and(|entry| entry.puzzle.clash().is_none())
    }

    fn check_lengths(&self, rows: &[Row]) -> Result<(), Error> {
        let (side, label) = (self.side, usize::from(self.has_labels));
        let columns = self.lefts.start - label..self.lefts.end - 1 + side;
        for Row { cells, line, .. } in rows {
            let is_outside = |(column, &cell)| cell != EMPTY && !columns.contains(&column);
            if cells.len() != self.length {
                let found = (side + cells.len()).saturating_sub(self.length);
                return Err(table::wrong_length(found, side, *line));
            } else if cells.len() < columns.end
                || self.lefts.is_empty()
                || cells.iter().enumerate().any(is_outside)
            {
                return Err(table::wrong_length(cells.len() - label, side, *line));
            }
        }
        Ok(())
    }

    fn entry(&self, rows: &[Row], left: usize) -> Outcome {
        let (side, boxes) = (self.side, rows[0].boxes);
        let is_drawn = side.is_multiple_of(boxes) && rows.iter().all(|row| row.boxes == boxes);
        let shape =
            self.options.shape.or(Shape::new(boxes, side / boxes).ok().filter(|_| is_drawn));
        let cells: Vec<_> =
            rows.iter().flat_map(|row| &row.cells[left..left + side]).copied().collect();
        let lines: Vec<_> = rows.iter().map(|row| row.line).collect();
        symbols::entry(&cells, &lines, Options { shape, ..self.options })
    }
}

fn filled_rows(rows: &[Row]) -> Option<Range<usize>> {
    let is_filled = |row: &Row| !row.is_filler();
    Some(rows.iter().position(is_filled)?..rows.iter().rposition(is_filled)? + 1)
}

fn filled_columns(rows: &[&[u8]], length: usize) -> Option<Range<usize>> {
    let is_filled = |&column: &usize| rows.iter().any(|cells| cells[column] != EMPTY);
    Some((0..length).find(is_filled)?..(0..length).rfind(is_filled)? + 1)
}

/// How far a column counts up, or 0 if it is no labels for rows of `room` fields. Where several
/// grids follow one another, the labels of each start again.
fn count_labels(column: &[u8], room: usize) -> usize {
    let count = (1..=column.len()).take_while(|&end| cells::count_up(&column[..end])).count();
    let (labels, rest) = column.split_at(count);
    let is_whole = rest.is_empty() || rest.starts_with(labels) && count + 2 >= room;
    if is_whole && (3..room).contains(&count) { count } else { 0 }
}

/// The side of a grid that fills `width` of `room` columns, with so many different symbols.
fn likely_side(width: usize, room: usize, symbols: usize) -> usize {
    let is_full = width == symbols && Shape::for_side(width).is_ok();
    let fits =
        |&side: &usize| (width..=room).contains(&side) && (2 * symbols > side || side == room);
    let common = [9, 16, 25, 4, 6, 12].into_iter().find(fits).filter(|_| !is_full);
    common.or((width..room).find(|&side| Shape::for_side(side).is_ok())).unwrap_or(room)
}
