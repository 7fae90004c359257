//! Counts the solutions of one puzzle, and searches only once what several grids have left to do.
//!
//! Once the solved cells have been struck from their peers, a grid's count depends on its open cells
//! alone. Grids that agree on those merge into one, whose weight is the number that it stands for.
//! Cells are filled in a fixed order, which makes grids meet. Those with most open cells are split
//! first, so that a grid waits for all that may join it.

use std::mem;

use backtrail::Bits;
use fastrand::Rng;

use super::grid::{CELLS, CellVectors, Grid};
use super::rounds::settle_grids;
use super::status::{DEAD, SOLVED};
use crate::simd::{Isa, MOST_SHORTS, Shorts, prefetch};

/// A count gives up rather than hold more grids than this, which take 25 MB.
const MOST_GRIDS: usize = 1 << 17;

/// A sample that holds so many grids follows only one side of each split.
const SAMPLE_GRIDS: usize = 64;

const SLOT_BITS: u32 = 16;

/// So many lanes are swept between two polls: about 0.2 ms.
const STEPS_PER_POLL: usize = 4096;

/// The size that the tree would have without merging.
#[derive(Clone, Copy, Default)]
pub(in crate::sudoku) struct Tally {
    pub solutions: u64,
    pub dead_ends: u64,
}

/// A grid whose count depends on its open cells alone.
struct Settled {
    place: usize,
    weight: u64,
    level: usize,
    hash: u32,
    /// The place of an earlier grid with that hash, or of the spare.
    twin: usize,
}

/// The grids of a count. It keeps its memory from one count to the next.
#[derive(Default)]
pub(super) struct Merger {
    /// The first is a spare, for the lanes that have none.
    grids: Vec<Grid>,
    /// The weight of each grid that waits to be split, and 0 for the others.
    weights: Vec<u64>,
    free: Vec<usize>,
    /// The places of the waiting grids, by their number of open cells.
    levels: Vec<Vec<usize>>,
    /// No level above this one has a grid.
    highest: usize,
    /// The latest hash and place in each slot. A stale or lost entry costs only time.
    slots: Vec<[u32; 2]>,
    /// Places and weights.
    to_sweep: Vec<(usize, u64)>,
    to_merge: Vec<Settled>,
    tally: Tally,
    /// Picks the sides, in a sample.
    coin: Option<Rng>,
}

impl Merger {
    pub fn start(&mut self, givens: &[u8], is_sample: bool) {
        if self.slots.is_empty() {
            self.slots = vec![[0; 2]; 1 << SLOT_BITS];
            self.levels = vec![Vec::new(); CELLS + 1];
        }
        self.grids.clear();
        self.grids.reserve(if is_sample { 0 } else { MOST_GRIDS });
        self.grids.resize(2, Grid::BLANK);
        self.grids[1].set_givens(givens);
        self.weights.clear();
        self.weights.resize(2, 0);
        self.free.clear();
        self.levels.iter_mut().for_each(Vec::clear);
        self.to_sweep = vec![(1, 1)];
        self.to_merge.clear();
        self.tally = Tally::default();
        self.coin = is_sample.then(|| Rng::with_seed(0));
    }

    /// Gives `None`, as do its helpers, if it is stopped, runs out of room or overflows.
    #[inline(always)]
    pub fn run<I: Isa>(&mut self, isa: I, should_continue: &dyn Fn() -> bool) -> Option<Tally> {
        let mut vectors: CellVectors<I::Shorts> = [isa.shorts(0); _];
        loop {
            for _ in 0..STEPS_PER_POLL / I::Shorts::LANES {
                // What one step prefetches, the next but one uses.
                self.fill(I::Shorts::LANES)?;
                if self.to_sweep.is_empty() && self.to_merge.is_empty() {
                    return Some(self.tally);
                }
                self.find_twins();
                let mut places = [0; MOST_SHORTS];
                let len = self.to_sweep.len().min(I::Shorts::LANES);
                for (place, grid) in places.iter_mut().zip(&self.to_sweep[..len]) {
                    *place = grid.0;
                }
                let statuses = settle_grids(isa, &mut self.grids, &places, &mut vectors);
                self.merge()?;
                self.sort_out(&statuses[..len])?;
            }
            should_continue().then_some(())?;
        }
    }

    /// Splits enough grids to fill so many lanes, if as many wait.
    #[inline(always)]
    fn fill(&mut self, lanes: usize) -> Option<()> {
        while self.to_sweep.len() < lanes {
            let Some(place) = self.most_open() else { break };
            self.split(place)?;
        }
        for &place in self.levels[self.highest].iter().rev().take(lanes / 2) {
            prefetch(&self.grids[place]);
            prefetch(&self.weights[place]);
        }
        Some(())
    }

    #[inline(always)]
    fn most_open(&mut self) -> Option<usize> {
        while self.levels[self.highest].is_empty() {
            self.highest = self.highest.checked_sub(1)?;
        }
        self.levels[self.highest].pop()
    }

    #[inline(always)]
    fn split(&mut self, place: usize) -> Option<()> {
        if self.free.is_empty() {
            (self.grids.len() < MOST_GRIDS).then_some(())?;
            self.free.push(self.grids.len());
            self.grids.push(Grid::BLANK);
            self.weights.push(0);
        }
        let (copy, weight) = (self.free.pop()?, mem::take(&mut self.weights[place]));
        let [old, new] = self.grids.get_disjoint_mut([place, copy]).expect("two of the grids");
        old.split(old.first_open_cell(), new);
        match &mut self.coin {
            Some(coin) if self.grids.len() - self.free.len() > SAMPLE_GRIDS => {
                let (kept, dropped) = if coin.bool() { (place, copy) } else { (copy, place) };
                self.to_sweep.push((kept, weight.checked_mul(2)?));
                self.free.push(dropped);
            }
            _ => self.to_sweep.extend([(place, weight), (copy, weight)]),
        }
        Some(())
    }

    /// Moves on the first grids of `to_sweep`, which have been swept.
    #[inline(always)]
    fn sort_out(&mut self, statuses: &[u16]) -> Option<()> {
        for lane in lanes_where(statuses, |status| (1..SOLVED).contains(&status)) {
            let (place, weight) = self.to_sweep[lane];
            let (hash, level) = (self.grids[place].hash_of_open_cells(), statuses[lane].into());
            prefetch(&self.slots[slot_of(hash)]);
            self.to_merge.push(Settled { place, weight, level, hash, twin: 0 });
        }
        for lane in lanes_where(statuses, |status| status >= SOLVED) {
            let (place, weight) = self.to_sweep[lane];
            let Tally { solutions, dead_ends } = &mut self.tally;
            let sum = if statuses[lane] < DEAD { solutions } else { dead_ends };
            *sum = sum.checked_add(weight)?;
            self.free.push(place);
        }
        for lane in lanes_where(statuses, |status| status == 0) {
            self.to_sweep.push(self.to_sweep[lane]);
        }
        self.to_sweep.drain(..statuses.len());
        Some(())
    }

    #[inline(always)]
    fn find_twins(&mut self) {
        for grid in &mut self.to_merge {
            let slot = &mut self.slots[slot_of(grid.hash)];
            let [hash, place] = mem::replace(slot, [grid.hash, grid.place as u32]);
            let is_likely = (hash == grid.hash) & ((place as usize) < self.grids.len());
            grid.twin = place as usize * usize::from(is_likely);
            prefetch(&self.grids[grid.twin]);
            prefetch(&self.weights[grid.twin]);
        }
    }

    /// Adds each settled grid to its twin, or else leaves it to wait.
    #[inline(always)]
    fn merge(&mut self) -> Option<()> {
        for Settled { place, weight, level, hash, twin } in self.to_merge.drain(..) {
            if self.weights[twin] != 0 && self.grids[twin].has_same_open_cells(&self.grids[place]) {
                self.weights[twin] = self.weights[twin].checked_add(weight)?;
                self.slots[slot_of(hash)][1] = twin as u32;
                self.free.push(place);
            } else {
                self.weights[place] = weight;
                self.levels[level].push(place);
                self.highest = self.highest.max(level);
            }
        }
        Some(())
    }
}

#[inline(always)]
fn slot_of(hash: u32) -> usize {
    (hash >> (32 - SLOT_BITS)) as usize
}

/// The lanes whose status passes a test. A loop over them has no branch for the CPU to guess wrong.
#[inline(always)]
fn lanes_where(statuses: &[u16], test: impl Fn(u16) -> bool) -> impl Iterator<Item = usize> {
    let mut lanes = 0_u32;
    for (lane, &status) in statuses.iter().enumerate() {
        lanes |= u32::from(test(status)) << lane;
    }
    Bits(lanes.into()).map(|lane| lane as usize)
}
