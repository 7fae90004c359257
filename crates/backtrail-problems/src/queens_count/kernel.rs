//! The kernel: counts the completions of a split position by listing its halves and joining them.
//!
//! It declines a position that is too large. The tree then places the outermost queens, and offers
//! it the narrower band of rows that remains.

use std::fmt;

use backtrail::Watch;

use super::block::CAPACITY;
use super::half::Lister;
use super::join::Joiner;
use super::list::Buffer;
use super::position::Position;
use super::squares::{MAX_ROWS, Squares};
use crate::simd::{Isa, Kernel, Simd};

/// Bounds on the time and memory of one call. They never change a count, or the tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// The most empty rows in a half.
    pub rows: usize,
    /// The most fillings of a half.
    pub fillings: usize,
    /// The length above which the join splits a list.
    pub block_len: usize,
    /// The most times that the join splits a list.
    pub splits: usize,
    /// The number of vector steps between two polls of the watch.
    pub steps_per_poll: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            rows: MAX_ROWS,
            fillings: 1 << 20,
            block_len: CAPACITY,
            splits: 16,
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
    /// The number of ways to fill the empty rows, or `None` if it declines or is told to stop.
    pub fn completions(&mut self, position: &Position, watch: &Watch<'_>) -> Option<u64> {
        if position.top_columns.is_none() || position.next_row().is_none() {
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
        let Scratch { lister, halves: [first, second], joiner } = scratch;
        let squares = isa.enable(
            #[inline(always)]
            || Squares::new(position, limits.rows),
        )?;
        let pacer = &mut Pacer::start(watch, limits.steps_per_poll)?;

        let first = lister.list(isa, &squares.halves[0], first, limits.fillings, pacer)?;
        if first.len == 0 {
            return Some(0);
        }
        let second = lister.list(isa, &squares.halves[1], second, limits.fillings, pacer)?;
        joiner.count(isa, [first, second], squares.shared_bits, limits, pacer)
    }
}

/// Polls a watch once in so many steps of work. Its methods return `None` to say stop.
pub(super) struct Pacer<'a> {
    watch: &'a Watch<'a>,
    steps_per_poll: usize,
    steps: usize,
}

impl<'a> Pacer<'a> {
    pub fn start(watch: &'a Watch<'a>, steps_per_poll: usize) -> Option<Self> {
        (!watch.should_stop()).then_some(Self { watch, steps_per_poll, steps: 0 })
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps += steps;
        if self.steps >= self.steps_per_poll {
            *self = Self::start(self.watch, self.steps_per_poll)?;
        }
        Some(())
    }
}
