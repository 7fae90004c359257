//! A tour under construction, at one byte a square.

use backtrail::Watch;

use crate::Square;
use crate::poll::Poller;

const SQUARES_PER_POLL: usize = 1 << 15;

/// The moves as rows down and columns across. Each is undone by the one as far from the other end.
const MOVES: [(isize, isize); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, 2), (-2, 1), (-2, -1), (-1, -2)];

/// For each square, a bit for each of the [`MOVES`] that links it to a neighbour in the tour.
///
/// Links have no direction, so a splice never has to reverse a part of the tour.
pub(super) struct Links {
    columns: usize,
    moves: Vec<u8>,
}

impl Links {
    pub(super) fn new(rows: usize, columns: usize) -> Self {
        Self { columns, moves: vec![0; rows * columns] }
    }

    /// Adds each move of `path` that is missing, and removes each that is there.
    pub(super) fn toggle_path(&mut self, path: impl IntoIterator<Item = Square>) {
        let mut path = path.into_iter();
        let Some(mut from) = path.next() else { return };
        for to in path {
            let step = (0..MOVES.len()).find(|&step| after(from, step) == to);
            let step = step.expect("a path is made of a knight's moves");
            *self.at(from) ^= 1 << step;
            *self.at(to) ^= 1 << reverse(step);
            from = to;
        }
    }

    /// The whole tour from `start`, with `turn` applied to each square. `None` if told to stop.
    pub(super) fn follow(
        mut self,
        start: Square,
        turn: impl Fn(Square) -> Square,
        watch: &Watch<'_>,
    ) -> Option<Vec<Square>> {
        let mut tour = Vec::with_capacity(self.moves.len());
        tour.push(turn(start));
        let (mut square, mut way_back) = (start, 0);
        let mut poller = Poller::start(watch, SQUARES_PER_POLL)?;
        while tour.len() < self.moves.len() {
            poller.spend(1)?;
            let step = (*self.at(square) & !way_back).trailing_zeros() as usize;
            (square, way_back) = (after(square, step), 1 << reverse(step));
            tour.push(turn(square));
        }
        Some(tour)
    }

    fn at(&mut self, square: Square) -> &mut u8 {
        &mut self.moves[square.row * self.columns + square.column]
    }
}

fn after(square: Square, step: usize) -> Square {
    let (down, across) = MOVES[step];
    Square::new(square.row.wrapping_add_signed(down), square.column.wrapping_add_signed(across))
}

fn reverse(step: usize) -> usize {
    MOVES.len() - 1 - step
}
