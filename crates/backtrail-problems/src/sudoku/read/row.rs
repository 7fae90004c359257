//! A line that is, or may be, a row of a grid.

use super::Options;
use super::cells::{self, EMPTY, is_letter};

pub(super) struct Row {
    pub(super) cells: Vec<u8>,
    pub(super) line: usize,
    /// The number of other lines between it and the row above.
    pub(super) gap: usize,
    /// It could as well be a count, a serial number, a time or a date.
    pub(super) may_be_title: bool,
    /// The number of equal parts that bars cut it into, or 1.
    pub(super) boxes: usize,
}

impl Row {
    pub(super) fn new(text: &str, cells: Vec<u8>, line: usize) -> Self {
        let words: Vec<_> = cells::words(text).collect();
        let is_number =
            matches!(words[..], [word] if cells[0] != b'0' && word.parse::<u32>().is_ok());
        let is_time_or_date = words.len() <= 3
            && words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
            && text.contains([':', '/']);
        let is_short = cells.len() < 9 && !cells.contains(&EMPTY);
        let may_be_title = cells.len() < 4
            || is_short
                && (is_number || is_time_or_date || cells.iter().any(|&cell| is_letter(cell)));
        let parts = text.split('|').map(|part| cells::words(part).count());
        let parts: Vec<_> = parts.filter(|&words| words > 0).collect();
        let boxes =
            if parts.iter().all(|&words| words == parts[0]) { parts.len().max(1) } else { 1 };
        Self { cells, line, gap: 0, may_be_title, boxes }
    }

    #[inline]
    pub(super) fn is_filler(&self) -> bool {
        cells::are_filler(&self.cells)
    }

    /// Whether it could name the columns.
    pub(super) fn counts_up(&self) -> bool {
        let cells: Vec<_> = self.cells.iter().copied().filter(|&cell| cell != EMPTY).collect();
        cells.len() >= 4 && cells::count_up(&cells)
    }

    /// Whether it could be a whole 4 × 4 puzzle.
    pub(super) fn may_be_puzzle(&self, options: Options) -> bool {
        let is_plain = self.cells.len() == 16 && self.boxes == 1 && !self.is_filler();
        is_plain && self.cells.iter().all(|&cell| options.allows(cell, 4))
    }
}
