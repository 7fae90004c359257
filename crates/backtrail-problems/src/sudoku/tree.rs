//! Sudoku as a search tree: fill in what the rules force, then try each value of one cell.

use backtrail::{Bits, Count, Problem, Watch};

use super::lanes::Lanes;
use super::puzzle::Cells;
use super::rules::{self, is_several};
use super::{Puzzle, Shape, subtree};
use crate::Simd;
use crate::poll::poll;

/// Which open cell a [`Sudoku`] branches on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The first in reading order, so that solutions come in ascending order as lines.
    Reading,
    /// The first of those with fewest candidates, which makes a far smaller tree to count.
    Fewest,
}

/// The search of one puzzle, to list or count its solutions. A [`Solver`](super::Solver) is
/// quicker at finding one or two.
///
/// ```
/// use backtrail::Search;
/// use backtrail_problems::sudoku::{Order, Puzzle, Shape, Sudoku};
///
/// let empty = Puzzle::empty(Shape::for_side(4)?);
/// assert_eq!(Search::new(Sudoku::new(&empty, Order::Fewest)).count().answer()?, 288);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Sudoku {
    shape: Shape,
    order: Order,
    /// The candidates of every cell, for each node from the root down.
    candidates: Vec<u32>,
    states: Vec<State>,
    lanes: Lanes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open { cell: usize },
    Solved,
    Dead,
}

impl Sudoku {
    /// The version of the trees. A saved path means something only in the version that made it.
    pub const VERSION: u32 = 1;

    /// The search for the solutions of `puzzle`.
    pub fn new(puzzle: &Puzzle, order: Order) -> Self {
        let (shape, candidates) = (puzzle.shape(), rules::candidates_of(puzzle));
        let lanes = Lanes::new(Simd::default());
        let mut sudoku = Self { shape, order, candidates, states: Vec::new(), lanes };
        sudoku.propagate(None);
        sudoku
    }

    /// Has the kernel use `simd` instead of the default. The tree stays the same.
    #[must_use]
    pub fn with_simd(mut self, simd: Simd) -> Self {
        self.lanes.simd = simd;
        self
    }

    /// The grid so far, with the cells that are still open left blank.
    pub fn grid(&self) -> Puzzle {
        let value = |&cell: &u32| if cell.is_power_of_two() { cell.ilog2() as u8 + 1 } else { 0 };
        Puzzle::from_checked(self.shape, self.cells().iter().map(value).collect::<Cells>())
    }

    /// Counts the solutions below this node up to `limit`, unless told to stop.
    pub(super) fn count_up_to(
        &mut self,
        limit: u64,
        lanes: &mut Lanes,
        watch: &Watch<'_>,
    ) -> Option<u64> {
        if !self.is_open() {
            return Some(self.is_solution().into());
        }
        if let Some(count) = subtree::count(lanes, &self.grid(), watch) {
            return Some(count.min(limit));
        }
        poll(watch)?;
        let mut count = 0;
        for choice in self.choices() {
            if count < limit {
                self.make(choice);
                count += self.count_up_to(limit - count, lanes, watch)?;
                self.undo(choice);
            }
        }
        Some(count)
    }

    /// The cell that the choices are for.
    pub(super) fn open_cell(&self) -> Option<usize> {
        if let State::Open { cell } = self.state() { Some(cell) } else { None }
    }

    #[inline]
    pub(super) fn is_open(&self) -> bool {
        matches!(self.state(), State::Open { .. })
    }

    #[inline]
    pub(super) fn kind(&self) -> (Shape, Order) {
        (self.shape, self.order)
    }

    #[inline]
    pub(super) fn simd(&self) -> Simd {
        self.lanes.simd
    }

    #[inline]
    fn cells(&self) -> &[u32] {
        &self.candidates[self.candidates.len() - self.shape.cell_count()..]
    }

    #[inline]
    fn state(&self) -> State {
        *self.states.last().expect("the root is never undone")
    }

    /// Applies the rules to the newest candidates, and notes where that leaves the search.
    fn propagate(&mut self, changed: Option<usize>) {
        let start = self.candidates.len() - self.shape.cell_count();
        let cells = &mut self.candidates[start..];
        if rules::narrow(self.shape, cells, changed).is_err() {
            return self.states.push(State::Dead);
        }
        let mut open = (0..cells.len()).filter(|&cell| is_several(cells[cell]));
        let next = match self.order {
            Order::Reading => open.next(),
            Order::Fewest => open.min_by_key(|&cell| cells[cell].count_ones()),
        };
        self.states.push(next.map_or(State::Solved, |cell| State::Open { cell }));
    }
}

impl Problem for Sudoku {
    /// One less than the value.
    type Choice = u32;
    type Choices = Bits;
    type Solution = Puzzle;

    #[inline]
    fn choices(&self) -> Bits {
        match self.state() {
            State::Open { cell } => Bits(self.cells()[cell].into()),
            State::Solved | State::Dead => Bits(0),
        }
    }

    #[inline]
    fn make(&mut self, choice: u32) {
        let State::Open { cell } = self.state() else { panic!("there is no choice to make") };
        let end = self.candidates.len();
        self.candidates.extend_from_within(end - self.shape.cell_count()..);
        self.candidates[end + cell] = 1 << choice;
        self.propagate(Some(cell));
    }

    #[inline]
    fn undo(&mut self, _: u32) {
        self.states.pop();
        self.candidates.truncate(self.states.len() * self.shape.cell_count());
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.state() == State::Solved
    }

    fn solution(&self) -> Puzzle {
        self.grid()
    }

    fn count_subtree(&mut self, watch: &Watch<'_>) -> Option<Count> {
        let grid = (self.is_open() && subtree::can_count(self.shape)).then(|| self.grid())?;
        subtree::count(&mut self.lanes, &grid, watch).map(Count::from)
    }
}
