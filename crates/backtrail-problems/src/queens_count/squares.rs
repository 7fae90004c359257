//! Turns the open squares of a position into words, with a bit for each of a square's diagonals.
//!
//! Two queens in different columns clash exactly when their words share a bit, so the rest of the
//! kernel knows nothing of boards. A diagonal that both halves can reach gets a low bit, the same
//! in both. Each half numbers its other diagonals for itself, and those with no open square get no
//! bit. That is how a board of any size fits in a word, once enough of its queens stand.

use backtrail::Bits;

use super::list::NOTHING;
use super::position::Position;

/// The most empty rows in a half.
pub(super) const MAX_ROWS: usize = 12;

/// Rising diagonals are numbered from 0, and falling ones from here.
const FALLING: usize = 128;

/// The words of a row's squares, among its half's unused columns. A closed one has [`NOTHING`].
pub(super) type Row = [u64; MAX_ROWS.next_power_of_two()];

pub(super) struct Squares {
    halves: [[Row; MAX_ROWS]; 2],
    sizes: [usize; 2],
    /// The number of low bits on which the halves can clash. The higher, the likelier a clash.
    pub shared_bits: u32,
}

/// The open squares of a half.
struct Open {
    /// Each empty row, with its open columns.
    rows: [(usize, u64); MAX_ROWS],
    size: usize,
    columns: u64,
    /// The number of open squares on each diagonal.
    loads: [u8; 2 * FALLING],
}

impl Squares {
    /// The words of a split position with at most `2 * MAX_ROWS` empty rows, unless a half has
    /// more diagonals than a word has bits.
    #[inline(always)]
    pub fn new(position: &Position) -> Option<Self> {
        let open = [Open::new(position, true), Open::new(position, false)];

        // Each shared diagonal is in a low byte, under the number of ways to clash on it.
        let mut shared = [0u16; 65];
        let (n, mut len) = (position.size(), 0);
        for diagonals in [0..2 * n, FALLING + 64 - n..FALLING + 63 + n] {
            for diagonal in diagonals {
                let clashes = open[0].loads[diagonal] * open[1].loads[diagonal];
                *shared.get_mut(len)? = u16::from_le_bytes([diagonal as u8, clashes]);
                len += usize::from(clashes > 0);
            }
        }
        let shared = &mut shared[..len];
        shared.sort_unstable();

        Some(Self {
            halves: [open[0].encode(shared)?, open[1].encode(shared)?],
            sizes: [open[0].size, open[1].size],
            shared_bits: len as u32,
        })
    }

    /// The empty rows of the top half, and those of the bottom half.
    pub fn halves(&self) -> [&[Row]; 2] {
        [0, 1].map(|half| &self.halves[half][..self.sizes[half]])
    }
}

impl Open {
    #[inline(always)]
    fn new(position: &Position, is_top: bool) -> Self {
        let mut open = Self { rows: [(0, 0); _], size: 0, columns: 0, loads: [0; _] };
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

    #[inline(always)]
    fn encode(&self, shared: &[u16]) -> Option<[Row; MAX_ROWS]> {
        let mut bits = [0u64; 2 * FALLING];
        let mut used = 0;
        for &diagonal in shared {
            bits[usize::from(diagonal as u8)] = 1u64.unbounded_shl(used);
            used += 1;
        }
        let mut words = [[NOTHING; _]; MAX_ROWS];
        for (words, &(row, columns)) in words.iter_mut().zip(&self.rows[..self.size]) {
            for (word, column) in words.iter_mut().zip(Bits(self.columns)) {
                if columns >> column & 1 == 1 {
                    *word = 0;
                    for diagonal in diagonals(row, column) {
                        if bits[diagonal] == 0 {
                            bits[diagonal] = 1u64.unbounded_shl(used);
                            used += 1;
                        }
                        *word |= bits[diagonal];
                    }
                }
            }
        }
        (used <= u64::BITS).then_some(words)
    }
}

#[inline(always)]
fn diagonals(row: usize, column: u32) -> [usize; 2] {
    [column as usize + row, FALLING + column as usize + 63 - row]
}
