//! A knight's path through a few squares, by backtracking.
//!
//! Moves are tried in Warnsdorff's order: first to the square with the fewest ways on. A square
//! that the knight passes by, and leaves with one way in, can only be the path's end. There is one
//! end, so a second such square refutes the move.
//!
//! An early mistake can still take very long to refute. So each attempt has a budget, and the next
//! breaks ties differently. The budget grows without bound, which keeps the search exhaustive.

use std::ops::Range;

use backtrail::Watch;
use fastrand::Rng;
use smallvec::SmallVec;

use crate::Square;

/// Any constant will do: it makes the ties fall the same way on every run.
const TIE_SEED: u64 = 1823;

/// The squares where these rows and columns cross.
pub(super) fn rectangle(rows: Range<usize>, columns: Range<usize>) -> Vec<Square> {
    rows.flat_map(|row| columns.clone().map(move |column| Square::new(row, column))).collect()
}

/// Whether a square has the colour of the top left corner.
pub(super) fn is_light(square: Square) -> bool {
    (square.row + square.column).is_multiple_of(2)
}

/// A path through all of `squares`, from `start` to one that `can_end` it.
///
/// `None` if told to stop, and `Some(None)` if there is no such path.
pub(super) fn path(
    squares: &[Square],
    start: Square,
    can_end: impl Fn(Square) -> bool,
    watch: &Watch<'_>,
) -> Option<Option<Vec<Square>>> {
    let ends_light = is_light(start) != squares.len().is_multiple_of(2);
    let mut walk = Walk::new(squares, |end| is_light(end) == ends_light && can_end(end));
    let start = squares.iter().position(|&square| square == start).expect("it is among them");
    let end = walk.only_end();
    let mut budget = 2 * squares.len();
    while !watch.should_stop() {
        walk.budget = budget;
        if walk.finishes_from(start, end) {
            return Some(Some(walk.path.iter().map(|&square| squares[square]).collect()));
        }
        if walk.budget > 0 {
            return Some(None);
        }
        budget += budget.div_ceil(16);
    }
    None
}

/// A path so far. Squares are known by their index.
struct Walk {
    neighbours: Vec<SmallVec<[usize; 8]>>,
    can_end: Vec<bool>,
    path: Vec<usize>,
    is_visited: Vec<bool>,
    /// How many neighbours of each square are not visited.
    ways_on: Vec<usize>,
    /// How many more moves this attempt may try.
    budget: usize,
    ties: Rng,
}

impl Walk {
    fn new(squares: &[Square], can_end: impl Fn(Square) -> bool) -> Self {
        let is_move =
            |a: Square, b: Square| a.row.abs_diff(b.row) * a.column.abs_diff(b.column) == 2;
        let around = |&from| (0..squares.len()).filter(|&to| is_move(from, squares[to])).collect();
        let neighbours: Vec<_> = squares.iter().map(around).collect();
        Self {
            ways_on: neighbours.iter().map(SmallVec::len).collect(),
            neighbours,
            can_end: squares.iter().copied().map(can_end).collect(),
            path: Vec::new(),
            is_visited: vec![false; squares.len()],
            budget: 0,
            ties: Rng::with_seed(TIE_SEED),
        }
    }

    fn only_end(&self) -> Option<usize> {
        let mut ends = (0..self.can_end.len()).filter(|&square| self.can_end[square]);
        ends.next().filter(|_| ends.next().is_none())
    }

    /// Moves to `square` and completes the path, or else leaves the path as it was.
    /// `end` is its last square, if that is settled.
    fn finishes_from(&mut self, square: usize, end: Option<usize>) -> bool {
        if self.budget == 0 {
            return false;
        }
        self.budget -= 1;
        self.enter(square);
        let is_finished = match self.path.len() == self.neighbours.len() {
            true => self.can_end[square],
            false => end != Some(square) && self.finishes_after(square, end),
        };
        if !is_finished {
            self.leave(square);
        }
        is_finished
    }

    fn finishes_after(&mut self, square: usize, end: Option<usize>) -> bool {
        let mut choices = self.neighbours[square].clone();
        choices.retain(|next| !self.is_visited[*next]);
        // Not `Rng::shuffle`, whose draws depend on the width of a pointer.
        choices.sort_by_cached_key(|&next| (self.ways_on[next], self.ties.u32(..)));
        choices.iter().any(|&next| {
            let mut end = end;
            let mut passed_by = choices.iter().filter(|&&other| other != next);
            let strands_none = passed_by.all(|&other| match self.ways_on[other] {
                0 => false,
                1 => self.can_end[other] && *end.get_or_insert(other) == other,
                _ => true,
            });
            strands_none && self.finishes_from(next, end)
        })
    }

    fn enter(&mut self, square: usize) {
        self.path.push(square);
        self.is_visited[square] = true;
        for &neighbour in &self.neighbours[square] {
            self.ways_on[neighbour] -= 1;
        }
    }

    fn leave(&mut self, square: usize) {
        self.path.pop();
        self.is_visited[square] = false;
        for &neighbour in &self.neighbours[square] {
            self.ways_on[neighbour] += 1;
        }
    }
}
