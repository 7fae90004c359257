//! The search tree, which is the same in the sparse form and the dense.

use std::ops::Range;
use std::sync::Arc;

use backtrail::{Count, Problem, Watch};

use super::Instance;
use super::dense::{self, Dense};
use super::key::KeyLayout;
use super::matrix::{EVERY, Matrix};
use super::path::{Move, Path};
use super::sparse::{Sparse, Status};
use super::sweep::{self, Allowance};
use crate::Simd;

/// The search for an instance's solutions. Each is its options' numbers, ascending.
///
/// A node first takes every option that some item cannot do without. Then it branches on the
/// first item that has the fewest options to spare.
#[derive(Clone)]
pub struct Covering {
    matrix: Arc<Matrix>,
    keys: Option<Arc<KeyLayout>>,
    path: Path,
    /// For each choice made, how to get back to the node that it was made at.
    marks: Vec<Mark>,
    first_move: u32,
    is_solved: bool,
    sparse: Sparse,
    /// It takes over from the sparse form wherever few items and options are left.
    dense: Dense,
    /// The number of solutions, if a sweep has found it.
    total: Option<Count>,
}

#[derive(Clone, Copy)]
struct Mark {
    first_move: u32,
    taken: u32,
    sparse: usize,
    dense: dense::Mark,
}

impl Covering {
    /// The version of the tree, for checkpoints.
    pub const VERSION: u32 = 1;

    /// The root of the search.
    pub fn new(instance: &Instance) -> Self {
        Self::with(instance, Dense::new(&instance.matrix, Simd::default()))
    }

    /// The options taken so far, in no particular order. Unlike `solution`, it allocates nothing.
    #[inline]
    pub fn options(&self) -> impl ExactSizeIterator<Item = usize> {
        self.path.taken.iter().map(|&option| option as usize)
    }

    /// Tries to count all the solutions by a sweep, on one thread and in so many bytes of `memory`.
    ///
    /// That is far quicker than the search where few states arise, as in matchings and tilings of
    /// strips. It gives `None` when told to stop, away from the root, or once a search on so many
    /// `threads` looks quicker. After a success, a count of this tree ends at its root, so do not
    /// mix its shards with those of a tree that was not swept.
    pub fn sweep(&mut self, memory: usize, threads: usize, watch: &Watch<'_>) -> Option<Count> {
        self.marks.is_empty().then_some(())?;
        let entries = self.matrix.options.values.len();
        let mut allowance = Allowance::against(self, entries, threads, watch)?;
        self.total = sweep::count(&self.matrix, memory, &mut allowance);
        self.total.clone()
    }

    pub(super) fn move_of(&self, choice: u32) -> Move {
        self.path.moves[(self.first_move + choice) as usize]
    }

    pub(super) fn with(instance: &Instance, dense: Dense) -> Self {
        let matrix = Arc::clone(&instance.matrix);
        let (keys, sparse) = (KeyLayout::new(&matrix).map(Arc::new), Sparse::new(&matrix));
        let (path, marks, first_move, is_solved, total) = Default::default();
        let mut root =
            Self { matrix, keys, path, marks, first_move, is_solved, sparse, dense, total };
        root.settle_sparse();
        root
    }

    fn settle_sparse(&mut self) {
        let Self { matrix, path, sparse, dense, .. } = self;
        let status = sparse.settle(matrix, path);
        self.is_solved = matches!(status, Status::Solved);
        match status {
            Status::Branch { .. } if dense.suits(sparse) => dense.start(matrix, sparse, path),
            Status::Branch { item } => sparse.offer(matrix, item, path),
            Status::Dead | Status::Solved => {}
        }
    }

    #[inline]
    fn solve_small(&mut self) -> Option<usize> {
        let Self { matrix, path, sparse, dense, first_move, .. } = self;
        dense.solve_small(matrix, sparse, &mut path.moves, *first_move as usize)
    }

    fn visit_live_options(&self, mut visit: impl FnMut(u32)) {
        if self.dense.is_running() {
            return self.dense.live_options().for_each(visit);
        }
        self.sparse.live(&self.matrix, EVERY).for_each(|entry| visit(entry.option));
        // Those on offer may have been hidden ahead of time.
        for step in &self.path.moves[self.first_move as usize..] {
            if let Move::Take(option) = *step {
                visit(option);
            }
        }
    }
}

impl Problem for Covering {
    type Choice = u32;
    type Choices = Range<u32>;
    type Solution = Vec<usize>;

    #[inline]
    fn choices(&self) -> Range<u32> {
        0..self.path.moves.len() as u32 - self.first_move
    }

    #[inline]
    fn make(&mut self, choice: u32) {
        let Self { matrix, path, sparse, dense, first_move, .. } = self;
        let step = path.moves[(*first_move + choice) as usize];
        let (first_move, taken) =
            (std::mem::replace(first_move, path.moves.len() as u32), path.taken.len() as u32);
        self.marks.push(Mark { first_move, taken, sparse: sparse.mark(), dense: dense.mark() });
        if dense.is_running() {
            self.is_solved = dense.make(matrix, sparse, path, step);
        } else {
            sparse.make(matrix, step, path);
            self.settle_sparse();
        }
    }

    #[inline]
    fn undo(&mut self, _: u32) {
        let Self { matrix, path, sparse, dense, .. } = self;
        let mark = self.marks.pop().expect("a choice was made");
        dense.undo(mark.dense);
        if dense.is_running() {
            let taken = path.taken[mark.taken as usize..].iter().copied();
            dense::give_back_room(matrix, sparse, taken);
        } else {
            sparse.undo(matrix, mark.sparse);
        }
        path.taken.truncate(mark.taken as usize);
        path.moves.truncate(self.first_move as usize);
        (self.first_move, self.is_solved) = (mark.first_move, false);
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.is_solved
    }

    fn solution(&self) -> Vec<usize> {
        let mut options: Vec<_> = self.options().collect();
        options.sort_unstable();
        options
    }

    #[inline]
    fn count_subtree(&mut self, _: &Watch<'_>) -> Option<Count> {
        if self.marks.is_empty() && self.total.is_some() {
            return self.total.clone();
        }
        let Self { matrix, path, sparse, dense, first_move, .. } = self;
        let found = match matrix.counted_end {
            0 => dense.count_small(matrix, sparse, &path.moves[*first_move as usize..]),
            _ => None,
        };
        Some(Count::from(found.or_else(|| self.solve_small())? as u64))
    }

    #[inline]
    fn visit_subtree(&mut self, at_most: u64, mut visit: impl FnMut(&Self)) -> Option<u64> {
        let found = self.solve_small().filter(|&found| found as u64 <= at_most)?;
        let taken = self.path.taken.len();
        self.is_solved = true;
        for number in 0..found {
            self.path.taken.extend(self.dense.ending(number));
            visit(self);
            self.path.taken.truncate(taken);
        }
        self.is_solved = false;
        Some(found as u64)
    }

    #[inline]
    fn key(&self) -> Option<impl AsRef<[u64]>> {
        let layout = self.keys.as_deref().filter(|_| !self.choices().is_empty())?;
        let mut key = layout.of_uses(&self.matrix, &self.path.taken);
        if layout.has_live_options() {
            self.visit_live_options(|option| key[option as usize / 64] |= 1 << (option % 64));
        }
        Some(key)
    }
}
