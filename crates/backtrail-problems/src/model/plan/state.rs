//! All that changes during a search.
//!
//! The variables come in a fixed order, so it is known ahead which filter follows which. Each reads
//! the slot that the last one wrote, and writes a slot of its own. So nothing is ever undone.

use std::ops::Range;

use crate::Simd;
use crate::model::Error;
use crate::model::expression::Registers;
use crate::model::live::Positions;

/// 256 MiB, for the state and the tables together.
const MOST_WORDS: usize = 1 << 25;

#[derive(Clone)]
pub struct State {
    /// The position of each variable, and then the slots.
    pub words: Vec<u64>,
    /// For each variable, a number that changes whenever it is assigned.
    pub stamps: Vec<u64>,
    pub registers: Registers,
    pub simd: Simd,
    /// Whether the last filter was told to stop, so that what it left means nothing.
    pub was_stopped: bool,
}

/// A run of words in the state. Most are *sets*, with a bit for each of a variable's positions.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub at: usize,
    pub len: usize,
}

/// The live positions before a filter, and where it leaves those that pass.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: usize,
    pub to: Slot,
}

/// The state at the root, as it is being laid out.
pub struct Layout {
    pub state: State,
    spent: usize,
}

impl Slot {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.at..self.at + self.len
    }
}

impl State {
    pub fn new(variables: usize, simd: Simd) -> Self {
        let (words, stamps) = (vec![0; variables], vec![0; variables]);
        Self { words, stamps, registers: Registers::default(), simd, was_stopped: false }
    }

    /// The positions in a set.
    #[inline]
    pub fn live(&self, set: Slot) -> Positions<'_> {
        let extent = self.extent(set);
        Positions { skipped: extent.start, words: &self.words[set.at..][extent] }
    }

    /// Has `keep` filter each word of positions, given its number. Returns whether any is left.
    #[inline(always)]
    pub fn narrow(&mut self, link: Link, keep: impl FnMut(&mut Self, usize, u64) -> u64) -> bool {
        self.narrow_within(link, 0..usize::MAX, keep)
    }

    /// The same, and drops the words outside `within` without a look.
    #[inline(always)]
    pub fn narrow_within(
        &mut self,
        Link { from, to }: Link,
        within: Range<usize>,
        mut keep: impl FnMut(&mut Self, usize, u64) -> u64,
    ) -> bool {
        let (live, stale) = (self.extent(Slot { at: from, ..to }), self.extent(to));
        let (start, end) = (live.start.max(within.start), live.end.min(within.end));
        let mut kept = 0..0;
        for number in start..end {
            let live = self.words[from + number];
            let live = if live == 0 { 0 } else { live & keep(self, number, live) };
            self.words[to.at + number] = live;
            if live != 0 {
                kept = if kept.is_empty() { number } else { kept.start }..number + 1;
            }
        }
        if to.len > 1 {
            let words = &mut self.words[to.at..];
            words[stale.start..start.clamp(stale.start, stale.end)].fill(0);
            words[end.clamp(stale.start, stale.end)..stale.end].fill(0);
            words[to.len] = packed(&kept);
        }
        !kept.is_empty()
    }

    /// A set of several words is followed by the extent of those that are not zero, so that a few
    /// live values of a long range cost no more than those of a short one.
    #[inline(always)]
    fn extent(&self, set: Slot) -> Range<usize> {
        if set.len == 1 {
            return 0..1;
        }
        let extent = self.words[set.at + set.len];
        (extent >> 32) as usize..extent as u32 as usize
    }
}

fn packed(extent: &Range<usize>) -> u64 {
    (extent.start as u64) << 32 | extent.end as u64
}

impl Layout {
    pub fn new(variables: usize, simd: Simd) -> Self {
        Self { state: State::new(variables, simd), spent: 0 }
    }

    /// A new slot, of zeros.
    pub fn slot(&mut self, len: usize) -> Result<Slot, Error> {
        self.spend(len)?;
        let at = self.state.words.len();
        self.state.words.resize(at + len, 0);
        Ok(Slot { at, len })
    }

    /// A new set of so many words, which is empty.
    pub fn set(&mut self, len: usize) -> Result<Slot, Error> {
        Ok(Slot { len, ..self.slot(len + usize::from(len > 1))? })
    }

    /// A new set of the positions below `positions`.
    pub fn full_set(&mut self, positions: usize) -> Result<Slot, Error> {
        let set = self.set(positions.div_ceil(64))?;
        let words = &mut self.state.words[set.at..];
        words.fill(packed(&(0..set.len)));
        words[..set.len].fill(u64::MAX);
        words[set.len - 1] >>= positions.wrapping_neg() % 64;
        Ok(set)
    }

    /// Accounts for so many words, which are about to be allocated.
    pub fn spend(&mut self, words: usize) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(words);
        if self.spent <= MOST_WORDS {
            return Ok(());
        }
        Err(Error::new(format!(
            "the model's values and rules take more than {} MiB, which is the limit",
            MOST_WORDS >> 17
        )))
    }
}
