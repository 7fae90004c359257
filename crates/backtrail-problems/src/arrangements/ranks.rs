//! Counting a subtree by formula, and finding its nth solution from the counts of its children.

use std::collections::HashMap;

use backtrail::{Count, Problem, Watch};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::formulas::{Selections, Sequences, falling, multinomial};
use super::{Combinations, DistinctPermutations, Permutations};
use crate::poll::poll;

/// A tree that knows the size of every subtree.
pub trait Ranked: Problem {
    /// The number of solutions at and below a node that has children.
    fn size_of_branch(&self, watch: &Watch<'_>) -> Option<BigUint>;

    /// Goes down to the solution that has `rank` others before it in this subtree, which must
    /// exist, and gives the choices that it made, or `None` if told to stop.
    fn descend(&mut self, rank: BigUint, watch: &Watch<'_>) -> Option<Vec<usize>>;

    /// The number of solutions at and below this node, unless told to stop.
    fn size(&self, watch: &Watch<'_>) -> Option<BigUint> {
        match self.choices().into_iter().next() {
            Some(_) => self.size_of_branch(watch),
            None => Some(u8::from(self.is_solution()).into()),
        }
    }

    /// The same, as the engine takes it.
    fn count(&self, watch: &Watch<'_>) -> Option<Count> {
        self.size(watch).as_ref().map(to_count)
    }
}

pub(super) fn to_count(number: &BigUint) -> Count {
    Count::from_le_bytes(&number.to_bytes_le())
}

/// Finds the child that holds `rank`, given their sizes, and makes `rank` relative to that child.
fn locate(rank: &mut BigUint, sizes: impl Iterator<Item = BigUint>) -> usize {
    let passed = sizes.take_while(|size| (*rank >= *size).then(|| *rank -= size).is_some());
    passed.count()
}

impl<T: Clone> Ranked for Permutations<T> {
    fn size_of_branch(&self, watch: &Watch<'_>) -> Option<BigUint> {
        falling(self.items.len() - self.placed, self.length - self.placed, watch)
    }

    /// Siblings are of one size, so the choices are the digits of the rank in a mixed radix.
    fn descend(&mut self, mut rank: BigUint, watch: &Watch<'_>) -> Option<Vec<usize>> {
        let mut choices = Vec::new();
        for place in (self.placed..self.length).rev() {
            poll(watch)?;
            let radix = self.items.len() - place;
            choices.push(place + (&rank % radix).to_usize().expect("it is below the radix"));
            rank /= radix;
        }
        choices.reverse();
        for &choice in &choices {
            poll(watch)?;
            self.make(choice);
        }
        Some(choices)
    }
}

impl<T: Clone> DistinctPermutations<T> {
    fn sequences(&self, watch: &Watch<'_>) -> Option<Sequences> {
        let copies = Vec::from_iter(self.pool.multiplicities());
        Sequences::new(&copies, self.length - self.chosen.len(), watch)
    }

    /// Where every item is used, each value starts its share of the solutions.
    fn descend_by_shares(&mut self, mut rank: BigUint, watch: &Watch<'_>) -> Option<Vec<usize>> {
        let (mut size, mut path) = (self.size(watch)?, Vec::new());
        while !self.is_solution() {
            let left = self.length - self.chosen.len();
            let share = |copies| &size * copies / left;
            let sizes =
                self.pool.multiplicities().map_while(|copies| poll(watch).map(|()| share(copies)));
            let value = locate(&mut rank, sizes);
            poll(watch)?;
            size = share(self.pool.multiplicities().nth(value).expect("the rank is in range"));
            self.make(value);
            path.push(value);
        }
        Some(path)
    }

    fn descend_by_sequences(&mut self, mut rank: BigUint, watch: &Watch<'_>) -> Option<Vec<usize>> {
        let (mut sequences, mut path) = (self.sequences(watch)?, Vec::new());
        while !self.is_solution() {
            // Values with as many copies have as many solutions.
            let mut after = HashMap::new();
            let size = |copies| {
                poll(watch)?;
                let after = after.entry(copies).or_insert_with(|| sequences.after(copies, watch));
                Some(after.as_ref()?.count().clone())
            };
            let value = locate(&mut rank, self.pool.multiplicities().map_while(size));
            poll(watch)?;
            let copies = self.pool.multiplicities().nth(value);
            sequences = copies.and_then(|key| after.remove(&key)?).expect("the rank is in range");
            self.make(value);
            path.push(value);
        }
        Some(path)
    }
}

impl<T: Clone> Ranked for DistinctPermutations<T> {
    fn size_of_branch(&self, watch: &Watch<'_>) -> Option<BigUint> {
        let left = self.items.len() - self.chosen.len();
        if self.pool.values() == left {
            falling(left, self.length - self.chosen.len(), watch)
        } else if self.length == self.items.len() {
            multinomial(&Vec::from_iter(self.pool.multiplicities()), watch)
        } else {
            Some(self.sequences(watch)?.count().clone())
        }
    }

    fn descend(&mut self, rank: BigUint, watch: &Watch<'_>) -> Option<Vec<usize>> {
        if self.length == self.items.len() {
            self.descend_by_shares(rank, watch)
        } else {
            self.descend_by_sequences(rank, watch)
        }
    }
}

impl<T: Clone> Combinations<T> {
    /// How many items are still available in each run.
    fn multiplicities(&self) -> Vec<usize> {
        self.run_of[self.next()..].chunk_by(usize::eq).map(<[_]>::len).collect()
    }
}

impl<T: Clone> Ranked for Combinations<T> {
    fn size_of_branch(&self, watch: &Watch<'_>) -> Option<BigUint> {
        let left = self.items.len() - self.next();
        let runs = self.run_of[self.items.len() - 1] - self.run_of[self.next()] + 1;
        match self.wanted() {
            Some(wanted) if runs == left => multinomial(&[wanted, left - wanted], watch),
            size => {
                let selections = Selections::new(&self.multiplicities(), size, watch)?;
                Some(selections.count(left, size).clone())
            }
        }
    }

    /// Goes along the list, and either takes an item or passes over the rest of its run.
    fn descend(&mut self, mut rank: BigUint, watch: &Watch<'_>) -> Option<Vec<usize>> {
        let runs = self.multiplicities();
        let mut selections = Selections::new(&runs, self.wanted(), watch)?;
        let (mut position, mut path) = (self.next(), Vec::new());
        // A subset comes before its children, so it is passed on the way to them.
        let has_arrived = |problem: &Self, rank: &mut BigUint| {
            let has_arrived = problem.is_solution() && rank.is_zero();
            *rank -= u8::from(problem.is_solution() && !has_arrived);
            has_arrived
        };
        if has_arrived(self, &mut rank) {
            return Some(path);
        }
        for copies in runs {
            let (run, end) = (self.run_of[position], position + copies);
            while position < end {
                poll(watch)?;
                position += 1;
                selections.change(end - position + 1, end - position);
                let wanted = self.wanted().map(|wanted| wanted - 1);
                let with_item = selections.count(self.items.len() - position, wanted);
                if rank >= *with_item {
                    rank -= with_item;
                    selections.change(end - position, 0);
                    position = end;
                    break;
                }
                self.make(run);
                path.push(run);
                if has_arrived(self, &mut rank) {
                    return Some(path);
                }
            }
        }
        Some(path)
    }
}
