//! The knight's moves on a board whose squares are numbered in reading order.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::Square;
use crate::knight::Tours;

/// Some squares, by number. A knight reaches at most eight.
pub(super) type Squares = SmallVec<[u16; 8]>;

/// The moves to squares with higher numbers, as rows down and columns across. The other four are
/// their reverses.
pub(super) const DOWNWARD_MOVES: [(usize, isize); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];

#[derive(Debug)]
pub(super) struct Board {
    pub columns: usize,
    neighbours: Vec<Squares>,
    ranks: Vec<u16>,
}

impl Board {
    /// The squares of `tours`, or none of them if `is_empty`.
    pub fn new(tours: &Tours, is_empty: bool) -> Self {
        let (rows, columns) = if is_empty { (0, 0) } else { (tours.rows, tours.columns) };
        let distance = |number| tours.remoteness(Square::new(number / columns, number % columns));
        let mut order = Vec::from_iter(0..rows * columns);
        order.sort_by_key(|&number| Reverse(distance(number)));
        let mut ranks = vec![0; order.len()];
        for (rank, &number) in order.iter().enumerate() {
            ranks[number] = rank as u16;
        }

        let mut board = Self { columns, neighbours: vec![Squares::new(); ranks.len()], ranks };
        for from in board.numbers() {
            for to in DOWNWARD_MOVES.map(|step| board.after(from, step)).into_iter().flatten() {
                board.neighbours[usize::from(from)].push(to);
                board.neighbours[usize::from(to)].push(from);
            }
        }
        board
    }

    /// A square's place in the order that settles ties.
    #[inline]
    pub fn rank(&self, number: u16) -> u16 {
        self.ranks[usize::from(number)]
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.neighbours.len()
    }

    pub fn numbers(&self) -> impl Iterator<Item = u16> + use<> {
        0..self.size() as u16
    }

    pub fn number(&self, square: Square) -> u16 {
        (square.row * self.columns + square.column) as u16
    }

    #[inline]
    pub fn square(&self, number: u16) -> Square {
        Square::new(usize::from(number) / self.columns, usize::from(number) % self.columns)
    }

    #[inline]
    pub fn colour(&self, number: u16) -> usize {
        let Square { row, column } = self.square(number);
        (row + column) % 2
    }

    #[inline]
    pub fn neighbours(&self, number: u16) -> &[u16] {
        &self.neighbours[usize::from(number)]
    }

    /// Where a downward move leads, if it stays on the board.
    pub fn after(&self, from: u16, (down, across): (usize, isize)) -> Option<u16> {
        let Square { row, column } = self.square(from);
        let column = column.checked_add_signed(across).filter(|&column| column < self.columns)?;
        let to = (row + down) * self.columns + column;
        (to < self.size()).then_some(to as u16)
    }
}
