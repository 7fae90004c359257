//! Solving puzzles and checking them for uniqueness, one at a time or by the thousand.

use backtrail::Watch;

use super::lanes::{Grid, Jobs, Lanes};
use super::puzzle::Cells;
use super::{Order, Puzzle, Shape, Sudoku, general};
use crate::Simd;

/// Past so many solutions, a puzzle is counted faster on its own, by merging grids.
const MANY: u64 = 2048;

/// Merging cannot end at a limit, and would overshoot a lower one by more than it saves.
const LIMIT_TO_MERGE: u64 = 1 << 18;

/// Finds a solution of each puzzle, and counts its solutions up to a limit, on one thread.
///
/// ```
/// use backtrail::Watch;
/// use backtrail_problems::sudoku::{Puzzle, Shape, Solver};
///
/// let found = Solver::new().solve(&Puzzle::empty(Shape::CLASSIC), &Watch::never()).unwrap();
/// assert_eq!(found.count, 2, "the limit was reached, so there are several solutions");
/// assert_eq!(found.solution.unwrap().clash(), None);
/// ```
#[derive(Clone)]
pub struct Solver {
    lanes: Lanes,
    limit: u64,
}

/// What a [`Solver`] found in one puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The number of solutions, up to the limit.
    pub count: u64,
    /// One of them. It depends on the puzzle alone, and need not be the first in order.
    pub solution: Option<Puzzle>,
}

impl Solver {
    /// A solver that stops at two solutions, which tells whether a puzzle has exactly one.
    pub fn new() -> Self {
        Self { lanes: Lanes::new(Simd::default()), limit: 2 }
    }

    /// Stops at so many solutions instead.
    #[must_use]
    pub fn limit(mut self, solutions: u64) -> Self {
        self.limit = solutions;
        self
    }

    /// Has the kernel use `simd` instead of the default. The answers stay the same.
    #[must_use]
    pub fn with_simd(mut self, simd: Simd) -> Self {
        self.lanes.simd = simd;
        self
    }

    /// Solves one puzzle, unless told to stop.
    pub fn solve(&mut self, puzzle: &Puzzle, watch: &Watch<'_>) -> Option<Found> {
        self.solve_all([puzzle], watch)?.pop()
    }

    /// Solves each puzzle, unless told to stop. Hundreds of 9 × 9 puzzles together take far less
    /// time than they do one by one.
    pub fn solve_all<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        watch: &Watch<'_>,
    ) -> Option<Vec<Found>> {
        let puzzles: Vec<&Puzzle> = puzzles.into_iter().collect();
        if self.limit == 0 {
            return Some(vec![Found::default(); puzzles.len()]);
        }
        let limit = if self.limit < LIMIT_TO_MERGE { self.limit } else { MANY };
        let mut batch = Batch::new(&puzzles, limit, watch);
        batch.shared = Some(Vec::new());
        self.lanes.run(&mut batch)?;
        let Batch { mut found, shared, .. } = batch;

        // Where lanes raced each other, luck picked the solution. One lane alone picks it again.
        let mut raced = shared.unwrap_or_default();
        raced.retain(|&job| found[job].count >= self.limit.min(2));
        if !raced.is_empty() {
            let again: Vec<&Puzzle> = raced.iter().map(|&job| puzzles[job]).collect();
            let mut batch = Batch::new(&again, 1, watch);
            self.lanes.run(&mut batch)?;
            for (job, first) in raced.into_iter().zip(batch.found) {
                found[job].solution = first.solution;
            }
        }

        for (puzzle, found) in puzzles.iter().zip(&mut found) {
            if puzzle.shape() != Shape::CLASSIC {
                *found = general::search(puzzle, self.limit, watch)?;
            } else if found.count == limit && limit < self.limit {
                let mut tree = Sudoku::new(puzzle, Order::Fewest);
                found.count = tree.count_up_to(self.limit, &mut self.lanes, watch)?;
            }
        }
        Some(found)
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// The 9 × 9 puzzles of a list, as jobs for the kernel.
struct Batch<'a> {
    puzzles: &'a [&'a Puzzle],
    found: Vec<Found>,
    limit: u64,
    /// The jobs that several lanes have worked on, if that is allowed.
    shared: Option<Vec<usize>>,
    watch: &'a Watch<'a>,
}

impl<'a> Batch<'a> {
    fn new(puzzles: &'a [&'a Puzzle], limit: u64, watch: &'a Watch<'a>) -> Self {
        Self { puzzles, found: Vec::with_capacity(puzzles.len()), limit, shared: None, watch }
    }
}

impl Jobs for Batch<'_> {
    #[inline(always)]
    fn start(&mut self, root: &mut Grid) -> Option<usize> {
        loop {
            let job = self.found.len();
            let puzzle = self.puzzles.get(job)?;
            self.found.push(Found::default());
            if puzzle.shape() == Shape::CLASSIC {
                root.set_givens(puzzle.cells());
                return Some(job);
            }
        }
    }

    #[inline(always)]
    fn solved(&mut self, job: usize, grid: &Grid) {
        let found = &mut self.found[job];
        if found.count == 0 {
            let cells = Cells::from_buf(grid.values());
            found.solution = Some(Puzzle::from_checked(Shape::CLASSIC, cells));
        }
        found.count += 1;
    }

    #[inline(always)]
    fn is_wanted(&self, job: usize) -> bool {
        self.found[job].count < self.limit
    }

    #[inline(always)]
    fn share(&mut self, job: usize) -> bool {
        let Some(shared) = &mut self.shared else { return false };
        if !shared.contains(&job) {
            shared.push(job);
        }
        true
    }

    fn should_continue(&mut self, _: f64) -> bool {
        !self.watch.should_stop()
    }
}
