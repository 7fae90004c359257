//! The plain form of the search, on dancing cells. Its steps cost only the entries that they touch.
//!
//! Each item keeps its live options at the front of a list. Hiding one swaps it past the end, where
//! it stays, so bringing it back only makes the list longer again.

use super::matrix::{EVERY, Entry, Matrix, PLAIN};
use super::minima::{Minima, NO_SCORE};
use super::path::{Move, Path, offer_both, offer_each};

#[derive(Clone)]
pub(super) struct Sparse {
    pub items: Vec<State>,
    /// The entries of each item, the live ones first.
    cells: Vec<u32>,
    /// Where each entry is in `cells`.
    places: Vec<u32>,
    minima: Minima,
    /// The number of items that still need an option.
    pub needy: usize,
    trail: Vec<Change>,
}

#[derive(Clone, Copy)]
pub(super) struct State {
    start: u32,
    pub live: u32,
    /// How many more options must use the item, and how many may.
    pub need: i32,
    pub room: i32,
    /// So many of its lowest options are known to be hidden.
    passed: u32,
}

impl State {
    /// How many live options it can do without.
    fn spare(self) -> i32 {
        if self.need > 0 { self.live as i32 - self.need } else { NO_SCORE }
    }
}

#[derive(Clone, Copy)]
enum Change {
    Hid(u32),
    Took(u32),
    Passed { item: u32, before: u32 },
}

/// What is left to do at a node, once all that is forced has been taken.
pub(super) enum Status {
    Dead,
    Solved,
    Branch { item: u32 },
}

impl Sparse {
    pub fn new(matrix: &Matrix) -> Self {
        let items = matrix.items.iter().zip(0..).map(|(item, number)| {
            let span = matrix.columns.span(number);
            let (start, live) = (span.start as u32, span.len() as u32);
            State { start, live, need: item.lower, room: item.upper, passed: 0 }
        });
        let (items, cells): (Vec<_>, _) = (items.collect(), matrix.columns.values.clone());
        let mut places = vec![0; cells.len()];
        cells.iter().zip(0..).for_each(|(&entry, place)| places[entry as usize] = place);
        let minima = Minima::new(items.len(), |item| items[item].spare());
        let needy = items.iter().filter(|item| item.need > 0).count();
        Self { items, cells, places, minima, needy, trail: Vec::new() }
    }

    /// The live entries of an item, in no order.
    pub fn live(&self, matrix: &Matrix, item: u32) -> impl Iterator<Item = Entry> {
        let State { start, live, .. } = self.items[item as usize];
        self.cells[start as usize..][..live as usize].iter().map(|&entry| matrix.entry(entry))
    }

    pub fn make(&mut self, matrix: &Matrix, step: Move, path: &mut Path) {
        match step {
            Move::Take(option) => self.take(matrix, option, path),
            Move::Skip(option) => self.hide(matrix, option),
            // Offering the move hid the item's options.
            Move::Leave(_) => {}
        }
    }

    /// Takes the options that items cannot do without, and picks the item to branch on.
    pub fn settle(&mut self, matrix: &Matrix, path: &mut Path) -> Status {
        while let Some((spare, item)) = self.minima.least(|item| self.items[item].spare()) {
            match spare {
                ..0 => return Status::Dead,
                0 => {
                    let entry = self.cells[self.items[item].start as usize];
                    self.take(matrix, matrix.entry(entry).option, path);
                }
                1.. => return Status::Branch { item: item as u32 },
            }
        }
        if self.items[EVERY as usize].live == 0 {
            return Status::Solved;
        }
        Status::Branch { item: matrix.first_primary(self.lowest_live(matrix, EVERY)) }
    }

    pub fn offer(&mut self, matrix: &Matrix, item: u32, path: &mut Path) {
        let State { need, room, .. } = self.items[item as usize];
        if room > 1 {
            return offer_both(&mut path.moves, self.lowest_live(matrix, item), need > 0);
        }
        let mut options: Vec<_> = self.live(matrix, item).map(|entry| entry.option).collect();
        options.sort_unstable();
        offer_each(&mut path.moves, item, need > 0, options.into_iter());
        // Every move would hide them, which for each in turn would take quadratic time.
        self.hide_clashes(matrix, item, PLAIN);
    }

    /// What to pass to `undo` to come back to this state.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, matrix: &Matrix, mark: usize) {
        for change in self.trail.drain(mark..).rev() {
            match change {
                Change::Hid(option) => {
                    let entries = matrix.options.get(option).iter();
                    entries.for_each(|entry| self.items[entry.item as usize].live += 1);
                }
                Change::Took(option) => {
                    for entry in matrix.options.get(option) {
                        let item = &mut self.items[entry.item as usize];
                        (item.need, item.room) = (item.need + 1, item.room + 1);
                        self.needy += usize::from(item.need == 1);
                        self.minima.lower(entry.item as usize, item.spare());
                    }
                }
                Change::Passed { item, before } => self.items[item as usize].passed = before,
            }
        }
    }

    fn take(&mut self, matrix: &Matrix, option: u32, path: &mut Path) {
        if self.is_live(matrix, matrix.options.span(option).start as u32) {
            self.hide(matrix, option);
        }
        for entry in matrix.options.get(option) {
            let item = &mut self.items[entry.item as usize];
            self.needy -= usize::from(item.need == 1);
            (item.need, item.room) = (item.need - 1, item.room - 1);
            if item.room == 0 {
                self.hide_clashes(matrix, entry.item, entry.colour);
            }
        }
        self.trail.push(Change::Took(option));
        path.taken.push(option);
    }

    fn hide_clashes(&mut self, matrix: &Matrix, item: u32, colour: u32) {
        let State { start, live, .. } = self.items[item as usize];
        for place in (start..start + live).rev() {
            let entry = matrix.entry(self.cells[place as usize]);
            if entry.clashes_with(colour) {
                self.hide(matrix, entry.option);
            }
        }
    }

    #[inline]
    fn hide(&mut self, matrix: &Matrix, option: u32) {
        let span = matrix.options.span(option);
        for (entry, Entry { item: number, .. }) in span.clone().zip(&matrix.options.values[span]) {
            let item = &mut self.items[*number as usize];
            item.live -= 1;
            let (place, last) = (self.places[entry], item.start + item.live);
            let moved = std::mem::replace(&mut self.cells[last as usize], entry as u32);
            self.cells[place as usize] = moved;
            (self.places[moved as usize], self.places[entry]) = (place, last);
            self.minima.lower(*number as usize, item.spare());
        }
        self.trail.push(Change::Hid(option));
    }

    fn is_live(&self, matrix: &Matrix, entry: u32) -> bool {
        let item = self.items[matrix.entry(entry).item as usize];
        self.places[entry as usize] < item.start + item.live
    }

    /// The lowest live option of an item that has one.
    fn lowest_live(&mut self, matrix: &Matrix, item: u32) -> u32 {
        let before = self.items[item as usize].passed;
        let rest = &matrix.columns.get(item)[before as usize..];
        let hidden = rest.iter().take_while(|&&entry| !self.is_live(matrix, entry)).count();
        self.items[item as usize].passed += hidden as u32;
        self.trail.push(Change::Passed { item, before });
        matrix.entry(rest[hidden]).option
    }
}
