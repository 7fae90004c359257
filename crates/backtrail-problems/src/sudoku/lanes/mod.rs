//! The 9 × 9 kernel: dozens of depth-first searches at once, one in each lane of a vector.
//!
//! A search's current grid waits either to be swept or to be split by a guess. There are twice as
//! many searches as lanes, so one of the two queues can always fill a vector. What happens to a
//! grid depends on that grid alone, so every instruction set walks the same tree.
//!
//! To count many solutions, the same sweeps serve a search that merges equal grids.

mod grid;
mod merge;
mod open;
mod pick;
mod pool;
mod rounds;
mod status;
mod sweep;

pub(super) use grid::Grid;

use self::merge::{Merger, Tally};
use self::pool::Pool;
use crate::simd::{Isa, Kernel, Simd};

/// A source of puzzles, which also takes their solutions. Mark its methods `#[inline(always)]`.
pub(super) trait Jobs {
    /// Sets up the next puzzle, if there is one, and returns its number.
    fn start(&mut self, root: &mut Grid) -> Option<usize>;

    /// Takes a solution. Those of a job that is not shared come in the order of its tree.
    fn solved(&mut self, job: usize, grid: &Grid);

    fn is_wanted(&self, job: usize) -> bool;

    /// Asks whether an idle search may take a branch of this job.
    fn share(&mut self, job: usize) -> bool;

    /// Whether to go on, given how many trees are done, counting a branch as half its parent.
    fn should_continue(&mut self, done: f64) -> bool;
}

/// The kernel's instruction set and its working memory, which a clone does not inherit.
pub(super) struct Lanes {
    pub simd: Simd,
    grids: Vec<Grid>,
    merger: Merger,
}

impl Lanes {
    pub fn new(simd: Simd) -> Self {
        Self { simd, grids: Vec::new(), merger: Merger::default() }
    }

    /// Searches every job, unless told to stop.
    pub fn run(&mut self, jobs: &mut impl Jobs) -> Option<()> {
        self.simd.run(KernelCall { grids: &mut self.grids, jobs })
    }

    /// Estimates the size of a puzzle's tree, in about 0.2 ms, unless it is vast.
    pub fn sample(&mut self, givens: &[u8]) -> Option<Tally> {
        self.merge(givens, true, &|| true)
    }

    /// Counts the solutions, far faster than a search does if there are thousands. It gives up if it
    /// runs out of room or is told to.
    pub fn count(&mut self, givens: &[u8], should_continue: &dyn Fn() -> bool) -> Option<u64> {
        Some(self.merge(givens, false, should_continue)?.solutions)
    }

    fn merge(
        &mut self,
        givens: &[u8],
        is_sample: bool,
        should_continue: &dyn Fn() -> bool,
    ) -> Option<Tally> {
        self.merger.start(givens, is_sample);
        self.simd.run(MergerCall { merger: &mut self.merger, should_continue })
    }
}

impl Clone for Lanes {
    fn clone(&self) -> Self {
        Self::new(self.simd)
    }
}

struct KernelCall<'a, J> {
    grids: &'a mut Vec<Grid>,
    jobs: &'a mut J,
}

impl<J: Jobs> Kernel for KernelCall<'_, J> {
    type Output = Option<()>;

    fn run<I: Isa>(self, isa: I) -> Option<()> {
        isa.enable(
            #[inline(always)]
            || Pool::new(isa, self.grids, self.jobs).run(),
        )
    }
}

struct MergerCall<'a> {
    merger: &'a mut Merger,
    should_continue: &'a dyn Fn() -> bool,
}

impl Kernel for MergerCall<'_> {
    type Output = Option<Tally>;

    fn run<I: Isa>(self, isa: I) -> Option<Tally> {
        isa.enable(
            #[inline(always)]
            || self.merger.run(isa, self.should_continue),
        )
    }
}

/// A loop over `0..9` that is sure to be unrolled, so that every index in it is a constant.
macro_rules! nine_times {
    (|$index:ident| $body:block) => {
        nine_times!($index, $body, 0 1 2 3 4 5 6 7 8)
    };
    ($index:ident, $body:block, $($number:literal)*) => {
        $({
            let $index: usize = $number;
            $body
        })*
    };
}

use nine_times;
