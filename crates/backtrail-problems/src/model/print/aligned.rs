//! A table in text, with columns as wide as their cells in one solution.

use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

use super::grid::Grid;
use super::spelling::bare;
use crate::model::Model;

const GAP: usize = 2;

pub struct Aligned(Grid);

/// The cells of a table, end to end.
#[derive(Default)]
struct Cells {
    bytes: Vec<u8>,
    /// Where each ends.
    ends: Vec<usize>,
}

impl Aligned {
    pub fn all(model: &Model) -> Vec<Self> {
        Grid::all(model, bare).into_iter().map(Self).collect()
    }

    /// Columns of numbers are aligned on the right.
    pub fn write(&self, positions: &[u64], out: &mut Vec<u8>) {
        let Cells { bytes, ends } = self.cells(positions);
        let text = String::from_utf8_lossy(&bytes);
        let starts = [0].into_iter().chain(ends.iter().copied());
        let cells: Vec<_> = starts.zip(&ends).map(|(start, &end)| &text[start..end]).collect();

        let columns = self.0.heading.len();
        let keys = columns - self.0.spellings.len();
        let mut widths = vec![0; columns];
        let mut are_numbers: Vec<_> = (0..columns).map(|column| column >= keys).collect();
        for (number, row) in cells.chunks(columns).enumerate() {
            for (column, cell) in row.iter().enumerate() {
                widths[column] = widths[column].max(width(cell));
                are_numbers[column] &= number == 0 || is_number(cell);
            }
        }
        for row in cells.chunks(columns) {
            let mut spaces = 0;
            for (column, cell) in row.iter().enumerate() {
                let room = widths[column] - width(cell);
                let before = if are_numbers[column] { room } else { 0 };
                out.extend(repeat_n(b' ', spaces + before));
                out.extend_from_slice(cell.as_bytes());
                spaces = room - before + GAP;
            }
            out.push(b'\n');
        }
    }

    fn cells(&self, positions: &[u64]) -> Cells {
        let mut cells = Cells::default();
        cells.add(&self.0.heading);
        for row in &self.0.rows {
            cells.add(&row.keys);
            for (&variable, spelling) in row.variables.iter().zip(&self.0.spellings) {
                spelling.write(positions[variable], &mut cells.bytes);
                cells.ends.push(cells.bytes.len());
            }
        }
        cells
    }
}

impl Cells {
    fn add(&mut self, texts: &[String]) {
        for text in texts {
            self.bytes.extend_from_slice(text.as_bytes());
            self.ends.push(self.bytes.len());
        }
    }
}

fn width(cell: &str) -> usize {
    if cell.is_ascii() { cell.len() } else { cell.width() }
}

fn is_number(cell: &str) -> bool {
    cell.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'.'))
}
