//! The searches in flight: their stacks, their two queues, and the work they share.

use super::grid::{self, Columns, Grid, Places};
use super::pick::pick;
use super::sweep::{DEAD, SOLVED, sweep};
use crate::simd::{Isa, Kernel, MOST_SHORTS, Shorts, Simd};

/// A sweep that ends by changing no more cells than this is followed by a guess.
const FEW_CHANGES: u16 = 2;

/// So many lanes are swept or split between two calls of [`Jobs::carry_on`]: about 0.1 ms.
const STEPS_PER_POLL: usize = 4096;

/// A source of puzzles, which also takes their solutions. Mark its methods `#[inline(always)]`.
pub(in crate::sudoku) trait Jobs {
    /// Sets up the next puzzle, if there is one, and returns its number.
    fn start(&mut self, root: &mut Grid) -> Option<usize>;

    /// Takes a solution. Those of a job that is not shared come in the order of its tree.
    fn solved(&mut self, job: usize, grid: &Grid);

    fn is_wanted(&self, job: usize) -> bool;

    /// Asks whether an idle search may take a branch of this job.
    fn share(&mut self, job: usize) -> bool;

    /// Whether to go on, given how many trees are done, counting a branch as half its parent.
    fn carry_on(&mut self, done: f64) -> bool;
}

/// The kernel's instruction set and its working memory, which a clone does not inherit.
pub(in crate::sudoku) struct Lanes {
    pub simd: Simd,
    grids: Vec<Grid>,
}

impl Lanes {
    pub fn new(simd: Simd) -> Self {
        Self { simd, grids: Vec::new() }
    }

    /// Searches every job, unless told not to carry on.
    pub fn run(&mut self, jobs: &mut impl Jobs) -> Option<()> {
        self.simd.run(Call { grids: &mut self.grids, jobs })
    }
}

impl Clone for Lanes {
    fn clone(&self) -> Self {
        Self::new(self.simd)
    }
}

struct Call<'a, J> {
    grids: &'a mut Vec<Grid>,
    jobs: &'a mut J,
}

impl<J: Jobs> Kernel for Call<'_, J> {
    type Output = Option<()>;

    fn run<I: Isa>(self, isa: I) -> Option<()> {
        isa.enable(
            #[inline(always)]
            || Pool::new(isa, self.grids, self.jobs).run(),
        )
    }
}

#[derive(Clone, Copy)]
struct Search {
    job: usize,
    /// The place of its current grid. Those that it will return to are `SEARCHES` apart below.
    top: usize,
}

struct Pool<'a, I: Isa, J> {
    isa: I,
    /// The stacks, level by level, after one spare grid for the lanes that have none.
    grids: &'a mut Vec<Grid>,
    jobs: &'a mut J,
    columns: Columns<I::Shorts>,
    to_sweep: Vec<Search>,
    to_split: Vec<Search>,
    /// The places of the stacks that are empty.
    idle: Vec<usize>,
    done: f64,
}

impl<'a, I: Isa, J: Jobs> Pool<'a, I, J> {
    const LANES: usize = I::Shorts::LANES;
    const SEARCHES: usize = 2 * Self::LANES;

    #[inline(always)]
    fn new(isa: I, grids: &'a mut Vec<Grid>, jobs: &'a mut J) -> Self {
        grids.resize(grids.len().max(1 + Self::SEARCHES), Grid::BLANK);
        Self {
            isa,
            grids,
            jobs,
            columns: [isa.shorts(0); _],
            to_sweep: Vec::with_capacity(Self::SEARCHES),
            to_split: Vec::with_capacity(Self::SEARCHES),
            idle: (1..=Self::SEARCHES).collect(),
            done: 0.0,
        }
    }

    #[inline(always)]
    fn run(&mut self) -> Option<()> {
        loop {
            for _ in 0..STEPS_PER_POLL / Self::LANES {
                self.start_jobs();
                match (self.to_sweep.len(), self.to_split.len()) {
                    (0, 0) => return Some(()),
                    (sweeps, splits) if sweeps > splits => self.sweep(),
                    _ => self.split(),
                }
            }
            self.jobs.carry_on(self.done).then_some(())?;
        }
    }

    #[inline(always)]
    fn start_jobs(&mut self) {
        while let Some(&top) = self.idle.last() {
            let Some(job) = self.jobs.start(&mut self.grids[top]) else { return };
            *self.grids[top].depth() = 0;
            self.idle.pop();
            self.to_sweep.push(Search { job, top });
        }
    }

    #[inline(always)]
    fn sweep(&mut self) {
        let (searches, places, len) = take(&mut self.to_sweep, Self::LANES);
        let verdicts = sweep_grids(self.isa, self.grids, &places, &mut self.columns);
        for (&search, verdict) in searches[..len].iter().zip(verdicts) {
            match verdict {
                ..=FEW_CHANGES => self.to_split.push(search),
                SOLVED.. => self.retreat(search, verdict < DEAD),
                _ => self.to_sweep.push(search),
            }
        }
    }

    #[inline(always)]
    fn retreat(&mut self, Search { job, top }: Search, is_solved: bool) {
        let grid = &mut self.grids[top];
        self.done += f64::from_bits(1023_u64.saturating_sub((*grid.depth()).into()) << 52);
        if is_solved && self.jobs.is_wanted(job) {
            self.jobs.solved(job, grid);
        }
        if top > Self::SEARCHES && self.jobs.is_wanted(job) {
            self.to_sweep.push(Search { job, top: top - Self::SEARCHES });
        } else {
            self.idle.push((top - 1) % Self::SEARCHES + 1);
        }
    }

    /// Tries the lowest candidate of a cell first, and leaves a grid with the others for later.
    #[inline(always)]
    fn split(&mut self) {
        let (searches, places, len) = take(&mut self.to_split, Self::LANES);
        let cells = pick_cells(self.isa, self.grids, &places, &mut self.columns);
        for (&Search { job, top }, cell) in searches[..len].iter().zip(cells) {
            let copy = match self.idle.last() {
                Some(&stack) if self.jobs.share(job) => {
                    self.idle.pop();
                    self.to_sweep.push(Search { job, top });
                    stack
                }
                _ => top + Self::SEARCHES,
            };
            if copy >= self.grids.len() {
                self.grids.resize(copy + Self::SEARCHES, Grid::BLANK);
            }
            let [old, new] = self.grids.get_disjoint_mut([top, copy]).expect("two of the grids");
            let (cell, depth) = (usize::from(cell), *old.depth() + 1);
            *new = *old;
            old.cells()[cell] &= old.cells()[cell] - 1;
            new.cells()[cell] ^= old.cells()[cell];
            (*old.depth(), *new.depth()) = (depth, depth);
            self.to_sweep.push(Search { job, top: copy });
        }
    }
}

/// Takes the searches that have waited longest, and returns them, their places and their number.
#[inline(always)]
fn take(queue: &mut Vec<Search>, lanes: usize) -> ([Search; MOST_SHORTS], Places, usize) {
    let (mut searches, len) = ([Search { job: 0, top: 0 }; MOST_SHORTS], queue.len().min(lanes));
    searches[..len].copy_from_slice(&queue[..len]);
    queue.drain(..len);
    (searches, searches.map(|search| search.top), len)
}

#[inline(never)]
fn sweep_grids<I: Isa>(
    isa: I,
    grids: &mut [Grid],
    places: &Places,
    columns: &mut Columns<I::Shorts>,
) -> [u16; MOST_SHORTS] {
    isa.enable(
        #[inline(always)]
        move || {
            grid::load(isa, grids, places, columns);
            let verdicts = sweep(isa, columns);
            grid::store(columns, grids, places);
            verdicts.to_array()
        },
    )
}

#[inline(never)]
fn pick_cells<I: Isa>(
    isa: I,
    grids: &[Grid],
    places: &Places,
    columns: &mut Columns<I::Shorts>,
) -> [u16; MOST_SHORTS] {
    isa.enable(
        #[inline(always)]
        move || {
            grid::load(isa, grids, places, columns);
            pick(isa, columns).to_array()
        },
    )
}
