//! One step for a whole vector of grids: load them into the lanes, work on them, and store them.
//!
//! These are the only large functions of the kernel, so each is compiled once an instruction set.

use super::grid::{self, CellVectors, Grid, Places};
use super::pick::pick;
use super::sweep::{settle, sweep};
use crate::simd::{Isa, MOST_SHORTS, Shorts};

type PerLane = [u16; MOST_SHORTS];

/// Returns the statuses.
#[inline(never)]
pub(super) fn sweep_grids<I: Isa>(
    isa: I,
    grids: &mut [Grid],
    places: &Places,
    vectors: &mut CellVectors<I::Shorts>,
) -> PerLane {
    isa.enable(
        #[inline(always)]
        move || {
            grid::load(isa, grids, places, vectors);
            let statuses = sweep(isa, vectors);
            grid::store(vectors, grids, places);
            statuses.to_array()
        },
    )
}

/// Returns what [`settle`] does.
#[inline(never)]
pub(super) fn settle_grids<I: Isa>(
    isa: I,
    grids: &mut [Grid],
    places: &Places,
    vectors: &mut CellVectors<I::Shorts>,
) -> PerLane {
    isa.enable(
        #[inline(always)]
        move || {
            grid::load(isa, grids, places, vectors);
            let statuses = settle(isa, vectors);
            grid::store(vectors, grids, places);
            statuses.to_array()
        },
    )
}

/// Returns the cells to guess at.
#[inline(never)]
pub(super) fn pick_cells<I: Isa>(
    isa: I,
    grids: &[Grid],
    places: &Places,
    vectors: &mut CellVectors<I::Shorts>,
) -> PerLane {
    isa.enable(
        #[inline(always)]
        move || {
            grid::load(isa, grids, places, vectors);
            pick(isa, vectors).to_array()
        },
    )
}
