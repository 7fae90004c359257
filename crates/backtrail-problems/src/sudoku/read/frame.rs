//! Where the grids lie in a run of rows, among a heading, labels and empty margins.
//!
//! These are the rules of [`table`](crate::table), with two differences. An empty row or column
//! may be part of a grid, and a grid is square, which settles most doubts.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::cells::{self, EMPTY};
use super::line::Row;
use super::{Entry, Fault, Options, Outcome, Shape, values};

/// So many rows show how a run is written.
pub(super) const SAMPLE: usize = 52;

/// Where margins leave the side open, the commonest that fits is taken.
const COMMON_SIDES: [usize; 6] = [9, 16, 25, 4, 6, 12];

pub(super) struct Frame {
    /// The number of rows down to the end of the heading.
    pub(super) top: usize,
    pub(super) side: usize,
    /// The number of fields in a row.
    length: usize,
    /// The fields that could be a row's first cell.
    lefts: RangeInclusive<usize>,
    has_labels: bool,
    doubt: Option<Fault>,
    options: Options,
}

impl Frame {
    /// The frame of a run, unless it is nothing but filler.
    pub(super) fn of(rows: &[Row], options: Options) -> Option<Self> {
        let first = rows.iter().position(|row| !row.is_filler())?;
        let height = rows.iter().rposition(|row| !row.is_filler())? + 1 - first;
        let head = &rows[first];
        let may_have_heading = height > 1 && options.table.heading.unwrap_or(head.counts_up());
        let below = &rows[first + usize::from(may_have_heading)..];
        let mut body: Vec<_> = below.iter().filter(|row| !row.is_filler()).take(SAMPLE).collect();
        let mut lengths: Vec<_> = body.iter().map(|row| row.cells.len()).collect();
        lengths.sort_unstable();
        let length = lengths[lengths.len() / 2];
        body.retain(|row| row.cells.len() == length);
        let is_filled = |rows: &[&Row], column| rows.iter().any(|row| row.cells[column] != EMPTY);

        let start = (0..length).find(|&column| is_filled(&body, column))?;
        let firsts: Vec<_> = body.iter().map(|row| row.cells[start]).collect();
        let counted = (1..=firsts.len()).take_while(|&end| cells::count_up(&firsts[..end])).count();
        // Where several grids follow one another, the labels of each start again.
        let (labels, rest) = firsts.split_at(counted);
        let is_numbered = counted > 2
            && start + counted < length
            && (rest.is_empty() || rest.starts_with(labels) && start + counted + 2 >= length);
        body.extend((head.cells.len() == length).then_some(head));
        let end = (0..length).rfind(|&column| is_filled(&body, column))? + 1;
        let has_labels = options.table.labels.unwrap_or(is_numbered);
        let is_unsure = has_labels && options.table.labels.is_none() && start + counted >= end;
        let mut doubt = is_unsure.then_some(Fault::AmbiguousLabels);

        let start = match has_labels {
            true => start + 1,
            false => (0..length).find(|&column| is_filled(&body, column))?,
        };
        let room = if has_labels { length - start } else { length };
        let cells = || body.iter().flat_map(|row| &row.cells[start..]);
        let side = options.shape.map(Shape::side).unwrap_or_else(|| match end - start {
            width if width == room => width,
            width => {
                let givens = cells().filter(|&&cell| options.is_given(cell));
                let symbols = givens.collect::<BTreeSet<_>>().len();
                let is_square = width == height && width == symbols && (rows.len(), room) != (9, 9);
                let fits = |side: &usize| {
                    (width..=room).contains(side) && (2 * symbols > *side || *side == room)
                };
                let common = COMMON_SIDES.into_iter().find(fits).filter(|_| !is_square);
                common.or((width..room).find(|&side| Shape::for_side(side).is_ok())).unwrap_or(room)
            }
        });

        // Only the rows below tell column numbers from a first row of 1 to 9.
        let is_set_apart = matches!(below, [next, after, ..] if next.gap > 0 && after.gap == 0);
        let has_zero = |row: &Row| row.cells.contains(&b'0');
        let has_odd_zero = has_zero(head) && height > 2 && !below.iter().take(SAMPLE).any(has_zero);
        let is_heading = options.table.heading.is_some()
            || has_labels
            || head.cells.len() != length
            || height == side + 1
            || is_set_apart
            || (has_odd_zero && below.len() >= side);
        if may_have_heading && !is_heading && height <= side && below.len() >= side {
            doubt = Some(Fault::AmbiguousHeading);
        }
        let top = if may_have_heading && is_heading { first + 1 } else { 0 };
        let leftmost = if has_labels { start } else { end.saturating_sub(side) };
        let lefts = leftmost..=start.min(length.saturating_sub(side));
        Some(Self { top, side, length, lefts, has_labels, doubt, options })
    }

    /// The puzzles of a run. If its rows do not come out even, any of them could be shifted.
    pub(super) fn grids(&self, rows: &[Row]) -> Vec<Outcome> {
        let (body, side) = (&rows[self.top..], self.side);
        let first = body.iter().position(|row| !row.is_filler()).unwrap_or(0);
        let end = body.iter().rposition(|row| !row.is_filler()).map_or(0, |last| last + 1);
        let line = body[first].line;
        let fault = match self.doubt.clone() {
            None if Shape::for_side(side).is_err() => Some(Fault::Side(side)),
            doubt => doubt,
        };
        if let Some(fault) = fault {
            return vec![Err(fault.at(line))];
        }
        let joined = || {
            [first, 0].into_iter().find_map(|start| {
                let joined = body.get(start..start + (end - start).next_multiple_of(side))?;
                let is_tight = end - first > side && joined.len() < end - first + 4;
                let is_sure = !joined.iter().any(Row::is_filler)
                    || is_tight && joined.chunks(side).all(|grid| self.is_sound(grid));
                is_sure.then(|| joined.chunks(side).map(|grid| self.place(&[grid])).collect())
            })
        };
        let spaced = || self.between_spacers(body);
        let has_spacers = body[first..end].iter().skip(side).step_by(side + 1).all(Row::is_filler);
        let grids = if has_spacers { spaced().or_else(joined) } else { joined().or_else(spaced) };
        grids.unwrap_or_else(|| {
            let (found, last) = (end - first, body[end - 1].line);
            let fault = match found > side + side / 2 {
                true => Fault::Shifted { last },
                false => Fault::Rows { found, expected: side },
            };
            vec![self.check_lengths(&body[first..end]).and(Err(fault.at(line)))]
        })
    }

    /// Grids with empty rows around them, some of which may be their own.
    fn between_spacers(&self, mut rows: &[Row]) -> Option<Vec<Outcome>> {
        let (mut grids, side) = (Vec::new(), self.side);
        while let Some(first) = rows.iter().position(|row| !row.is_filler()) {
            let is_clear =
                |top: &usize| rows.get(top + side).map_or(top + side == rows.len(), Row::is_filler);
            let tops: Vec<_> = (first.saturating_sub(side - 1)..=first).filter(is_clear).collect();
            let last = *tops.last()?;
            let end = rows[..last + side].iter().rposition(|row| !row.is_filler())? + 1;
            let tops = tops.into_iter().filter(|top| top + side >= end);
            grids.push(self.place(&tops.map(|top| &rows[top..top + side]).collect::<Vec<_>>()));
            rows = &rows[end..];
        }
        Some(grids)
    }

    /// The one puzzle that these choices of rows allow.
    fn place(&self, choices: &[&[Row]]) -> Outcome {
        self.check_lengths(choices[0])?;
        let each = |&rows| self.lefts.clone().map(move |left| self.entry(rows, left));
        let mut entries = choices.iter().flat_map(each).collect::<Result<Vec<_>, _>>()?;
        if entries.len() > 1 {
            entries.retain(|entry| entry.puzzle.clash().is_none());
        }
        let only = entries.pop().filter(|_| entries.is_empty());
        only.ok_or(Fault::Margins.at(choices[0][0].line))
    }

    /// Whether these rows are a puzzle whose givens do not clash.
    pub(super) fn is_sound(&self, rows: &[Row]) -> bool {
        self.place(&[rows]).is_ok_and(|entry| entry.puzzle.clash().is_none())
    }

    fn check_lengths(&self, rows: &[Row]) -> Result<(), super::Error> {
        let (side, label) = (self.side, usize::from(self.has_labels));
        let columns = self.lefts.start() - label..self.lefts.end() + side;
        for Row { cells, line, .. } in rows {
            let is_outside = |(column, &cell)| cell != EMPTY && !columns.contains(&column);
            let found = if cells.len() != self.length {
                (side + cells.len()).saturating_sub(self.length)
            } else if cells.len() < columns.end
                || self.lefts.is_empty()
                || cells.iter().enumerate().any(is_outside)
            {
                cells.len() - label
            } else {
                continue;
            };
            return Err(Fault::Row { found, expected: side }.at(*line));
        }
        Ok(())
    }

    fn entry(&self, rows: &[Row], left: usize) -> Outcome {
        let side = self.side;
        let across = rows[0].boxes_across.filter(|&across| {
            side.is_multiple_of(across) && rows.iter().all(|row| row.boxes_across == Some(across))
        });
        let drawn = across.and_then(|across| Shape::new(across, side / across).ok());
        let cells: Vec<_> =
            rows.iter().flat_map(|row| &row.cells[left..left + side]).copied().collect();
        let entry = values::entry(&cells, |row| rows[row].line, drawn, self.options)?;
        Ok(Entry { is_grid: true, ..entry })
    }
}
