//! The items that a distinct permutation has yet to place, indexed by the first of each value.
//!
//! Scanning the remaining items for those firsts at every node would take quadratic time on a long
//! list. So the items sit in *slots*, in the order that a plain permutation would keep them, and
//! the slots of each class, and the first slots of all classes, are kept as sorted lists.

use std::collections::VecDeque;

use super::Order;

#[derive(Clone, Debug)]
pub(super) struct Pool {
    order: Order,
    /// What is in each slot, or was before it was taken.
    slots: Vec<Entry>,
    /// For each class of several items, the slots that hold it. These have the lowest numbers, so
    /// that a long list of mostly different items needs few lists.
    copies: Vec<VecDeque<usize>>,
    /// The first slot of each class that remains.
    firsts: VecDeque<usize>,
    /// The slot that each choice so far was taken from.
    taken: Vec<usize>,
}

/// An item, known by its position in the original list.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub position: usize,
    pub class: usize,
}

impl Pool {
    pub fn new(classes: Vec<usize>, order: Order) -> Self {
        let mut sizes = vec![0usize; classes.len()];
        classes.iter().for_each(|&class| sizes[class] += 1);
        let repeated = sizes.iter().filter(|&&size| size > 1).count();
        let mut unused = [repeated, 0];
        let renumber = |size: usize| {
            let next = &mut unused[usize::from(size > 1)];
            *next += 1;
            *next - 1
        };
        let numbers: Vec<_> = sizes.into_iter().map(renumber).collect();
        let entry = |(position, class): (usize, usize)| Entry { position, class: numbers[class] };
        let slots = classes.into_iter().enumerate().map(entry).collect();
        let copies = vec![VecDeque::new(); repeated];
        let mut pool = Self { order, slots, copies, firsts: VecDeque::new(), taken: Vec::new() };
        (0..pool.slots.len()).for_each(|slot| pool.fill(slot));
        pool
    }

    pub fn order(&self) -> Order {
        self.order
    }

    /// How many different values remain.
    #[inline]
    pub fn values(&self) -> usize {
        self.firsts.len()
    }

    /// Where in the original list the first remaining copy of a value is.
    #[inline]
    pub fn first_of(&self, value: usize) -> usize {
        self.slots[self.firsts[value]].position
    }

    /// How many copies of each value remain.
    pub fn multiplicities(&self) -> impl Iterator<Item = usize> {
        self.firsts.iter().map(|&slot| self.copies_like(slot).map_or(1, VecDeque::len))
    }

    /// The remaining items, in order.
    pub fn remaining(&self) -> impl Iterator<Item = Entry> {
        let mut slots = Vec::with_capacity(self.slots.len() - self.taken.len());
        for &first in &self.firsts {
            match self.copies_like(first) {
                Some(copies) => slots.extend(copies),
                None => slots.push(first),
            }
        }
        slots.sort_unstable();
        slots.into_iter().map(|slot: usize| self.slots[slot])
    }

    /// Removes the first copy of a value.
    #[inline]
    pub fn take(&mut self, value: usize) {
        let (front, slot) = (self.taken.len(), self.firsts[value]);
        self.vacate(slot);
        if self.order == Order::Swap && slot != front {
            self.shift(front, slot);
        }
        self.taken.push(slot);
    }

    /// Undoes the last [`take`](Self::take).
    #[inline]
    pub fn put_back(&mut self) {
        let slot = self.taken.pop().expect("an item was taken");
        let front = self.taken.len();
        if self.order == Order::Swap && slot != front {
            self.shift(slot, front);
        }
        self.fill(slot);
    }

    fn copies_like(&self, slot: usize) -> Option<&VecDeque<usize>> {
        self.copies.get(self.slots[slot].class)
    }

    /// Moves an item to a vacant slot.
    fn shift(&mut self, from: usize, to: usize) {
        self.vacate(from);
        self.slots.swap(from, to);
        self.fill(to);
    }

    fn vacate(&mut self, slot: usize) {
        let Some(copies) = self.copies.get_mut(self.slots[slot].class) else {
            remove(&mut self.firsts, slot);
            return;
        };
        if remove(copies, slot) == 0 {
            remove(&mut self.firsts, slot);
            if let Some(&next) = copies.front() {
                insert(&mut self.firsts, next);
            }
        }
    }

    fn fill(&mut self, slot: usize) {
        let Some(copies) = self.copies.get_mut(self.slots[slot].class) else {
            insert(&mut self.firsts, slot);
            return;
        };
        if insert(copies, slot) == 0 {
            insert(&mut self.firsts, slot);
            if let Some(&former) = copies.get(1) {
                remove(&mut self.firsts, former);
            }
        }
    }
}

/// Adds a slot to a sorted list, and says at which index.
fn insert(sorted: &mut VecDeque<usize>, slot: usize) -> usize {
    let index = sorted.partition_point(|&other| other < slot);
    sorted.insert(index, slot);
    index
}

/// Removes a slot from a sorted list, and says from which index.
fn remove(sorted: &mut VecDeque<usize>, slot: usize) -> usize {
    let index = sorted.binary_search(&slot).expect("the slot is listed");
    sorted.remove(index);
    index
}
