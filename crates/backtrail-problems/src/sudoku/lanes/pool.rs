//! The searches in flight: their stacks, their two queues, and the work they share.

use super::Jobs;
use super::grid::{CellVectors, Grid, Places};
use super::rounds::{pick_cells, sweep_grids};
use super::status::{DEAD, SOLVED};
use crate::simd::{Isa, MOST_SHORTS, Shorts};

/// So many lanes are swept or split between two calls of [`Jobs::should_continue`]: about 0.1 ms.
const STEPS_PER_POLL: usize = 4096;

#[derive(Clone, Copy)]
struct Search {
    job: usize,
    /// The place of its current grid. Those that it will return to are `SEARCHES` apart below.
    top: usize,
}

pub(super) struct Pool<'a, I: Isa, J> {
    isa: I,
    /// The stacks, level by level, after one spare grid for the lanes that have none.
    grids: &'a mut Vec<Grid>,
    jobs: &'a mut J,
    vectors: CellVectors<I::Shorts>,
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
    pub fn new(isa: I, grids: &'a mut Vec<Grid>, jobs: &'a mut J) -> Self {
        grids.resize(grids.len().max(1 + Self::SEARCHES), Grid::BLANK);
        Self {
            isa,
            grids,
            jobs,
            vectors: [isa.shorts(0); _],
            to_sweep: Vec::with_capacity(Self::SEARCHES),
            to_split: Vec::with_capacity(Self::SEARCHES),
            idle: (1..=Self::SEARCHES).collect(),
            done: 0.0,
        }
    }

    #[inline(always)]
    pub fn run(&mut self) -> Option<()> {
        loop {
            for _ in 0..STEPS_PER_POLL / Self::LANES {
                self.start_jobs();
                match (self.to_sweep.len(), self.to_split.len()) {
                    (0, 0) => return Some(()),

                    (sweeps, splits) if sweeps > splits => self.sweep(),
                    _ => self.pick(),
                }
            }
            self.jobs.should_continue(self.done).then_some(())?;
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
        let (places, len) = first_places(&self.to_sweep, Self::LANES);
        let statuses = sweep_grids(self.isa, self.grids, &places, &mut self.vectors);
        for (lane, &status) in statuses[..len].iter().enumerate() {
            let search = self.to_sweep[lane];
            match status {
                0 => self.to_split.push(search),
                SOLVED.. => self.backtrack(search, status < DEAD),
                _ => self.to_sweep.push(search),
            }
        }
        self.to_sweep.drain(..len);
    }

    #[inline(always)]
    fn backtrack(&mut self, Search { job, top }: Search, is_solved: bool) {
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

    #[inline(always)]
    fn pick(&mut self) {
        let (places, len) = first_places(&self.to_split, Self::LANES);
        let cells = pick_cells(self.isa, self.grids, &places, &mut self.vectors);
        for (lane, &cell) in cells[..len].iter().enumerate() {
            self.split(self.to_split[lane], cell.into());
        }
        self.to_split.drain(..len);
    }

    /// Tries the lowest candidate of a cell first, and leaves a grid with the others for later.
    #[inline(always)]
    fn split(&mut self, Search { job, top }: Search, cell: usize) {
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
        let depth = *old.depth() + 1;
        old.split(cell, new);
        (*old.depth(), *new.depth()) = (depth, depth);
        self.to_sweep.push(Search { job, top: copy });
    }
}

/// The places of the searches that have waited longest, and their number.
#[inline(always)]
fn first_places(queue: &[Search], lanes: usize) -> (Places, usize) {
    let (mut places, len) = ([0; MOST_SHORTS], queue.len().min(lanes));
    for (place, search) in places.iter_mut().zip(&queue[..len]) {
        *place = search.top;
    }
    (places, len)
}
