//! Where a board is cut into blocks.

use std::ops::Range;

use crate::Square;

/// The rows or the columns of a board, divided into the seed's and equal blocks on either side.
pub(super) struct Cut {
    lines: usize,
    seed: Range<usize>,
    depth: usize,
}

/// The rows or the columns of one block, counted away from the seed.
#[derive(Clone, Copy)]
pub(super) struct Block {
    first: usize,
    direction: isize,
    pub(super) depth: usize,
}

impl Cut {
    /// Cuts the rows and the columns of a board that is no taller than it is long.
    pub(super) fn board(rows: usize, columns: usize, start: Square) -> (Self, Self) {
        // The shallowest blocks that have detours, and the shortest seeds that always have tours.
        // On an odd board the depth is even, so the seed's corners have the colour of the board's.
        let (depth, least_seed) = match rows {
            3 => (4, 10),
            4 => (3, 6),
            _ => (6, 6),
        };
        let around = |lines, line| Self::around(lines, line, depth, least_seed);
        (around(rows, start.row), around(columns, start.column))
    }

    /// Takes off as many blocks as leave the seed its least size, and `line` clear of them.
    fn around(lines: usize, line: usize, depth: usize, least_seed: usize) -> Self {
        let most = lines.saturating_sub(least_seed) / depth;
        let before = (line.saturating_sub(1) / depth).min(most);
        let after = ((lines - line).saturating_sub(2) / depth).min(most - before);
        Self { lines, seed: before * depth..lines - after * depth, depth }
    }

    pub(super) fn seed(&self) -> Range<usize> {
        self.seed.clone()
    }

    /// Whether the seed has all the lines.
    pub(super) fn is_whole(&self) -> bool {
        self.seed.len() == self.lines
    }

    /// Whether a line of the seed is its first or its last.
    pub(super) fn is_rim(&self, line: usize) -> bool {
        line == self.seed.start || line + 1 == self.seed.end
    }

    /// Whether a line of the seed has a block next to it.
    pub(super) fn faces_block(&self, line: usize) -> bool {
        self.is_rim(line) && line != 0 && line + 1 != self.lines
    }

    /// The blocks on each side, from the seed outwards.
    pub(super) fn blocks(&self) -> impl Iterator<Item = Block> {
        let depth = self.depth;
        let heading = |direction| move |first| Block { first, direction, depth };
        let before = (0..self.seed.start).rev().step_by(depth).map(heading(-1));
        let after = (self.seed.end..self.lines).step_by(depth).map(heading(1));
        before.chain(after)
    }
}

impl Block {
    /// The line so many steps into the block. Negative steps lead back towards the seed.
    pub(super) fn line(self, steps: isize) -> usize {
        self.first.wrapping_add_signed(steps * self.direction)
    }

    pub(super) fn lines(self) -> Range<usize> {
        let lowest = self.first.min(self.line(self.depth as isize - 1));
        lowest..lowest + self.depth
    }
}
