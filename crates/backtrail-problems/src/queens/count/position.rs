//! A board part-way down the tree: the order of its rows, and where a queen may go next.

use std::sync::Arc;

use super::parts::{self, Holder};
use super::subsets::Subsets;
use super::symmetry;

/// What never changes during a search.
#[derive(Debug)]
struct Plan {
    allowed: Vec<u64>,
    /// The rows in the order they are filled: the leading ones, which come before the split, then
    /// the two halves by turns, from the edges inward.
    order: Vec<usize>,
    leading: usize,
    /// The rows of the top half, as a set.
    top_rows: u64,
    /// Whether every square is allowed, so that the solutions have the board's symmetries.
    is_free: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Position {
    plan: Arc<Plan>,
    /// The columns of the top half, once they are chosen.
    pub top_columns: Option<u64>,
    /// The number of diagonals that are decided below the split.
    pub part_levels: usize,
    /// Those decided so far.
    pub decided: Vec<(usize, Holder)>,
    /// The column of each queen, in the plan's order.
    queens: Vec<u32>,
    columns: u64,
    /// Bit `column + 63 - row` for each queen.
    falling: u128,
    /// Bit `column + row` for each queen.
    rising: u128,
}

impl Plan {
    fn new(allowed: Vec<u64>) -> Self {
        let n = allowed.len();
        let is_free = allowed.iter().all(|columns| columns.count_ones() as usize == n);
        let leads =
            |&row: &usize| if is_free { 2 * row + 1 == n } else { allowed[row].count_ones() == 1 };
        let (mut order, rest): (Vec<_>, Vec<_>) = (0..n).partition(leads);
        let leading = order.len();
        let (top, bottom) = rest.split_at(rest.len().div_ceil(2));
        for (i, &row) in top.iter().enumerate() {
            order.push(row);
            order.extend(bottom.iter().nth_back(i));
        }
        let top_rows = top.iter().fold(0, |rows, row| rows | 1 << row);
        Self { allowed, order, leading, top_rows, is_free }
    }
}

impl Position {
    /// The root, unless the board is too large for a row to fit a word.
    pub fn new(allowed: &[u64]) -> Option<Self> {
        let spare = 64usize.checked_sub(allowed.len())?;
        let plan = Arc::new(Plan::new(allowed.iter().map(|row| row << spare >> spare).collect()));
        Some(Self {
            plan,
            top_columns: None,
            part_levels: 0,
            decided: vec![],
            queens: vec![],
            columns: 0,
            falling: 0,
            rising: 0,
        })
    }

    pub fn size(&self) -> usize {
        self.plan.order.len()
    }

    pub fn is_free(&self) -> bool {
        self.plan.is_free
    }

    /// The number of rows that are filled before the split.
    pub fn leading_rows(&self) -> usize {
        self.plan.leading
    }

    pub fn is_top(&self, row: usize) -> bool {
        self.plan.top_rows >> row & 1 == 1
    }

    /// The rows still to be filled, in order.
    pub fn empty_rows(&self) -> &[usize] {
        &self.plan.order[self.queens.len()..]
    }

    pub fn next_row(&self) -> Option<usize> {
        self.empty_rows().first().copied()
    }

    /// The row and column of each queen, in the order they were placed.
    pub fn queens(&self) -> impl Iterator<Item = (usize, usize)> {
        self.plan.order.iter().zip(&self.queens).map(|(&row, &column)| (row, column as usize))
    }

    /// The column of the middle row's queen, on a free board of odd size.
    pub fn middle_queen(&self) -> Option<usize> {
        let is_leading = self.plan.is_free && self.plan.leading == 1;
        self.queens.first().filter(|_| is_leading).map(|&column| column as usize)
    }

    /// The columns in which the queen of an empty row may stand.
    #[inline]
    pub fn open_columns(&self, row: usize) -> u64 {
        let attacked = self.columns | (self.falling >> (63 - row) | self.rising >> row) as u64;
        let half = match self.top_columns {
            None => u64::MAX,
            Some(top) if self.is_top(row) => top,
            Some(top) => !top,
        };
        let banned = symmetry::banned(self, row) | parts::banned(self, row);
        self.plan.allowed[row] & half & !attacked & !banned
    }

    /// Whether the next choice is that of the top half's columns.
    pub fn must_split(&self) -> bool {
        self.top_columns.is_none() && self.queens.len() == self.plan.leading
    }

    /// The sets of columns that the top half might use. A column that only one half can reach is
    /// not a choice, and there is none at all if a row or a column has no open square.
    pub fn splits(&self) -> Subsets {
        let (mut top, mut bottom) = (0, 0);
        for &row in self.empty_rows() {
            match self.open_columns(row) {
                0 => return Subsets::default(),
                open if self.is_top(row) => top |= open,
                open => bottom |= open,
            }
        }
        if ((top | bottom).count_ones() as usize) < self.empty_rows().len() {
            return Subsets::default();
        }
        Subsets::new(top & !bottom, top & bottom, self.plan.top_rows.count_ones())
    }

    /// Puts a queen in the next row.
    pub fn place(&mut self, column: u32) {
        self.toggle(column);
        self.queens.push(column);
    }

    /// Takes back the last queen.
    pub fn lift(&mut self) {
        let column = self.queens.pop().expect("a queen was placed");
        self.toggle(column);
    }

    fn toggle(&mut self, column: u32) {
        let row = self.plan.order[self.queens.len()] as u32;
        self.columns ^= 1 << column;
        self.falling ^= 1 << (column + 63 - row);
        self.rising ^= 1 << (column + row);
    }
}
