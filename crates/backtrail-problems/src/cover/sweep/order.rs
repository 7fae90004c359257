//! An order of the primary items that keeps the states few. Each item's turn decides those of its
//! options that are still undecided.
//!
//! Orders are judged by their *width*, a guess at the logarithm of the number of states. An item adds
//! most to it when half its options are decided, since its uses are then the least predictable.

use std::collections::VecDeque;

use self::Window::{Newest, Oldest};
use super::Allowance;
use super::layout::MOST_WORDS;
use crate::cover::matrix::{EVERY, Matrix};

/// The waiting items among which a greedy order picks.
#[derive(Clone, Copy)]
enum Window {
    /// So many of those that have waited longest, which suits grids and strips.
    Oldest(usize),
    /// So many of the latest, so that one branch of a tree is finished before the next.
    Newest(usize),
}

impl Window {
    /// Its places in a queue of `len` items, the preferred one first.
    fn places(self, len: usize) -> impl Iterator<Item = usize> {
        let (Oldest(size) | Newest(size)) = self;
        (0..size.min(len)).map(move |rank| match self {
            Oldest(_) => rank,
            Newest(_) => len - 1 - rank,
        })
    }
}

const WINDOWS: [Window; 5] = [Oldest(12), Oldest(256), Oldest(12), Oldest(1), Newest(12)];

/// The best of the input's order and a few greedy ones, or `None` if all are too wide.
pub(super) fn narrow(matrix: &Matrix, allowance: &mut Allowance) -> Option<Vec<u32>> {
    let is_primary = |&item: &u32| item != EVERY && matrix.items[item as usize].is_primary;
    let mut items: Vec<_> = (0..matrix.items.len() as u32).filter(is_primary).collect();
    let mut best = Order::new(matrix);
    best.follow(&items, allowance);
    items.sort_by_key(|&item| matrix.degree(item));
    // An item with few options is often at an end. If not, the last one of the first order is.
    let mut start = *items.first()?;
    for (attempt, &window) in WINDOWS.iter().enumerate() {
        if attempt > 0 && !allowance.favours_planning(best.states()) {
            break;
        }
        let mut order = Order::new(matrix);
        order.grow(start, &items, window, allowance);
        if attempt == 0 {
            start = order.items.last().copied().unwrap_or(start);
        }
        if order.states() < best.states() {
            best = order;
        }
    }
    best.is_whole.then_some(best.items)
}

struct Order<'a> {
    matrix: &'a Matrix,
    items: Vec<u32>,
    is_whole: bool,
    is_decided: Vec<bool>,
    /// For each item, its decided options, and those that the turn under study would add.
    decided: Vec<u32>,
    added: Vec<u32>,
    touched: Vec<u32>,
    open: usize,
    width: f64,
    states: f64,
}

impl<'a> Order<'a> {
    fn new(matrix: &'a Matrix) -> Self {
        let (items, is_whole, touched, open, width, states) = Default::default();
        let is_decided = vec![false; matrix.options.len()];
        let [decided, added] = [(); 2].map(|()| vec![0; matrix.items.len()]);
        Self { matrix, items, is_whole, is_decided, decided, added, touched, open, width, states }
    }

    /// A guess at the states of all turns together.
    fn states(&self) -> f64 {
        if self.is_whole { self.states } else { f64::INFINITY }
    }

    fn follow(&mut self, items: &[u32], allowance: &mut Allowance) {
        self.is_whole = items.iter().all(|&item| self.push(item, allowance).is_some());
    }

    /// Takes the item that widens it least, among those that share an option with an open one.
    fn grow(&mut self, start: u32, items: &[u32], window: Window, allowance: &mut Allowance) {
        let mut near = Near::new(self.matrix);
        let mut grow_from = |start| {
            near.add(start);
            while !near.items.is_empty() {
                let mut best = (f64::INFINITY, 0);
                for place in window.places(near.items.len()) {
                    let widening = self.study(near.items[place], allowance)?;
                    // Rounding must not break a tie, which goes to the first.
                    if widening < best.0 - 1e-9 {
                        best = (widening, place);
                    }
                }
                self.push(near.items.remove(best.1)?, allowance)?;
                self.touched.iter().for_each(|&item| near.add_around(item));
            }
            Some(())
        };
        self.is_whole = [start].iter().chain(items).all(|&start| grow_from(start).is_some());
    }

    /// How much wider the turn of `item` would make it. This fills `added` and `touched`.
    fn study(&mut self, item: u32, allowance: &mut Allowance) -> Option<f64> {
        let Self { matrix, is_decided, decided, added, touched, .. } = self;
        touched.drain(..).for_each(|item| added[item as usize] = 0);
        let mut work = matrix.degree(item) / 2;
        for option in matrix.options_of(item).filter(|&option| !is_decided[option as usize]) {
            for entry in matrix.uses(option) {
                if added[entry.item as usize] == 0 {
                    touched.push(entry.item);
                }
                added[entry.item as usize] += 1;
                work += 1;
            }
        }
        allowance.spend(work + 4 * touched.len())?;
        let widening = touched.iter().map(|&item| {
            let (before, added) = (decided[item as usize], added[item as usize]);
            width_of(matrix, item, before + added) - width_of(matrix, item, before)
        });
        Some(widening.sum())
    }

    fn push(&mut self, item: u32, allowance: &mut Allowance) -> Option<()> {
        self.width += self.study(item, allowance)?;
        self.matrix.options_of(item).for_each(|option| self.is_decided[option as usize] = true);
        for &item in &self.touched {
            let decided = &mut self.decided[item as usize];
            self.open += usize::from(*decided == 0);
            *decided += self.added[item as usize];
            self.open -= usize::from(*decided as usize == self.matrix.degree(item));
        }
        if !self.touched.is_empty() {
            self.states += self.width.exp2();
        }
        self.items.push(item);
        (self.open <= 64 * MOST_WORDS).then_some(())
    }
}

/// What an item adds to the width when so many of its options are decided.
fn width_of(matrix: &Matrix, item: u32, decided: u32) -> f64 {
    let share = f64::from(decided) / matrix.degree(item) as f64;
    let uses = matrix.items[item as usize].upper.clamp(1, 4);
    2.0 * (f64::from(uses) * share * (1.0 - share)).sqrt()
}

/// The primary items that wait for their turn, oldest first.
struct Near<'a> {
    matrix: &'a Matrix,
    items: VecDeque<u32>,
    was_added: Vec<bool>,
    was_surrounded: Vec<bool>,
}

impl<'a> Near<'a> {
    fn new(matrix: &'a Matrix) -> Self {
        let [was_added, was_surrounded] = [(); 2].map(|()| vec![false; matrix.items.len()]);
        Self { matrix, items: VecDeque::new(), was_added, was_surrounded }
    }

    fn add(&mut self, item: u32) {
        let is_new = !std::mem::replace(&mut self.was_added[item as usize], true);
        if is_new && self.matrix.items[item as usize].is_primary {
            self.items.push_back(item);
        }
    }

    fn add_around(&mut self, item: u32) {
        let matrix = self.matrix;
        if !std::mem::replace(&mut self.was_surrounded[item as usize], true) {
            self.add(item);
            let entries = matrix.options_of(item).flat_map(|option| matrix.uses(option));
            entries.for_each(|entry| self.add(entry.item));
        }
    }
}
