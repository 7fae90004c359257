//! Turns the open squares of a position into words, with a bit for each of a square's diagonals.
//!
//! Two queens in different columns clash exactly when their words share a bit, so the rest of the
//! kernel knows nothing of boards. A diagonal that both halves can reach gets a low bit, the same
//! in both. Each half numbers its other diagonals for itself, and those with no open square get no
//! bit. That is how a board of any size fits in a word, once enough of its queens stand.
//!
//! Where symmetry keeps the queens of the two long diagonals in different halves, those diagonals
//! are *marks*: they get the highest shared bits, by which the join knows what counts double.

use backtrail::Bits;

use super::parts::{self, FALLING, diagonals, long_diagonals};
use super::position::Position;
use super::symmetry::{long_diagonal_queen, parts_long_diagonals};

/// The most empty rows in a half.
pub(super) const MAX_ROWS: usize = 14;

/// The words of a row's squares, among its half's unused columns. A closed one has every bit.
pub(super) type Row = [u128; MAX_ROWS.next_power_of_two()];

/// The words of a half's empty rows.
pub(super) struct Half {
    rows: [Row; MAX_ROWS],
    size: usize,
    /// Whether a word has more than 64 bits. The shared and the owed ones are never among those.
    pub is_wide: bool,
    /// The bits of the diagonals on which a filling must have a queen.
    pub owed: u64,
}

impl Half {
    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.size]
    }
}

pub(super) struct Squares {
    /// The top half and the bottom half.
    pub halves: [Half; 2],
    pub shared: Shared,
}

/// The low bits, on which the halves can clash. The higher the bit, the likelier a clash.
#[derive(Clone, Copy)]
pub(super) struct Shared {
    pub bits: u32,
    /// How many of the highest are marks. A pair of halves that each have a mark counts double.
    pub marks: u32,
}

/// The open squares of a half.
struct Open {
    /// Each empty row, with its open columns.
    rows: [(usize, u64); MAX_ROWS],
    size: usize,
    columns: u64,
    /// The number of open squares on each diagonal.
    loads: [u8; 2 * FALLING],
    /// The square of a queen that already stands on a marked diagonal.
    marked_queen: Option<(usize, usize)>,
}

impl Squares {
    /// The words of a split position with at most `2 * MAX_ROWS` empty rows, unless it has too
    /// many diagonals.
    #[inline(always)]
    pub fn new(position: &Position) -> Option<Self> {
        let open = [Open::new(position, true), Open::new(position, false)];
        let n = position.size();
        let marks = if parts_long_diagonals(position) { &long_diagonals(n)[..] } else { &[] };

        let mut clashes = open[0].loads;
        clashes.iter_mut().zip(&open[1].loads).for_each(|(ways, load)| *ways *= load);
        marks.iter().for_each(|&diagonal| clashes[diagonal] = u8::MAX);

        // Each shared diagonal is in a low byte, under the number of ways to clash on it.
        let (mut shared, mut len) = ([0u16; 65], 0);
        for diagonals in [0..2 * n, FALLING + 64 - n..FALLING + 63 + n] {
            for diagonal in diagonals {
                *shared.get_mut(len)? = u16::from_le_bytes([diagonal as u8, clashes[diagonal]]);
                len += usize::from(clashes[diagonal] > 0);
            }
        }
        let shared = &mut shared[..len];
        shared.sort_unstable();

        Some(Self {
            halves: [
                open[0].encode(shared, marks, parts::owed(position, true))?,
                open[1].encode(shared, marks, parts::owed(position, false))?,
            ],
            shared: Shared { bits: len as u32, marks: marks.len() as u32 },
        })
    }
}

impl Open {
    #[inline(always)]
    fn new(position: &Position, is_top: bool) -> Self {
        let marked_queen = long_diagonal_queen(position, is_top);
        let mut open = Self { rows: [(0, 0); _], size: 0, columns: 0, loads: [0; _], marked_queen };
        for &row in position.empty_rows() {
            if position.is_top(row) == is_top {
                let columns = position.open_columns(row);
                open.rows[open.size] = (row, columns);
                open.size += 1;
                open.columns |= columns;
            }
        }
        for &(row, columns) in &open.rows[..open.size] {
            for column in Bits(open.columns) {
                for diagonal in diagonals(row, column) {
                    open.loads[diagonal] += (columns >> column & 1) as u8;
                }
            }
        }
        open
    }

    /// Gives the `shared` diagonals the lowest bits, in order, and the others those that follow.
    #[inline(always)]
    fn encode(
        &self,
        shared: &[u16],
        marks: &[usize],
        owed_diagonals: impl Iterator<Item = usize>,
    ) -> Option<Half> {
        let mut bits = [0u128; 2 * FALLING];
        let mut used = 0;
        for &diagonal in shared {
            bits[usize::from(diagonal as u8)] = 1u128.unbounded_shl(used);
            used += 1;
        }
        let mut owed = 0;
        for diagonal in owed_diagonals {
            if bits[diagonal] == 0 {
                bits[diagonal] = 1u64.checked_shl(used)?.into();
                used += 1;
            }
            owed |= bits[diagonal] as u64;
        }
        if let &[rising, falling] = marks {
            // One more bit makes the marked diagonals clash with each other, within this half.
            bits[rising] |= 1u128.unbounded_shl(used);
            bits[falling] |= 1u128.unbounded_shl(used);
            used += 1;
        }
        let mut words = [[u128::MAX; _]; MAX_ROWS];
        for (words, &(row, columns)) in words.iter_mut().zip(&self.rows[..self.size]) {
            for (word, column) in words.iter_mut().zip(Bits(self.columns)) {
                if columns >> column & 1 == 1 {
                    *word = 0;
                    for diagonal in diagonals(row, column) {
                        // A lone square cannot clash, but it keeps one bit, as no word may be zero.
                        let is_needed = diagonal < FALLING || self.loads[diagonal] > 1;
                        if bits[diagonal] == 0 && is_needed {
                            bits[diagonal] = 1u128.unbounded_shl(used);
                            used += 1;
                        }
                        *word |= bits[diagonal];
                    }
                }
            }
        }
        if let Some((row, column)) = self.marked_queen {
            // Every filling has a square of the first row, and so inherits the queen's mark.
            let mark = bits[if row == column { marks[1] } else { marks[0] }];
            words[0].iter_mut().for_each(|word| *word |= mark);
        }
        let half = Half { rows: words, size: self.size, is_wide: used > u64::BITS, owed };
        (used <= u128::BITS).then_some(half)
    }
}
