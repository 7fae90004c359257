//! The end of a tour on a board whose sets of squares fit in a word.

use super::board::{Board, DOWNWARD_MOVES};

#[derive(Debug)]
pub(super) struct Bitboard {
    neighbours: [u64; 64],
    /// For each downward move, what it adds to a square's number and the squares that allow it.
    moves: [(u32, u64); 4],
}

/// A knight, and the squares that it has yet to visit.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub head: u32,
    pub unvisited: u64,
    /// The number of unvisited neighbours of every square, one word for each binary digit.
    exits: [u64; 4],
}

impl Bitboard {
    pub const MAX_SQUARES: usize = 64;

    pub fn new(board: &Board) -> Self {
        let mut neighbours = [0; 64];
        for square in board.numbers() {
            neighbours[usize::from(square)] = set_of(board.neighbours(square).iter().copied());
        }
        let moves = DOWNWARD_MOVES.map(|step| {
            let pairs =
                || board.numbers().filter_map(|from| Some((from, board.after(from, step)?)));
            let shift = pairs().next().map_or(0, |(from, to)| to - from);
            (shift.into(), set_of(pairs().map(|(from, _)| from)))
        });
        Self { neighbours, moves }
    }

    pub fn position(&self, head: u32, unvisited: u64) -> Position {
        let mut exits = [0; 4];
        for mut carry in self.reached_from(unvisited) {
            for digit in &mut exits {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
        }
        Position { head, unvisited, exits }
    }

    #[inline]
    pub fn neighbours(&self, square: u32) -> u64 {
        self.neighbours[square as usize % 64]
    }

    #[inline]
    pub fn after(&self, position: &Position, square: u32) -> Position {
        let (mut exits, mut borrow) = (position.exits, self.neighbours(square));
        for digit in &mut exits {
            (*digit, borrow) = (*digit ^ borrow, !*digit & borrow);
        }
        Position { head: square, unvisited: position.unvisited ^ 1 << square, exits }
    }

    /// The next squares from which a path might visit all the rest, and stop on one of `ends`.
    #[inline]
    pub fn next_squares(&self, position: &Position, ends: u64) -> u64 {
        let Position { head, unvisited, exits: [ones, twos, fours, eights] } = *position;
        let (reachable, ends) = (self.neighbours(head) & unvisited, ends & unvisited);
        if !is_several(unvisited) {
            return reachable & ends;
        }
        // A square with one exit comes next or last, and one with none can do neither.
        let cornered = unvisited & !(twos | fours | eights);
        let last = cornered & !reachable;
        let ends = ends & any_if_empty(last);
        let next = cornered & !ends;
        let faults = cornered & !ones | without_lowest(last) | without_lowest(next);
        let only_end = if is_several(ends) { 0 } else { ends };
        let squares = reachable & !only_end & any_if_empty(next);
        if (faults == 0) & (ends != 0) { squares } else { 0 }
    }

    /// Whether some square has more neighbours that depend on it than a path has room for.
    #[inline]
    pub fn is_overloaded(&self, position: &Position, ends: u64) -> bool {
        let Position { head, unvisited, exits: [ones, twos, fours, eights] } = *position;
        let (near, few) = (self.neighbours(head), unvisited & !(fours | eights));
        let end = ends & unvisited & any_if_empty(few & !twos & !near);
        if is_several(end) {
            return false;
        }
        // These squares need every link that they have left.
        let tight = few & (!twos | !ones & !near & !end);
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for reached in self.reached_from(tight) {
            thrice |= twice & reached;
            twice |= once & reached;
            once |= reached;
        }
        unvisited & thrice | end & twice != 0
    }

    /// Where each of the eight moves takes the squares of `set`.
    #[inline]
    fn reached_from(&self, set: u64) -> impl Iterator<Item = u64> {
        let both_ways =
            move |(shift, from): (u32, u64)| [(set & from) << shift, set >> shift & from];
        self.moves.into_iter().flat_map(both_ways)
    }
}

impl Position {
    #[inline]
    pub fn exits(&self, square: u32) -> u64 {
        self.exits.iter().rfold(0, |number, digit| 2 * number + (digit >> square & 1))
    }
}

pub(super) fn set_of(squares: impl Iterator<Item = u16>) -> u64 {
    squares.fold(0, |set, square| set | 1 << square)
}

#[inline]
pub(super) fn is_several(set: u64) -> bool {
    without_lowest(set) != 0
}

#[inline]
fn without_lowest(set: u64) -> u64 {
    set & set.wrapping_sub(1)
}

#[inline]
fn any_if_empty(set: u64) -> u64 {
    if set == 0 { u64::MAX } else { set }
}
