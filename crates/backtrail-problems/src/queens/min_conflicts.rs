//! A local search: put a waiting queen where it attacks the fewest others, and evict those.
//!
//! A step takes constant time on a roomy board. Only an empty column can hold a square that evicts
//! nobody, and failing that, a square that evicts one queen turns up within a few tries.

use fastrand::Rng;

use super::Board;
use super::bans::Bans;
use crate::Square;

/// What a line holds when it is not the row of a movable queen.
const EMPTY: u32 = u32::MAX;
const FIXED: u32 = u32::MAX - 1;

/// How many empty columns a queen tries before it evicts another.
const TRIES: usize = 64;

/// A board on which no two queens attack each other, and the rows that still lack one.
pub(super) struct MinConflicts {
    size: usize,
    bans: Bans,
    /// Who is on each column, then on each rising diagonal, then on each falling one.
    occupants: Vec<u32>,
    /// The column where each row's queen is, or last was.
    columns: Vec<u32>,
    waiting_rows: Vec<u32>,
    empty_columns: Vec<u32>,
    /// Where each empty column is in `empty_columns`.
    slots: Vec<u32>,
    random: Rng,
}

impl MinConflicts {
    /// Starts from the fixed queens, which must not attack each other.
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let indexes = || (0..size as u32).collect();
        let mut search = Self {
            size,
            bans: Bans::new(board.banned()),
            occupants: vec![EMPTY; 5 * size],
            columns: vec![EMPTY; size],
            waiting_rows: indexes(),
            empty_columns: indexes(),
            slots: indexes(),
            random: Rng::with_seed(0),
        };
        board.fixed().for_each(|Square { row, column }| search.put(row, column, FIXED));
        search.waiting_rows.retain(|&row| search.columns[row as usize] == EMPTY);
        search
    }

    /// Searches on, until it has tried about `budget` more squares. Returns any solution found.
    pub fn run(&mut self, budget: usize) -> Option<Vec<usize>> {
        let mut work = 0;
        while let Some(row) = self.next_row() {
            let found = self.safe_column(row, &mut work);
            match found.or_else(|| self.cheapest_column(row, &mut work)) {
                Some(column) => self.take(row, column),
                None => self.waiting_rows.push(row as u32),
            }
            if work >= budget {
                return None;
            }
        }
        Some(self.columns.iter().map(|&column| column as usize).collect())
    }

    /// Random, so that two queens cannot keep the others waiting by evicting each other.
    fn next_row(&mut self) -> Option<usize> {
        let waiting = self.waiting_rows.len() as u32;
        let slot = (waiting > 0).then(|| self.random.u32(..waiting))?;
        Some(self.waiting_rows.swap_remove(slot as usize) as usize)
    }

    fn safe_column(&mut self, row: usize, work: &mut usize) -> Option<usize> {
        let start = self.random.u32(..self.empty_columns.len() as u32) as usize;
        let (before, after) = self.empty_columns.split_at(start);
        after.iter().chain(before).take(TRIES).map(|&column| column as usize).find(|&column| {
            *work += 1;
            let [_, rising, falling] = self.lines(row, column);
            self.occupants[rising] == EMPTY
                && self.occupants[falling] == EMPTY
                && !self.bans.contains(row, column)
        })
    }

    fn cheapest_column(&mut self, row: usize, work: &mut usize) -> Option<usize> {
        // Going straight back mostly wastes a step, and now and then it must be ruled out.
        let return_cost = if self.random.u32(..8) == 0 { 8 } else { 1 };
        let start = self.random.u32(..self.size as u32) as usize;
        let (mut cheapest, mut least) = (None, usize::MAX);
        for column in (start..self.size).chain(0..start) {
            *work += 1;
            let attackers = self.lines(row, column).map(|line| self.occupants[line]);
            let cost = 2 * attackers.iter().filter(|&&attacker| attacker != EMPTY).count()
                + if column == self.columns[row] as usize { return_cost } else { 0 };
            if cost < least && !attackers.contains(&FIXED) && !self.bans.contains(row, column) {
                (cheapest, least) = (Some(column), cost);
                if cost <= 2 {
                    break;
                }
            }
        }
        cheapest
    }

    fn take(&mut self, row: usize, column: usize) {
        for line in self.lines(row, column) {
            if self.occupants[line] != EMPTY {
                self.evict(self.occupants[line] as usize);
            }
        }
        self.put(row, column, row as u32);
    }

    fn put(&mut self, row: usize, column: usize, occupant: u32) {
        self.mark(row, column, occupant);
        self.columns[row] = column as u32;
        let slot = self.slots[column];
        self.empty_columns.swap_remove(slot as usize);
        if let Some(&moved) = self.empty_columns.get(slot as usize) {
            self.slots[moved as usize] = slot;
        }
    }

    fn evict(&mut self, row: usize) {
        let column = self.columns[row] as usize;
        self.mark(row, column, EMPTY);
        self.slots[column] = self.empty_columns.len() as u32;
        self.empty_columns.push(column as u32);
        self.waiting_rows.push(row as u32);
    }

    fn mark(&mut self, row: usize, column: usize, occupant: u32) {
        for line in self.lines(row, column) {
            self.occupants[line] = occupant;
        }
    }

    /// The indexes in `occupants` of the three lines through a square.
    fn lines(&self, row: usize, column: usize) -> [usize; 3] {
        [column, self.size + row + column, 4 * self.size + column - row]
    }
}
