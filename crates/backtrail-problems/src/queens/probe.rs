//! A quick attempt to refute a position whose rows fit in a word each.
//!
//! It is the search of [`Completion`](super::completion::Completion) in one pass a node: the pass
//! that narrows the rows also finds the tightest, and counts to two in every column at once.

use backtrail::Bits;

use super::position::Position;

/// The largest board that can be probed.
const MAX_SIZE: usize = 64;

#[derive(Clone, Copy, Default)]
struct Row {
    index: u32,
    open: u64,
}

/// Whether the position is proved to have no solution before `work` reaches `budget`.
pub(super) fn refutes(position: &Position, work: &mut usize, budget: usize) -> bool {
    if position.size() > MAX_SIZE {
        return false;
    }
    let mut rows: Vec<Row> = position
        .empty_rows()
        .map(|line| Row { index: line.index() as u32, open: position.open_words(line, 0).sum() })
        .collect();
    // Ties go to the rows in the middle, whose queens attack the most.
    let middle = rows.iter().map(|row| row.index).sum::<u32>() / rows.len().max(1) as u32;
    rows.sort_by_key(|row| row.index.abs_diff(middle));
    let columns = position.empty_columns().map(|line| 1 << line.index()).sum();
    let Some(tightest) = (0..rows.len()).min_by_key(|&row| rows[row].open.count_ones()) else {
        return false;
    };
    let mut space = vec![Row::default(); rows.len() * rows.len() / 2];
    Probe { work, budget }.refutes(&mut rows, tightest, columns, &mut space)
}

struct Probe<'a> {
    work: &'a mut usize,
    budget: usize,
}

impl Probe<'_> {
    /// Whether every open square of `rows[chosen]` fails. The levels below are kept in `space`.
    fn refutes(
        &mut self,
        rows: &mut [Row],
        chosen: usize,
        columns: u64,
        space: &mut [Row],
    ) -> bool {
        rows.swap(chosen, rows.len() - 1);
        let Some((filled, others)) = rows.split_last() else { return false };
        let (narrowed, space) = space.split_at_mut(others.len());
        Bits(filled.open).all(|column| {
            *self.work += others.len();
            if others.is_empty() || *self.work >= self.budget {
                return false;
            }
            let (queen, mut once, mut twice, mut tightest) = (1_u64 << column, 0, 0, u32::MAX);
            for (slot, (new, row)) in (0..).zip(narrowed.iter_mut().zip(others)) {
                let distance = row.index.abs_diff(filled.index);
                let open = row.open & !(queen | queen << distance | queen >> distance);
                *new = Row { open, ..*row };
                twice |= once & open;
                once |= open;
                tightest = tightest.min(open.count_ones() << 8 | slot);
            }
            let (fewest, mut next) = (tightest >> 8, tightest as usize & 0xff);
            if fewest == 0 || once != columns ^ queen {
                return true;
            }
            if let Some(lone) = Bits(once & !twice).next() {
                next = narrowed.iter().position(|row| row.open >> lone & 1 == 1).unwrap_or(next);
                narrowed[next].open &= 1 << lone;
            }
            self.refutes(narrowed, next, once, space)
        })
    }
}
