//! All that changes during a search.
//!
//! The variables come in a fixed order, so it is known ahead which filter follows which. Each reads
//! the slot that the last one wrote, and writes a slot of its own. So nothing is ever undone.

use std::ops::Range;

use crate::Simd;
use crate::model::Error;
use crate::model::expression::Registers;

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
}

/// A run of words in the state. Most hold a bit for each of a variable's positions.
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
        Self { words, stamps, registers: Registers::default(), simd }
    }

    /// Has `keep` filter each word of positions, given its number. Returns whether any is left.
    #[inline(always)]
    pub fn narrow(
        &mut self,
        link: Link,
        mut keep: impl FnMut(&mut Self, usize, u64) -> u64,
    ) -> bool {
        let mut any = 0;
        for number in 0..link.to.len {
            let live = self.words[link.from + number];
            let kept = if live == 0 { 0 } else { live & keep(self, number, live) };
            self.words[link.to.at + number] = kept;
            any |= kept;
        }
        any != 0
    }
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
