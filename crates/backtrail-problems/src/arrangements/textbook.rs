//! Permutations as a course teaches them: swap each remaining item into the next place, and back.
//!
//! [`super::Permutations`] lists the same orders, and adds counting by formula and fast printing.

use std::fmt::Display;
use std::ops::Range;

use backtrail::{Label, Picture, Problem};

use super::view;

/// Every order of a list.
#[derive(Clone, Debug)]
pub struct Permutations<T> {
    /// The items that have their places, and then the rest.
    items: Vec<T>,
    placed: usize,
}

impl<T> Permutations<T> {
    /// The search, with nothing placed yet.
    pub fn new(items: Vec<T>) -> Self {
        Self { items, placed: 0 }
    }
}

impl<T: Clone + Display> Problem for Permutations<T> {
    /// Where the item for the next place is now.
    type Choice = usize;
    type Choices = Range<usize>;
    type Solution = Vec<T>;

    fn choices(&self) -> Range<usize> {
        self.placed..self.items.len()
    }

    fn make(&mut self, from: usize) {
        self.items.swap(self.placed, from);
        self.placed += 1;
    }

    fn undo(&mut self, from: usize) {
        self.placed -= 1;
        self.items.swap(self.placed, from);
    }

    fn is_solution(&self) -> bool {
        self.placed == self.items.len()
    }

    fn solution(&self) -> Vec<T> {
        self.items.clone()
    }

    fn label(&self, from: usize) -> Option<Label> {
        Some(view::label(self.placed, self.items[from].to_string()))
    }

    fn picture(&self) -> Option<Picture> {
        view::draw(self.items.len(), self.items[..self.placed].iter().map(T::to_string))
    }
}
