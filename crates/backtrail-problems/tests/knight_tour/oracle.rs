//! What a tour is, and when there is one, stated without the code under test.

use backtrail_problems::Square;

/// A request for one tour.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub rows: usize,
    pub columns: usize,
    pub start: Option<Square>,
    pub is_closed: bool,
}

fn is_move(from: Square, to: Square) -> bool {
    matches!((from.row.abs_diff(to.row), from.column.abs_diff(to.column)), (1, 2) | (2, 1))
}

impl Case {
    /// Every request on a board: open and closed, from each square and from any.
    pub fn all(rows: usize, columns: usize) -> impl Iterator<Item = Self> {
        let starts = squares(rows, columns).map(Some).chain([None]);
        starts.flat_map(move |start| {
            [false, true].map(|is_closed| Self { rows, columns, start, is_closed })
        })
    }

    pub fn accepts(self, tour: &[Square]) -> bool {
        let mut is_seen = vec![false; self.rows * self.columns];
        tour.len() == is_seen.len()
            && tour.iter().all(|square| {
                square.row < self.rows
                    && square.column < self.columns
                    && !std::mem::replace(
                        &mut is_seen[square.row * self.columns + square.column],
                        true,
                    )
            })
            && tour.windows(2).all(|pair| is_move(pair[0], pair[1]))
            && self.start.is_none_or(|start| start == tour[0])
            && (!self.is_closed || is_move(tour[0], tour[tour.len() - 1]))
    }

    /// Whether there is a tour, by trying every path.
    pub fn has_tour_by_brute_force(self) -> bool {
        let all: Vec<_> = squares(self.rows, self.columns).collect();
        let moves_from = |&from: &Square| {
            (0..all.len()).filter(|&to| is_move(from, all[to])).map(|to| 1 << to).sum()
        };
        let moves: Vec<u32> = all.iter().map(moves_from).collect();
        let everything = (1 << all.len()) - 1;
        (0..all.len()).filter(|&first| self.start.is_none_or(|start| start == all[first])).any(
            |first| {
                let ends = if self.is_closed { moves[first] } else { everything };
                completes(&moves, first, everything ^ 1 << first, ends)
            },
        )
    }

    /// Whether the theorems allow a tour, on a board of more than 24 squares.
    pub fn has_tour_in_theory(self) -> bool {
        let Square { row, column } = self.start.unwrap_or(Square::new(0, 0));
        let (width, line) =
            if self.rows <= self.columns { (self.rows, row) } else { (self.columns, column) };
        match width {
            1 | 2 => false,
            4 => !self.is_closed && (line == 0 || line == 3),
            _ if self.rows * self.columns % 2 == 1 => !self.is_closed && row % 2 == column % 2,
            _ => true,
        }
    }
}

fn squares(rows: usize, columns: usize) -> impl Iterator<Item = Square> {
    (0..rows * columns).map(move |index| Square::new(index / columns, index % columns))
}

fn completes(moves: &[u32], from: usize, unvisited: u32, ends: u32) -> bool {
    let mut choices = moves[from] & unvisited;
    while choices != 0 {
        let next = choices.trailing_zeros() as usize;
        if completes(moves, next, unvisited ^ 1 << next, ends) {
            return true;
        }
        choices &= choices - 1;
    }
    unvisited == 0 && ends >> from & 1 == 1
}
