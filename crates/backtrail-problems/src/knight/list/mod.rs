//! Listing tours, a square at a time.

mod bitboard;
mod board;
mod endings;
mod memo;
mod trie;

pub(super) use endings::Endings;

use std::mem;
use std::sync::Arc;

use backtrail::{Label, Picture, Problem};

use self::board::{Board, Squares};
use super::Tours;
use crate::{Error, Square};

/// The search that lists tours. It tries the squares with the fewest exits first, which is
/// Warnsdorff's order, and turns back when it has stranded a square.
///
/// ```
/// use backtrail::Search;
/// use backtrail_problems::Square;
/// use backtrail_problems::knight::{Listing, Tours};
///
/// let tours = Tours::new(3, 4)?.starting_at(Square::new(0, 0))?;
/// let mut ends = Vec::new();
/// Search::new(Listing::new(&tours)?).visit(|state| ends.extend(state.tour().last())).answer()?;
/// assert_eq!(ends, [Square::new(1, 0), Square::new(2, 3)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Listing {
    tours: Tours,
    board: Arc<Board>,
    /// The squares visited, in order.
    path: Vec<u16>,
    is_visited: Vec<bool>,
    /// How many unvisited squares are a move away from each square.
    exits: Vec<u8>,
    /// The unvisited squares with fewer than two exits. Each can only come next or last.
    cornered: Vec<u16>,
    endings: Endings,
}

impl Listing {
    /// The version of the tree. A saved path means something only in the version that made it.
    pub const VERSION: u32 = 1;

    /// The most squares on a board that has tours to list.
    pub const MAX_SQUARES: usize = u16::MAX as usize;

    /// The search for `tours`. Where a theorem rules them out, it is a single node at any size.
    pub fn new(tours: &Tours) -> Result<Self, Error> {
        let Tours { rows, columns, start, .. } = *tours;
        let board = match tours.obstacle() {
            Some(_) => Board::new(tours, true),
            None if rows * columns <= Self::MAX_SQUARES => Board::new(tours, false),
            None => {
                return Err(Error::new(format!(
                    "the tours of {rows}x{columns} cannot be searched in order: the limit is {} \
                     squares; --any finds one tour of any board",
                    Self::MAX_SQUARES
                )));
            }
        };
        let exits = |square| board.neighbours(square).len() as u8;
        Ok(Self {
            tours: Tours { start: start.or(tours.home()), ..*tours },
            path: Vec::new(),
            is_visited: vec![false; board.size()],
            exits: board.numbers().map(exits).collect(),
            cornered: board.numbers().filter(|&square| exits(square) < 2).collect(),
            board: Arc::new(board),
            endings: Endings::default(),
        })
    }

    /// The squares visited so far, in order.
    pub fn tour(&self) -> impl ExactSizeIterator<Item = Square> + DoubleEndedIterator {
        self.path.iter().map(|&number| self.board.square(number))
    }

    /// The same squares at no cost, each as `row * columns + column`.
    #[inline]
    pub fn path(&self) -> &[u16] {
        &self.path
    }

    #[inline]
    pub(super) fn tours(&self) -> &Tours {
        &self.tours
    }

    fn starts(&self) -> Squares {
        let is_wanted =
            |&square: &u16| self.tours.start.is_none_or(|start| self.board.number(start) == square);
        self.board.numbers().filter(is_wanted).collect()
    }

    fn unvisited_neighbours(&self, square: u16) -> impl Iterator<Item = u16> {
        let neighbours = self.board.neighbours(square).iter().copied();
        neighbours.filter(|&next| !self.is_visited[usize::from(next)])
    }

    /// Whether a tour that begins as this one does may end on `square`.
    fn may_end_on(&self, square: u16) -> bool {
        let (board, start) = (&self.board, self.path[0]);
        if self.tours.is_closed {
            // Of a cycle's two directions, one leaves by a lower square than it returns by.
            self.path.get(1).is_none_or(|&second| second < square)
                && board.neighbours(start).contains(&square)
        } else {
            board.colour(square) == (board.colour(start) + board.size() - 1) % 2
        }
    }

    /// Whether a move is between the two inner lines of a board that has four, and not half way
    /// through the tour. The outer lines touch only the inner ones, which leaves room for one such
    /// move, and colours put it there.
    fn crosses_out_of_turn(&self, from: u16, to: u16) -> bool {
        let Tours { rows, columns, .. } = self.tours;
        let is_inner = |number| {
            let Square { row, column } = self.board.square(number);
            matches!(if rows == 4 { row } else { column }, 1 | 2)
        };
        (rows == 4 || columns == 4)
            && (is_inner(from) && is_inner(to)) != (2 * self.path.len() == self.board.size())
    }
}

impl Problem for Listing {
    type Choice = u16;
    type Choices = Squares;
    type Solution = Vec<Square>;

    #[inline]
    fn choices(&self) -> Squares {
        let Some(&head) = self.path.last() else { return self.starts() };
        let mut squares: Squares = self.unvisited_neighbours(head).collect();
        squares
            .sort_unstable_by_key(|&next| (self.exits[usize::from(next)], self.board.rank(next)));
        squares
    }

    fn is_valid(&self, next: u16) -> bool {
        let (Some(&start), Some(&head)) = (self.path.first(), self.path.last()) else {
            let from_here = self.tours.starting_at(self.board.square(next));
            return from_here.is_ok_and(|tours| tours.obstacle().is_none());
        };
        if self.path.len() + 1 == self.board.size() {
            return self.may_end_on(next);
        }
        if self.crosses_out_of_turn(head, next) {
            return false;
        }
        let is_end = |square| square != next && self.may_end_on(square);
        if self.tours.is_closed && !self.unvisited_neighbours(start).any(is_end) {
            return false;
        }
        let mut passed_by = self.cornered.iter().filter(|&&square| square != next);
        match (passed_by.next(), passed_by.next()) {
            (None, _) => true,
            (Some(&last), None) => self.exits[usize::from(last)] == 1 && self.may_end_on(last),
            _ => false,
        }
    }

    #[inline]
    fn make(&mut self, square: u16) {
        self.path.push(square);
        self.is_visited[usize::from(square)] = true;
        self.cornered.retain(|&other| other != square);
        for &neighbour in self.board.neighbours(square) {
            let index = usize::from(neighbour);
            self.exits[index] -= 1;
            if self.exits[index] == 1 && !self.is_visited[index] {
                self.cornered.push(neighbour);
            }
        }
    }

    #[inline]
    fn undo(&mut self, square: u16) {
        self.path.pop();
        self.is_visited[usize::from(square)] = false;
        for &neighbour in self.board.neighbours(square) {
            self.exits[usize::from(neighbour)] += 1;
        }
        self.cornered.push(square);
        self.cornered.retain(|&other| self.exits[usize::from(other)] < 2);
    }

    #[inline]
    fn is_solution(&self) -> bool {
        !self.path.is_empty() && self.path.len() == self.board.size()
    }

    fn solution(&self) -> Vec<Square> {
        self.tour().collect()
    }

    fn label(&self, next: u16) -> Option<Label> {
        let label = self.board.square(next).label(self.tours.rows, self.tours.columns);
        Some(match self.path.len() {
            _ if self.is_valid(next) => label,
            0 => label.because("no tour starts there"),
            len if len + 1 == self.board.size() => label.because("the tour may not end there"),
            _ => label.because("the squares that are left could then not all fit into the tour"),
        })
    }

    fn picture(&self) -> Option<Picture> {
        super::picture(&self.tours, self.tour())
    }

    #[inline]
    fn visit_subtree(&mut self, at_most: u64, mut visit: impl FnMut(&Self)) -> Option<u64> {
        let mut endings = mem::take(&mut self.endings);
        let found = endings.find(self, at_most).map(|found| {
            found.for_each(self, |state| &mut state.path, &mut visit);
            found.count()
        });
        self.endings = endings;
        found
    }
}
