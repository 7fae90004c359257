//! The kernel: counts the completions of a split position by listing its halves and joining them.
//!
//! It declines a position that is too large. The tree then decides a diagonal or places an outer
//! queen, and offers it what remains.

use std::fmt;

use backtrail::Watch;

use super::block::CAPACITY;
use super::half::Lister;
use super::join::Joiner;
use super::list::Buffer;
use super::position::Position;
use super::squares::{MAX_ROWS, Squares};
use crate::poll::Poller;
use crate::simd::{Isa, Kernel, Simd};

/// Bounds on the time and memory of one call. They never change a count, or the tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// The most empty rows in a half, while no diagonal is decided.
    pub rows: usize,
    /// The most fillings of a half.
    pub fillings: usize,
    /// The length up to which the join does not sort its lists.
    pub unsorted_len: usize,
    /// The shortest average run of equal keys that is worth having.
    pub run_len: usize,
    /// The number of vector steps between two polls of the watch.
    pub steps_per_poll: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            rows: 12,
            fillings: 1 << 21,
            unsorted_len: 3 * CAPACITY,
            run_len: 48,
            steps_per_poll: 1 << 18,
        }
    }
}

/// The kernel's settings and its working memory, which a clone does not inherit.
#[derive(Default)]
pub(super) struct Counter {
    pub simd: Simd,
    pub limits: Limits,
    scratch: Option<Box<Scratch>>,
}

#[derive(Default)]
struct Scratch {
    lister: Lister,
    halves: [Buffer; 2],
    joiner: Joiner,
}

impl Counter {
    /// The number of ways to fill the empty rows, with those that count double taken twice, or
    /// `None` if it declines or is told to stop.
    pub fn completions(&mut self, position: &Position, watch: &Watch<'_>) -> Option<u64> {
        // Every three decided diagonals shorten the lists about as much as a row lengthens them.
        let most_rows = MAX_ROWS.min(self.limits.rows + (position.decided.len() + 1) / 3);
        // The halves differ by at most a row, and each needs a row for each of its quarters.
        let rows = 4..=2 * most_rows;
        if position.top_columns.is_none() || !rows.contains(&position.empty_rows().len()) {
            return None;
        }
        let scratch = self.scratch.get_or_insert_default();
        self.simd.run(Call { position, watch, limits: &self.limits, scratch })
    }
}

impl Clone for Counter {
    fn clone(&self) -> Self {
        Self { simd: self.simd, limits: self.limits, scratch: None }
    }
}

impl fmt::Debug for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter").field("simd", &self.simd).finish_non_exhaustive()
    }
}

struct Call<'a> {
    position: &'a Position,
    watch: &'a Watch<'a>,
    limits: &'a Limits,
    scratch: &'a mut Scratch,
}

impl Kernel for Call<'_> {
    type Output = Option<u64>;

    fn run<I: Isa>(self, isa: I) -> Option<u64> {
        let Self { position, watch, limits, scratch } = self;
        let Scratch { lister, halves: [top_buffer, bottom_buffer], joiner } = scratch;
        let squares = isa.enable(
            #[inline(always)]
            || Squares::new(position),
        )?;
        let poller = &mut Poller::start(watch, limits.steps_per_poll)?;

        let [top, bottom] = &squares.halves;
        let top = lister.list(isa, top, top_buffer, limits.fillings, poller)?;
        if top.len == 0 {
            return Some(0);
        }
        let bottom = lister.list(isa, bottom, bottom_buffer, limits.fillings, poller)?;
        joiner.count(isa, [top, bottom], squares.shared, limits, poller)
    }
}
