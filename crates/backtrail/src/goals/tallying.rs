//! The goal that keeps the number of solutions for each key.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::mem;

use crate::tally::encode;
use crate::walk::{Collector, Findings, Goal, Kernel, NodePath, SliceInput};
use crate::{Problem, TallyKey};

const SLOT_BITS: u32 = 9;
const SLOTS: usize = 1 << SLOT_BITS;

/// Counts the solutions of a slice by what `key` says of each.
pub(crate) struct Tallier<K, F> {
    key: F,
    counts: Counts<K>,
    kernel_calls: u64,
}

/// A key has the slot that it hashes to if it gets there first, and otherwise goes to the map. So a
/// few keys cost a multiplication and a comparison, and any number a logarithm.
struct Counts<K> {
    slots: Box<[Option<(K, u64)>; SLOTS]>,
    others: BTreeMap<K, u64>,
}

impl<K: TallyKey> Counts<K> {
    #[inline]
    fn add(&mut self, key: K) {
        let mut hasher = Fibonacci(0);
        key.hash(&mut hasher);
        let slot = (hasher.finish() >> (u64::BITS - SLOT_BITS)) as usize;
        match &mut self.slots[slot] {
            Some((held, found)) if *held == key => *found += 1,
            _ => self.add_elsewhere(slot, key),
        }
    }

    #[cold]
    fn add_elsewhere(&mut self, slot: usize, key: K) {
        match &mut self.slots[slot] {
            Some(_) => *self.others.entry(key).or_default() += 1,
            empty => *empty = Some((key, 1)),
        }
    }

    fn take(&mut self) -> Vec<(K, u64)> {
        self.slots.iter_mut().filter_map(Option::take).chain(mem::take(&mut self.others)).collect()
    }
}

impl<K, F> Tallier<K, F> {
    pub fn new(key: F) -> Self {
        let slots = Box::new([const { None }; SLOTS]);
        Self { key, counts: Counts { slots, others: BTreeMap::new() }, kernel_calls: 0 }
    }
}

impl<K, F: Clone> Clone for Tallier<K, F> {
    fn clone(&self) -> Self {
        Self::new(self.key.clone())
    }
}

impl<P: Problem, K: TallyKey, F: Fn(&P) -> K> Goal<P> for Tallier<K, F> {
    #[inline]
    fn kernel(&mut self, problem: &mut P, _: usize, _: &dyn Fn() -> bool) -> Kernel {
        if problem.visit_subtree(u64::MAX, |state| self.counts.add((self.key)(state))).is_none() {
            return Kernel::Declined;
        }
        self.kernel_calls += 1;
        Kernel::Quick
    }

    fn is_leaf(&mut self, problem: &mut P) -> bool {
        problem.visit_subtree(u64::MAX, |_| {}).is_some()
    }

    #[inline]
    fn found(&mut self, problem: &P, _: NodePath<'_, P>) {
        self.counts.add((self.key)(problem));
    }
}

impl<K: TallyKey, F> Collector for Tallier<K, F> {
    fn begin(&mut self, _: SliceInput) {
        self.counts.take();
        self.kernel_calls = 0;
    }

    #[inline]
    fn is_full(&self) -> bool {
        false
    }

    fn end(&mut self) -> Findings {
        let counts = self.counts.take();
        let found = counts.iter().map(|(_, found)| found).sum::<u64>().into();
        let rows = counts.into_iter().map(|(key, found)| Ok((encode(&key)?, found.into())));
        match rows.collect() {
            Ok(rows) => {
                Findings { found, rows, kernel_calls: self.kernel_calls, ..Findings::default() }
            }
            Err(fault) => Findings { fault: Some(fault), ..Findings::default() },
        }
    }
}

/// Multiplies by 2⁶⁴ over the golden ratio, which gives a run of integers different top bits.
struct Fibonacci(u64);

impl Hasher for Fibonacci {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = (self.0.rotate_left(26) ^ u64::from_le_bytes(word))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
