//! Turns the open squares of a position into words, a bit for each diagonal that matters.
//!
//! Two queens clash exactly when their words share a bit, so the rest of the kernel knows nothing
//! of boards. A diagonal with a single open square gets no bit. One that both halves can reach
//! gets a low bit, the same in both; the others get high bits, which each half numbers for itself.
//! That is how a board of any size fits in a word, once enough of its queens stand.

use backtrail::Bits;

use super::list::WORD_BITS;
use super::position::Position;

/// The most empty rows in a half.
pub(super) const MAX_ROWS: usize = 12;

/// Marks a square on which no queen may stand.
pub(super) const CLOSED: u64 = u64::MAX;

/// Rising diagonals are numbered from 0, and falling ones from here.
const FALLING: usize = 128;

/// The word of each square of a half, among its empty rows and its unused columns.
pub(super) struct Half {
    pub size: usize,
    pub words: [[u64; MAX_ROWS]; MAX_ROWS],
}

pub(super) struct Squares {
    pub halves: [Half; 2],
    /// The number of low bits on which the halves can clash. The higher, the likelier a clash.
    pub shared_bits: u32,
}

/// The empty rows of a half, and their open columns.
#[derive(Default)]
struct Rows {
    len: usize,
    rows: [(usize, u64); MAX_ROWS],
    columns: u64,
}

impl Squares {
    /// The words of a split position, unless a half has more than `max_rows` empty rows or needs
    /// more bits than a word has.
    #[inline(always)]
    pub fn new(position: &Position, max_rows: usize) -> Option<Self> {
        if position.empty_rows().len() > 2 * max_rows {
            return None;
        }
        let mut halves = [Rows::default(), Rows::default()];
        for &row in position.empty_rows() {
            let half = &mut halves[usize::from(position.is_top(row))];
            let open = position.open_columns(row);
            half.rows[half.len] = (row, open);
            half.len += 1;
            half.columns |= open;
        }
        let loads = [halves[0].loads(), halves[1].loads()];

        let mut shared = [0u16; WORD_BITS as usize];
        let mut shared_bits = 0;
        let n = position.size();
        for diagonal in (0..2 * n).chain(FALLING + 64 - n..FALLING + 63 + n) {
            let clashes = loads[0][diagonal] * loads[1][diagonal];
            *shared.get_mut(shared_bits)? = u16::from(clashes) << 8 | diagonal as u16;
            shared_bits += usize::from(clashes > 0);
        }
        let shared = &mut shared[..shared_bits];
        shared.sort_unstable();

        let halves = [halves[0].encode(&loads[0], shared)?, halves[1].encode(&loads[1], shared)?];
        Some(Self { halves, shared_bits: shared_bits as u32 })
    }
}

impl Rows {
    /// The number of open squares on each diagonal.
    #[inline(always)]
    fn loads(&self) -> [u8; 256] {
        let mut loads = [0; 256];
        for &(row, open) in &self.rows[..self.len] {
            for column in Bits(open) {
                for diagonal in diagonals(row, column) {
                    loads[diagonal] += 1;
                }
            }
        }
        loads
    }

    #[inline(always)]
    fn encode(&self, loads: &[u8; 256], shared: &[u16]) -> Option<Half> {
        let mut bits = [0u64; 256];
        for (bit, &diagonal) in shared.iter().enumerate() {
            bits[usize::from(diagonal as u8)] = 1 << bit;
        }
        let mut used = shared.len() as u32;
        let mut words = [[CLOSED; MAX_ROWS]; MAX_ROWS];
        for (words, &(row, open)) in words.iter_mut().zip(&self.rows[..self.len]) {
            for (word, column) in words.iter_mut().zip(Bits(self.columns)) {
                if open >> column & 1 == 0 {
                    continue;
                }
                *word = 0;
                for diagonal in diagonals(row, column) {
                    if bits[diagonal] == 0 && loads[diagonal] > 1 {
                        bits[diagonal] = 1u64.unbounded_shl(used);
                        used += 1;
                    }
                    *word |= bits[diagonal];
                }
            }
        }
        (used <= WORD_BITS).then_some(Half { size: self.len, words })
    }
}

#[inline(always)]
fn diagonals(row: usize, column: u32) -> [usize; 2] {
    [column as usize + row, FALLING + column as usize + 63 - row]
}
