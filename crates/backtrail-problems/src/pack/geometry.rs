//! Cells, and the ways to turn them.

/// A layer, a row and a column.
pub(super) type Cell = [i32; 3];

/// Which pieces may also be placed as their mirror images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flips {
    /// As with real pieces: a flat one may be turned over, and a solid one is only rotated.
    #[default]
    Flat,
    /// Solid pieces may be mirrored too.
    All,
    /// On a board of one layer, pieces stay face up. In a solid board, they turn as for `Flat`.
    Never,
}

/// A rotation or reflection of space that keeps the grid.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    axes: [usize; 3],
    signs: [i32; 3],
    is_reflection: bool,
}

impl Motion {
    /// All 48, starting with the one that moves nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        // Even and odd orders alternate.
        let orders = [[0, 1, 2], [0, 2, 1], [1, 2, 0], [1, 0, 2], [2, 0, 1], [2, 1, 0]];
        (0..48_usize).map(move |number| {
            let (order, reversed) = (number / 8, number % 8);
            let signs = [0, 1, 2].map(|axis| if reversed >> axis & 1 == 1 { -1 } else { 1 });
            let is_reflection = (order + reversed.count_ones() as usize) % 2 == 1;
            Self { axes: orders[order], signs, is_reflection }
        })
    }

    fn is_allowed(self, flips: Flips, is_board_flat: bool) -> bool {
        match flips {
            Flips::All => true,
            Flips::Never if is_board_flat => {
                !self.is_reflection && self.axes[0] == 0 && self.signs[0] == 1
            }
            _ => !self.is_reflection,
        }
    }

    /// The image of each cell, shifted so that the least layer, row and column are 0.
    pub fn apply(self, cells: &[Cell]) -> Vec<Cell> {
        let turn = |cell: &Cell| [0, 1, 2].map(|axis| self.signs[axis] * cell[self.axes[axis]]);
        at_origin(&cells.iter().map(turn).collect::<Vec<_>>())
    }
}

/// The cells, shifted so that the least layer, row and column are 0.
pub(super) fn at_origin(cells: &[Cell]) -> Vec<Cell> {
    let least = [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
    cells.iter().map(|cell| [0, 1, 2].map(|axis| cell[axis] - least[axis])).collect()
}

/// The different ways that a piece may lie, each with its cells in order.
pub(super) fn orientations(piece: &[Cell], flips: Flips, is_board_flat: bool) -> Vec<Vec<Cell>> {
    let motions = Motion::all().filter(|motion| motion.is_allowed(flips, is_board_flat));
    let mut shapes: Vec<_> = motions.map(|motion| motion.apply(piece)).collect();
    shapes.iter_mut().for_each(|shape| shape.sort_unstable());
    shapes.sort_unstable();
    shapes.dedup();
    shapes
}
